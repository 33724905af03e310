//! Short texts for the player, with no heap.

use core::fmt::{self, Write};

/// The most characters in a [`Message`].
pub const MAX_MESSAGE_LEN: usize = 384;

/// A sentence or two for the player.
pub type Message = heapless::String<MAX_MESSAGE_LEN>;

/// As much of a text as a [`Message`] holds.
pub fn message(text: impl fmt::Display) -> Message {
    let mut message = Truncating(Message::new());
    write!(message, "{text}").ok();
    message.0
}

struct Truncating(Message);

impl Write for Truncating {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars().try_for_each(|character| self.0.write_char(character))
    }
}
