//! A level, with what it has in other files: its WADs and its coloured light.

use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use temblor_formats::FormatError;
use temblor_formats::bsp::light::{LIT_HEADER, from_goldsrc, is_lit_for};
use temblor_formats::bsp::{Header, Layout, LumpKind};
use temblor_formats::entities::Entities;
use temblor_formats::picture::Palette;
use temblor_formats::wad::named_in;

use super::pictures::{self, Texture};
use crate::search::SearchPath;
use crate::tool::{complain, printable};

pub(super) struct Source {
    /// In the level's order.
    pub(super) textures: Vec<Option<Texture>>,
    /// For each sample of light, or for none.
    pub(super) colours: Vec<[u8; 3]>,
}

impl Source {
    /// What cannot be found is named, and left out.
    pub(super) fn read(
        file: &[u8],
        path: &Path,
        game: &SearchPath,
        palette: &Palette,
    ) -> Result<Self> {
        let damaged = |error: FormatError| anyhow!("{} {error}.", path.display());
        let header = Header::of_file(file).map_err(damaged)?;
        ensure!(
            header.layout != Layout::Quake64,
            "{} is Quake 64's, which only plays.",
            path.display()
        );
        let lump =
            |kind| &file[header.lump(kind).offset as usize..][..header.lump(kind).len as usize];
        let is_goldsrc = header.layout == Layout::Bsp30;
        let shared = (!is_goldsrc).then_some(palette);
        let mut textures = pictures::textures(lump(LumpKind::Textures), shared).map_err(damaged)?;
        if is_goldsrc {
            let world = Entities::new(lump(LumpKind::Entities)).next().and_then(Result::ok);
            let key = world.and_then(|world| world.get("wad").or(world.get("_wad")));
            fill_from_wads(&mut textures, key.unwrap_or_default(), game);
            let colours = lump(LumpKind::Light).as_chunks::<3>().0.iter();
            return Ok(Self {
                textures,
                colours: colours.map(|it| it.map(from_goldsrc)).collect(),
            });
        }
        let lit = game.read_input(&path.with_extension("lit")).unwrap_or_default();
        let fits = is_lit_for(&lit, lit.len() as u32, lump(LumpKind::Light).len());
        let colours =
            if fits { lit[LIT_HEADER.len()..].as_chunks().0.to_vec() } else { Vec::new() };
        Ok(Self { textures, colours })
    }
}

fn fill_from_wads(textures: &mut [Option<Texture>], key: &[u8], game: &SearchPath) {
    let mut wanted: Vec<_> =
        textures.iter_mut().flatten().filter(|it| it.image.is_none() && it.is_drawn).collect();
    let mut troubles = Vec::new();
    for name in named_in(key).map(printable) {
        if wanted.is_empty() {
            break;
        }
        let mut search = || {
            let file = game.read(&name)?.ok_or_else(|| anyhow!("{name} is missing."))?;
            for texture in &mut wanted {
                texture.image = pictures::in_wad(&file, &texture.name)
                    .map_err(|error| anyhow!("{name} {error}."))?;
            }
            anyhow::Ok(())
        };
        troubles.extend(search().err());
        wanted.retain(|texture| texture.image.is_none());
    }
    if let Some(first) = wanted.first() {
        troubles.iter().for_each(|trouble| complain(format_args!("{trouble:#}")));
        complain(format_args!(
            "{} of the level's textures are left out, such as {}.",
            wanted.len(),
            first.name
        ));
    }
}
