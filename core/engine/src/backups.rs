//! Moving a file out of the way of a new one of its name, so that `NAME.EXT` becomes `NAME-1.EXT`.

use core::fmt::Write;

use temblor_base::{IoError, Path, Platform};
use temblor_storage::open_replaced;

use crate::options::ArgumentPath;

/// How many earlier games' automatic saves are kept.
const KEPT_GAMES: u32 = 3;

/// Room for any path, and a number.
pub(crate) type Numbered = heapless::Vec<u8, { size_of::<ArgumentPath>() + 12 }>;

/// A path with a number before its extension, unless that is 0.
fn numbered(path: &[u8], number: u32) -> Numbered {
    let mark = path.iter().rposition(|byte| b"./\\".contains(byte));
    let (stem, extension) =
        path.split_at(mark.filter(|&at| path[at] == b'.').unwrap_or(path.len()));
    let mut infix = heapless::String::<12>::new();
    if number > 0 {
        write!(infix, "-{number}").ok();
    }
    [stem, infix.as_bytes(), extension].into_iter().flatten().copied().collect()
}

/// The length of a file, if there is one.
pub(crate) fn len_of(platform: &mut dyn Platform, path: Path<'_>) -> Result<Option<u32>, IoError> {
    let opened = match path {
        Path::Data(path) => open_replaced(platform, path),
        _ => platform.open(path),
    };
    match opened.inspect(|&file| platform.close(file)) {
        Err(IoError::NotFound) => Ok(None),
        opened => opened.map(|file| Some(file.len)),
    }
}

/// Frees an automatic save's name. It and those before it each move up a number, and one that would
/// pass [`KEPT_GAMES`] goes.
pub(crate) fn rotate(platform: &mut dyn Platform, path: &[u8]) -> Result<(), IoError> {
    let mut free = 0;
    while len_of(platform, Path::Data(&numbered(path, free)))?.is_some() {
        if free == KEPT_GAMES {
            platform.remove(Path::Data(&numbered(path, free)))?;
            break;
        }
        free += 1;
    }
    (0..free).rev().try_for_each(|age| {
        platform.rename(Path::Data(&numbered(path, age)), Path::Data(&numbered(path, age + 1)))
    })
}

/// Has `create` start a file, and gives the name under which an earlier one is kept: that with the
/// first free number. After a failure all is as it was.
pub(crate) fn create_keeping(
    platform: &mut dyn Platform,
    path: Path<'_>,
    create: &mut dyn FnMut(&mut dyn Platform) -> Result<(), IoError>,
) -> Result<Option<Numbered>, IoError> {
    let name = match path {
        Path::Data(name) => name,
        Path::Argument(name) => name.as_bytes(),
        Path::BuiltIn => return Err(IoError::Denied),
    };
    // An empty file may be a device, or where a shell has sent the output.
    if len_of(platform, path)?.unwrap_or(0) == 0 {
        return create_or_remove(platform, path, create).map(|()| None);
    }
    let mut number = 1;
    while len_of(platform, beside(path, &numbered(name, number)))?.is_some() {
        number += 1;
    }
    let kept = numbered(name, number);
    platform.rename(path, beside(path, &kept))?;
    create_or_remove(platform, path, create)
        .inspect_err(|_| _ = platform.rename(beside(path, &kept), path))?;
    Ok(Some(kept))
}

/// Has `create` write a file, and leaves no part of it behind if that fails.
pub(crate) fn create_or_remove(
    platform: &mut dyn Platform,
    path: Path<'_>,
    create: &mut dyn FnMut(&mut dyn Platform) -> Result<(), IoError>,
) -> Result<(), IoError> {
    let before = len_of(platform, path);
    // A file that could not even be begun is still someone else's.
    create(platform).inspect_err(|_| {
        if before.is_ok() && len_of(platform, path) != before {
            platform.remove(path).ok();
        }
    })
}

/// Another path of the same kind.
fn beside<'a>(path: Path<'_>, name: &'a [u8]) -> Path<'a> {
    match path {
        Path::Argument(_) => Path::Argument(str::from_utf8(name).unwrap_or_default()),
        _ => Path::Data(name),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_number_goes_before_the_files_extension_and_not_a_folders() {
        for (path, expected) in [("a.b/c.d.e", "a.b/c.d-12.e"), ("a.b/c", "a.b/c-12")] {
            assert_eq!(numbered(path.as_bytes(), 12), expected.as_bytes());
        }
    }
}
