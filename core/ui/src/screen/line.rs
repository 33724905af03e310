//! The line that a player types into the console.

use temblor_base::Key;

/// The longest line that can be typed.
const MAX_TYPED: usize = 160;
/// The lines that are remembered.
const MAX_HISTORY: usize = 16;

pub(super) type Text = heapless::Vec<u8, MAX_TYPED>;

pub(super) struct Line {
    pub(super) text: Text,
    pub(super) cursor: usize,
    /// Newest first.
    history: heapless::Vec<Text, MAX_HISTORY>,
    /// Which of those is being shown.
    recalled: Option<usize>,
}

impl Line {
    pub(super) const fn new() -> Self {
        Self { text: Text::new(), cursor: 0, history: heapless::Vec::new(), recalled: None }
    }

    pub(super) fn insert(&mut self, character: u8) {
        self.cursor += usize::from(self.text.insert(self.cursor, character).is_ok());
    }

    /// Acts on an editing key.
    pub(super) fn edit(&mut self, key: Key) {
        match key {
            Key::LEFT => self.cursor = self.cursor.saturating_sub(1),
            Key::RIGHT => self.cursor = self.text.len().min(self.cursor + 1),
            Key::HOME => self.cursor = 0,
            Key::END => self.cursor = self.text.len(),
            Key::BACKSPACE if self.cursor > 0 => {
                self.cursor -= 1;
                self.text.remove(self.cursor);
            }
            Key::DELETE if self.cursor < self.text.len() => drop(self.text.remove(self.cursor)),
            Key::UP => self.recall(
                self.history
                    .len()
                    .checked_sub(1)
                    .map(|oldest| self.recalled.map_or(0, |line| oldest.min(line + 1))),
            ),
            Key::DOWN => self.recall(self.recalled.and_then(|line| line.checked_sub(1))),
            _ => {}
        }
    }

    /// Empties the line, and remembers what it was.
    pub(super) fn take(&mut self) -> Text {
        let text = self.text.clone();
        if !text.is_empty() && self.history.first() != Some(&text) {
            self.history.truncate(MAX_HISTORY - 1);
            self.history.insert(0, text.clone()).ok();
        }
        self.recall(None);
        text
    }

    fn recall(&mut self, line: Option<usize>) {
        self.text = line.map(|line| self.history[line].clone()).unwrap_or_default();
        (self.cursor, self.recalled) = (self.text.len(), line);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn type_in(line: &mut Line, text: &[u8], keys: &[Key]) {
        text.iter().for_each(|&character| line.insert(character));
        keys.iter().for_each(|&key| line.edit(key));
    }

    #[test]
    fn keys_edit_at_the_cursor() {
        let mut line = Line::new();
        type_in(&mut line, b"xmop", &[Key::LEFT, Key::BACKSPACE]);
        type_in(&mut line, b"a", &[Key::HOME, Key::BACKSPACE, Key::DELETE, Key::END, Key::DELETE]);
        assert_eq!(line.take(), b"map");
    }

    #[test]
    fn up_and_down_go_through_earlier_lines() {
        let mut line = Line::new();
        for text in [b"god", b"fly", b"fly"] {
            type_in(&mut line, text, &[]);
            line.take();
        }
        type_in(&mut line, b"", &[Key::UP; 5]);
        assert_eq!(line.text, b"god");
        type_in(&mut line, b"", &[Key::DOWN]);
        assert_eq!(line.text, b"fly");
        type_in(&mut line, b"", &[Key::DOWN]);
        assert_eq!(line.text, b"");
    }
}
