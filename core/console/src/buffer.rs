//! The queue of text that is waiting to run.

use core::fmt;

use heapless::{Deque, Vec};

use crate::command::Splitter;
use crate::{Command, NoRoom, Source};

/// The most text that can wait, and so the longest file that `exec` can run.
const BUFFER_BYTES: usize = 40 * 1024;
/// The part of that which can be deferred.
const MAX_DEFERRED_BYTES: usize = 32 * 1024;
/// The part which only the player's own commands can fill, so that the menus always work.
const PLAYER_BYTES: usize = 512;
/// In the queue, this and a [`Source`] come before text from another source than the last.
const MARK: u8 = 0;
/// The most aliases and files that one tick expands. More must be one that calls itself.
const MAX_INSERTS_PER_TICK: u32 = 1024;
/// The most commands that one tick runs. The rest wait, so that no script can keep a frame from coming.
const MAX_COMMANDS_PER_TICK: u32 = 8192;
/// One that uses the storage counts as this many.
const SLOW_COMMAND: u32 = MAX_COMMANDS_PER_TICK / 4;

pub(crate) struct Buffer {
    /// The queue, and then the deferred text. Two bytes are spare for the mark that will follow that.
    text: Deque<u8, { BUFFER_BYTES + 2 }>,
    deferred: usize,
    /// Whose the first of the text is, and whose the last.
    front: Source,
    back: Source,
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
        let (front, back) = (Source::Player, Source::Player);
        Self {
            text: Deque::new(),
            deferred: 0,
            front,
            back,
            waiting: false,
            inserts: 0,
            commands: 0,
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.text.len() == self.deferred
    }

    /// Takes a byte of the queue.
    fn pop(&mut self) -> Option<u8> {
        if self.is_empty() { None } else { self.text.pop_front() }
    }

    /// Moves the deferred text from behind the queue to before it.
    fn bring_deferred_forward(&mut self) {
        for _ in 0..self.deferred {
            self.text.pop_back().map(|byte| self.text.push_front(byte));
        }
    }

    fn put_deferred_back(&mut self) {
        for _ in 0..self.deferred {
            self.text.pop_front().map(|byte| self.text.push_back(byte));
        }
    }

    /// Adds the player's text to what is deferred.
    pub(crate) fn defer(&mut self, text: &[u8]) -> Result<(), NoRoom> {
        if self.deferred + text.len() > MAX_DEFERRED_BYTES
            || self.text.len() + text.len() > BUFFER_BYTES
        {
            return Err(NoRoom);
        }
        text.iter().for_each(|&byte| _ = self.text.push_back(unmarked(byte)));
        self.deferred += text.len();
        Ok(())
    }

    /// Makes the deferred text the start of the queue.
    pub(crate) fn release_deferred(&mut self) {
        if self.deferred > 0 {
            self.push_front_source(Source::Player);
            self.bring_deferred_forward();
            self.deferred = 0;
        }
    }

    pub(crate) fn drop_deferred(&mut self) {
        (0..core::mem::take(&mut self.deferred)).for_each(|_| _ = self.text.pop_back());
    }

    /// Empties the queue, and keeps what is deferred.
    pub(crate) fn clear(&mut self) {
        while self.pop().is_some() {}
        (self.waiting, self.inserts, self.commands) = (false, 0, 0);
    }

    pub(crate) fn wait(&mut self) {
        self.waiting = true;
    }

    pub(crate) fn count_slow_command(&mut self) {
        self.commands += SLOW_COMMAND;
    }

    /// A line that another source has left unfinished ends here.
    pub(crate) fn append(&mut self, source: Source, text: &[u8]) -> Result<(), Refusal> {
        let text = self.admit(source, text)?;
        self.bring_deferred_forward();
        self.push_source(source);
        text.iter().for_each(|&byte| _ = self.text.push_back(unmarked(byte)));
        self.put_deferred_back();
        Ok(())
    }

    fn push_source(&mut self, source: Source) {
        if self.is_empty() {
            self.front = source;
        } else if self.back != source {
            [MARK, source as u8].into_iter().for_each(|byte| _ = self.text.push_back(byte));
        }
        self.back = source;
    }

    fn push_front_source(&mut self, source: Source) {
        if self.is_empty() {
            self.back = source;
        } else if self.front != source {
            [self.front as u8, MARK].into_iter().for_each(|byte| _ = self.text.push_front(byte));
        }
        self.front = source;
    }

    /// A runaway is reported once a tick; after that the error is `None`.
    pub(crate) fn insert(&mut self, source: Source, text: &[u8]) -> Result<(), Option<Refusal>> {
        self.inserts += 1;
        if self.inserts > MAX_INSERTS_PER_TICK {
            return Err((self.inserts == MAX_INSERTS_PER_TICK + 1).then_some(Refusal::Runaway));
        }
        let text = self.admit(source, text)?;
        self.push_front_source(source);
        text.iter().chain(b"\n").rev().for_each(|&byte| _ = self.text.push_front(unmarked(byte)));
        Ok(())
    }

    /// The part of `text` to queue, if it fits whole with a newline and a mark.
    fn admit<'a>(&self, source: Source, text: &'a [u8]) -> Result<&'a [u8], Refusal> {
        let text = temblor_base::text::without_bom(text);
        let room = BUFFER_BYTES - if source.is_players() { 0 } else { PLAYER_BYTES };
        if self.text.len() + text.len() + 3 <= room { Ok(text) } else { Err(Refusal::Full) }
    }

    /// Takes out all the text of one source.
    pub(crate) fn discard(&mut self, unwanted: Source) {
        // What is kept goes round from the front to the back.
        let (mut left, mut source, mut kept) = (self.text.len() - self.deferred, self.front, None);
        while left > 0 {
            let byte = self.text.pop_front().unwrap_or(MARK);
            left -= 1;
            if byte == MARK {
                source = Source::from_byte(self.text.pop_front().unwrap_or(MARK));
                left -= 1;
                if source != unwanted && kept.is_some() {
                    [MARK, source as u8].into_iter().for_each(|byte| _ = self.text.push_back(byte));
                    self.back = source;
                }
            } else if source != unwanted {
                self.text.push_back(byte).ok();
                (self.front, self.back) = (*kept.get_or_insert(source), source);
            }
        }
        self.put_deferred_back();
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

    fn take_line(&mut self) -> Command {
        let (mut line, mut splitter, source) = (Vec::new(), Splitter::default(), self.front);
        while let Some(byte) = self.pop().filter(|&byte| !splitter.ends_at(byte)) {
            if byte == MARK {
                self.front = Source::from_byte(self.text.pop_front().unwrap_or(MARK));
                break;
            }
            line.push(byte).ok();
        }
        Command::split(line, source)
    }
}

/// Text cannot forge a mark: its NULs become another control code, which parts words just as they do.
fn unmarked(byte: u8) -> u8 {
    byte.max(MARK + 1)
}
