//! What one line of a manifest can say.

use temblor_console::Persistence;

/// The longest name of a picture.
pub const MAX_PICTURE_NAME: usize = 15;
/// The longest label of a row or an action, which is as wide as their column.
const MAX_LABEL: usize = 17;
/// Ends each word of a stored line.
pub(super) const WORD_END: char = '\n';

/// What is wrong with a line. It reads on from the line's number.
pub(super) type Mistake = &'static str;

/// The words of a line, or the last of them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Words<'m>(pub(super) &'m str);

impl<'m> Iterator for Words<'m> {
    type Item = &'m str;

    fn next(&mut self) -> Option<&'m str> {
        let (word, rest) = self.0.split_once(WORD_END)?;
        self.0 = rest;
        Some(word)
    }
}

/// Something that the engine does only for games that ask.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extension {
    /// The maps in `valve` and `cstrike` are on the search path.
    GoldSrcMaps,
    /// The weapon wheel gets a key and a mouse button that the configs have left free.
    WeaponWheel,
    /// The first new game on a pad asks whether the stick is to look or to move.
    OfferSticks,
}

/// A page of the menu that a row can open. A manifest can define the first three.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is named for its page")]
pub enum PageName {
    Main,
    SinglePlayer,
    NewGame,
    Multiplayer,
    Levels,
    Demos,
    Load,
    Save,
    Options,
    Help,
    Launcher,
    Quit,
}

const PAGES: &[(&str, PageName)] = &[
    ("main", PageName::Main),
    ("singleplayer", PageName::SinglePlayer),
    ("newgame", PageName::NewGame),
    ("multiplayer", PageName::Multiplayer),
    ("levels", PageName::Levels),
    ("demos", PageName::Demos),
    ("load", PageName::Load),
    ("save", PageName::Save),
    ("options", PageName::Options),
    ("help", PageName::Help),
    ("launcher", PageName::Launcher),
    ("quit", PageName::Quit),
];
const EXTENSIONS: &[(&str, Extension)] = &[
    ("goldsrc_maps", Extension::GoldSrcMaps),
    ("weapon_wheel", Extension::WeaponWheel),
    ("offer_sticks", Extension::OfferSticks),
];

/// How a row is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style<'m> {
    /// In the font.
    Small,
    /// In the font at twice its size.
    Large,
    /// As one of the rows of a picture, or large if the game lacks that.
    Art(&'m str, i16),
}

/// What a row does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect<'m> {
    /// Opens a page.
    Open(PageName),
    /// Loads the newest save, and is shown only if there is one.
    Continue,
    /// Closes the menu and runs commands, and is shown only during a game.
    InGame(&'m str),
    /// Starts a new game.
    Begin,
    /// Starts a new game with commands of its own.
    Play(&'m str),
    /// Starts a new game on a skill.
    Skill(u8),
    /// Chooses the level of a new game, and keeps it in a variable.
    Level(&'m str),
    /// Sets a variable, which has some help, to 0, 1 and so on. Each of those has a name.
    Choice(&'m str, &'m str, Words<'m>),
    /// The same, from a first value to a last in steps, which are all in hundredths.
    Slider(&'m str, &'m str, [i32; 3]),
}

impl<'m> Effect<'m> {
    /// The variable that it sets.
    pub fn variable(self) -> Option<&'m str> {
        match self {
            Self::Level(name) | Self::Choice(name, ..) | Self::Slider(name, ..) => Some(name),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Statement<'m> {
    Title(&'m str),
    Start(&'m str),
    NewGame(&'m str),
    MenusIf(&'m str),
    Help(&'m str),
    Extension(Extension, bool),
    Variable { name: &'m str, default: &'m str, persistence: Persistence, help: &'m str },
    Action { label: &'m str, command: &'m str },
    Menu { page: PageName, heading: &'m str, picture: Option<&'m str> },
    Row { label: &'m str, effect: Effect<'m>, style: Style<'m> },
}

impl<'m> Words<'m> {
    fn word(&mut self) -> Result<&'m str, Mistake> {
        self.next().ok_or("has too few words")
    }

    fn at_most(&mut self, len: usize, mistake: Mistake) -> Result<&'m str, Mistake> {
        Some(self.word()?).filter(|word| word.len() <= len).ok_or(mistake)
    }

    fn label(&mut self) -> Result<&'m str, Mistake> {
        self.at_most(MAX_LABEL, "has a label of over 17 characters")
    }

    fn picture(&mut self) -> Result<&'m str, Mistake> {
        self.at_most(MAX_PICTURE_NAME, "has a picture's name of over 15 characters")
    }

    fn one_of<T: Copy>(&mut self, known: &[(&str, T)], mistake: Mistake) -> Result<T, Mistake> {
        let word = self.word()?;
        known.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|it| it.1).ok_or(mistake)
    }

    /// A number with a decimal point or comma, in hundredths.
    fn hundredths(&mut self) -> Result<i32, Mistake> {
        let word = self.word()?;
        let (whole, fraction) = word.split_once(['.', ',']).unwrap_or((word, ""));
        let (sign, whole) = whole.strip_prefix('-').map_or((1, whole), |whole| (-1, whole));
        let digits = whole.bytes().chain(fraction.bytes().chain(*b"00").take(2));
        let is_short = (1..=6).contains(&(whole.len() + fraction.len())) && whole.len() <= 4;
        if !is_short || fraction.len() > 2 || !digits.clone().all(|it| it.is_ascii_digit()) {
            return Err("needs a number below 10000, with at most two decimals");
        }
        Ok(sign * digits.fold(0, |number, digit| 10 * number + i32::from(digit - b'0')))
    }

    fn whole(&mut self, most: i32, mistake: Mistake) -> Result<i32, Mistake> {
        let hundredths = self.hundredths()?;
        let is_right = hundredths % 100 == 0 && (0..=100 * most).contains(&hundredths);
        is_right.then_some(hundredths / 100).ok_or(mistake)
    }

    fn style(&mut self) -> Result<Style<'m>, Mistake> {
        if self.0.is_empty() {
            return Ok(Style::Small);
        }
        let styles = [("large", false), ("art", true)];
        Ok(
            match self
                .one_of(&styles, "ends with neither large nor art. Put quotes round a label")?
            {
                true => {
                    Style::Art(self.picture()?, self.whole(15, "needs a row from 0 to 15")? as i16)
                }
                false => Style::Large,
            },
        )
    }

    fn slider(&mut self) -> Result<[i32; 3], Mistake> {
        let [first, last, step] = [self.hundredths()?, self.hundredths()?, self.hundredths()?];
        match (last - first).checked_div(step) {
            Some(1..=1000) => Ok([first, last, step]),
            _ => Err("needs from 1 to 1000 steps between its first value and its last"),
        }
    }

    fn row(&mut self, keyword: &str) -> Result<Statement<'m>, Mistake> {
        // An unknown keyword is the likelier mistake, so it is reported first.
        let label = self.label();
        let effect = match keyword {
            "open" => self.one_of(PAGES, "opens no page that there is").map(Effect::Open),
            "continue" => Ok(Effect::Continue),
            "ingame" => self.word().map(Effect::InGame),
            "begin" => Ok(Effect::Begin),
            "play" => self.at_most(48, "has commands of over 48 characters").map(Effect::Play),
            "skill" => self.whole(3, "needs a skill from 0 to 3").map(|it| Effect::Skill(it as u8)),
            "level" => self.word().map(Effect::Level),
            "slider" => Ok(Effect::Slider(self.word()?, self.word()?, self.slider()?)),
            "choice" => match (self.word()?, self.word()?, core::mem::replace(self, Self(""))) {
                (.., names) if names.count() < 2 => Err("needs two choices or more"),
                (variable, help, names) => Ok(Effect::Choice(variable, help, names)),
            },
            _ => return Err("starts with no word that a manifest has"),
        };
        let (label, effect) = (label?, effect?);
        let style = if effect.variable().is_some() { Style::Small } else { self.style()? };
        Ok(Statement::Row { label, effect, style })
    }

    /// The variable of a whole line's `if`.
    pub(super) fn condition(mut self) -> Option<&'m str> {
        self.next().filter(|&word| word == "if").and(self.next())
    }

    /// What a whole line says. Its keywords are in lower case.
    pub(super) fn parse(mut self) -> Result<Statement<'m>, Mistake> {
        let is_conditional = self.condition().is_some();
        if is_conditional {
            self.nth(1);
        }
        let statement = match self.word()? {
            "title" => Statement::Title(self.word()?),
            "start" => Statement::Start(self.word()?),
            "newgame" => Statement::NewGame(self.word()?),
            "menus_if" => Statement::MenusIf(self.word()?),
            "help" => Statement::Help(self.word()?),
            "extension" => Statement::Extension(
                self.one_of(EXTENSIONS, "names no extension that there is")?,
                self.one_of(&[("on", true), ("off", false)], "ends with neither on nor off")?,
            ),
            "variable" => Statement::Variable {
                name: self.at_most(24, "has a name of over 24 characters")?,
                default: self.at_most(24, "has a default of over 24 characters")?,
                persistence: self.one_of(
                    &[
                        ("kept", Persistence::Kept),
                        ("temp", Persistence::Temp),
                        ("earned", Persistence::Earned),
                    ],
                    "has neither kept nor temp nor earned after its default",
                )?,
                help: self.at_most(80, "has a help of over 80 characters")?,
            },
            "action" => Statement::Action { label: self.label()?, command: self.word()? },
            "menu" => Statement::Menu {
                page: self.one_of(&PAGES[..3], "is for none of main, singleplayer and newgame")?,
                heading: self.word()?,
                picture: if self.0.is_empty() { None } else { Some(self.picture()?) },
            },
            keyword => self.row(keyword)?,
        };
        let is_listed = matches!(
            statement,
            Statement::Row { .. } | Statement::Action { .. } | Statement::Help(_)
        );
        match self.next() {
            None if is_conditional && !is_listed => Err("has an if before no row, action or help"),
            None => Ok(statement),
            Some(_) => Err("has too many words. Put quotes round a text that has spaces"),
        }
    }
}
