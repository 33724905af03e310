//! The game's prose, which `tower/text.txt` holds so that it takes none of the program's memory.
//!
//! An entry is a line with its `[key]`, and the lines after that which are neither blank nor comments.

use core::fmt::{Display, Write};

use bytemuck::{Pod, Zeroable};

pub(crate) use temblor_base::text::wrap;

use crate::play::Line;

pub(crate) const FILE: &[u8] = b"tower/text.txt";
const MAX_BYTES: usize = 65_532;
const MAX_ENTRIES: usize = 512;

/// The FNV-1a hash of an entry's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Key(u32);

/// The [`Key`] of a name, worked out as the program is compiled.
macro_rules! key {
    ($name:expr) => {
        const { $crate::script::Key::of($name.as_bytes()) }
    };
}
pub(crate) use key;

impl Key {
    pub(crate) const fn of(name: &[u8]) -> Self {
        Self(0x811c_9dc5).and(name)
    }

    /// The key of the name with more on its end.
    #[inline(never)]
    pub(crate) const fn and(mut self, mut more: &[u8]) -> Self {
        while let [byte, rest @ ..] = more {
            (self.0, more) = ((self.0 ^ *byte as u32).wrapping_mul(0x0100_0193), rest);
        }
        self
    }

    /// The key of one of its answers: `.a`, `.b` and so on.
    pub(crate) fn answer(self, index: u8) -> Self {
        self.and(&[b'.', b'a'.wrapping_add(index)])
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Entry {
    key: Key,
    start: u16,
    end: u16,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Script {
    count: u32,
    entries: [Entry; MAX_ENTRIES],
    text: [u8; MAX_BYTES],
}

impl Script {
    /// Takes in a file, if it is plain ASCII and fits.
    pub(crate) fn load(&mut self, file: &[u8]) -> Option<()> {
        let file = file.strip_prefix(b"\xef\xbb\xbf").unwrap_or(file);
        self.count = 0;
        let (mut len, mut entry) = (0, None);
        for line in file.split(|byte| b"\r\n".contains(byte)).map(<[u8]>::trim_ascii) {
            match line {
                [] | [b'/', b'/', ..] => {}
                _ if !line.is_ascii() => return None,
                [b'[', name @ .., b']'] => {
                    let next = self.entries.get_mut(self.count as usize)?;
                    *next = Entry { key: Key::of(name), start: len as u16, end: len as u16 };
                    (entry, self.count) = (Some(next), self.count + 1);
                }
                _ => {
                    let (end, room) =
                        self.text.get_mut(len..=len + line.len())?.split_last_mut()?;
                    room.copy_from_slice(line);
                    (*end, len) = (b'\n', len + line.len() + 1);
                    entry.as_mut()?.end = len as u16;
                }
            }
        }
        Some(())
    }

    /// An entry's lines. One that is missing has none.
    pub(crate) fn lines(&self, key: Key) -> impl Iterator<Item = &[u8]> {
        let entry = self.entries[..self.count as usize].iter().find(|entry| entry.key == key);
        let text = entry.map_or(&[][..], |it| &self.text[it.start.into()..it.end.into()]);
        text.split(|&byte| byte == b'\n').filter(|line| !line.is_empty())
    }

    /// One of an entry's lines, or nothing beyond its last.
    #[inline(never)]
    pub(crate) fn line(&self, key: Key, index: usize) -> &str {
        self.lines(key).nth(index).and_then(|line| str::from_utf8(line).ok()).unwrap_or("")
    }

    /// One of an entry's lines, counting round and round.
    #[inline(never)]
    pub(crate) fn any(&self, key: Key, first: usize, number: u32) -> &str {
        let count = self.lines(key).count().saturating_sub(first).max(1);
        self.line(key, first + number as usize % count)
    }
}

/// Puts values in the places of `{0}`, `{1}` and so on.
#[inline(never)]
pub(crate) fn fill(template: &str, values: &[&dyn Display]) -> Line {
    let (mut text, mut rest) = (Line::new(), template.as_bytes());
    loop {
        rest = match rest {
            [] => return text,
            [b'{', digit @ b'0'..=b'9', b'}', rest @ ..] => {
                values.get(usize::from(digit - b'0')).map(|value| write!(text, "{value}"));
                rest
            }
            [byte, rest @ ..] => {
                text.push((byte & 127).into()).ok();
                rest
            }
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_reads_the_same_however_it_was_saved() {
        let mut script = bytemuck::zeroed_box::<Script>();
        for file in [
            "[a]\none\n// no\n\ntwo\n[a.b]\nthree\n",
            "\u{feff}[a] \r\none\r\ntwo\t\r[a.b]\r\nthree",
        ] {
            script.load(file.as_bytes()).unwrap();
            assert_eq!([0, 1, 2].map(|index| script.line(key!("a"), index)), ["one", "two", ""]);
            assert_eq!(script.line(key!("a").answer(1), 0), "three");
        }
        for wrong in [
            "no key",
            "[a]\ncaf\u{e9}",
            &"[a]\n".repeat(513),
            &"[a]\n".repeat(9).replace('\n', &"\nxyz".repeat(2000)).replace('[', "\n["),
        ] {
            assert_eq!(script.load(wrong.as_bytes()), None);
        }
    }

    #[test]
    fn rows_break_at_spaces_and_newlines_and_a_long_word_is_cut() {
        let text = fill("{1} cd efghijk\nl {0}", &[&7, &"ab"]);
        assert!(wrap(text.as_bytes(), 5).eq(["ab cd", "efghi", "jk", "l 7"].map(str::as_bytes)));
    }
}
