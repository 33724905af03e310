//! `temblor pak`: lists, unpacks and makes PAK archives.
//!
//! `extract` writes nothing if any file is in the way. It leaves out a file whose path is absolute,
//! has `..` or a drive, or goes through a link. Of two files with one name it takes the first, as
//! the game does.

use std::collections::{BTreeMap, HashSet};
use std::ffi::OsStr;
use std::fs;
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use temblor_base::paths::{REPLACED, UNFINISHED, is_device};
use temblor_formats::pak::{Entry, Header};

use crate::archive::Archive;
use crate::names::from_text;
use crate::tool::{Arguments, Tool, complain, printable, replace, say};
use crate::walk::walk;

const USAGE: &str = "\
Lists, unpacks and makes Quake's PAK archives.

Usage: temblor pak list FILE
       temblor pak extract [--force] FILE DIR
       temblor pak create [--force] DIR FILE

  --force  replace files that are there already

extract writes nothing outside DIR. It leaves out, and names, a file that would go there.
create packs DIR in the order of the names, which have at most 55 bytes. It leaves out, and names,
your saves, settings, screenshots, logs and cooked files.

Examples:
  temblor pak list id1/pak0.pak
  temblor pak extract id1/pak0.pak unpacked
  temblor pak create unpacked mymod/pak0.pak

Exit status: 0, 1 if anything could not be done, 2 for bad usage.";

/// Other engines read offsets as signed.
const MAX_LEN: u64 = i32::MAX as u64;

enum Task<'a> {
    List(&'a Path),
    Extract { pak: &'a Path, folder: &'a Path, replaces: bool },
    Create { folder: &'a Path, pak: &'a Path, replaces: bool },
}

/// Does what the arguments after `pak` ask, and returns the exit status.
pub(crate) fn run(arguments: &[&OsStr]) -> u8 {
    let tool = Tool { name: "pak", usage: USAGE, flags: &["force"], settings: &[] };
    tool.run(arguments, |arguments| {
        parse(arguments).map(|task| match task {
            Task::List(pak) => list(pak),
            Task::Extract { pak, folder, replaces } => extract(pak, folder, replaces),
            Task::Create { folder, pak, replaces } => create(folder, pak, replaces),
        })
    })
}

fn parse(arguments: &Arguments) -> Result<Task<'_>> {
    let (replaces, path) = (arguments.option("force").is_some(), Path::new::<OsStr>);
    Ok(match arguments.words()[..] {
        [verb, pak] if verb == "list" => Task::List(path(pak)),
        [verb, pak, folder] if verb == "extract" => {
            Task::Extract { pak: path(pak), folder: path(folder), replaces }
        }
        [verb, folder, pak] if verb == "create" => {
            Task::Create { folder: path(folder), pak: path(pak), replaces }
        }
        _ => bail!("pak takes list FILE, extract FILE DIR or create DIR FILE."),
    })
}

fn list(pak: &Path) -> Result<()> {
    for entry in Archive::open(pak)?.entries {
        say(format_args!("{:>10}  {}", entry.len, printable(entry.name())));
    }
    Ok(())
}

fn extract(pak: &Path, folder: &Path, replaces: bool) -> Result<()> {
    let archive = Archive::open(pak)?;
    let (mut seen, mut wanted, mut refused) = (HashSet::new(), Vec::new(), 0);
    // Some tools list a folder as an empty file.
    let is_folder = |entry: &&Entry| entry.len == 0 && entry.name().ends_with(b"/");
    for entry in archive.entries.iter().filter(|entry| !is_folder(entry)) {
        let name = printable(entry.name());
        match place_in(folder, entry.name()) {
            // The game reads the first of two that have one name.
            Ok(path) if !seen.insert(path.clone()) => {
                complain(format_args!("{name} is in {} twice. The first is taken.", pak.display()))
            }
            Ok(path) => wanted.push((entry, path)),
            Err(error) => {
                complain(format_args!("{name} is left out: {error}."));
                refused += 1;
            }
        }
    }
    let folders: HashSet<PathBuf> =
        wanted.iter().flat_map(|(_, path)| path.ancestors().skip(1).map(Path::to_owned)).collect();
    for (entry, _) in wanted.extract_if(.., |(_, path)| folders.contains(path)) {
        complain(format_args!("{} is left out: a folder has its name.", printable(entry.name())));
        refused += 1;
    }
    if let Some((_, path)) =
        wanted.iter().find(|(_, path)| !replaces && path.symlink_metadata().is_ok())
    {
        bail!(
            "{} is there already, so nothing has been written. --force replaces it.",
            path.display()
        );
    }
    fs::create_dir_all(folder).with_context(|| format!("{} cannot be made", folder.display()))?;
    for (entry, path) in &wanted {
        let bytes =
            archive.read(entry).with_context(|| format!("{} cannot be read", pak.display()))?;
        replace(path, |file| Ok(file.write_all(&bytes)?))?;
    }
    say(format_args!("{} files are now in {}.", wanted.len(), folder.display()));
    ensure!(refused == 0, "{refused} of the files in {} were left out.", pak.display());
    Ok(())
}

/// Where a name from a PAK belongs in a folder, unless it leads out of it on any system.
fn place_in(folder: &Path, name: &[u8]) -> Result<PathBuf> {
    let mut path = folder.to_owned();
    let is_odd = |byte: &u8| *byte == b':' || byte.is_ascii_control();
    let is_slash = |byte: &u8| b"/\\".contains(byte);
    ensure!(
        !name.first().is_some_and(is_slash) && !name.iter().any(is_odd),
        "it is not a path within a folder"
    );
    let parts: Vec<_> = name.split(is_slash).filter(|part| !matches!(part, [] | [b'.'])).collect();
    ensure!(!parts.is_empty(), "it has no name");
    for (depth, part) in parts.iter().enumerate() {
        // Windows drops the dots and spaces at the end of a name.
        ensure!(!part.iter().all(|byte| b". ".contains(byte)), "its path leads out of the folder");
        ensure!(!(cfg!(windows) && is_device(part)), "Windows keeps its name for a device");
        path.push(from_text(part));
        ensure!(depth + 1 == parts.len() || !path.is_symlink(), "{} is a link", path.display());
    }
    Ok(path)
}

fn create(folder: &Path, pak: &Path, replaces: bool) -> Result<()> {
    let is_there = pak.symlink_metadata().is_ok();
    ensure!(replaces || !is_there, "{} is there already. --force replaces it.", pak.display());
    let mut files = gather(folder)?;
    let own = pak.canonicalize().ok();
    files.retain(|_, path| own.is_none() || path.canonicalize().ok() != own);
    replace(pak, |file| {
        let (mut out, mut entries) = (BufWriter::new(file), Vec::new());
        let mut end = Header::SIZE as u64;
        out.write_all(&[0; Header::SIZE])?;
        for (name, path) in &files {
            let len = fs::File::open(path)
                .and_then(|mut file| io::copy(&mut file, &mut out))
                .with_context(|| format!("{} cannot be copied", path.display()))?;
            ensure!(end + len <= MAX_LEN, "a PAK holds at most 2 GiB");
            entries.push(Entry::new(name, end as u32, len as u32));
            end += len;
        }
        let directory: &[u8] = bytemuck::cast_slice(&entries);
        out.write_all(directory)?;
        out.rewind()?;
        out.write_all(
            &[*b"PACK", (end as u32).to_le_bytes(), (directory.len() as u32).to_le_bytes()]
                .concat(),
        )?;
        Ok(out.flush()?)
    })?;
    say(format_args!("{} files are now in {}.", files.len(), pak.display()));
    Ok(())
}

/// The files under a folder, by their names in the PAK.
fn gather(folder: &Path) -> Result<BTreeMap<Vec<u8>, PathBuf>> {
    ensure!(!folder.is_file(), "{} is not a folder.", folder.display());
    let is_wanted = |name: &[u8]| {
        let is_own = is_players_own(name);
        if is_own {
            say(format_args!("{} is left out: it is no part of the game.", printable(name)));
        }
        !is_own
    };
    let check = |(name, path): (Vec<u8>, PathBuf)| {
        let (most, shown) = (Entry::MAX_NAME_LEN, path.display());
        ensure!(
            name.len() <= most,
            "{shown} has a name of over {most} bytes, which a PAK cannot hold."
        );
        ensure!(path.is_file(), "{shown} is not an ordinary file.");
        Ok((name, path))
    };
    walk(folder, is_wanted).map(|file| check(file?)).collect()
}

/// Whether a name in a game's folder is that of something that playing leaves there.
fn is_players_own(name: &[u8]) -> bool {
    let name = name.to_ascii_lowercase();
    let own = name.rsplit(|&byte| byte == b'/').next().unwrap_or(&name);
    let number = own.strip_prefix(b"temblor").and_then(|rest| rest.strip_suffix(b".png"));
    matches!(
        own,
        b"cooked" | b"temblor.cfg" | b"temblor.recent" | b"temblor.hosts" | b"temblor.window"
    ) || matches!(&name[..], b"config.cfg" | b"temblor-benchmark.txt")
        || [b".sav", &b".log"[..], REPLACED, UNFINISHED].iter().any(|end| own.ends_with(end))
        || number.is_some_and(|digits| digits.iter().all(u8::is_ascii_digit))
}
