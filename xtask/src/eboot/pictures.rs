//! The pictures that the PSP's menu shows, as PNG files.

use anyhow::Result;
use temblor_assets::Image;

pub(crate) fn icon() -> Result<Vec<u8>> {
    png(temblor_assets::icon())
}

pub(crate) fn backdrop(caption: &str) -> Result<Vec<u8>> {
    png(temblor_assets::backdrop(caption))
}

fn png((image, palette): (Image, Vec<u8>)) -> Result<Vec<u8>> {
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
