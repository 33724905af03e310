//! Writes files into a base directory, so that each is whole or absent wherever that is cut off.

use std::fs::{self, File};
use std::io::{self, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use indicatif::HumanBytes;
use temblor_host::layout::{Item, Kind};

use crate::archive::Archive;
use crate::tool::{complain, printable, progress_bar, say};
use crate::{Desktop, music};

/// The file that is being written. The next run takes over what an interrupted one left.
const UNFINISHED: &str = "temblor-install.unfinished";
/// What is left free for saves.
const RESERVE: u64 = 4 << 20;
/// A Memory Stick gives each file a whole number of these.
const CLUSTER: u64 = 32 << 10;
const PIECE: u64 = 1 << 20;

pub(super) struct Copier<'a> {
    base: &'a Path,
    /// The files that were found.
    sources: &'a [PathBuf],
    places: Desktop,
}

impl<'a> Copier<'a> {
    pub(super) fn new(base: &'a Path, sources: &'a [PathBuf]) -> Self {
        fs::remove_file(base.join(UNFINISHED)).ok();
        Self { base, sources, places: Desktop::for_tool(base) }
    }

    /// Where a file goes, with each part that exists spelt as it is there.
    fn place(&mut self, name: &str) -> Result<PathBuf> {
        let place = self.places.spelt(name.as_bytes());
        place.map_err(|_| anyhow!("{name} is no name for a Memory Stick. Rename it."))
    }

    fn free(&self) -> u64 {
        let known = self.base.ancestors().find_map(|folder| fs4::available_space(folder).ok());
        known.unwrap_or(u64::MAX)
    }

    /// Copies what is missing, and if it `replaces`, what differs. Nothing is written unless all of it
    /// can be. Gives what it has copied.
    pub(super) fn copy<'i>(&mut self, items: &[&'i Item], replaces: bool) -> Result<Vec<&'i Item>> {
        let (mut due, mut kept) = (Vec::new(), 0);
        let bar = progress_bar("Comparing", "{pos}/{len}", items.len() as u64)?;
        for item in bar.wrap_iter(items.iter()) {
            let (from, to) = (&self.sources[item.from], self.place(&item.to)?);
            let unreadable = || format!("{} cannot be read", from.display());
            if item.to.ends_with(".pak") {
                Archive::open(from)?;
            }
            // Between two renames, a save has only this name.
            let is_there = to.exists() || self.place(&format!("{}.replaced", item.to))?.exists();
            if is_same(from, &to).with_context(unreadable)? {
                continue;
            } else if item.kind == Kind::Personal && is_there {
                kept += 1;
            } else if item.kind == Kind::Stray && is_there && !replaces {
                bail!(
                    "{} differs from the {} that is there already. Put it in a folder, and install \
                     that: id1 if it is Quake's, or else one with the mod's name.",
                    from.display(),
                    item.to
                );
            } else if is_there && !replaces {
                bail!(
                    "{} differs from the {} that is there already, so nothing has been copied. If \
                     it is another game, give its folder another name. --force replaces it.",
                    from.display(),
                    to.display()
                );
            } else {
                let old_len = fs::metadata(&to).map_or(0, |it| it.len());
                due.push((item, [fs::metadata(from).with_context(unreadable)?.len(), old_len]));
            }
        }
        bar.finish_and_clear();
        let lens: Vec<_> = due.iter().map(|&(_, lens)| lens).collect();
        check_room(&lens, self.free())?;

        let total = lens.iter().map(|[len, _]| len).sum();
        let bar = progress_bar("Copying", "{bytes}/{total_bytes}", total)?;
        for (item, _) in &due {
            bar.set_message(printable(item.to.as_bytes()));
            let from = &self.sources[item.from];
            let file =
                File::open(from).with_context(|| format!("{} cannot be read", from.display()));
            self.write(&item.to, bar.wrap_read(file?))?;
        }
        bar.finish_and_clear();
        let (copied, same) = (due.len(), items.len() - due.len() - kept);
        say(format_args!("Files copied: {copied} ({}). Up to date: {same}.", HumanBytes(total)));
        if kept > 0 {
            say(format_args!(
                "Saves and settings that are there already, and stay as they are: {kept}."
            ));
        }
        Ok(due.into_iter().map(|(&item, _)| item).collect())
    }

    /// Turns Ogg and FLAC tracks into WAVs, unless they can be played already, for as long as there is room.
    pub(super) fn convert(&mut self, tracks: &[&Item]) -> Result<()> {
        let bar = progress_bar("Music", "{pos}/{len}", tracks.len() as u64)?;
        let (mut converted, mut failures) = (0, 0);
        for track in bar.wrap_iter(tracks.iter()) {
            let [wav, mp3] = ["wav", "mp3"]
                .map(|end| track.to.trim_end_matches(char::is_alphabetic).to_owned() + end);
            if self.place(&wav)?.exists() || self.place(&mp3)?.exists() {
                continue;
            }
            bar.set_message(printable(wav.as_bytes()));
            let (from, mut bytes) = (&self.sources[track.from], Cursor::new(Vec::new()));
            let transcoded = fs::read(from)
                .map_err(Into::into)
                .and_then(|file| music::transcode(file, &mut bytes));
            if let Err(error) = transcoded {
                let name = from.display();
                bar.suspend(|| complain(format_args!("{name} cannot be converted: {error:#}.")));
                failures += 1;
                continue;
            }
            if check_room(&[[bytes.get_ref().len() as u64, 0]], self.free()).is_err() {
                bar.suspend(|| say(format_args!("There is no room for the music from {wav} on.")));
                break;
            }
            self.write(&wav, &bytes.get_ref()[..])?;
            converted += 1;
        }
        bar.finish_and_clear();
        if converted > 0 {
            say(format_args!("Tracks of music converted: {converted}."));
        }
        ensure!(failures == 0, "All is installed but the music that is named above.");
        Ok(())
    }

    fn write(&mut self, name: &str, from: impl Read) -> Result<()> {
        let (unfinished, to) = (self.base.join(UNFINISHED), self.place(name)?);
        let write = || {
            fs::create_dir_all(to.parent().unwrap_or(self.base))?;
            let mut file = File::create_new(&unfinished)?;
            io::copy(&mut BufReader::with_capacity(PIECE as usize, from), &mut file)?;
            file.sync_all()?;
            drop(file);
            fs::rename(&unfinished, &to)
        };
        let Err(error) = write() else { return Ok(()) };
        fs::remove_file(&unfinished).ok();
        let advice = match error.kind() {
            io::ErrorKind::StorageFull => "The stick is full. Make room",
            io::ErrorKind::ReadOnlyFilesystem | io::ErrorKind::PermissionDenied => {
                "Unlock the stick"
            }
            _ => "Check the stick",
        };
        bail!("{} cannot be written: {error}. {advice}, and run this again.", to.display())
    }
}

/// Whether `to` is a whole copy of `from`. What cannot be read of `to` differs.
fn is_same(from: &Path, to: &Path) -> io::Result<bool> {
    let from = File::open(from)?;
    let len = from.metadata()?.len();
    let to = File::open(to).ok().filter(|to| to.metadata().is_ok_and(|it| it.len() == len));
    let Some(to) = to else { return Ok(false) };
    let next = |file: &File| {
        let mut piece = Vec::with_capacity(len.min(PIECE) as usize);
        file.take(PIECE).read_to_end(&mut piece).map(|_| piece)
    };
    for _ in 0..len.div_ceil(PIECE) {
        if Some(next(&from)?) != next(&to).ok() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Checks that there is room for files, from the length of each and of the one that it replaces.
fn check_room(lens: &[[u64; 2]], free: u64) -> Result<()> {
    let (mut taken, mut freed, mut needed) = (RESERVE, 0, 0);
    for [len, old_len] in lens.iter().map(|lens| lens.map(|len| len.next_multiple_of(CLUSTER))) {
        // The old file goes only once the new one is whole.
        taken += len;
        needed = taken.saturating_sub(freed).max(needed);
        freed += old_len;
    }
    ensure!(
        needed <= free,
        "The stick is too full: this needs {}, and {} is free. Make room, or install one game's \
         folder at a time.",
        HumanBytes(needed),
        HumanBytes(free)
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn room_is_needed_for_whole_clusters_a_replaced_file_and_saves() {
        let lens = [[10 << 20, 10 << 20], [1, 0], [10 << 20, 0]];
        let needed = (14 << 20) + CLUSTER;
        assert!(check_room(&lens, needed).is_ok() && check_room(&[], 0).is_ok());
        let complaint = check_room(&lens, needed - 1).unwrap_err().to_string();
        assert!(
            complaint.starts_with("The stick is too full: this needs 14.03 MiB"),
            "{complaint}"
        );
    }
}
