//! `temblor export`: levels and models as glTF, and pictures as PNG.

mod glb;
mod level;
mod lightmap;
mod model;
mod pictures;
mod solids;
mod source;
mod tables;

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use temblor_base::paths::is_device;
use temblor_formats::FormatError;
use temblor_formats::picture::{self, Palette};
use temblor_storage::Cause;

use self::pictures::{Image, Named};
use self::source::Source;
use crate::search::SearchPath;
use crate::tool::{Arguments, Tool, replace, say};

const USAGE: &str = "\
Converts a level, a model or pictures for other programs, by the files' extensions.

Usage: temblor export [--basedir DIR] [--force] FILE OUT

  FILE           a .bsp, .mdl, .spr, .wad or .lmp, on the disk or in the game
  OUT.glb        a level or a model, with Y up
  OUT.png        all of FILE's textures, skins or pictures, side by side
  OUT            a folder, with a PNG for each of them
  --basedir DIR  the folder that holds id1, for the palette and WADs (default: found from FILE)
  --force        replace files that are there already and differ

Examples:
  temblor export id1/maps/start.bsp start.glb
  temblor export --basedir ~/quake progs/ogre.mdl ogre.glb
  temblor export --basedir ~/quake gfx.wad pictures
  temblor export cstrike/maps/de_dust.bsp dust.glb

Exit status: 0, 1 if it could not be done, 2 for bad usage.";

const PALETTE: &str = "gfx/palette.lmp";

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Level,
    Model,
    Sprite,
    Wad,
    Lump,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Scene,
    Sheet,
    Folder,
}

struct Task<'a> {
    input: &'a Path,
    kind: Kind,
    output: &'a Path,
    form: Form,
    base: Option<&'a Path>,
    replaces: bool,
}

/// Does what the arguments after `export` ask, and returns the exit status.
pub(crate) fn run(arguments: &[&OsStr]) -> u8 {
    let tool = Tool { name: "export", usage: USAGE, flags: &["force"], settings: &["basedir"] };
    tool.run(arguments, |arguments| parse(arguments).map(export))
}

fn parse(arguments: &Arguments) -> Result<Task<'_>> {
    let [input, output] = arguments.words()[..] else { bail!("export takes FILE and OUT.") };
    let [input, output] = [input, output].map(Path::new);
    let is_folder = output.to_string_lossy().ends_with(std::path::is_separator) || output.is_dir();
    let extension = |path: &Path| Some(path.extension()?.to_str()?.to_ascii_lowercase());
    let kind = match extension(input).as_deref() {
        Some("bsp") => Kind::Level,
        Some("mdl") => Kind::Model,
        Some("spr") => Kind::Sprite,
        Some("wad") => Kind::Wad,
        Some("lmp") => Kind::Lump,
        _ => bail!("{} is not a .bsp, .mdl, .spr, .wad or .lmp.", input.display()),
    };
    let form = match extension(output).as_deref() {
        _ if is_folder => Form::Folder,
        None => Form::Folder,
        Some("png") => Form::Sheet,
        Some("glb") if matches!(kind, Kind::Level | Kind::Model) => Form::Scene,
        Some("glb") => bail!("Only a level or a model becomes a .glb."),
        Some(_) => bail!("{} is not a .glb, a .png or a folder.", output.display()),
    };
    let base = arguments.option("basedir").map(Path::new);
    let replaces = arguments.option("force").is_some();
    Ok(Task { input, kind, output, form, base, replaces })
}

fn export(task: Task<'_>) -> Result<()> {
    let Task { input, kind, output, form, base, replaces } = task;
    let game = SearchPath::around(input, base)?;
    let bytes = game.read_input(input)?;
    let palette = &match game.read(PALETTE)? {
        _ if pictures::has_own_palettes(&bytes) => [[0; 3]; 256],
        Some(palette) => {
            picture::palette(&palette).map_err(|error| anyhow!("{PALETTE} {error}."))?
        }
        None => bail!("{PALETTE} was not found. Give --basedir the folder that holds id1."),
    };
    let level =
        (kind == Kind::Level).then(|| Source::read(&bytes, input, &game, palette)).transpose()?;
    let damaged = |error: FormatError| anyhow!("{} {error}.", input.display());
    let stem = input.file_stem().unwrap_or_default().to_string_lossy();

    let files = if form == Form::Scene {
        let scene = match level {
            Some(source) => {
                tables::with_level(&bytes, |level| level::convert(level, &stem, source)).map_err(
                    |cause| match cause {
                        Cause::Format(error) => damaged(error),
                        other => anyhow!("{}", other.of(stem.as_bytes())),
                    },
                )?
            }
            None => model::convert(&bytes, &stem, palette).map_err(damaged)?,
        };
        vec![(output.into(), scene)]
    } else {
        let pictures = pictures_in(kind, level, &bytes, &stem, palette).map_err(damaged)?;
        ensure!(!pictures.is_empty(), "{} has no pictures in it.", input.display());
        if form == Form::Sheet {
            vec![(output.into(), Image::sheet(pictures.iter().map(|named| &named.1)).0.png())]
        } else {
            let mut taken = HashSet::new();
            let mut place = |name: &str| output.join(file_name(name, &mut taken));
            pictures.iter().map(|(name, image)| (place(name), image.png())).collect()
        }
    };
    write_all(files, replaces)?;
    say(format_args!("{} has been written.", output.display()));
    Ok(())
}

/// Writes the files that are not there already, or none if any is in the way.
fn write_all(mut files: Vec<(PathBuf, Vec<u8>)>, replaces: bool) -> Result<()> {
    files.retain(|(path, bytes)| !(path.is_file() && fs::read(path).is_ok_and(|it| it == *bytes)));
    if let Some((path, _)) = files.iter().find(|it| !replaces && it.0.symlink_metadata().is_ok()) {
        bail!(
            "{} is there already and differs, so nothing has been written. --force replaces it.",
            path.display()
        );
    }
    files.iter().try_for_each(|(path, bytes)| replace(path, |file| Ok(file.write_all(bytes)?)))
}

fn pictures_in(
    kind: Kind,
    level: Option<Source>,
    bytes: &[u8],
    stem: &str,
    palette: &Palette,
) -> Result<Vec<Named>, FormatError> {
    match kind {
        Kind::Level => {
            let textures = level.into_iter().flat_map(|level| level.textures).flatten();
            Ok(textures.filter_map(|texture| Some((texture.name, texture.image?))).collect())
        }
        Kind::Model => Ok(pictures::skins(bytes, palette)?.0),
        Kind::Sprite => pictures::cels(bytes, stem, palette),
        Kind::Wad => pictures::lumps(bytes, palette),
        Kind::Lump => Ok(vec![(stem.into(), pictures::lump(bytes, palette)?)]),
    }
}

/// A name that any file system takes, and that differs from those `taken`. Map editors know a
/// liquid's `*` as `#`.
fn file_name(name: &str, taken: &mut HashSet<String>) -> String {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "#+-_{}!~".contains(letter);
    let name = name.to_ascii_lowercase().replace('*', "#").replace(|it| !is_plain(it), "_");
    let name = if is_device(name.as_bytes()) { name + "_" } else { name };
    let numbered = (2..).map(|number| format!("{name}_{number}.png"));
    let mut names = std::iter::once(format!("{name}.png")).chain(numbered);
    names.find(|name| taken.insert(name.clone())).unwrap_or_default()
}
