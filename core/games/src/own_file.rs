//! The engine's own small text files, each of which starts with a line that gives its version.
//! The manual defines them.

use core::fmt::{self, Write};

use temblor_base::{File, IoError, Platform};
use temblor_storage::{Destination, Output, open_replaced, replace_file};

/// The longest of them.
const MAX_LEN: usize = 16 * 1024;
const VERSION: u32 = 1;

/// Why such a file is neither read nor replaced. It reads on from the file's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The storage refused.
    Io(IoError),
    /// It is too long to read.
    TooLong,
    /// With its changes it would be too long to read back.
    Full,
    /// It is UTF-16.
    NotText,
    /// It is of this version.
    Newer(u32),
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => error.fmt(f),
            Self::TooLong => write!(f, "is over {MAX_LEN} bytes long"),
            Self::Full => write!(f, "would be over {MAX_LEN} bytes long. Shorten it"),
            Self::NotText => f.write_str("is not plain text. Save it as UTF-8, or delete it"),
            Self::Newer(version) => {
                write!(f, "is of version {version}, which needs a newer Temblor")
            }
        }
    }
}

/// Gives its second argument, piece by piece, what is to take the place of a text.
pub type Edit<'a> = &'a dyn Fn(&[u8], &mut dyn FnMut(&[u8]));

/// A kind of file, by what its first line says before the version.
pub struct Format(pub &'static str);

impl Format {
    /// Shows `parse` a file's text, which is nothing if there is no file. One that has lost its first
    /// line is of version 1.
    pub fn read<T>(
        &self,
        platform: &mut dyn Platform,
        path: &[u8],
        parse: impl FnOnce(&[u8]) -> T,
    ) -> Result<T, Fault> {
        self.load(platform, path, &mut [0; MAX_LEN]).map(parse)
    }

    fn load<'b>(
        &self,
        platform: &mut dyn Platform,
        path: &[u8],
        buffer: &'b mut [u8; MAX_LEN],
    ) -> Result<&'b [u8], Fault> {
        let text = plain_text(read_whole(open_replaced(platform, path), platform, buffer)?)
            .ok_or(Fault::NotText)?;
        self.check_version(text).map(|()| text)
    }

    /// Refuses a text that starts with a later version than this program knows.
    pub(crate) fn check_version(&self, text: &[u8]) -> Result<(), Fault> {
        match self.version_of(text).unwrap_or(1) {
            ..=VERSION => Ok(()),
            version => Err(Fault::Newer(version)),
        }
    }

    fn version_of(&self, text: &[u8]) -> Option<u32> {
        let rest = text.trim_ascii_start().strip_prefix(self.0.as_bytes())?;
        Some(temblor_base::text::leading_number(rest) as u32)
    }

    /// Replaces a file with what `change` makes of its text, unless that is the same or could not be
    /// read back. `change` is called more than once.
    #[inline(never)] // The text and the output take 32 KiB of stack.
    pub fn edit(
        &self,
        platform: &mut dyn Platform,
        path: &[u8],
        change: Edit<'_>,
    ) -> Result<(), Fault> {
        let mut buffer = [0; MAX_LEN];
        let old = self.load(platform, path, &mut buffer)?;
        let (mut len, mut unmatched) = (0, Some(old));
        change(old, &mut |piece| {
            len += piece.len();
            unmatched = unmatched.and_then(|rest| rest.strip_prefix(piece));
        });
        if unmatched == Some(b"") {
            return Ok(());
        }
        let mut head = heapless::String::<64>::new();
        if self.version_of(old).is_none() {
            let newline = if old.contains(&b'\r') { "\r\n" } else { "\n" };
            write!(head, "{} {VERSION}{newline}", self.0).ok();
        }
        if head.len() + len > MAX_LEN {
            return Err(Fault::Full);
        }
        let written = replace_file(platform, Destination::new(path), |file| {
            file.put(head.as_bytes());
            change(old, &mut |piece| file.put(piece));
        });
        written.map_err(Fault::Io)
    }

    /// Replaces a file with the lines that `fill` puts in it, which must be few enough to read back.
    pub fn write(
        &self,
        platform: &mut dyn Platform,
        destination: Destination<'_>,
        fill: impl FnOnce(&mut Output<'_>),
    ) -> Result<(), Fault> {
        let written = replace_file(platform, destination, |file| {
            writeln!(file, "{} {VERSION}", self.0).ok();
            fill(file);
        });
        written.map_err(Fault::Io)
    }
}

/// Reads and closes a file. Its bytes are none if there is no file.
pub(crate) fn read_whole<'b>(
    opened: Result<File, IoError>,
    platform: &mut dyn Platform,
    buffer: &'b mut [u8; MAX_LEN],
) -> Result<&'b [u8], Fault> {
    let file = match opened {
        Err(IoError::NotFound) => return Ok(b""),
        opened => opened.map_err(Fault::Io)?,
    };
    let text = buffer.get_mut(..file.len as usize).ok_or(Fault::TooLong);
    let text =
        text.and_then(|text| platform.read(file, 0, text).map(|()| &*text).map_err(Fault::Io));
    platform.close(file);
    text
}

/// Does work that reads files and then replaces them, with no other program's in between.
pub fn exclusively<T>(platform: &mut dyn Platform, work: impl FnOnce(&mut dyn Platform) -> T) -> T {
    platform.lock();
    let result = work(platform);
    platform.unlock();
    result
}

/// A text without its byte order mark, unless that says that it is UTF-16.
pub fn plain_text(text: &[u8]) -> Option<&[u8]> {
    match text {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => None,
        [0xef, 0xbb, 0xbf, text @ ..] | text => Some(text),
    }
}
