//! The client's end of its talk with a server or a demo: how far that has got, and what waits to be sent.

use core::fmt::Write;

use temblor_base::Name;
use temblor_console::{Source, Variables};
use temblor_net::{Delivery, Outbox};
use temblor_protocol::{ClientMessage, Extensions, Limits, Move, Protocol};
use temblor_shared::SharedVar;

use crate::Feed;

/// The most bytes of commands that wait to go to the server.
const MAX_OUTGOING_BYTES: usize = 2048;
/// The step of the handshake after which the server sends the level's ticks.
pub(crate) const LAST_SIGNON: u8 = 3;

/// How far the client has got with a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SignonPhase {
    /// There is no game or demo, or it has ended.
    Disconnected,
    /// It waits to be told of a level.
    Connecting,
    /// A new level needs [`Client::load_step`](crate::Client::load_step). In a demo, the last level's memory has been freed.
    Loading,
    /// The level is loaded, and the first tick has yet to come.
    Joining,
    /// There is something to show.
    Playing,
}

pub(crate) struct ServerLink {
    pub(crate) phase: SignonPhase,
    pub(crate) feed: Feed,
    pub(crate) protocol: Protocol,
    /// Whether the server is on another machine.
    pub(crate) is_guest: bool,
    /// What errors call the sender of the messages.
    pub(crate) sender: Name,
    /// The last step of the handshake that the server has completed, from 1 to [`LAST_SIGNON`], or 0.
    pub(crate) signon: u8,
    /// Whether an entity update has come in this level.
    pub(crate) has_joined: bool,
    pub(crate) levels_begun: u32,
    /// What the server has said of the next level's size.
    pub(crate) limits: Option<Limits>,
    /// The reliable messages, and the move, that wait to go to the server.
    outgoing: heapless::Vec<u8, MAX_OUTGOING_BYTES>,
    pub(crate) next_move: Option<Move>,
    /// The messages that there has been no room for.
    pub(crate) overflows: u32,
    /// Whether a demo or another machine's game has ended, and what its commands did has yet to be undone.
    pub(crate) has_left_remote: bool,
}

impl ServerLink {
    pub(crate) const fn new() -> Self {
        Self {
            phase: SignonPhase::Disconnected,
            feed: Feed::Live,
            protocol: Protocol::EXTENDED,
            is_guest: false,
            sender: Name::EMPTY,
            signon: 0,
            has_joined: false,
            levels_begun: 0,
            limits: None,
            outgoing: heapless::Vec::new(),
            next_move: None,
            overflows: 0,
            has_left_remote: false,
        }
    }

    pub(crate) fn open(&mut self, sender: Name, feed: Feed) {
        (self.phase, self.sender, self.feed) = (SignonPhase::Connecting, sender, feed);
        self.protocol = if feed == Feed::Live { Protocol::EXTENDED } else { Protocol::DEMO };
        (self.is_guest, self.limits) = (false, None);
    }

    pub(crate) fn close(&mut self) {
        self.has_left_remote |= self.is_remote() && self.phase != SignonPhase::Disconnected;
        self.phase = SignonPhase::Disconnected;
        self.outgoing.clear();
    }

    pub(crate) fn forget_level(&mut self) {
        (self.has_joined, self.signon, self.next_move) = (false, 0, None);
    }

    /// Whether the messages come from outside this program: from a demo or another machine.
    pub(crate) fn is_remote(&self) -> bool {
        self.feed != Feed::Live || self.is_guest
    }

    pub(crate) fn is_playing(&self) -> bool {
        self.phase == SignonPhase::Playing
    }

    /// Whether the server has agreed to Temblor's own messages.
    pub(crate) fn is_extended(&self) -> bool {
        self.protocol.extensions == Extensions::Messages
    }

    /// The rights of the commands that the server sends, and of those that the game's own HUD runs.
    pub(crate) fn source(&self) -> Source {
        if self.is_remote() { Source::Remote } else { Source::QuakeC }
    }

    /// Answers a step of the handshake (`CL_SignonReply`).
    pub(crate) fn sign_on(&mut self, step: u8, vars: &Variables) {
        self.signon = self.signon.max(step);
        match step {
            1 => self.say(ClientMessage::Command(b"prespawn")),
            2 => {
                self.introduce(vars);
                self.say(ClientMessage::Command(b"spawn"));
            }
            LAST_SIGNON => self.say(ClientMessage::Command(b"begin")),
            _ => {}
        }
    }

    fn introduce(&mut self, vars: &Variables) {
        let name = vars.text(SharedVar::ClName).iter().filter(|&&byte| byte != b'"').take(64);
        let line: heapless::Vec<u8, 72> =
            b"name \"".iter().chain(name).chain(b"\"").copied().collect();
        self.say(ClientMessage::Command(&line));
        let colours = vars.number(SharedVar::ClColor) as u8;
        let mut line = heapless::String::<16>::new();
        write!(line, "color {} {}", colours >> 4, colours & 15).ok();
        self.say(ClientMessage::Command(line.as_bytes()));
    }

    pub(crate) fn say(&mut self, message: ClientMessage<'_>) {
        let is_heard = self.feed == Feed::Live && self.phase != SignonPhase::Disconnected;
        if is_heard && message.write(&mut self.outgoing, self.protocol).is_err() {
            self.overflows += 1;
        }
    }

    /// While a level loads the reliable messages wait, so that the server sends no more of it.
    pub(crate) fn send(&mut self, outbox: &mut dyn Outbox) {
        if let Some(bytes) =
            outbox.buffer(Delivery::Reliable).filter(|_| self.phase != SignonPhase::Loading)
            && bytes.extend_from_slice(&self.outgoing).is_ok()
        {
            self.outgoing.clear();
        }
        if let Some((wish, bytes)) = self.next_move.take().zip(outbox.buffer(Delivery::Unreliable))
            && ClientMessage::Move(wish).write(bytes, self.protocol).is_err()
        {
            self.overflows += 1;
        }
    }
}
