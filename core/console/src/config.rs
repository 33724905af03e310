//! A config as the queue takes it: without its comments, and a piece at a time.

use heapless::VecView;

use crate::command::MAX_LINE;

/// Copies the commands of a file from an offset on into `piece`, and says where to go on from if they do
/// not all fit.
pub fn config_piece(file: &[u8], mut at: usize, piece: &mut VecView<u8>) -> Option<usize> {
    let (mut is_quoted, mut start, mut has_closer) = (false, piece.len(), true);
    while let Some(rest @ &[byte, ..]) = file.get(at..) {
        let is_at_word =
            piece.len() == start || piece.last().is_some_and(|&last| last <= b' ' || last == b'"');
        if !is_quoted && is_at_word && rest.starts_with(b"//") {
            at += rest.iter().position(|byte| b"\n\r".contains(byte)).unwrap_or(rest.len());
            continue;
        }
        if !is_quoted
            && is_at_word
            && has_closer
            && let Some(inside) = rest.strip_prefix(b"/*")
        {
            let len = inside.windows(2).position(|it| it == b"*/");
            has_closer = len.is_some();
            at += len.map_or(0, |len| len + 4);
            continue;
        }
        at += 1;
        is_quoted ^= byte == b'"';
        // In `a//b;c` the queue takes the rest of the line for a comment.
        let has_slashes = || piece[start..].windows(2).any(|it| it == b"//");
        if b"\n\r".contains(&byte) || byte == b';' && !is_quoted && !has_slashes() {
            piece.extend((piece.len() > start).then_some(b'\n'));
            (is_quoted, start) = (false, piece.len());
            if piece.capacity() - start <= 2 * MAX_LINE {
                return Some(at);
            }
        } else if piece.len() - start < 2 * MAX_LINE && (piece.len() > start || byte > b' ') {
            piece.extend([byte]);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_go_unless_they_are_quoted_or_never_end() {
        let mut piece = heapless::Vec::<u8, 4096>::new();
        let file = b"a /* b;\r\nc */ d // e; f\r\n\r\n  g \"/* h; // */\";i\nj /* k\nl";
        assert_eq!(config_piece(file, 0, &mut piece), None);
        assert_eq!(piece[..], *b"a  d \ng \"/* h; // */\";i\nj /* k\nl");
    }

    #[test]
    fn a_piece_ends_between_two_commands() {
        let mut piece = heapless::Vec::<u8, { 2 * MAX_LINE + 5 }>::new();
        assert_eq!(config_piece(b"no;ab;cd;ef", 3, &mut piece), Some(9));
        assert_eq!(piece[..], *b"ab\ncd\n");
    }
}
