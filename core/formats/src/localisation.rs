//! The 2021 release's texts: lines of `key = "value"` in UTF-8, for which a game prints `$key`.

use temblor_base::text::{unaccented, until_nul};

/// Turns a file, where it lies, into keys and values in Quake's characters, and gives their length.
/// A key is followed by `=` and a value by a NUL, so the last line must have its end.
pub fn compact(file: &mut [u8]) -> usize {
    let (mut start, mut len) = (file.len() - temblor_base::text::without_bom(file).len(), 0);
    while let Some(line_len) = file[start..].iter().position(|byte| b"\n\r".contains(byte)) {
        let entry = entry(&file[start..start + line_len]).unwrap_or_default();
        file[len..][..entry.len()].copy_from_slice(&entry);
        (start, len) = (start + line_len + 1, len + entry.len());
    }
    len
}

/// What a line becomes, which is no longer than the line and its end.
fn entry(line: &[u8]) -> Option<heapless::Vec<u8, 2048>> {
    let equals = line.iter().position(|&byte| byte == b'=').filter(|_| !line.contains(&0))?;
    let (key, value) = (line[..equals].trim_ascii(), line[equals + 1..].trim_ascii());
    let mut entry = heapless::Vec::from_slice(key).ok().filter(|_| !key.starts_with(b"/"))?;
    entry.push(b'=').ok()?;
    let mut bytes = unaccented(value.strip_prefix(b"\"").unwrap_or(value));
    while entry.len() + 1 < entry.capacity()
        && let Some(byte) = bytes.next().filter(|&it| it != b'"')
    {
        entry.extend([match (byte == b'\\').then(|| bytes.next()).flatten() {
            Some(b'n') => b'\n',
            Some(b't') => b'\t',
            escaped => escaped.unwrap_or(byte),
        }]);
    }
    entry.push(0).ok().map(|()| entry)
}

/// The text that a `$key` stands for in what [`compact`] has made. Any other text stands for itself.
pub fn look_up<'t>(mut entries: &'t [u8], text: &'t [u8]) -> &'t [u8] {
    let Some(key) = text.strip_prefix(b"$") else { return text };
    while !entries.is_empty() {
        let entry = until_nul(entries);
        if let Some([b'=', value @ ..]) = entry.strip_prefix(key) {
            return value;
        }
        entries = entries.get(entry.len() + 1..).unwrap_or_default();
    }
    text
}

/// The first `{}` or `{N}` in a text: what comes before it, its number, and what comes after.
pub fn placeholder(text: &[u8]) -> Option<(&[u8], usize, &[u8])> {
    (0..text.len()).find_map(|at| match text[at..] {
        [b'{', b'}', ref after @ ..] => Some((&text[..at], 0, after)),
        [b'{', digit @ b'0'..=b'9', b'}', ref after @ ..] => {
            Some((&text[..at], (digit - b'0').into(), after))
        }
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_lose_their_quotes_escapes_and_accents_whatever_ends_a_line() {
        let mut file = *b"\xef\xbb\xbfa = \"one\\n\\\"2\\\"\" // b = no\r\n// c = no\nab=caf\xc3\xa9 \xe2\x80\x99 \r\nd=\n";
        let len = compact(&mut file);
        let texts: [&[u8]; 6] = [b"$a", b"$ab", b"$d", b"$b", b"$// c", b"a"];
        let wanted: [&[u8]; 6] = [b"one\n\"2\"", b"cafe '", b"", b"$b", b"$// c", b"a"];
        assert_eq!(texts.map(|text| look_up(&file[..len], text)), wanted);
    }

    #[test]
    fn a_placeholder_has_one_digit_or_none() {
        assert_eq!(placeholder(b"{a} got {1}!"), Some((&b"{a} got "[..], 1, &b"!"[..])));
        assert_eq!(placeholder(b"{}"), Some((&b""[..], 0, &b""[..])));
        assert_eq!(placeholder(b"{1"), None);
    }
}
