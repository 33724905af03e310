//! The lines and blocks of a save, a buffer at a time.

use core::ops::Range;

use temblor_base::{File, IoError, Platform};
use temblor_storage::open_replaced;

use super::{SaveFault, number};

/// What is read at once, and so about what one step of loading takes in.
pub(super) const BUFFER_LEN: usize = 16 * 1024;
/// The longest line, key or value.
const MAX_WORD_BYTES: usize = 4096;

pub(super) type Word = heapless::Vec<u8, MAX_WORD_BYTES>;
type Read<T> = Result<T, SaveFault>;

/// A place in a save.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) offset: u32,
    pub(super) line: u32,
}

impl Place {
    pub(super) const START: Self = Self { offset: 0, line: 1 };
}

pub(super) struct Reader {
    file: File,
    /// Where the first unread byte is.
    pub(super) place: Place,
    /// Why the storage last refused, if it has.
    pub(super) failure: Option<IoError>,
    unread: Range<usize>,
    buffer: [u8; BUFFER_LEN],
}

/// A reader and the platform, which others need between two of its calls.
pub(super) struct Reading<'a>(pub(super) &'a mut Reader, pub(super) &'a mut dyn Platform);

impl Reader {
    /// Give the file back with [`Reader::close`].
    pub(super) fn open(platform: &mut dyn Platform, path: &[u8], place: Place) -> Read<Self> {
        let file = open_replaced(platform, path)?;
        Ok(Self { file, place, failure: None, unread: 0..0, buffer: [0; BUFFER_LEN] })
    }

    pub(super) fn close(&self, platform: &mut dyn Platform) {
        platform.close(self.file);
    }

    pub(super) fn part_read(&self) -> f32 {
        self.place.offset as f32 / self.file.len as f32
    }
}

impl Reading<'_> {
    #[inline]
    fn peek(&mut self) -> Read<Option<u8>> {
        if self.0.unread.is_empty() {
            self.refill()?;
        }
        Ok(self.0.buffer[self.0.unread.clone()].first().copied())
    }

    #[cold]
    fn refill(&mut self) -> Read<()> {
        let Reader { file, place, failure, unread, buffer } = self.0;
        *unread = 0..BUFFER_LEN.min(file.len.saturating_sub(place.offset) as usize);
        let read = self.1.read(*file, place.offset, &mut buffer[unread.clone()]);
        Ok(read.inspect_err(|&error| *failure = Some(error))?)
    }

    #[inline]
    fn take(&mut self) -> Read<u8> {
        let byte = self.peek()?.ok_or(IoError::CutShort)?;
        self.0.unread.start += 1;
        self.0.place.offset += 1;
        self.0.place.line += u32::from(byte == b'\n');
        Ok(byte)
    }

    pub(super) fn expected(&self, what: &'static str) -> SaveFault {
        SaveFault::Expected(self.0.place.line, what)
    }

    /// Reads past `end`. Windows' line ends become plain ones.
    fn until(&mut self, end: u8, word: &mut Word) -> Read<()> {
        word.clear();
        let too_long = self.expected("at most 4,096 bytes");
        loop {
            let byte = self.take()?;
            if byte == b'\n' && word.last() == Some(&b'\r') {
                word.pop();
            }
            if byte == end {
                return Ok(());
            }
            word.push(byte).or(Err(too_long))?;
        }
    }

    /// One of the lines before the blocks, without the spaces around it.
    pub(super) fn line<'w>(&mut self, word: &'w mut Word) -> Read<&'w [u8]> {
        self.until(b'\n', word).map(|()| word.trim_ascii())
    }

    /// The text of the next line if that is a `//` comment. Otherwise nothing is taken.
    pub(super) fn comment<'w>(&mut self, word: &'w mut Word) -> Option<&'w [u8]> {
        if self.peek() != Ok(Some(b'/')) {
            return None;
        }
        let start = self.0.place;
        let text = self.line(word).ok().and_then(|line| line.strip_prefix(b"//"));
        if text.is_none() {
            (self.0.place, self.0.unread) = (start, 0..0);
        }
        text.map(<[u8]>::trim_ascii)
    }

    /// A line that is a number.
    pub(super) fn number<T: core::str::FromStr>(&mut self, word: &mut Word) -> Read<T> {
        let fault = self.expected("a number");
        number(self.line(word)?).ok_or(fault)
    }

    /// The next byte that is neither space nor in a comment, such as newer engines append.
    fn mark(&mut self) -> Read<Option<u8>> {
        while self.peek()?.is_some() {
            match self.take()? {
                b'/' if self.peek()? == Some(b'/') => {
                    while self.peek()?.is_some() && self.take()? != b'\n' {}
                }
                b'/' if self.peek()? == Some(b'*') => {
                    while self.take()? != b'*' || self.peek()? != Some(b'/') {}
                    self.take()?;
                }
                1..=b' ' => {}
                mark => return Ok(Some(mark)),
            }
        }
        Ok(None)
    }

    /// Enters the next block, if there is one.
    pub(super) fn block(&mut self) -> Read<bool> {
        match self.mark()? {
            Some(b'{') => Ok(true),
            Some(_) => Err(self.expected("a {")),
            None => Ok(false),
        }
    }

    /// Reads a block's next key and value, or else leaves the block.
    pub(super) fn pair(&mut self, [key, value]: &mut [Word; 2]) -> Read<bool> {
        let fault = match self.mark()?.ok_or(IoError::CutShort)? {
            b'}' => return Ok(false),
            b'"' => self.expected("a key and a value, each in quotes"),
            _ => return Err(self.expected("a key in quotes, or a }")),
        };
        self.until(b'"', key)?;
        if key.contains(&b'\n') || self.mark()?.ok_or(IoError::CutShort)? != b'"' {
            return Err(fault);
        }
        self.until(b'"', value).map(|()| true)
    }
}
