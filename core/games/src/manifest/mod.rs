//! A game's manifest: its title, menus, actions, help, variables and extensions.
//!
//! It is made of layers: Quake's, then a built-in game's, then the file in the game's folder. Each
//! thing comes from the last layer that gives it. `load` reads and checks the layers, and `statement`
//! parses a line.

mod load;
mod statement;
#[cfg(test)]
mod tests;
mod text;

use core::fmt;

use temblor_base::text::until_nul;
use temblor_base::{Name, Platform, Printable};
use temblor_console::{Source, Variables};

use crate::built_in;
use crate::own_file::Fault;
pub use statement::{Effect, Extension, MAX_PICTURE_NAME, PageName, Style, Words};
use statement::{Mistake, Statement};

const FILE: &str = "manifest.cfg";
const QUAKES: &str = include_str!("../../manifests/quake.cfg");
/// The titles of well-known folders, which have no manifest.
const TITLES: [(&[u8], &str); 3] = [
    (crate::QUAKE, "Quake"),
    (b"hipnotic", "Scourge of Armagon"),
    (b"rogue", "Dissolution of Eternity"),
];

/// The most lines that say something, in all layers, and the bytes of their words.
const MAX_LINES: usize = 192;
const TEXT_BYTES: usize = 10 * 1024;

/// Why a game's manifest cannot be used.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ManifestError {
    /// It cannot be read, or is of a later version.
    File(Fault),
    /// The line of this number is wrong.
    Line(u32, Mistake),
    /// It declares a variable that cannot have this name, which is padded with NULs.
    Variable([u8; 24]),
}

impl fmt::Display for ManifestError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(fault) => write!(f, "{FILE} {fault}."),
            Self::Line(number, mistake) => write!(f, "{FILE}: line {number} {mistake}."),
            Self::Variable(name) => write!(
                f,
                "{FILE} declares \"{}\", which is the engine's or is not one plain word.",
                Printable(until_nul(name))
            ),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Layer {
    Quake,
    BuiltIn,
    Folder,
}

/// The lines that a layer replaces as a whole.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Page(PageName),
    Actions,
    Help,
    /// The rest, which are replaced one by one.
    General,
}

#[derive(Clone, Copy)]
struct Line {
    /// Where its words are in the manifest's text.
    words: [u16; 2],
    layer: Layer,
    section: Section,
}

/// A row of one of the game's own pages.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Row<'m> {
    /// What it says.
    pub label: &'m str,
    /// What it does.
    pub effect: Effect<'m>,
    /// How it is drawn.
    pub style: Style<'m>,
    /// Who wrote it. A file in a game's folder has only a config's rights.
    pub maker: Source,
}

/// A command that the menu can bind.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Action<'m> {
    /// What the menu calls it.
    pub label: &'m str,
    /// What is bound.
    pub command: &'m str,
}

/// All of a game's layers, checked.
pub struct Manifest {
    text: heapless::String<TEXT_BYTES>,
    lines: heapless::Vec<Line, MAX_LINES>,
}

/// What a [`Manifest`]'s conditions came to, when its variables were last looked at.
#[derive(Clone, Copy)]
pub struct Conditions {
    /// Whether the game's own menus are in force, or else Quake's.
    pub uses_own_menus: bool,
    /// A bit for each line whose `if` is not met.
    unmet: [u32; MAX_LINES.div_ceil(32)],
}

impl Conditions {
    /// With every one met.
    pub const MET: Self = Self { uses_own_menus: true, unmet: [0; _] };

    /// The same, whatever `menus_if` says.
    pub fn with_own_menus(self) -> Self {
        Self { uses_own_menus: true, ..self }
    }
}

/// The menus and actions of a [`Manifest`] that are in force.
#[derive(Clone, Copy)]
pub struct Menus<'m> {
    manifest: &'m Manifest,
    conditions: Conditions,
}

impl Manifest {
    pub(crate) const fn new() -> Self {
        Self { text: heapless::String::new(), lines: heapless::Vec::new() }
    }

    /// Shows `visit` what the launcher calls the game in a folder, which may be nothing.
    #[inline(never)] // The manifest must not stay on its caller's stack.
    pub fn title_of<T>(
        platform: &mut dyn Platform,
        folder: Name,
        visit: impl FnOnce(&str) -> T,
    ) -> T {
        let mut manifest = Self::new();
        let built_in = built_in::named(folder).map_or("", |game| game.manifest);
        manifest.add(built_in.as_bytes(), Layer::BuiltIn).ok();
        // A mistake is reported when the game is chosen.
        manifest.add_file(platform, folder).ok();
        let title =
            manifest.last(|it| if let Statement::Title(text) = it { Some(text) } else { None });
        let known = TITLES.iter().find(|(known, _)| folder.is(known)).map(|it| it.1);
        visit(title.or(known).unwrap_or_default())
    }

    fn words(&self, line: &Line) -> Words<'_> {
        Words(&self.text[line.words[0].into()..line.words[1].into()])
    }

    fn statement(&self, line: &Line) -> Option<Statement<'_>> {
        self.words(line).parse().ok()
    }

    fn row(&self, line: &Line) -> Option<Row<'_>> {
        let Statement::Row { label, effect, style } = self.statement(line)? else { return None };
        Some(Row { label, effect, style, maker: line.maker() })
    }

    /// The lines that belong to no list, the last first.
    fn general(&self) -> impl Iterator<Item = (Statement<'_>, &Line)> {
        let lines = self.lines.iter().rev().filter(|line| line.section == Section::General);
        lines.filter_map(|line| Some((self.statement(line)?, line)))
    }

    fn last<'m, T>(&'m self, pick: impl Fn(Statement<'m>) -> Option<T>) -> Option<T> {
        self.general().find_map(|(statement, _)| pick(statement))
    }

    fn variables(&self) -> impl Iterator<Item = &str> {
        self.general().filter_map(|(statement, _)| match statement {
            Statement::Variable { name, .. } => Some(name),
            _ => None,
        })
    }

    /// Gives the console the game's variables.
    pub fn declare_variables(&self, vars: &mut Variables) -> Result<(), ManifestError> {
        for (index, (statement, _)) in self.general().enumerate() {
            let Statement::Variable { name, default, persistence, help } = statement else {
                continue;
            };
            let is_replaced = self.general().take(index).any(|(later, _)| {
                matches!(later, Statement::Variable { name: other, .. } if other.eq_ignore_ascii_case(name))
            });
            if !is_replaced && vars.declare(name, default, persistence, help).is_err() {
                let padded =
                    core::array::from_fn(|at| name.as_bytes().get(at).copied().unwrap_or(0));
                return Err(ManifestError::Variable(padded));
            }
        }
        Ok(())
    }

    /// Whether the game asks for an extension.
    pub fn has(&self, wanted: Extension) -> bool {
        let is_on = self.last(|statement| match statement {
            Statement::Extension(extension, is_on) if extension == wanted => Some(is_on),
            _ => None,
        });
        is_on == Some(true)
    }

    /// The commands that run the game's configs, in place of a `quake.rc`.
    pub fn start(&self) -> Option<&str> {
        self.last(|it| if let Statement::Start(commands) = it { Some(commands) } else { None })
    }

    /// The commands that start a new game, in place of `map`, and who wrote them.
    pub fn new_game(&self) -> Option<(&str, Source)> {
        self.general().find_map(|(statement, line)| match statement {
            Statement::NewGame(commands) => Some((commands, line.maker())),
            _ => None,
        })
    }

    /// Looks at the variables that `menus_if` and each `if` name.
    pub fn conditions(&self, vars: &Variables) -> Conditions {
        let is_met = |name: Option<&str>| {
            name.is_none_or(|name| vars.number_named(name.as_bytes()).is_some_and(|it| it != 0.0))
        };
        let of_menus =
            self.last(|it| if let Statement::MenusIf(name) = it { Some(name) } else { None });
        let mut conditions = Conditions { uses_own_menus: is_met(of_menus), ..Conditions::MET };
        for (index, line) in self.lines.iter().enumerate() {
            conditions.unmet[index / 32] |=
                u32::from(!is_met(self.words(line).condition())) << (index % 32);
        }
        conditions
    }

    /// The game's own menus, or else Quake's.
    pub fn menus(&self, conditions: Conditions) -> Menus<'_> {
        Menus { manifest: self, conditions }
    }
}

impl Line {
    fn maker(&self) -> Source {
        if self.layer == Layer::Folder { Source::Config } else { Source::Player }
    }
}

impl<'m> Menus<'m> {
    /// The lines of the last layer that has a section.
    fn lines(self, section: Section) -> impl Iterator<Item = &'m Line> {
        let Conditions { uses_own_menus, unmet } = self.conditions;
        let lines = self.manifest.lines.iter().enumerate();
        let lines = lines.filter(move |(_, line)| line.section == section);
        let mut layers = lines.clone().map(|(_, line)| line.layer);
        let layer = layers.rfind(|&layer| uses_own_menus || layer == Layer::Quake);
        lines.filter_map(move |(index, line)| {
            (Some(line.layer) == layer && unmet[index / 32] >> (index % 32) & 1 == 0)
                .then_some(line)
        })
    }

    /// The picture at the head of a page, and the words that stand in for that.
    pub fn heading(self, page: PageName) -> (Option<&'m str>, &'m str) {
        match self.lines(Section::Page(page)).next().and_then(|it| self.manifest.statement(it)) {
            Some(Statement::Menu { heading, picture, .. }) => (picture, heading),
            _ => (None, ""),
        }
    }

    /// The rows of a page.
    pub fn rows(self, page: PageName) -> impl Iterator<Item = Row<'m>> {
        self.lines(Section::Page(page)).skip(1).filter_map(|line| self.manifest.row(line))
    }

    /// The commands that the menu can bind.
    pub fn actions(self) -> impl Iterator<Item = Action<'m>> {
        self.lines(Section::Actions).filter_map(|line| match self.manifest.statement(line)? {
            Statement::Action { label, command } => Some(Action { label, command }),
            _ => None,
        })
    }

    /// The paragraphs of the game's page of help.
    pub fn help(self) -> impl Iterator<Item = &'m str> {
        self.lines(Section::Help).filter_map(|line| match self.manifest.statement(line)? {
            Statement::Help(text) => Some(text),
            _ => None,
        })
    }
}
