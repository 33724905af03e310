//! What the page asks about the files that a player brings and takes away.

use std::fmt::Write;
use std::io::{self, Read, Seek, SeekFrom};

use temblor_host::layout::{Found, Kind, Plan, labelled, without_copy_number};
use temblor_resources::{TEXTS_ARCHIVE, TEXTS_FILE};
use wasm_bindgen::prelude::wasm_bindgen;
use zip::ZipArchive;

use crate::page;
use crate::platform::Browser;

/// More than any mod unpacks to, and how much of that the page is given at once.
const MAX_UNPACKED: u64 = 2 << 30;
const PIECE_LEN: u64 = 4 << 20;

/// The name by which to download a file of the base directory.
#[wasm_bindgen]
pub fn download_name(path: &str) -> String {
    let name = path.rsplit('/').next().unwrap_or(path);
    path.split_once('/').map_or(name.into(), |(game, _)| labelled(game, name))
}

/// What is wrong with a file, going by its start, in words that follow its name.
#[wasm_bindgen]
pub fn flaw_of(path: &str, start: &[u8], len: u32) -> Option<String> {
    temblor_host::flaw_of(path, start, len)
}

/// The path of a file that was dropped, which now names its game if it is a save or settings.
#[wasm_bindgen]
pub fn label(path: &str, start: &[u8]) -> String {
    let game =
        Found::needs_owner(path).then(|| temblor_host::owner_of(start, &mut Browser::default()));
    game.flatten().map_or(path.into(), |game| labelled(&game, path))
}

/// Takes the paths of the files that were dropped, their first four bytes, and the paths of those that are
/// stored. Gives a line `KIND INDEX PATH` for each to keep, `note TEXT` for each remark, and `rival PATH` if
/// that stored file is of another game with the same name.
#[wasm_bindgen]
pub fn plan(paths: Vec<String>, starts: &[u32], stored: Vec<String>) -> String {
    let found = |(path, start): (String, &u32)| Found { path, start: start.to_le_bytes() };
    let plan = Plan::of(&Vec::from_iter(paths.into_iter().zip(starts).map(found)));
    let mut answer: String = plan.notes.iter().flat_map(|note| ["note ", note, "\n"]).collect();
    if let Some(path) = plan.rival(&stored.into_iter().collect()) {
        writeln!(answer, "rival {path}").ok();
    }
    for item in plan.items {
        let kind = match item.kind {
            Kind::Data | Kind::Unconverted => "data",
            Kind::Stray => "stray",
            Kind::Personal => "personal",
        };
        writeln!(answer, "{kind} {} {}", item.from, item.to).ok();
    }
    answer
}

#[wasm_bindgen]
pub fn forget_unplayable_saves() {
    temblor_host::forget_unplayable_saves(&mut Browser::default());
}

/// Gives the page the files of the zip that it has open, in a folder of that one's name. Of the 2021
/// release's archive it gives the texts, as a file of `id1`.
#[wasm_bindgen]
pub fn unzip(path: &str, handle: u32) -> Result<(), String> {
    let (above, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
    let has_texts = name.eq_ignore_ascii_case(TEXTS_ARCHIVE);
    let name = without_copy_number(name);
    let folder = if has_texts { "id1" } else { name.rsplit_once('.').map_or(&*name, |it| it.0) };
    let unpack = || -> io::Result<()> {
        let mut archive = ZipArchive::new(OpenFile { handle, at: 0 })
            .or(Err(io::Error::other("it is cut short, or is no zip")))?;
        let (mut left, mut piece) = (MAX_UNPACKED, Vec::new());
        for index in 0..archive.len() {
            let mut file = archive.by_index(index)?;
            let name =
                file.enclosed_name().filter(|_| file.is_file()).map(|it| it.display().to_string());
            let Some(name) = name.filter(|name| !has_texts || name == TEXTS_FILE) else { continue };
            loop {
                piece.clear();
                let len = file.by_ref().take(PIECE_LEN).read_to_end(&mut piece)? as u64;
                left = left.checked_sub(len).ok_or(io::Error::other("it holds more than 2 GiB"))?;
                page::unpacked(&format!("{above}{folder}/{name}"), &piece);
                if len < PIECE_LEN {
                    break;
                }
            }
        }
        Ok(())
    };
    unpack().map_err(|error| error.to_string())
}

struct OpenFile {
    handle: u32,
    at: u32,
}

impl Read for OpenFile {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let len = into.len().min(page::length(self.handle).saturating_sub(self.at) as usize);
        let read = page::checked(page::read(self.handle, self.at, &mut into[..len]));
        read.map_err(|error| io::Error::other(format!("it {error}")))?;
        self.at += len as u32;
        Ok(len)
    }
}

impl Seek for OpenFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let at = match to {
            SeekFrom::Start(at) => Some(at),
            SeekFrom::End(offset) => {
                u64::from(page::length(self.handle)).checked_add_signed(offset)
            }
            SeekFrom::Current(offset) => u64::from(self.at).checked_add_signed(offset),
        };
        self.at = at.and_then(|at| at.try_into().ok()).ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.at.into())
    }
}
