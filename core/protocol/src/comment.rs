//! The extension messages in a demo. Each is stuffed text that any other engine takes for a comment,
//! so a demo that has them plays anywhere.
//!
//! A line is `//`, a letter for its kind, a digit for its version, two letters from `a` to `p` for
//! each of its bytes, any text, and a newline.

use super::write::Writer;
use super::{BlendMode, ServerMessage, code};

const BLEND: &[u8] = b"//g1";
const NUMBER: &[u8] = b"//n1";
const COUNTS: &[u8] = b"//c1";
const TEXT: &[u8] = b"//t1";

/// The bytes that some letters spell, and what follows them.
fn spelt<const N: usize>(line: &[u8]) -> Option<([u8; N], &[u8])> {
    let (letters, rest) = line.split_at_checked(2 * N)?;
    let byte = |at: usize| (letters[2 * at] - b'a') << 4 | (letters[2 * at + 1] - b'a');
    letters.iter().all(|it| (b'a'..=b'p').contains(it)).then(|| (core::array::from_fn(byte), rest))
}

/// The message in some stuffed text, if it is such a line.
pub(super) fn read(text: &[u8]) -> Option<ServerMessage<'_>> {
    let (tag, line) = text.strip_suffix(b"\n")?.split_at_checked(BLEND.len())?;
    match tag {
        BLEND
            if let ([low, high, mode @ ..], []) =
                spelt::<{ 2 + size_of::<BlendMode>() }>(line)? =>
        {
            Some(ServerMessage::Blend {
                entity: u16::from_le_bytes([low, high]),
                mode: bytemuck::cast(mode),
            })
        }
        NUMBER if let ([index, value @ ..], []) = spelt::<5>(line)? => {
            Some(ServerMessage::NumberStat { index, value: f32::from_le_bytes(value) })
        }
        COUNTS if let (bytes, []) = spelt::<12>(line)? => {
            Some(ServerMessage::Counts(bytemuck::cast(bytes)))
        }
        TEXT => spelt(line).map(|([index], text)| ServerMessage::TextStat { index, text }),
        _ => None,
    }
}

impl Writer<'_> {
    pub(super) fn blend_comment(&mut self, entity: u16, mode: BlendMode) -> &mut Self {
        self.comment(BLEND, [&entity.to_le_bytes(), bytemuck::bytes_of(&mode)], b"")
    }

    pub(super) fn number_comment(&mut self, index: u8, value: f32) -> &mut Self {
        self.comment(NUMBER, [&[index], &value.to_le_bytes()], b"")
    }

    pub(super) fn counts_comment(&mut self, counts: [u16; 6]) -> &mut Self {
        self.comment(COUNTS, [bytemuck::bytes_of(&counts), &[]], b"")
    }

    pub(super) fn text_comment(&mut self, index: u8, text: &[u8]) -> &mut Self {
        self.comment(TEXT, [&[index], &[]], text)
    }

    /// What would end the comment gets its top bit set, which makes a `;` only change colour.
    fn comment(&mut self, tag: &[u8], bytes: [&[u8]; 2], text: &[u8]) -> &mut Self {
        self.byte(code::STUFF_TEXT).bytes(tag);
        for byte in bytes.into_iter().flatten() {
            self.bytes(&[b'a' + (byte >> 4), b'a' + (byte & 15)]);
        }
        for &byte in text {
            self.byte(if b";\n\0".contains(&byte) { byte | 0x80 } else { byte });
        }
        self.text(b"\n")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Protocol;

    #[test]
    fn each_extension_travels_as_a_comment() {
        let mode = BlendMode::of_fields(0.0, 1.0, 128.0, [255.0, 0.0, 17.0]);
        for (message, line) in [
            (ServerMessage::Blend { entity: 0x102, mode }, &b"//g1acababiappaabb\n"[..]),
            (ServerMessage::NumberStat { index: 33, value: 1.0 }, b"//n1cbaaaaiadp\n"),
            (ServerMessage::Counts([300, 0, 0, 0, 0, 1]), b"//c1cmabaaaaaaaaaaaaaaaaabaa\n"),
            (ServerMessage::TextStat { index: 255, text: b"a b" }, b"//t1ppa b\n"),
        ] {
            let mut bytes = heapless::Vec::<u8, 32>::new();
            message.write(&mut bytes, Protocol::DEMO).unwrap();
            assert_eq!(bytes[..], [&[code::STUFF_TEXT], line, &[0]].concat());
            assert_eq!(read(line), Some(message));
        }
    }

    #[test]
    fn other_text_is_no_extension() {
        for other in [&b"//g1acab\n"[..], b"//g2acababiappaabb\n", b"//g1acababiappaabz\n", b"\n"] {
            assert_eq!(read(other), None);
        }
    }

    #[test]
    fn a_text_cannot_end_its_comment() {
        let mut bytes = heapless::Vec::<u8, 32>::new();
        ServerMessage::TextStat { index: 0, text: b";a\nb" }
            .write(&mut bytes, Protocol::DEMO)
            .unwrap();
        assert_eq!(bytes[1..], *b"//t1aa\xbba\x8ab\n\0");
    }
}
