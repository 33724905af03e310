//! Reading a layer into a manifest, and checking each line against those before it.

use temblor_base::{GamePath, Name, Path, Platform};
use temblor_console::{Command, MAX_GAME_VARIABLES};

use super::statement::{Mistake, Statement, WORD_END};
use super::{FILE, Layer, Line, Manifest, ManifestError, QUAKES, Section, Style, Words, text};
use crate::built_in::BuiltIn;
use crate::own_file::{self, Format};
use crate::starts_with;

const FORMAT: Format = Format("// Temblor manifest, version");
/// The longest line.
const MAX_LINE_LEN: usize = 512;
/// How many small rows a page has room for. A large one counts as [`LARGE_ROW`] thirds of one.
const PAGE_ROWS: usize = 13;
const LARGE_ROW: usize = 5;

impl Manifest {
    /// Starts again with Quake's layer, and a built-in game's over that if there is one.
    pub(crate) fn start_from(&mut self, parent: Option<&BuiltIn>) {
        self.text.clear();
        self.lines.clear();
        self.add(QUAKES.as_bytes(), Layer::Quake).ok();
        self.add(parent.map_or("", |game| game.manifest).as_bytes(), Layer::BuiltIn).ok();
    }

    /// Adds the file in a game's folder, if it has one.
    #[inline(never)] // The file takes 16 KiB of stack.
    pub(crate) fn add_file(
        &mut self,
        platform: &mut dyn Platform,
        folder: Name,
    ) -> Result<(), ManifestError> {
        let (path, mut buffer) = (GamePath::new(folder, &[FILE.as_bytes()]), [0; _]);
        let file = own_file::read_whole(platform.open(Path::Data(&path)), platform, &mut buffer);
        self.add(file.map_err(ManifestError::File)?, Layer::Folder)
    }

    pub(super) fn add(&mut self, file: &[u8], layer: Layer) -> Result<(), ManifestError> {
        let mut line = heapless::Vec::<u8, { MAX_LINE_LEN + 1 }>::new();
        let (mut number, mut last, mut outcome) = (1, 0, Ok(()));
        let mut take = |byte: u8| match (core::mem::replace(&mut last, byte), byte) {
            (b'\r', b'\n') => {}
            (_, b'\r' | b'\n') => {
                outcome = outcome
                    .and_then(|()| FORMAT.check_version(&line).map_err(ManifestError::File))
                    .and_then(|()| {
                        self.add_line(&line, layer).map_err(|it| ManifestError::Line(number, it))
                    });
                line.clear();
                number += 1;
            }
            _ => _ = line.push(byte),
        };
        text::decode(file, &mut take);
        take(b'\n');
        outcome
    }

    fn add_line(&mut self, line: &[u8], layer: Layer) -> Result<(), Mistake> {
        const FULL: Mistake = "is more than a manifest has room for";
        let (command, start) = (Command::parse(line), self.text.len());
        if command.word_count() == 0 {
            return Ok(());
        } else if line.len() > MAX_LINE_LEN {
            return Err("has over 512 characters");
        }
        for (index, word) in command.words_from(0).enumerate() {
            let is_keyword = index == 0 || index == 2 && command.is("if");
            let letter =
                |&byte: &u8| char::from(if is_keyword { byte.to_ascii_lowercase() } else { byte });
            let mut letters = word.iter().map(letter).chain([WORD_END]);
            letters.try_for_each(|letter| self.text.push(letter)).map_err(|_| FULL)?;
        }
        let section = self.section_of(Words(&self.text[start..]).parse()?, layer)?;
        let words = [start, self.text.len()].map(|place| place as u16);
        self.lines.push(Line { words, layer, section }).map_err(|_| FULL)
    }

    /// Where a new line belongs, if it makes sense after those before it.
    fn section_of(&self, statement: Statement<'_>, layer: Layer) -> Result<Section, Mistake> {
        let declares =
            |wanted: &str| self.variables().any(|name| name.eq_ignore_ascii_case(wanted));
        let own = self.lines.iter().filter(|line| line.layer == layer);
        match statement {
            // The binding that the menu makes is the player's, and could otherwise replace their files.
            Statement::Action { command, .. }
                if layer == Layer::Folder && !self.may_bind(command) =>
            {
                Err("has an action that is no +button, no impulse and none that it inherits")
            }
            Statement::Action { .. } => Ok(Section::Actions),
            Statement::Help(_) => Ok(Section::Help),
            Statement::Menu { page, .. }
                if own.clone().any(|it| it.section == Section::Page(page)) =>
            {
                Err("starts a menu that the manifest has already")
            }
            Statement::Menu { page, .. } => Ok(Section::Page(page)),
            // Otherwise a row could have the player change the engine's settings under another label.
            Statement::Row { effect, .. } if effect.variable().is_some_and(|it| !declares(it)) => {
                Err("sets a variable that no line above it declares")
            }
            Statement::Row { style, .. } => {
                let mut sections = own.clone().map(|line| line.section);
                let page = sections.rfind(|it| matches!(it, Section::Page(_)));
                let page = page.ok_or("is a row, but comes before any menu")?;
                let height = |style| if style == Style::Small { 3 } else { LARGE_ROW };
                let rows = own.filter(|line| line.section == page).filter_map(|it| self.row(it));
                let total = rows.map(|row| height(row.style)).sum::<usize>() + height(style);
                (total <= 3 * PAGE_ROWS)
                    .then_some(page)
                    .ok_or("is a row that its menu has no room for")
            }
            Statement::Variable { name, .. } if !declares(name) => {
                let is_new = |&(at, name): &(usize, &str)| {
                    !self.variables().take(at).any(|other| other.eq_ignore_ascii_case(name))
                };
                let has_room =
                    self.variables().enumerate().filter(is_new).count() < MAX_GAME_VARIABLES;
                has_room
                    .then_some(Section::General)
                    .ok_or("declares a variable after the twenty-fourth")
            }
            _ => Ok(Section::General),
        }
    }

    /// Whether a mod may offer a command for binding.
    fn may_bind(&self, command: &str) -> bool {
        let is_input = command.starts_with('+') || starts_with(command.as_bytes(), b"impulse ");
        let is_same = |line: &Line| {
            matches!(self.statement(line), Some(Statement::Action { command: known, .. })
                if known.eq_ignore_ascii_case(command))
        };
        (is_input && !command.contains(';')) || self.lines.iter().any(is_same)
    }
}
