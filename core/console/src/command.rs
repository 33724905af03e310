//! One line, split into words.

use heapless::Vec;
use temblor_base::text::leading_number;

use crate::Source;

/// The longest command. The rest of a longer one is dropped.
pub(crate) const MAX_LINE: usize = 1024;
/// The most words in a command. Later ones are dropped.
const MAX_WORDS: usize = 80;

/// A command and its arguments. Word 0 is its name.
#[derive(Clone, Debug)]
pub struct Command {
    line: Vec<u8, MAX_LINE>,
    /// Where each word starts and ends, without its quotes.
    words: Vec<(u16, u16), MAX_WORDS>,
    source: Source,
}

impl Command {
    /// Splits a line at spaces and control codes. Quotes join words, and comments are as in C.
    /// It has the least rights until [`Command::by`] gives it others.
    pub fn parse(line: &[u8]) -> Self {
        Self::split(line.iter().copied().take(MAX_LINE).collect(), Source::Remote)
    }

    /// The same command from a given source.
    pub fn by(self, source: Source) -> Self {
        Self { source, ..self }
    }

    pub(crate) fn split(mut line: Vec<u8, MAX_LINE>, source: Source) -> Self {
        let mut words = Vec::new();
        let find = |from: usize, wanted: fn(u8) -> bool| {
            line[from..].iter().position(|&byte| wanted(byte)).map_or(line.len(), |at| from + at)
        };
        let mut after_word = 0;
        while !words.is_full() {
            let first = find(after_word, |byte| byte > b' ');
            let (start, end, closing_quote) = match line[first..] {
                [] | [b'/', b'/', ..] => break,
                [b'/', b'*', ref rest @ ..] => {
                    let Some(len) = rest.windows(2).position(|it| it == b"*/") else { break };
                    after_word = first + len + 4;
                    continue;
                }
                [b'"', ..] => (first + 1, find(first + 1, |byte| byte == b'"'), 1),
                _ => (first, find(first, |byte| byte <= b' '), 0),
            };
            words.extend([(start as u16, end as u16)]);
            after_word = line.len().min(end + closing_quote);
        }
        line.truncate(after_word);
        Self { line, words, source }
    }

    /// Who gave it.
    pub fn source(&self) -> Source {
        self.source
    }

    /// The first word.
    pub fn name(&self) -> &[u8] {
        self.word(0)
    }

    /// Whether the first word is `name`, in any case.
    pub fn is(&self, name: &str) -> bool {
        self.name().eq_ignore_ascii_case(name.as_bytes())
    }

    /// How many words there are, counting the name.
    pub fn word_count(&self) -> usize {
        self.words.len()
    }

    /// A word, or nothing if there are not that many.
    pub fn word(&self, index: usize) -> &[u8] {
        self.words.get(index).map_or(&[], |&(start, end)| &self.line[start.into()..end.into()])
    }

    /// The word that QuakeC's `argv` asks for, which counts from the end if that is negative.
    pub fn argv(&self, index: f32) -> &[u8] {
        self.word(
            (index as isize + if index < 0.0 { self.word_count() as isize } else { 0 }) as usize,
        )
    }

    /// The number that a word starts with, or 0.
    pub fn number(&self, index: usize) -> f32 {
        leading_number(self.word(index))
    }

    /// The words from `first` on.
    pub fn words_from(&self, first: usize) -> impl Iterator<Item = &[u8]> + Clone {
        (first..self.word_count()).map(|index| self.word(index))
    }

    /// The words from `first` on, without their quotes and with a space between each two.
    pub fn joined_from(&self, first: usize) -> Vec<u8, MAX_LINE> {
        let spaced = self.words_from(first).flat_map(|word| b" ".iter().chain(word));
        spaced.skip(1).copied().take(MAX_LINE).collect()
    }

    /// The command as it was written, without any comment, to pass on to a server.
    pub fn line(&self) -> &[u8] {
        self.line.trim_ascii_start()
    }

    /// What comes before its words in the text that it was parsed from, and the comment after them.
    pub(crate) fn margins<'t>(&self, text: &'t [u8]) -> (&'t [u8], &'t [u8]) {
        let (own, rest) = text.split_at(self.line.len());
        let is_comment = matches!(rest.trim_ascii_start(), [] | [b'/', b'/', ..]);
        (&own[..own.len() - self.line().len()], if is_comment { rest } else { b"" })
    }
}

/// Finds where a command ends: at any system's end of line, or at a `;` that is neither quoted nor in
/// a comment.
#[derive(Default)]
pub(crate) struct Splitter {
    is_quoted: bool,
    is_comment: bool,
    last: u8,
}

impl Splitter {
    /// Takes the next byte, and says whether it is the one after the command.
    pub(crate) fn ends_at(&mut self, byte: u8) -> bool {
        match (core::mem::replace(&mut self.last, byte), byte) {
            (_, b'\n' | b'\r') => return true,
            (_, b';') => return !self.is_quoted && !self.is_comment,
            (_, b'"') => self.is_quoted ^= true,
            (b'/', b'/') => self.is_comment |= !self.is_quoted,
            _ => {}
        }
        false
    }
}

/// All of a file, as each command's text and what ends it.
pub(crate) fn statements(mut file: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    core::iter::from_fn(move || {
        file.first()?;
        let mut splitter = Splitter::default();
        let len = file.iter().position(|&byte| splitter.ends_at(byte)).unwrap_or(file.len());
        let (text, rest) = file.split_at(len);
        let end_len = if rest.starts_with(b"\r\n") { 2 } else { rest.len().min(1) };
        file = &rest[end_len..];
        Some((text, &rest[..end_len]))
    })
}
