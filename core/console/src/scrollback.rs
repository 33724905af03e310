//! What was printed: as rows for the screen, and as plain text for the log.

use core::fmt;

use heapless::{Deque, String, Vec};
use temblor_base::text::plain;

/// The rows that are remembered.
const MAX_ROWS: usize = 256;
/// The most characters in a row, which is as many as the screen has between its margins.
const MAX_COLUMNS: usize = 58;
/// The text that can wait for the log. What is printed beyond it between two drains is left out.
const LOG_BYTES: usize = 16 * 1024;
/// The bit that gives a character the second colour.
const SECOND_COLOR: u8 = 0x80;

type Row = Vec<u8, { MAX_COLUMNS + 1 }, u8>;

/// The latest rows of text, wrapped between words.
pub struct Scrollback {
    rows: Deque<Row, MAX_ROWS>,
    rows_begun: u32,
    /// The columns that are not used.
    margin: usize,
    /// Whether the newest row can take more.
    open: bool,
    log: String<LOG_BYTES>,
}

impl Scrollback {
    pub(crate) const fn new() -> Self {
        Self { rows: Deque::new(), rows_begun: 0, margin: 0, open: false, log: String::new() }
    }

    /// Sets the columns, at most 58, at which text wraps from now on.
    pub fn set_width(&mut self, columns: usize) {
        self.margin = MAX_COLUMNS - columns.clamp(1, MAX_COLUMNS);
    }

    /// The rows, newest first.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        self.rows.iter().rev().map(|row| row.trim_ascii_end())
    }

    /// How many rows there have ever been, wrapping. Its growth tells how many of them are new.
    pub fn rows_begun(&self) -> u32 {
        self.rows_begun
    }

    /// Forgets the rows.
    pub fn clear(&mut self) {
        self.rows.clear();
        self.open = false;
    }

    pub(crate) fn print(&mut self, text: &[u8]) {
        let (text, color) = match text {
            [1 | 2, rest @ ..] => (rest, SECOND_COLOR),
            _ => (text, 0),
        };
        for &byte in text {
            self.log.push(plain(byte).into()).ok();
            match byte {
                b'\n' if self.open => self.open = false,
                b'\n' => self.begin_row(Row::new()),
                b' ' | b'\t' | b'\r' => self.put(b' '),
                _ => self.put(byte | color),
            }
        }
    }

    pub(crate) fn write_fmt(&mut self, text: fmt::Arguments<'_>) {
        fmt::write(self, text).ok();
    }

    pub(crate) fn drain_log(&mut self, log: impl FnOnce(&str)) {
        if !self.log.is_empty() {
            log(&self.log);
            self.log.clear();
        }
    }

    fn put(&mut self, byte: u8) {
        let width = MAX_COLUMNS - self.margin;
        let mut next = Row::new();
        match self.rows.back_mut().filter(|_| self.open) {
            Some(row) if row.len() < width => return row.extend([byte]),
            // One space may hang over the edge, where it shows that the last word is complete.
            Some(row) if byte == b' ' => return row.extend((row.len() == width).then_some(byte)),
            Some(row) => {
                if let Some(space) = row.iter().rposition(|&byte| byte == b' ') {
                    next.extend(row.drain(space..).skip(1));
                }
            }
            None => {}
        }
        next.extend([byte]);
        self.begin_row(next);
        self.open = true;
    }

    fn begin_row(&mut self, row: Row) {
        if self.rows.is_full() {
            self.rows.pop_front();
        }
        self.rows.push_back(row).ok();
        self.rows_begun = self.rows_begun.wrapping_add(1);
    }
}

impl fmt::Write for Scrollback {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.print(text.as_bytes());
        Ok(())
    }
}
