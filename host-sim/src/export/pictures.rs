//! The pictures in each kind of file, in full colour.

use temblor_formats::bsp::{self, Layout, MAX_TEXTURES, TextureHeader, TextureKind};
use temblor_formats::picture::{self, CLEAR, Palette, Picture};
use temblor_formats::sprite::Sprite;
use temblor_formats::wad::{self, WAD3_TEXTURE, Wad};
use temblor_formats::{FormatError, mdl};

use crate::tool::printable;

/// The kinds of a WAD's lumps that are pictures.
const PICTURE: u8 = b'B';
const TEXTURE: u8 = b'D';
const DECAL: u8 = b'@';

pub(super) struct Image {
    pub(super) size: [usize; 2],
    pub(super) pixels: Vec<[u8; 4]>,
}

pub(super) type Named = (String, Image);

impl Image {
    fn new(
        Picture { width, height, pixels }: Picture<'_>,
        palette: &Palette,
        clear: Option<u8>,
    ) -> Self {
        let colour = |&index: &u8| match palette[usize::from(index)] {
            _ if Some(index) == clear => [0; 4],
            [red, green, blue] => [red, green, blue, u8::MAX],
        };
        Self { size: [width, height], pixels: pixels.iter().map(colour).collect() }
    }

    pub(super) fn has_holes(&self) -> bool {
        self.pixels.iter().any(|pixel| pixel[3] == 0)
    }

    /// Some images in rows that make about a square, and the corner of each.
    pub(super) fn sheet<'a>(
        images: impl Iterator<Item = &'a Self> + Clone,
    ) -> (Self, Vec<[usize; 2]>) {
        let area: usize = images.clone().map(|image| image.pixels.len()).sum();
        let room = images.clone().map(|image| image.size[0]).fold(area.isqrt() * 5 / 4, usize::max);
        let (mut at, mut size, mut corners) = ([0; 2], [1; 2], Vec::new());
        for &Self { size: [width, height], .. } in images.clone() {
            if at[0] + width > room {
                at = [0, size[1]];
            }
            corners.push(at);
            at[0] += width;
            size = [size[0].max(at[0]), size[1].max(at[1] + height)];
        }
        let mut pixels = vec![[0; 4]; size[0] * size[1]];
        for (image, [left, top]) in images.zip(&corners) {
            for (y, row) in (*top..).zip(image.pixels.chunks(image.size[0])) {
                pixels[y * size[0] + left..][..row.len()].copy_from_slice(row);
            }
        }
        (Self { size, pixels }, corners)
    }

    pub(super) fn png(&self) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.size[0] as u32, self.size[1] as u32);
        encoder.set_color(png::ColorType::Rgba);
        encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(self.pixels.as_flattened()))
            .expect("an image has as many pixels as its size says, and at least one");
        file
    }
}

/// A `.lmp` file. The palette and the colour map are bare, and are known by their lengths.
pub(super) fn lump(bytes: &[u8], palette: &Palette) -> Result<Image, FormatError> {
    let bare = |width, height| Picture { width, height, pixels: &bytes[..width * height] };
    Ok(match (Picture::parse(bytes), bytes.len()) {
        (Ok(picture), _) => Image::new(picture, palette, Some(CLEAR)),
        (_, 768) => Image {
            size: [16; 2],
            pixels: bytes.as_chunks().0.iter().map(|&[r, g, b]| [r, g, b, u8::MAX]).collect(),
        },
        (_, 256) => Image::new(bare(16, 16), palette, None),
        (_, 0x4000 | 0x4001) => Image::new(bare(256, 64), palette, None),
        (Err(error), _) => return Err(error),
    })
}

/// One of a level's textures.
pub(super) struct Texture {
    pub(super) name: String,
    /// The size that its coordinates are in terms of, until it has an image.
    pub(super) size: [usize; 2],
    pub(super) is_drawn: bool,
    /// Unless its pixels are in another file.
    pub(super) image: Option<Image>,
}

/// The texture at an offset. With no `shared` palette it is GoldSrc's, and has its own.
fn texture(bytes: &[u8], offset: u32, shared: Option<&Palette>) -> Result<Texture, FormatError> {
    let len = bytes.len() as u32;
    let end = FormatError::within("textures", offset, size_of::<TextureHeader>() as u32, len)?;
    let header: TextureHeader = bytemuck::pod_read_unaligned(&bytes[offset as usize..end as usize]);
    header.check(offset, len)?;
    let size @ [width, height] = [header.width, header.height].map(|side| side as usize);
    let kind = header.kind(shared.is_none());
    let image = || {
        let palette = match shared {
            Some(palette) => *palette,
            None => {
                header.check_with_palette(offset, len)?;
                picture::palette(&bytes[(offset + header.palette_offset()) as usize..])?
            }
        };
        let pixels = &bytes[(offset + header.mips[0]) as usize..][..width * height];
        let clear = (kind == TextureKind::Fence).then_some(CLEAR);
        Ok(Image::new(Picture { width, height, pixels }, &palette, clear))
    };
    let is_drawn = shared.is_some() || ![TextureKind::Hidden, TextureKind::Sky].contains(&kind);
    let image = (header.mips[0] != 0).then(image).transpose()?;
    Ok(Texture { name: printable(header.name()), size, is_drawn, image })
}

/// The textures in a level's lump, in their order. Some may be missing.
pub(super) fn textures(
    lump: &[u8],
    shared: Option<&Palette>,
) -> Result<Vec<Option<Texture>>, FormatError> {
    let mut words = lump.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word));
    let count = FormatError::limit("textures", words.next().unwrap_or(0), MAX_TEXTURES)?;
    let read = |offset| (offset as i32 > 0).then(|| texture(lump, offset, shared)).transpose();
    words.take(count).map(read).collect()
}

/// A WAD3's texture.
pub(super) fn in_wad(file: &[u8], name: &str) -> Result<Option<Image>, FormatError> {
    let lump = Wad::parse(file)?.lump(name.as_bytes());
    lump.map_or(Ok(None), |lump| Ok(texture(lump, 0, None)?.image))
}

/// A WAD3's picture, which has a count of colours and a palette after its pixels.
fn with_own_palette(lump: &[u8]) -> Result<Image, FormatError> {
    let picture = Picture::parse(lump)?;
    let palette = picture::palette(lump.get(8 + picture.pixels.len() + 2..).unwrap_or_default())?;
    Ok(Image::new(picture, &palette, Some(CLEAR)))
}

pub(super) fn lumps(file: &[u8], palette: &Palette) -> Result<Vec<Named>, FormatError> {
    let (wad, mut found) = (Wad::parse(file)?, Vec::new());
    let is_wad3 = has_own_palettes(file);
    wad.for_each_lump(|name, kind, bytes| {
        let image = match kind {
            PICTURE if is_wad3 => with_own_palette(bytes).map(Some),
            WAD3_TEXTURE | DECAL if is_wad3 => texture(bytes, 0, None).map(|texture| texture.image),
            _ if is_wad3 => Ok(None),
            _ if name.eq_ignore_ascii_case(b"conchars") => {
                wad.font().map(|font| Some(Image::new(font, palette, Some(0))))
            }
            PICTURE => lump(bytes, palette).map(Some),
            TEXTURE => texture(bytes, 0, Some(palette)).map(|texture| texture.image),
            _ => Ok(None),
        };
        found.extend(image.transpose().map(|image| Ok((printable(name), image?))));
    });
    found.into_iter().collect()
}

/// Whether a file is a GoldSrc level or WAD, and so needs no game's palette.
pub(super) fn has_own_palettes(file: &[u8]) -> bool {
    let len = file.len() as u32;
    wad::Header::parse(file, len).is_ok_and(|header| header.is_wad3)
        || bsp::Header::of_file(file).is_ok_and(|header| header.layout == Layout::Bsp30)
}

pub(super) fn cels(file: &[u8], stem: &str, palette: &Palette) -> Result<Vec<Named>, FormatError> {
    let mut cels = Vec::new();
    Sprite::parse(file)?.for_each_cel(|cel| {
        cels.push((
            format!("{stem}_{}", cels.len()),
            Image::new(cel.picture, palette, Some(CLEAR)),
        ));
    });
    Ok(cels)
}

/// A model's skins with each picture of a group, and the offset of what follows them.
pub(super) fn skins(file: &[u8], palette: &Palette) -> Result<(Vec<Named>, u32), FormatError> {
    let header = mdl::Header::parse(file)?;
    let (mut offset, mut skins) = (size_of::<mdl::Header>() as u32, Vec::new());
    let [width, height] = [header.skin_width, header.skin_height].map(|side| side as usize);
    for number in 0..header.skins {
        let skin = header.skin(&file[offset as usize..], offset, file.len() as u32)?;
        for (member, pixels) in
            file[skin.pixels as usize..skin.end as usize].chunks(width * height).enumerate()
        {
            let name = if skin.times.count() > 1 {
                format!("skin{number}_{member}")
            } else {
                format!("skin{number}")
            };
            skins.push((name, Image::new(Picture { width, height, pixels }, palette, None)));
        }
        offset = skin.end;
    }
    Ok((skins, offset))
}
