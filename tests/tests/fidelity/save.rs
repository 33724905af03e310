//! A saved game as plain text, read without any of the engine's code.

use std::collections::{BTreeMap, BTreeSet};

/// The lines before the blocks: version, comment, 16 parms, skill, level, time and 64 styles.
const HEADING_LINES: usize = 85;

/// The globals, or an entity's fields.
#[derive(Default)]
pub(crate) struct Block(BTreeMap<String, String>);

pub(crate) struct Save {
    pub(crate) heading: Vec<String>,
    pub(crate) globals: Block,
    pub(crate) entities: Vec<Block>,
}

impl Save {
    pub(crate) fn parse(bytes: &[u8]) -> Self {
        let text: String = bytes.iter().map(|&byte| char::from(byte)).collect();
        let mut heading: Vec<_> = text.splitn(HEADING_LINES + 1, '\n').map(String::from).collect();
        let (rest, mut blocks) = (heading.pop().unwrap(), Vec::new());
        // What is between quotes alternates with what is not.
        let mut pieces = rest.split('"');
        while let Some(between) = pieces.next() {
            blocks.extend(between.matches('{').map(|_| Block::default()));
            if let (Some(key), Some(value)) = (pieces.next(), pieces.nth(1)) {
                blocks.last_mut().unwrap().0.insert(key.into(), value.into());
            }
        }
        Self { heading, globals: blocks.remove(0), entities: blocks }
    }

    pub(crate) fn player(&self) -> &Block {
        &self.entities[1]
    }

    /// The number and the fields of the first entity of a class.
    pub(crate) fn first(&self, class: &str) -> Option<(usize, &Block)> {
        self.entities.iter().enumerate().find(|(_, entity)| entity.text("classname") == class)
    }

    /// A line for each field that `is_compared` and that differs from another save's by over
    /// `slack`. An entity that only one of them has is free in the other.
    pub(crate) fn differences(
        &self,
        other: &Self,
        slack: f32,
        is_compared: impl Fn(&Block, &str) -> bool,
    ) -> Vec<String> {
        let (free, mut lines) = (Block::default(), Vec::new());
        for number in 0..self.entities.len().max(other.entities.len()) {
            let [a, b] = [self, other].map(|save| save.entities.get(number).unwrap_or(&free));
            for key in a.differing_keys(b, slack) {
                if is_compared(a, key) && is_compared(b, key) {
                    let (class, a, b) = (a.text("classname"), a.text(key), b.text(key));
                    lines.push(format!("{number} {class}: {key} is \"{a}\", not \"{b}\""));
                }
            }
        }
        lines
    }
}

impl Block {
    pub(crate) fn text(&self, key: &str) -> &str {
        self.0.get(key).map_or("", String::as_str)
    }

    fn numbers(&self, key: &str) -> Option<[f32; 3]> {
        let mut words = self.text(key).split_whitespace();
        let mut next = || words.next().map_or(Some(0.0), |word| word.parse().ok());
        Some([next()?, next()?, next()?])
    }

    pub(crate) fn vector(&self, key: &str) -> [f32; 3] {
        self.numbers(key).unwrap()
    }

    pub(crate) fn number(&self, key: &str) -> f32 {
        self.vector(key)[0]
    }

    pub(crate) fn differing_keys<'a>(&'a self, other: &'a Self, slack: f32) -> Vec<&'a str> {
        let keys: BTreeSet<_> = self.0.keys().chain(other.0.keys()).map(String::as_str).collect();
        let differs = |key: &&str| match (self.numbers(key), other.numbers(key)) {
            _ if self.text(key) == other.text(key) => false,
            (Some(a), Some(b)) => distance(a, b).is_nan() || distance(a, b) > slack,
            _ => true,
        };
        keys.into_iter().filter(differs).collect()
    }
}

pub(crate) fn distance(a: [f32; 3], b: [f32; 3]) -> f32 {
    (0..3).map(|axis| (a[axis] - b[axis]).powi(2)).sum::<f32>().sqrt()
}

/// Fails with the first of some lines, if there are any.
#[track_caller]
pub(crate) fn assert_none(lines: &[String]) {
    assert!(
        lines.is_empty(),
        "{} differences:\n{}",
        lines.len(),
        lines[..lines.len().min(60)].join("\n")
    );
}
