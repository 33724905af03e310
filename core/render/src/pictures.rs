//! Loads the pictures that a [`Canvas`](crate::Canvas) draws.

use temblor_base::{OutOfMemory, Span};
use temblor_formats::FormatError;
use temblor_formats::picture::Picture;
use temblor_formats::wad::Wad;
use temblor_resources::{Assets, Cached, Memory};
use temblor_storage::{Cause, LoadError};

use crate::cook::{Texture, cook_image, plan_image};
use crate::{Image, Renderer};

const WAD: &[u8] = b"gfx.wad";

/// A picture in the cache, which takes no memory from a level while it is not shown.
#[derive(Clone, Copy)]
pub struct CachedImage {
    claim: Cached,
    image: Image,
}

impl CachedImage {
    /// Loads a `.lmp` file.
    pub fn load(assets: &mut Assets<'_>, name: &[u8]) -> Result<Self, LoadError> {
        assets
            .with_file(name, |assets, file| Self::cook(assets, file, |bytes| Picture::parse(bytes)))
    }

    /// Loads one of the pictures in `gfx.wad`, if there is one of that name. `wad` keeps the file in
    /// the cache from one picture to the next.
    pub fn load_from_wad(
        assets: &mut Assets<'_>,
        wad: &mut Cached,
        name: &[u8],
    ) -> Result<Option<Self>, LoadError> {
        with_wad(assets, wad, |assets, file| {
            let is_there = Wad::parse(assets.region.get(file))?.lump(name).is_some();
            is_there.then(|| Self::cook(assets, file, |bytes| in_wad(bytes, name))).transpose()
        })
    }

    fn cook(
        assets: &mut Assets<'_>,
        file: Span<u8>,
        find: impl Fn(&[u8]) -> Result<Picture<'_>, FormatError>,
    ) -> Result<Self, Cause> {
        let mut claim = Cached::NONE;
        let image = cook(assets, file, find, |assets, len| {
            let place;
            (claim, place) = assets.library.memory.cache(len, "a picture")?;
            Ok(place)
        })?;
        Ok(Self { claim, image })
    }

    /// The picture, for this frame only, unless it has been evicted. It must not be drawn while a
    /// level loads, as the arena may then grow over it.
    pub fn image(&self, memory: &mut Memory) -> Option<Image> {
        let offset = memory.touch(self.claim)?.offset();
        Some(Image { texture: Texture { offset, ..self.image.texture }, ..self.image })
    }
}

impl Renderer {
    /// Loads a `.lmp` file into the arena. Call it as a game starts, before the arena's contents
    /// are made permanent.
    pub fn load_picture(&self, assets: &mut Assets<'_>, name: &[u8]) -> Result<Image, LoadError> {
        assets.with_file(name, |assets, file| keep(assets, file, |bytes| Picture::parse(bytes)))
    }

    /// Loads one of the pictures in `gfx.wad`, if there is one of that name, as
    /// [`Renderer::load_picture`] does.
    pub fn wad_picture(
        &mut self,
        assets: &mut Assets<'_>,
        name: &[u8],
    ) -> Result<Option<Image>, LoadError> {
        with_wad(assets, &mut self.wad, |assets, file| {
            let is_there = Wad::parse(assets.region.get(file))?.lump(name).is_some();
            is_there.then(|| keep(assets, file, |bytes| in_wad(bytes, name))).transpose()
        })
    }

    pub(crate) fn load_font(&mut self, assets: &mut Assets<'_>) -> Result<Image, LoadError> {
        with_wad(assets, &mut self.wad, |assets, file| {
            keep(assets, file, |bytes| Wad::parse(bytes)?.font())
        })
    }
}

fn in_wad<'a>(wad: &'a [u8], name: &[u8]) -> Result<Picture<'a>, FormatError> {
    Picture::parse(Wad::parse(wad)?.lump(name).unwrap_or_default())
}

fn with_wad<T>(
    assets: &mut Assets<'_>,
    wad: &mut Cached,
    read: impl FnOnce(&mut Assets<'_>, Span<u8>) -> Result<T, Cause>,
) -> Result<T, LoadError> {
    let file = match assets.library.memory.touch(*wad) {
        Some(file) => file,
        None => assets.with_source(WAD, |assets, source| {
            let (claim, file) =
                assets.library.memory.cache(source.size() as usize, "the pictures")?;
            assets.read_span(source, 0, file)?;
            *wad = claim;
            Ok(file)
        })?,
    };
    read(assets, file).map_err(|cause| cause.of(WAD))
}

/// Cooks into the arena the picture that `find` finds in a cached file.
fn keep(
    assets: &mut Assets<'_>,
    file: Span<u8>,
    find: impl Fn(&[u8]) -> Result<Picture<'_>, FormatError>,
) -> Result<Image, Cause> {
    cook(assets, file, find, |assets, len| assets.alloc_below(file, len, "the pictures"))
}

fn cook(
    assets: &mut Assets<'_>,
    file: Span<u8>,
    find: impl Fn(&[u8]) -> Result<Picture<'_>, FormatError>,
    make_room: impl FnOnce(&mut Assets<'_>, usize) -> Result<Span<u8>, OutOfMemory>,
) -> Result<Image, Cause> {
    let Picture { width, height, .. } = find(assets.region.get(file))?;
    let (texture, texels) = plan_image(width, height);
    let place = make_room(assets, texture.level_len(0))?;
    let (file, target) = assets.region.pair(file, place);
    cook_image(find(file)?, target);
    let texture = Texture { offset: place.offset(), ..texture };
    Ok(Image { width: width as i16, height: height as i16, texture, texels, corner: [0; 2] })
}
