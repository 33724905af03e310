//! The texts that a game of the 2021 release prints by their keys.

use temblor_base::{Path, Span};
use temblor_formats::{FormatError, localisation, zip};
use temblor_storage::{Cause, LoadError, Source};

use crate::Assets;

/// The file, on the search path or else in [`TEXTS_ARCHIVE`].
pub const TEXTS_FILE: &str = "localization/loc_english.txt";
/// The release keeps this beside its games' folders.
pub const TEXTS_ARCHIVE: &str = "QuakeEX.kpf";

/// Reads the texts into the arena, if there are any. They must be made permanent.
pub fn load_texts(assets: &mut Assets<'_>) -> Result<(), LoadError> {
    let top = assets.library.memory.top();
    let loose = assets.with_source(TEXTS_FILE.as_bytes(), |assets, source| {
        let room = room_for(assets, source.size())?;
        assets.read_span(source, 0, room.slice(0..room.len() - 1))?;
        match assets.region.get(room) {
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Err(FormatError::NotA("UTF-8 text").into()),
            _ => Ok(room),
        }
    });
    let read = match loose {
        Err(error) if error.is_missing() => {
            let Ok(file) = assets.platform.open(Path::Data(TEXTS_ARCHIVE.as_bytes())) else {
                return Ok(());
            };
            let archive = Source::whole(file);
            let read = unpack(assets, &archive).map_err(|cause| cause.of(TEXTS_ARCHIVE.as_bytes()));
            archive.close(assets.platform);
            read
        }
        read => read,
    };
    let kept = read.map(|file| file.slice(0..localisation::compact(assets.region.get_mut(file))));
    assets.library.memory.rewind(kept.map_or(top, |kept| kept.end().max(top)));
    kept.map(|kept| assets.library.texts = kept)
}

/// Room for a file, and a line's end after it.
fn room_for(assets: &mut Assets<'_>, len: u32) -> Result<Span<u8>, Cause> {
    let room = assets.alloc((len as usize).saturating_add(1), "the game's texts")?;
    assets.region.get_mut(room)[len as usize] = b'\n';
    Ok(room)
}

fn unpack(assets: &mut Assets<'_>, archive: &Source) -> Result<Span<u8>, Cause> {
    let (tail, mut bytes) =
        (archive.size().saturating_sub(zip::TAIL_LEN as u32), [0; zip::TAIL_LEN]);
    let [offset, len] = zip::directory(assets.read_up_to(archive, tail, &mut bytes)?)?;
    let found = assets.with_part(archive, offset, len, |assets, directory| {
        Ok(zip::find(assets.region.get(directory), TEXTS_FILE.as_bytes())?)
    });
    let Some(member) = found? else { return Ok(Span::EMPTY) };
    let header = assets.read_up_to(archive, member.offset, &mut bytes[..zip::LOCAL_HEADER_LEN])?;
    let (offset, room) = (member.data_offset(header)?, room_for(assets, member.len)?);
    assets.with_part(archive, offset, member.packed_len, |assets, data| {
        let (data, into) = assets.region.pair(data, room.slice(0..room.len() - 1));
        Ok(member.unpack(data, into).map(|()| room)?)
    })
}
