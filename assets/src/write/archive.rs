//! PAK and WAD2 archives, and the pictures that go in them.

use super::Writer;
use crate::Image;

/// Both kinds of archive start with a tag and two numbers.
const HEADER_SIZE: usize = 12;

/// A PAK of named files, each starting on a multiple of four bytes.
pub fn pak(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let (mut body, mut directory) = (Vec::new(), Writer::default());
    for (name, bytes) in files {
        let bytes = bytes.as_ref();
        directory.name(name.as_ref(), 56).ints(&[append(&mut body, bytes), bytes.len() as i32]);
    }
    let header = [(HEADER_SIZE + body.len()) as i32, directory.0.len() as i32];
    Writer::default().bytes(b"PACK").ints(&header).bytes(&body).bytes(&directory.0).finish()
}

/// A WAD2 of lumps.
pub fn wad(lumps: &[Lump]) -> Vec<u8> {
    wad_tagged(b"WAD2", lumps)
}

/// A WAD3, whose textures have their own palettes.
pub fn wad3(lumps: &[Lump]) -> Vec<u8> {
    wad_tagged(b"WAD3", lumps)
}

fn wad_tagged(tag: &[u8; 4], lumps: &[Lump]) -> Vec<u8> {
    let (mut body, mut directory) = (Vec::new(), Writer::default());
    for Lump { name, kind, bytes } in lumps {
        let size = bytes.len() as i32;
        directory.ints(&[append(&mut body, bytes), size, size, i32::from(*kind)]).name(name, 16);
    }
    let header = [lumps.len() as i32, (HEADER_SIZE + body.len()) as i32];
    Writer::default().bytes(tag).ints(&header).bytes(&body).bytes(&directory.0).finish()
}

/// Adds a member to an archive's body and returns its offset in the file.
fn append(body: &mut Vec<u8>, member: &[u8]) -> i32 {
    let offset = HEADER_SIZE + body.len();
    body.extend_from_slice(member);
    body.resize(body.len().next_multiple_of(4), 0);
    offset as i32
}

/// A picture as an `.lmp` file.
pub fn lmp(image: &Image) -> Vec<u8> {
    Writer::default().ints(&[image.width, image.height]).bytes(&image.pixels).finish()
}

/// A member of a WAD2.
pub struct Lump {
    name: String,
    kind: u8,
    bytes: Vec<u8>,
}

impl Lump {
    const PICTURE: u8 = 0x42;
    const COLOURED_TEXTURE: u8 = 0x43;
    const MIP_TEXTURE: u8 = 0x44;

    /// A status-bar picture.
    pub fn picture(name: &str, image: &Image) -> Self {
        Self { name: name.into(), kind: Self::PICTURE, bytes: lmp(image) }
    }

    /// Pixels with no header, typed as a texture all the same, as `CONCHARS` is.
    pub fn bare(name: &str, image: &Image) -> Self {
        Self { name: name.into(), kind: Self::MIP_TEXTURE, bytes: image.pixels.clone() }
    }

    /// A texture with the red, green and blue of each of its 256 indices, for a WAD3.
    pub fn with_palette(mut self, palette: &[u8]) -> Self {
        self.bytes.extend([&256u16.to_le_bytes()[..], palette, &[0; 2]].concat());
        Self { kind: Self::COLOURED_TEXTURE, ..self }
    }

    /// A wall texture from its four mip levels, largest first.
    pub fn texture(name: &str, mips: &[Image; 4]) -> Self {
        let mut file = Writer::default();
        file.name(name, 16).ints(&[mips[0].width, mips[0].height]);
        let mut offset = 40;
        for mip in mips {
            file.ints(&[offset]);
            offset += mip.pixels.len() as i32;
        }
        for mip in mips {
            file.bytes(&mip.pixels);
        }
        Self { name: name.into(), kind: Self::MIP_TEXTURE, bytes: file.finish() }
    }
}
