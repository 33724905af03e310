//! From a file's bytes, as any editor saves them, to the letters that a game's font has.

use temblor_base::Name;

/// Shows `visit` each character, as ASCII. The file is UTF-16 if it starts with that byte order mark,
/// and else UTF-8, in which a stray byte is taken for Windows-1252.
pub(super) fn decode(file: &[u8], visit: &mut dyn FnMut(u8)) {
    let mut letter = |letter| ascii(letter).as_bytes().iter().for_each(|&byte| visit(byte));
    let unit = match file {
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        _ => {
            return file.utf8_chunks().for_each(|chunk| {
                chunk
                    .valid()
                    .chars()
                    .chain(chunk.invalid().iter().map(|&byte| byte.into()))
                    .for_each(&mut letter)
            });
        }
    };
    let units = file.as_chunks().0.iter().map(|&pair| unit(pair));
    char::decode_utf16(units).for_each(|decoded| letter(decoded.unwrap_or('?')));
}

/// Word processors curl quotes, lengthen dashes and put in spaces that do not break or do not show.
fn ascii(letter: char) -> Name {
    let plain = match letter {
        '\u{feff}' | '\u{200b}' => return Name::EMPTY,
        '\u{201c}'..='\u{201e}' | '\u{84}' | '\u{93}' | '\u{94}' => '"',
        '\u{2018}' | '\u{2019}' | '\u{91}' | '\u{92}' => '\'',
        '\u{2013}' | '\u{2014}' | '\u{2212}' | '\u{96}' | '\u{97}' => '-',
        '\u{a0}' | '\u{202f}' => ' ',
        other => other,
    };
    Name::truncated(plain.encode_utf8(&mut [0; 4]).as_bytes()).unaccented()
}
