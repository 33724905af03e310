//! Entity text: `{ "key" "value" … }` blocks, as in a level or a saved game.

use core::fmt;

use temblor_base::Vec3;
use temblor_base::text::{leading_number, until_nul};

/// What is wrong with entity text. It reads on from the file's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EntityTextError {
    /// Something other than `{` stands where an entity should start.
    NoOpeningBrace,
    /// The text ends inside an entity.
    NoClosingBrace,
    /// An entity ends after a key.
    NoValue,
}

impl fmt::Display for EntityTextError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoOpeningBrace => "is damaged: an entity does not start with {",
            Self::NoClosingBrace => "is damaged: an entity does not end with }",
            Self::NoValue => "is damaged: an entity has a key with no value",
        })
    }
}

/// Yields each entity of a text. It ends after an error.
#[derive(Clone, Debug)]
pub struct Entities<'a>(Tokens<'a>);

impl<'a> Entities<'a> {
    /// Starts at the first byte. The text may end with a NUL.
    pub const fn new(text: &'a [u8]) -> Self {
        Self(Tokens(text))
    }

    /// The text not yet read, from which a new reader can go on.
    pub const fn rest(&self) -> &'a [u8] {
        self.0.0
    }

    fn body(&mut self) -> Result<Entity<'a>, EntityTextError> {
        let entity = Entity(self.0.clone());
        while self.0.next().ok_or(EntityTextError::NoClosingBrace)? != Token::Close {
            if self.0.next().ok_or(EntityTextError::NoClosingBrace)? == Token::Close {
                return Err(EntityTextError::NoValue);
            }
        }
        Ok(entity)
    }
}

impl<'a> Iterator for Entities<'a> {
    type Item = Result<Entity<'a>, EntityTextError>;

    fn next(&mut self) -> Option<Self::Item> {
        let opens = self.0.next()? == Token::Open;
        let entity = if opens { self.body() } else { Err(EntityTextError::NoOpeningBrace) };
        if entity.is_err() {
            self.0 = Tokens(&[]);
        }
        Some(entity)
    }
}

/// One entity's keys and values.
#[derive(Clone, Debug)]
pub struct Entity<'a>(Tokens<'a>);

impl<'a> Entity<'a> {
    /// Each key, without trailing spaces, and its value, still escaped.
    pub fn pairs(&self) -> impl Iterator<Item = (&'a [u8], &'a [u8])> + use<'a> {
        let mut words = self.0.clone().map_while(|token| match token {
            Token::Word(word) => Some(word),
            Token::Open => Some(b"{"),
            Token::Close => None,
        });
        core::iter::from_fn(move || Some((words.next()?.trim_ascii_end(), words.next()?)))
    }

    /// A key's last value.
    pub fn get(&self, key: &str) -> Option<&'a [u8]> {
        self.pairs().filter(|(found, _)| *found == key.as_bytes()).last().map(|(_, value)| value)
    }
}

/// The bytes that a value stands for: `\n` is a newline, and any other pair that starts with a
/// backslash is one backslash.
pub fn unescape(value: &[u8]) -> impl Iterator<Item = u8> {
    let mut bytes = value.iter().copied();
    core::iter::from_fn(move || match bytes.next()? {
        b'\\' if bytes.next() == Some(b'n') => Some(b'\n'),
        byte => Some(byte),
    })
}

/// A value as three numbers with one space between each two. Missing ones are 0.
pub fn vector(value: &[u8]) -> Vec3 {
    let mut from = value;
    Vec3::ZERO.map(|_| {
        let (word, rest) = from.split_at(from.iter().take_while(|&&byte| byte != b' ').count());
        from = rest.get(1..).unwrap_or_default();
        leading_number(word)
    })
}

#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    Open,
    Close,
    Word(&'a [u8]),
}

#[derive(Clone, Debug)]
struct Tokens<'a>(&'a [u8]);

impl<'a> Tokens<'a> {
    fn take_until(&mut self, is_end: impl Fn(u8) -> bool) -> &'a [u8] {
        let (taken, rest) = self.0.split_at(self.0.iter().take_while(|&&b| !is_end(b)).count());
        self.0 = rest;
        taken
    }

    fn skip_bytes(&mut self, count: usize) {
        self.0 = self.0.get(count..).unwrap_or_default();
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            self.take_until(|byte| byte > b' ' || byte == 0);
            match self.0 {
                [] | [0, ..] => return None,
                [b'/', b'/', ..] => _ = self.take_until(|byte| b"\r\n".contains(&byte)),
                [b'/', b'*', comment @ ..] => {
                    let len = comment.windows(2).take_while(|pair| pair != b"*/").count();
                    self.skip_bytes(len + 4);
                }
                [brace @ (b'{' | b'}'), ..] => {
                    self.skip_bytes(1);
                    return Some(if *brace == b'{' { Token::Open } else { Token::Close });
                }
                [b'"', ..] => {
                    self.skip_bytes(1);
                    let word = self.take_until(|byte| byte == b'"');
                    self.skip_bytes(1);
                    return Some(Token::Word(until_nul(word)));
                }
                _ => {
                    let ends_word = |byte| byte <= b' ' || byte == b'{' || byte == b'}';
                    return Some(Token::Word(self.take_until(ends_word)));
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_lose_trailing_spaces_and_quoted_braces_are_text() {
        let text = b"// a\n{ \"a \" \"}\" b 2 b 3} /* { */ {}\0junk";
        let mut entities = Entities::new(text);
        let first = entities.next().unwrap().unwrap();
        assert_eq!((first.get("a"), first.get("b")), (Some(&b"}"[..]), Some(&b"3"[..])));
        assert_eq!(entities.next().unwrap().unwrap().pairs().count(), 0);
        assert!(entities.next().is_none());
    }

    #[test]
    fn broken_text_says_what_is_missing() {
        let error = |text: &[u8]| Entities::new(text).next().unwrap().unwrap_err();
        assert_eq!(error(b"a b }"), EntityTextError::NoOpeningBrace);
        assert_eq!(error(b"{ a \"b }"), EntityTextError::NoClosingBrace);
        assert_eq!(error(b"{ a }"), EntityTextError::NoValue);
    }

    #[test]
    fn backslash_n_is_a_newline_and_any_other_pair_leaves_one_backslash() {
        assert!(unescape(br"a\nb\tc\\n\").eq(*b"a\nb\\c\\n\\"));
    }

    #[test]
    fn a_short_vector_is_filled_with_zeros() {
        assert_eq!(vector(b"1 -2.5 3 4"), Vec3::new(1.0, -2.5, 3.0));
        assert_eq!(vector(b"7"), Vec3::new(7.0, 0.0, 0.0));
    }
}
