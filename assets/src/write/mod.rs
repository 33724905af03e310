//! Writers of Quake's file formats, for the built-in game and for tests that need a small file.
//!
//! They panic on a name too long for its field, and check nothing else.

mod archive;
mod model;
mod wav;

pub use archive::wad3;
pub use archive::{Lump, lmp, pak, wad};
pub use model::{Facing, Mdl, SkinPoint, Vertex, spr};
pub use wav::wav;
pub(crate) use wav::wav_of_8_bits;

/// A file being written. Numbers are little-endian.
#[derive(Default)]
struct Writer(Vec<u8>);

impl Writer {
    fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.extend_from_slice(bytes);
        self
    }

    fn ints(&mut self, values: &[i32]) -> &mut Self {
        self.0.extend(values.iter().flat_map(|value| value.to_le_bytes()));
        self
    }

    fn floats(&mut self, values: &[f32]) -> &mut Self {
        self.0.extend(values.iter().flat_map(|value| value.to_le_bytes()));
        self
    }

    /// Writes a name in a field of `size` bytes, padded with at least one zero.
    fn name(&mut self, name: &str, size: usize) -> &mut Self {
        assert!(name.len() < size, "the name {name} does not fit in {size} bytes");
        self.bytes(name.as_bytes()).bytes(&vec![0; size - name.len()])
    }

    fn finish(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.0)
    }
}
