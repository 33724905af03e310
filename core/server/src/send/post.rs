//! Queuing messages, and counting those that find no room.

use core::fmt::{self, Write};

use temblor_protocol::{BufferFull, ServerMessage};

use super::Audience;
use crate::error::Outcome;
use crate::game::Game;
use crate::players::{ClientId, Presence};

impl Game<'_> {
    /// Queues a message until the end of the tick.
    pub(crate) fn send(&mut self, audience: Audience, message: ServerMessage<'_>) {
        let sent = self.mail.add(audience, message);
        self.check_sent(sent);
    }

    #[inline]
    pub(crate) fn check_sent(&mut self, sent: Result<(), BufferFull>) {
        if sent.is_err() {
            self.overflow("messages");
        }
    }

    /// Prints text for everyone who is in the level.
    pub(crate) fn announce(&mut self, text: &[u8]) {
        if self.state.clients.is_dedicated {
            self.console.print(text);
        }
        for client in self.state.clients.ids() {
            if self.state.clients[client].presence == Presence::Playing {
                self.send(Audience::One(client), ServerMessage::Print(text));
            }
        }
    }

    /// Prints a short line for a player.
    pub(crate) fn reply(&mut self, client: ClientId, text: fmt::Arguments<'_>) -> Outcome {
        let mut line = heapless::String::<128>::new();
        writeln!(line, "{text}").ok();
        self.send(Audience::One(client), ServerMessage::Print(line.as_bytes()));
        Ok(())
    }
}
