//! The queue of text that is waiting to run.

use core::fmt;

use heapless::{Deque, Vec};

use crate::Command;

/// The most text that can wait, and so the longest file that `exec` can run.
const BUFFER_BYTES: usize = 40 * 1024;
/// The most aliases and files that one tick expands. More must be one that calls itself.
const MAX_INSERTS_PER_TICK: u32 = 1024;
/// The most commands that one tick runs. The rest wait, so that no script can keep a frame from coming.
const MAX_COMMANDS_PER_TICK: u32 = 8192;
/// One that uses the storage counts as this many.
const SLOW_COMMAND: u32 = MAX_COMMANDS_PER_TICK / 4;
/// What some editors put at the start of a file.
const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

pub(crate) struct Buffer {
    text: Deque<u8, BUFFER_BYTES>,
    waiting: bool,
    inserts: u32,
    commands: u32,
}

/// Why text was not queued.
#[derive(Clone, Copy)]
pub(crate) enum Refusal {
    Full,
    Runaway,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Full => "The command buffer is full: some commands were dropped.",
            Self::Runaway => "Stopped an alias or config that runs itself without a wait.",
        })
    }
}

impl Buffer {
    pub(crate) const fn new() -> Self {
        Self { text: Deque::new(), waiting: false, inserts: 0, commands: 0 }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    pub(crate) fn clear(&mut self) {
        self.text.clear();
        (self.waiting, self.inserts, self.commands) = (false, 0, 0);
    }

    pub(crate) fn wait(&mut self) {
        self.waiting = true;
    }

    pub(crate) fn count_slow_command(&mut self) {
        self.commands += SLOW_COMMAND;
    }

    pub(crate) fn append(&mut self, text: &[u8]) -> Result<(), Refusal> {
        let text = self.admit(text)?;
        text.iter().try_for_each(|&byte| self.text.push_back(byte)).map_err(|_| Refusal::Full)
    }

    /// A runaway is reported once a tick; after that the error is `None`.
    pub(crate) fn insert(&mut self, text: &[u8]) -> Result<(), Option<Refusal>> {
        self.inserts += 1;
        if self.inserts > MAX_INSERTS_PER_TICK {
            return Err((self.inserts == MAX_INSERTS_PER_TICK + 1).then_some(Refusal::Runaway));
        }
        let mut backwards = self.admit(text)?.iter().chain(b"\n").rev();
        backwards.try_for_each(|&byte| self.text.push_front(byte)).map_err(|_| Some(Refusal::Full))
    }

    /// The part of `text` to queue, if it fits whole with a newline after it.
    fn admit<'a>(&self, text: &'a [u8]) -> Result<&'a [u8], Refusal> {
        let text = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text);
        if self.text.len() + text.len() < BUFFER_BYTES { Ok(text) } else { Err(Refusal::Full) }
    }

    pub(crate) fn next_command(&mut self) -> Option<Command> {
        self.commands += 1;
        if self.commands > MAX_COMMANDS_PER_TICK && !self.waiting && !self.is_empty() {
            // The count of inserts goes on, so that what runs itself is still stopped.
            self.commands = 0;
            return None;
        }
        let command = if self.waiting { None } else { self.take_command() };
        if command.is_none() {
            (self.waiting, self.inserts, self.commands) = (false, 0, 0);
        }
        command
    }

    pub(crate) fn take_command(&mut self) -> Option<Command> {
        while !self.is_empty() {
            let command = self.take_line();
            if command.word_count() > 0 {
                return Some(command);
            }
        }
        None
    }

    /// Takes text up to any system's end of line, or to a `;` that is neither quoted nor in a comment.
    fn take_line(&mut self) -> Command {
        let mut line = Vec::new();
        let (mut quoted, mut comment) = (false, false);
        while let Some(byte) = self.text.pop_front() {
            match byte {
                b'\n' | b'\r' => break,
                b';' if !quoted && !comment => break,
                b'"' => quoted = !quoted,
                b'/' if !quoted && line.last() == Some(&b'/') => comment = true,
                _ => {}
            }
            line.push(byte).ok();
        }
        Command::split(line)
    }
}
