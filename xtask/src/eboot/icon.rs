//! The icon that the PSP's menu shows, as a PNG file.

use anyhow::Result;

pub(super) fn png() -> Result<Vec<u8>> {
    let (image, palette) = temblor_assets::icon();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, image.width as u32, image.height as u32);
    encoder.set_color(png::ColorType::Rgb);
    let colours = palette.as_chunks::<3>().0;
    let rgb: Vec<u8> = image.pixels.iter().flat_map(|&index| colours[usize::from(index)]).collect();
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&rgb)?;
    writer.finish()?;
    Ok(bytes)
}
