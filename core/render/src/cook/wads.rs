//! Finds a level's textures, of which a GoldSrc level may have some in WADs.

use bytemuck::Zeroable;
use temblor_base::{Digest, Name, Span};
use temblor_formats::bsp::TextureHeader;
use temblor_formats::{FormatError, wad};
use temblor_resources::{Assets, LevelFile};
use temblor_storage::{Cause, LoadError, Source};

use super::materials::{link_animations, link_tiles, read_headers};
use super::{Finish, Material};
use crate::warning::{Warning, Warnings};

/// Reads what a level says of its textures, and finds those that are elsewhere. `digest` takes in all
/// that comes from WADs.
pub(crate) fn read_materials(
    assets: &mut Assets<'_>,
    file: &LevelFile,
    warnings: &mut Warnings,
    mut digest: Option<&mut Digest>,
) -> Result<Span<Material>, LoadError> {
    let materials =
        with_home(assets, file, 0, |assets, source| read_headers(assets, source, file))?;
    if file.is_goldsrc() {
        let is_short = |assets: &Assets<'_>| assets.region.get(materials).iter().any(is_wanted);
        let (mut home, mut troubles) = (1, Warnings::new());
        while is_short(assets) && wad_name(assets, file, home).is_some() {
            let searched = with_home(assets, file, home, |assets, source| {
                search(assets, (source, home), materials, digest.as_deref_mut())
            });
            searched.unwrap_or_else(|error| troubles.add(Warning::Wad(error)));
            home += 1;
        }
        // Most levels name WADs that they have no need of.
        let lost = assets.region.get(materials).iter().filter(|it| is_wanted(it));
        if let Some(first) = lost.clone().next() {
            warnings.add(Warning::Textures(
                file.name,
                lost.count(),
                Name::truncated(first.header.name()),
            ));
            core::iter::from_fn(|| troubles.take()).for_each(|trouble| warnings.add(trouble));
        }
        link_tiles(assets.region.get_mut(materials));
    }
    link_animations(assets.region.get_mut(materials));
    let quality = assets.library.quality;
    assets.region.get_mut(materials).iter_mut().for_each(|material| material.coarsen(quality));
    Ok(materials)
}

/// Keeps a [`Material::home`] open while `read` works. A WAD is in a game's folder, or in its `maps`.
pub(crate) fn with_home<T>(
    assets: &mut Assets<'_>,
    file: &LevelFile,
    home: u16,
    read: impl FnOnce(&mut Assets<'_>, &Source) -> Result<T, Cause>,
) -> Result<T, LoadError> {
    let name = wad_name(assets, file, home).unwrap_or(file.name);
    let source = assets.files().open(name.as_bytes()).or_else(|error| {
        let other =
            Name::join(&[b"maps/", name.as_bytes()]).filter(|_| home != 0 && error.is_missing());
        other.and_then(|other| assets.files().open(other.as_bytes()).ok()).ok_or(error)
    })?;
    let result = read(assets, &source);
    source.close(assets.platform);
    result.map_err(|cause| cause.of(name.as_bytes()))
}

fn wad_name(assets: &Assets<'_>, file: &LevelFile, home: u16) -> Option<Name> {
    let place = home.checked_sub(1)?;
    let name = wad::named_in(file.level(assets.region.view()).key("wad")?).nth(place.into())?;
    let ending: &[u8] = if name.contains(&b'.') { b"" } else { b".wad" };
    Some(Name::join(&[name, ending]).unwrap_or(Name::truncated(name)))
}

fn is_wanted(material: &Material) -> bool {
    material.pixels == 0
        && !material.header.name().is_empty()
        && ![Finish::SKY, Finish::HIDDEN].contains(&material.finish)
}

/// Has a WAD3's directory at hand while `read` works.
pub(crate) fn with_directory(
    assets: &mut Assets<'_>,
    source: &Source,
    read: impl FnOnce(&mut Assets<'_>, Span<wad::Entry>) -> Result<(), Cause>,
) -> Result<(), Cause> {
    let header = wad::Header::parse(
        assets.read_up_to(source, 0, &mut [0; wad::Header::SIZE])?,
        source.size(),
    )?;
    if !header.is_wad3 {
        return Err(FormatError::NotA("a WAD3 file").into());
    }
    assets.with_scratch::<wad::Entry, _>(header.entries, |assets, entries| {
        assets.read_span(source, header.directory, entries)?;
        read(assets, entries)
    })
}

/// The checked header of a WAD3's texture, where that is, and the texture's length.
pub(crate) fn read_texture_header(
    assets: &mut Assets<'_>,
    source: &Source,
    entry: &wad::Entry,
) -> Result<(TextureHeader, u32, u32), Cause> {
    let ([start, end], mut header) = (entry.place(source.size())?, TextureHeader::zeroed());
    assets.read(source, start, bytemuck::bytes_of_mut(&mut header))?;
    Ok((header, start, header.check_with_palette(start, end)?))
}

/// Gives the materials that have no pixels yet those that a WAD has.
fn search(
    assets: &mut Assets<'_>,
    (source, home): (&Source, u16),
    materials: Span<Material>,
    mut digest: Option<&mut Digest>,
) -> Result<(), Cause> {
    with_directory(assets, source, |assets, entries| {
        for index in 0..materials.len() {
            let wanted = assets.region.get(materials)[index];
            let is_named = |entry: &&wad::Entry| entry.is_texture(wanted.header.name());
            let entries = if is_wanted(&wanted) { assets.region.get(entries) } else { &[] };
            let Some(&entry) = entries.iter().find(is_named) else { continue };
            let (found, start, len) = read_texture_header(assets, source, &entry)?;
            if let Some(digest) = &mut digest {
                **digest = assets.with_part(source, start, len, |assets, bytes| {
                    Ok(digest.word(index as u32).bytes(assets.region.get(bytes)))
                })?;
            }
            // The name inside a lump is not always the directory's.
            let mut header = wanted.header;
            (header.width, header.height, header.mips) = (found.width, found.height, found.mips);
            let material = &mut assets.region.get_mut(materials)[index];
            *material = Material::new(header, start, true);
            material.home = home;
        }
        Ok(())
    })
}
