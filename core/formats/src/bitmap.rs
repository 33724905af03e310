//! Pictures in full colour, which sky boxes are made of: TGA, PNG, PCX and BMP.

use crate::FormatError;
use crate::cursor::Cursor;

/// The longest side of one.
pub(crate) const MAX_BITMAP_SIDE: usize = 2048;

/// How pixels are packed.
#[derive(Clone, Copy)]
enum Runs {
    None,
    Tga,
    Pcx,
}

const PNG: &[u8] = b"\x89PNG";
const BAD_PNG: FormatError = FormatError::NotA("a whole PNG picture that is not interlaced");

/// A picture whose header has been checked.
pub struct Bitmap<'a> {
    /// Pixels across and down, at least one each.
    pub size: [usize; 2],
    /// The colour of each index, and the bytes in one, if pixels are indices. Without it they are greys.
    palette: (&'a [u8], usize),
    /// Whether red comes before blue.
    is_rgb: bool,
    pixel_len: u32,
    /// The bytes after each row.
    padding: u32,
    is_top_first: bool,
    runs: Runs,
    pixels: Cursor<'a>,
}

impl<'a> Bitmap<'a> {
    /// The bytes of room that [`Bitmap::parse`] needs for a file.
    pub fn room_for(bytes: &[u8]) -> Result<usize, FormatError> {
        if !bytes.starts_with(PNG) {
            return Ok(0);
        }
        let header = minipng::decode_png_header(bytes).or(Err(BAD_PNG))?;
        checked_size([header.width(), header.height()]).map(|_| header.required_bytes_rgba8bpc())
    }

    /// Reads the start of a file, or all of a PNG.
    pub fn parse(bytes: &'a [u8], room: &'a mut [u8]) -> Result<Self, FormatError> {
        match bytes {
            [b'B', b'M', ..] => Self::bmp(bytes),
            [10, 5, 1, 8, ..] => Self::pcx(bytes),
            _ if bytes.starts_with(PNG) => Self::png(bytes, room),
            _ => Self::tga(bytes),
        }
    }

    /// Rows of red, green, blue and alpha from the top.
    fn plain(size: [u32; 2], pixels: Cursor<'a>) -> Result<Self, FormatError> {
        let size = checked_size(size)?;
        Ok(Self {
            size,
            palette: (&[], 0),
            is_rgb: true,
            pixel_len: 4,
            padding: 0,
            is_top_first: true,
            runs: Runs::None,
            pixels,
        })
    }

    fn png(bytes: &[u8], room: &'a mut [u8]) -> Result<Self, FormatError> {
        let mut image = minipng::decode_png(bytes, room).or(Err(BAD_PNG))?;
        image.convert_to_rgba8bpc().or(Err(BAD_PNG))?;
        let size = [image.width(), image.height()];
        Self::plain(size, Cursor::new(room))
    }

    fn pcx(bytes: &'a [u8]) -> Result<Self, FormatError> {
        let (rest, palette) = bytes.split_at(bytes.len().saturating_sub(768));
        let mut pixels = Cursor::new(rest);
        let header = pixels.record::<[u16; 64]>("header fields")?.map(u32::from);
        let size = [2, 3].map(|low| (header[low + 2] + 1).saturating_sub(header[low]));
        let padding = header[33].checked_sub(size[0]).filter(|_| header[32] >> 8 == 1);
        let padding = padding.ok_or(FormatError::NotA("a PCX picture of 256 colours"))?;
        Ok(Self {
            palette: (palette, 3),
            pixel_len: 1,
            padding,
            runs: Runs::Pcx,
            ..Self::plain(size, pixels)?
        })
    }

    fn tga(bytes: &'a [u8]) -> Result<Self, FormatError> {
        const TOP_FIRST: u8 = 0x20;
        let mut pixels = Cursor::new(bytes);
        let [comment, has_palette, kind, _, _, low, high, entry_bits, ..] =
            pixels.record::<[u8; 12]>("header fields")?;
        let size = pixels.record::<[u16; 2]>("header fields")?.map(u32::from);
        let [bits, flags] = pixels.record::<[u8; 2]>("header fields")?;
        if !matches!(
            (kind & !8, bits, has_palette, entry_bits),
            (1, 8, 1, 24 | 32) | (2, 24 | 32, ..) | (3, 8, 0, _)
        ) {
            return Err(FormatError::NotA("a TGA picture of 8, 24 or 32 bits"));
        }
        pixels.skip(comment.into(), "header fields")?;
        let entry_len = if has_palette == 0 { 0 } else { entry_bits.div_ceil(8) };
        let palette = pixels
            .skip(u32::from(u16::from_le_bytes([low, high])) * u32::from(entry_len), "colours")?;
        Ok(Self {
            palette: (palette, entry_len.into()),
            is_rgb: false,
            pixel_len: u32::from(bits / 8),
            is_top_first: flags & TOP_FIRST != 0,
            runs: if kind & 8 != 0 { Runs::Tga } else { Runs::None },
            ..Self::plain(size, pixels)?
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
            palette: (palette, 4),
            is_rgb: false,
            pixel_len,
            padding: (width * pixel_len).wrapping_neg() % 4,
            is_top_first: (height as i32) < 0,
            runs: Runs::None,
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
            // A PCX's padding is pixels too, and is within its runs.
            let padding = if let Runs::Pcx = self.runs { self.padding as usize } else { 0 };
            for x in 0..width + padding {
                if left == 0 {
                    (run, left, stride) = self.next_run()?;
                }
                if let Some(pixel) = row.get_mut(x) {
                    *pixel = self.colour(run);
                }
                (run, left) = (&run[stride..], left - 1);
            }
            visit(if self.is_top_first { y } else { height - 1 - y }, &row[..width]);
        }
        Ok(())
    }

    fn colour(&self, pixel: &[u8]) -> [u8; 3] {
        let bytes = match self.palette {
            _ if self.pixel_len > 1 => pixel,
            (_, 0) => return [pixel[0]; 3],
            (palette, len) => palette.get(usize::from(pixel[0]) * len..).unwrap_or_default(),
        };
        let [first, green, last] = bytes.first_chunk().copied().unwrap_or_default();
        if self.is_rgb { [first, green, last] } else { [last, green, first] }
    }

    fn next_run(&mut self) -> Result<(&'a [u8], u32, usize), FormatError> {
        let (count, repeats) = match self.runs {
            Runs::Tga => {
                self.pixels.record::<u8>("pixels").map(|it| (u32::from(it & 127) + 1, it > 127))?
            }
            Runs::Pcx => loop {
                match self.pixels.skip(1, "pixels")? {
                    [0xc0] => _ = self.pixels.skip(1, "pixels")?,
                    &[count @ 0xc1..=0xff] => {
                        return Ok((self.pixels.skip(1, "pixels")?, (count - 0xc0).into(), 0));
                    }
                    pixel => return Ok((pixel, 1, 0)),
                }
            },
            Runs::None => (self.size[0] as u32, false),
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
        let mut room = std::vec![0; Bitmap::room_for(file)?];
        Bitmap::parse(file, &mut room)?.for_each_row(&mut |y, row| rows.push((y, row.to_vec())))?;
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
    fn a_pcxs_runs_take_in_its_padding_and_its_palette_is_at_its_end() {
        let mut file = std::vec![0; 128];
        file[..12].copy_from_slice(&[10, 5, 1, 8, 0, 0, 0, 0, 0, 0, 1, 0]);
        (file[65], file[66]) = (1, 2);
        file.extend([0xc2, 1, 2, 9, 12]);
        file.extend((0..768).map(|at| at as u8));
        assert_eq!(rows(&file).unwrap(), [(0, [[3, 4, 5]].to_vec()), (1, [[6, 7, 8]].to_vec())]);
    }

    #[test]
    fn a_tga_of_eight_bits_is_grey_unless_it_has_a_palette() {
        let grey = [0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 8, 0, 77];
        let mapped = [0, 1, 1, 0, 0, 2, 0, 24, 0, 0, 0, 0, 1, 0, 1, 0, 8, 0, 1, 2, 3, 4, 5, 6, 1];
        assert_eq!(
            [rows(&grey).unwrap()[0].1[0], rows(&mapped).unwrap()[0].1[0]],
            [[77; 3], [6, 5, 4]]
        );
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
