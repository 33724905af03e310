//! Pictures.

use std::fs;
use std::io::Cursor;
use std::path::Path;

/// A picture, with a byte each of red, green and blue.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    /// The pixels in a row.
    pub width: usize,
    /// The rows, from the top.
    pub pixels: Vec<[u8; 3]>,
}

impl Image {
    /// A picture of the PSP's screen.
    pub fn of_screen(pixels: Vec<[u8; 3]>) -> Self {
        Self { width: 480, pixels }
    }

    /// Decodes a PNG file in colour.
    pub fn from_png(bytes: &[u8]) -> Self {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().expect("the PNG has a header");
        let mut bytes = vec![0; reader.output_buffer_size().expect("the PNG is not huge")];
        let info = reader.next_frame(&mut bytes).expect("the PNG is whole");
        let pixels = bytes.chunks_exact(info.color_type.samples());
        let pixels = pixels.map(|pixel| *pixel.first_chunk().expect("the PNG is in colour"));
        Self { width: info.width as usize, pixels: pixels.collect() }
    }

    /// Writes a PNG file, and its folders.
    pub fn save(&self, path: &Path) {
        let write = || -> Result<(), png::EncodingError> {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            let height = self.pixels.len() / self.width;
            let file = fs::File::create(path)?;
            let mut encoder = png::Encoder::new(file, self.width as u32, height as u32);
            encoder.set_color(png::ColorType::Rgb);
            encoder.set_compression(png::Compression::High);
            let mut writer = encoder.write_header()?;
            writer.write_image_data(self.pixels.as_flattened())?;
            writer.finish()
        };
        write().unwrap_or_else(|error| panic!("cannot write {}: {error}", path.display()));
    }

    /// The pixel in column `x` of row `y`.
    pub fn pixel(&self, x: usize, y: usize) -> [u8; 3] {
        self.pixels[y * self.width..][..self.width][x]
    }
}
