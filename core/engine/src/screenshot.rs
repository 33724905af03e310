//! A picture as a PNG file. Its pixels are stored uncompressed, which needs no memory.

use temblor_base::{IoError, Path};
use temblor_render::MAX_SPAN_SIZE;
use temblor_storage::{Output, write_file};

use crate::backups;
use crate::machine::{Machine, Picture};

const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
/// Eight bits a channel, RGB, and the only compression and filter methods, not interlaced.
const PIXEL_FORMAT: [u8; 5] = [8, 2, 0, 0, 0];
const ZLIB_HEADER: [u8; 2] = [0x78, 0x01];
/// Each row is a deflate block: a flag for the last, its length, and that length's complement.
const BLOCK_HEADER_LEN: usize = 5;

/// A picture that has been drawn.
#[derive(Clone, Copy)]
pub(crate) enum Shot<'a> {
    Picture(Picture),
    /// One that a platform has drawn outside VRAM: its width, and its rows.
    Pixels(usize, &'a [[u8; 3]]),
}

/// Writes a picture that has been drawn. After a failure no part of it is left.
pub(crate) fn write(
    machine: &mut Machine<'_>,
    path: Path<'_>,
    shot: Shot<'_>,
) -> Result<(), IoError> {
    let Machine { block, vram, platform, .. } = machine;
    backups::create_or_remove(*platform, path, &mut |platform| {
        write_file(platform, path, |file| match shot {
            Shot::Picture(picture) => {
                encode(file, picture.size(), &mut picture.colours(block, vram))
            }
            Shot::Pixels(width, pixels) => {
                // Of a wider one, the middle is kept.
                let kept = width.min(MAX_SPAN_SIZE[0].into());
                let rows =
                    pixels.chunks_exact(width).flat_map(|row| &row[(width - kept) / 2..][..kept]);
                encode(file, [kept, pixels.len() / width], &mut rows.copied())
            }
        })
    })
}

fn encode(
    file: &mut Output<'_>,
    [width, height]: [usize; 2],
    colours: &mut dyn Iterator<Item = [u8; 3]>,
) {
    // A row is a byte that names no filter, and then its pixels.
    let mut row = [0; 1 + 3 * MAX_SPAN_SIZE[0] as usize];
    let row = &mut row[..1 + 3 * width];
    file.put(SIGNATURE);

    let mut header = Chunk::begin(file, b"IHDR", 8 + PIXEL_FORMAT.len());
    header.put(&(width as u32).to_be_bytes());
    header.put(&(height as u32).to_be_bytes());
    header.put(&PIXEL_FORMAT);
    header.end();

    let len = ZLIB_HEADER.len() + height * (BLOCK_HEADER_LEN + row.len()) + 4;
    let mut data = Chunk::begin(file, b"IDAT", len);
    data.put(&ZLIB_HEADER);
    let mut adler = 1;
    for y in 0..height {
        row[1..]
            .as_chunks_mut()
            .0
            .iter_mut()
            .zip(&mut *colours)
            .for_each(|(pixel, colour)| *pixel = colour);
        let [low, high] = (row.len() as u16).to_le_bytes();
        data.put(&[u8::from(y == height - 1), low, high, !low, !high]);
        data.put(row);
        adler = row.chunks(4096).fold(adler, adler32);
    }
    data.put(&adler.to_be_bytes());
    data.end();

    Chunk::begin(file, b"IEND", 0).end();
}

/// A PNG chunk: its length, its kind and contents, and their CRC-32.
struct Chunk<'a, 'file> {
    file: &'a mut Output<'file>,
    crc: u32,
}

impl<'a, 'file> Chunk<'a, 'file> {
    fn begin(file: &'a mut Output<'file>, kind: &[u8; 4], len: usize) -> Self {
        file.put(&(len as u32).to_be_bytes());
        let mut chunk = Self { file, crc: !0 };
        chunk.put(kind);
        chunk
    }

    fn put(&mut self, bytes: &[u8]) {
        self.file.put(bytes);
        for &byte in bytes {
            self.crc ^= u32::from(byte);
            for _ in 0..8 {
                self.crc = (self.crc >> 1) ^ ((self.crc & 1) * 0xedb8_8320);
            }
        }
    }

    fn end(self) {
        self.file.put(&(!self.crc).to_be_bytes());
    }
}

/// Continues zlib's checksum over up to 5,552 bytes, which are too few for its sums to overflow.
fn adler32(so_far: u32, bytes: &[u8]) -> u32 {
    const MODULUS: u32 = 65_521;
    let (mut sum, mut sum_of_sums) = (so_far & 0xffff, so_far >> 16);
    for &byte in bytes {
        sum += u32::from(byte);
        sum_of_sums += sum;
    }
    ((sum_of_sums % MODULUS) << 16) | (sum % MODULUS)
}

#[cfg(test)]
mod tests {
    extern crate std;

    use temblor_testkit::MemoryPlatform;

    use super::*;

    #[test]
    fn another_decoder_reads_back_the_pixels() {
        let mut vram = std::vec![0xff; 0x88000];
        let last = 0x44000 + 2 * (271 * 512 + 479);
        vram[0x44000..][..2].copy_from_slice(&0x001f_u16.to_le_bytes());
        vram[last..][..2].copy_from_slice(&0x8400_u16.to_le_bytes());
        let mut platform = MemoryPlatform::default();
        let machine = &mut Machine {
            block: &mut [],
            block_address: 0,
            vram: &mut vram,
            platform: &mut platform,
        };
        write(
            machine,
            Path::Argument("shot.png"),
            Shot::Picture(Picture { list: 0, framebuffer: 0x44000, indexed: None }),
        )
        .unwrap();

        let mut decoder =
            png::Decoder::new(std::io::Cursor::new(platform.get("shot.png").unwrap()));
        decoder.ignore_checksums(false);
        let mut reader = decoder.read_info().unwrap();
        let mut rgb = std::vec![0; 480 * 272 * 3];
        reader.next_frame(&mut rgb).unwrap();
        reader.finish().unwrap();
        assert_eq!(reader.info().size(), (480, 272));
        assert_eq!(rgb[..6], [255, 0, 0, 255, 255, 255]);
        assert_eq!(rgb[rgb.len() - 3..], [0, 130, 132]);
    }
}
