//! Pictures in full colour, which sky boxes are made of: TGA and BMP.

use crate::FormatError;
use crate::cursor::Cursor;

/// The longest side of one.
pub(crate) const MAX_BITMAP_SIDE: usize = 2048;

/// A picture whose header has been checked.
pub struct Bitmap<'a> {
    /// Pixels across and down, at least one each.
    pub size: [usize; 2],
    /// Blue, green, red and a spare byte for each index, if pixels are indices.
    palette: &'a [[u8; 4]],
    pixel_len: u32,
    /// The bytes after each row.
    padding: u32,
    is_top_first: bool,
    is_run_length_coded: bool,
    pixels: Cursor<'a>,
}

impl<'a> Bitmap<'a> {
    /// Reads the start of a BMP file, or else of a TGA.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, FormatError> {
        if bytes.starts_with(b"BM") { Self::bmp(bytes) } else { Self::tga(bytes) }
    }

    fn tga(bytes: &'a [u8]) -> Result<Self, FormatError> {
        const TOP_FIRST: u8 = 0x20;
        let mut pixels = Cursor::new(bytes);
        let [comment, has_palette, kind, ..] = pixels.record::<[u8; 12]>("header fields")?;
        let size = pixels.record::<[u16; 2]>("header fields")?.map(u32::from);
        let [bits, flags] = pixels.record::<[u8; 2]>("header fields")?;
        if has_palette != 0 || ![2, 10].contains(&kind) || ![24, 32].contains(&bits) {
            return Err(FormatError::NotA("a TGA picture of 24 or 32 bits"));
        }
        pixels.skip(comment.into(), "header fields")?;
        Ok(Self {
            size: checked_size(size)?,
            palette: &[],
            pixel_len: u32::from(bits / 8),
            padding: 0,
            is_top_first: flags & TOP_FIRST != 0,
            is_run_length_coded: kind == 10,
            pixels,
        })
    }

    fn bmp(bytes: &'a [u8]) -> Result<Self, FormatError> {
        let mut header = Cursor::new(bytes);
        header.skip(10, "header fields")?;
        let [start, header_len, width, height, format, coding] =
            header.record::<[u32; 6]>("header fields")?;
        if ![8, 24, 32].contains(&(format >> 16)) || coding != 0 {
            return Err(FormatError::NotA("a plain BMP picture of 8, 24 or 32 bits"));
        }
        let (mut pixels, pixel_len) = (Cursor::new(bytes), format >> 19);
        let before = pixels.skip(start, "header fields")?;
        let palette = before.get(header_len.saturating_add(14) as usize..).unwrap_or_default();
        Ok(Self {
            size: checked_size([width, (height as i32).unsigned_abs()])?,
            palette: palette.as_chunks().0,
            pixel_len,
            padding: (width * pixel_len).wrapping_neg() % 4,
            is_top_first: (height as i32) < 0,
            is_run_length_coded: false,
            pixels,
        })
    }

    /// Shows `visit` each row's number from the top, and its red, green and blue.
    pub fn for_each_row(
        mut self,
        visit: &mut dyn FnMut(usize, &[[u8; 3]]),
    ) -> Result<(), FormatError> {
        let ([width, height], mut row) = (self.size, [[0; 3]; MAX_BITMAP_SIDE]);
        // The bytes of what is left of a run, which may go on into the next row, and their stride.
        let (mut run, mut left, mut stride) = (&[][..], 0, 0);
        for y in 0..height {
            for pixel in &mut row[..width] {
                if left == 0 {
                    (run, left, stride) = self.next_run()?;
                }
                *pixel = match *run {
                    [blue, green, red, ..] if self.pixel_len > 1 => [red, green, blue],
                    _ => self
                        .palette
                        .get(usize::from(run[0]))
                        .map_or([0; 3], |&[b, g, r, _]| [r, g, b]),
                };
                (run, left) = (&run[stride..], left - 1);
            }
            visit(if self.is_top_first { y } else { height - 1 - y }, &row[..width]);
        }
        Ok(())
    }

    fn next_run(&mut self) -> Result<(&'a [u8], u32, usize), FormatError> {
        let (count, repeats) = match self.is_run_length_coded {
            true => {
                self.pixels.record::<u8>("pixels").map(|it| (u32::from(it & 127) + 1, it > 127))?
            }
            false => (self.size[0] as u32, false),
        };
        let stored = if repeats { 1 } else { count };
        let bytes = self.pixels.skip(stored * self.pixel_len + self.padding, "pixels")?;
        Ok((bytes, count, if repeats { 0 } else { self.pixel_len as usize }))
    }
}

fn checked_size([width, height]: [u32; 2]) -> Result<[usize; 2], FormatError> {
    FormatError::limit("pixels along a side", width.max(height), MAX_BITMAP_SIDE)?;
    crate::picture::checked_size(width, height).map(Into::into)
}

#[cfg(test)]
mod tests {
    extern crate std;
    use std::vec::Vec;

    use super::*;

    type Row = (usize, Vec<[u8; 3]>);

    fn rows(file: &[u8]) -> Result<Vec<Row>, FormatError> {
        let mut rows = Vec::new();
        Bitmap::parse(file)?.for_each_row(&mut |y, row| rows.push((y, row.to_vec())))?;
        Ok(rows)
    }

    const TGA: [u8; 26] =
        [0, 0, 10, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 2, 0, 24, 0, 0x82, 1, 2, 3, 0, 4, 5, 6];

    fn bmp() -> Vec<u8> {
        let header: [u32; 11] = [62, 40, 1, 2, 8 << 16 | 1, 0, 0, 0, 0, 2, 0];
        let rest = [1, 2, 3, 0, 4, 5, 6, 0, 1, 9, 9, 9, 0, 9, 9, 9];
        [b"BM\0\0\0\0\0\0\0\0", bytemuck::cast_slice(&header), &rest].concat()
    }

    #[test]
    fn a_tgas_rows_go_upwards_and_a_run_may_cross_them() {
        let wanted = [(1, [[3, 2, 1]; 2].to_vec()), (0, [[3, 2, 1], [6, 5, 4]].to_vec())];
        assert_eq!(rows(&TGA).unwrap(), wanted);
    }

    #[test]
    fn a_bmps_rows_are_padded_to_four_bytes_and_index_its_palette() {
        assert_eq!(rows(&bmp()).unwrap(), [(1, [[6, 5, 4]].to_vec()), (0, [[3, 2, 1]].to_vec())]);
    }

    #[test]
    fn a_file_that_is_cut_short_is_an_error_and_no_damage_is_a_panic() {
        for file in [TGA.to_vec(), bmp()] {
            for at in 0..file.len() {
                assert!(rows(&file[..at]).is_err());
                for byte in [0, 7, 128, 255] {
                    _ = rows(&[&file[..at], &[byte], &file[at + 1..]].concat());
                }
            }
        }
    }
}
