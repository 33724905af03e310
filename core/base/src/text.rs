//! Quake's text is bytes, not UTF-8: the upper half of its character set is a second colour.

use core::fmt::{self, Write};

use bytemuck::{Pod, Zeroable};

/// The name of a file, model, sound or level, held by value (`MAX_QPATH`). Case is ignored when
/// names are compared.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Name {
    len: u8,
    bytes: [u8; Name::CAPACITY],
}

impl Name {
    /// The most bytes that a name can have.
    pub const CAPACITY: usize = 63;
    /// The name with no bytes.
    pub const EMPTY: Self = Self { len: 0, bytes: [0; Self::CAPACITY] };

    /// The name, or `None` if it is too long.
    pub fn new(bytes: &[u8]) -> Option<Self> {
        Self::join(&[bytes])
    }

    /// The parts end to end, or `None` if that is too long.
    pub fn join(parts: &[&[u8]]) -> Option<Self> {
        let mut name = Self::EMPTY;
        for part in parts {
            name.bytes[usize::from(name.len)..].get_mut(..part.len())?.copy_from_slice(part);
            name.len += part.len() as u8;
        }
        Some(name)
    }

    /// As much of `bytes` as fits, for naming something in a message.
    pub fn truncated(bytes: &[u8]) -> Self {
        Self::new(&bytes[..bytes.len().min(Self::CAPACITY)]).unwrap_or(Self::EMPTY)
    }

    /// As much of the end of a path as fits, for naming its file in a message.
    pub fn tail(path: &[u8]) -> Self {
        Self::truncated(&path[path.len().saturating_sub(Self::CAPACITY)..])
    }

    /// The name as it was given.
    pub fn as_bytes(&self) -> &[u8] {
        self.bytes.get(..usize::from(self.len)).unwrap_or_default()
    }

    /// Whether there are no bytes.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether this is `other`, in any case.
    pub fn is(&self, other: &[u8]) -> bool {
        self.as_bytes().eq_ignore_ascii_case(other)
    }

    /// The name in letters that Quake's font has, if it is UTF-8: `café` is shown as `cafe`.
    pub fn unaccented(&self) -> Self {
        if str::from_utf8(self.as_bytes()).is_err() {
            return *self;
        }
        Self::truncated(
            &unaccented(self.as_bytes()).collect::<heapless::Vec<u8, { Self::CAPACITY }>>(),
        )
    }

    /// The name without its folders and extension.
    pub fn stem(&self) -> &[u8] {
        let file = self.as_bytes().rsplit(|&byte| byte == b'/').next().unwrap_or_default();
        file.iter().rposition(|&byte| byte == b'.').map_or(file, |dot| &file[..dot])
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.is(other.as_bytes())
    }
}

impl Eq for Name {}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Printable(self.unaccented().as_bytes()).fmt(f)
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{self}\"")
    }
}

/// UTF-8 in letters that Quake's font has. Bytes that are not UTF-8 stay as they are.
pub fn unaccented(text: &[u8]) -> impl Iterator<Item = u8> {
    const FROM_C0: &[u8; 64] = b"AAAAAAACEEEEIIIIDNOOOOOxOUUUUYPsaaaaaaaceeeeiiiidnooooo/ouuuuypy";
    let plain = |letter: char| match letter {
        '\0'..='\x7f' => Some(letter as u8),
        '\u{c0}'..='\u{ff}' => Some(FROM_C0[letter as usize - 0xc0]),
        // A Mac stores an accent after its letter.
        '\u{300}'..'\u{370}' => None,
        '\u{2018}'..='\u{201f}' => Some(b'\''),
        '\u{2010}'..='\u{2015}' => Some(b'-'),
        _ => Some(b'?'),
    };
    text.utf8_chunks().flat_map(move |it| {
        it.valid().chars().filter_map(plain).chain(it.invalid().iter().copied())
    })
}

/// Shows Quake text as plain ASCII, with nothing in it that a terminal would obey.
#[derive(Clone, Copy)]
pub struct Printable<'a>(pub &'a [u8]);

impl fmt::Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|&byte| f.write_char(plain(byte).into()))
    }
}

/// The ASCII character that looks most like one of Quake's.
pub fn plain(byte: u8) -> u8 {
    match byte & 0x7f {
        b'\n' if byte == b'\n' => byte,
        ascii @ b' '..=b'~' => ascii,
        b'\t' | b'\r' => b' ',
        0x10 => b'[',
        0x11 => b']',
        digit @ 0x12..=0x1b => digit - 0x12 + b'0',
        0x1d..=0x1f => b'-',
        _ => b'.',
    }
}

/// Shows a count with commas between the thousands.
#[derive(Clone, Copy)]
pub struct Grouped(pub u32);

impl fmt::Display for Grouped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 / 1000 {
            0 => write!(f, "{}", self.0),
            thousands => write!(f, "{},{:03}", Self(thousands), self.0 % 1000),
        }
    }
}

/// A file's text without the byte order mark that some editors put at its start.
pub fn without_bom(text: &[u8]) -> &[u8] {
    text.strip_prefix(b"\xef\xbb\xbf").unwrap_or(text)
}

/// The bytes before the first NUL, or all of them.
pub fn until_nul(bytes: &[u8]) -> &[u8] {
    bytes.iter().position(|&byte| byte == 0).map_or(bytes, |end| &bytes[..end])
}

/// The number that `text` starts with, or 0, as C's `atof` reads decimals.
pub fn leading_number(text: &[u8]) -> f32 {
    let text = text.trim_ascii_start();
    let digits =
        |from: usize| from + text[from..].iter().take_while(|b| b.is_ascii_digit()).count();
    let signed = |at: usize| at + usize::from(matches!(text.get(at), Some(b'+' | b'-')));
    let mut end = digits(signed(0));
    if text.get(end) == Some(&b'.') {
        end = digits(end + 1);
    }
    if matches!(text.get(end), Some(b'e' | b'E')) && digits(signed(end + 1)) > signed(end + 1) {
        end = digits(signed(end + 1));
    }
    core::str::from_utf8(&text[..end]).ok().and_then(|number| number.parse().ok()).unwrap_or(0.0)
}

/// Breaks text into rows of at most `width` characters, at spaces and at newlines.
pub fn wrap(mut text: &[u8], width: usize) -> impl Iterator<Item = &[u8]> {
    core::iter::from_fn(move || {
        let head = &text[..text.len().min(width + 1)];
        let space = || head.iter().rposition(|&byte| byte == b' ').filter(|_| head.len() > width);
        let gap = head.iter().position(|&byte| byte == b'\n').or_else(space);
        let (row, rest) = text.split_at(gap.unwrap_or(head.len().min(width)));
        text = &rest[usize::from(gap.is_some())..];
        (!head.is_empty()).then_some(row)
    })
}

#[cfg(test)]
mod tests {
    extern crate std;
    use std::string::ToString;

    use super::*;

    #[test]
    fn names_ignore_case_and_refuse_what_does_not_fit() {
        assert_eq!(Name::new(b"Maps/E1M1.bsp"), Name::join(&[b"maps/", b"e1m1", b".BSP"]));
        assert!(Name::new(&[b'a'; 63]).is_some());
        assert!(Name::join(&[&[b'a'; 63], b"b"]).is_none());
        assert_eq!(Name::truncated(b"maps/a.b/e1m1.bsp").stem(), b"e1m1");
    }

    #[test]
    fn printable_text_has_no_control_codes() {
        assert_eq!(Printable(b"\x1b[2J\xc8\xe9\x07\x8a\n").to_string(), "9[2JHi..\n");
    }

    #[test]
    fn counts_are_grouped_by_thousands() {
        assert_eq!(Grouped(91_204).to_string(), "91,204");
        assert_eq!(Grouped(1_000_005).to_string(), "1,000,005");
    }

    #[test]
    fn a_number_ends_where_its_digits_do() {
        let texts: [&[u8]; 8] = [b"12", b" -0.5x", b".25", b"1e3", b"2e", b"-", b"", b"nan"];
        assert_eq!(texts.map(leading_number), [12.0, -0.5, 0.25, 1000.0, 2.0, 0.0, 0.0, 0.0]);
    }
}
