//! The launcher and the menus.
//!
//! The menu is a stack of [`Page`]s. `pages` says what rows each has, `layout` where they are,
//! `respond` what a press or a click does, and `draw` how they look. A row acts by queueing a console
//! command or setting a variable, so there is nothing here that a script cannot do.

mod actions;
mod dials;
mod draw;
mod help;
mod layout;
mod pages;
mod respond;
mod shelf;

use temblor_base::Name;
use temblor_client::Host;
use temblor_shared::SharedVar;

use crate::Var;
use crate::game::{QUAKE, Switch, TOWER};
use crate::input::gestures::Hands;
use crate::recent;
use crate::report::{Message, message};
use layout::MAX_VISIBLE_ROWS;
use pages::{Item, NewGame};
pub(crate) use pages::{Page, Question};
pub(crate) use respond::Sound;
use shelf::{Caption, Shelf};

/// More pages than any way through the menus opens.
const MAX_DEPTH: usize = 8;
/// Where a new game starts.
const FIRST_LEVEL: &[u8] = b"start";

/// What the menu needs to know of the rest of the engine.
#[derive(Clone, Copy)]
pub(crate) struct Situation {
    /// The game whose files are in use.
    pub(crate) game: Name,
    /// The mission pack that it is laid over.
    pub(crate) pack: Option<Name>,
    /// Whether the game only lends its art to the launcher.
    pub(crate) is_launcher: bool,
    /// Whether a level is running.
    pub(crate) is_playing: bool,
    /// Whether one of Tower's panels wants the keys that steer a menu.
    pub(crate) shows_panel: bool,
    pub(crate) shows_demo: bool,
    /// Whether a script is in charge, which cannot answer questions.
    pub(crate) is_unattended: bool,
    pub(crate) hands: Hands,
}

impl Situation {
    /// The page that the others are opened from.
    pub(crate) fn first_page(&self) -> Page {
        match self.is_launcher {
            true => Page::Launcher,
            false if self.game.is(TOWER) => Page::Tower,
            false => Page::Main,
        }
    }

    /// Whether closing the menu would leave the screen empty.
    pub(crate) fn is_empty(&self) -> bool {
        !self.is_playing && !self.shows_demo
    }
}

/// What the menu asks for that is no command's job.
pub(crate) enum Wish {
    Switch(Switch),
    Quit,
}

/// An open page.
#[derive(Clone, Copy)]
struct Place {
    page: Page,
    /// The chosen row, or the help page that is shown.
    cursor: usize,
    /// The first row on the screen.
    top: usize,
}

/// The save that "Continue" loads.
struct Newest {
    entry: recent::Entry,
    comment: Caption,
}

/// What a yes to the open question does.
#[derive(Clone, Copy)]
enum Proposal {
    Switch(Switch),
    Start(NewGame),
    SaveIn(Name),
    StartLevelOf(Name),
}

pub(crate) struct Menu {
    stack: heapless::Vec<Place, MAX_DEPTH>,
    shelf: Shelf,
    newest: Option<Newest>,
    /// The level that the skill is being chosen for.
    level: Name,
    proposal: Option<Proposal>,
    message: Message,
    /// How many help pages the game has.
    help_pages: usize,
    /// Whether the game is played in matches.
    has_matches: bool,
    /// Whether the next key is to be bound to the chosen row's action.
    is_grabbing: bool,
    /// Whether the mouse is holding the chosen row's slider.
    is_dragging: bool,
    pub(crate) wish: Option<Wish>,
}

impl Menu {
    pub(crate) const fn new() -> Self {
        Self {
            stack: heapless::Vec::new(),
            shelf: Shelf::new(),
            newest: None,
            level: Name::EMPTY,
            proposal: None,
            message: Message::new(),
            help_pages: 0,
            has_matches: false,
            is_grabbing: false,
            is_dragging: false,
            wish: None,
        }
    }

    /// How many pages are open.
    pub(crate) fn depth(&self) -> usize {
        self.stack.len()
    }

    pub(crate) fn is_open(&self) -> bool {
        !self.stack.is_empty()
    }

    /// Whether the status bar would only be in the way.
    pub(crate) fn hides_hud(&self) -> bool {
        self.is_open() && self.place().page != Page::Picture
    }

    pub(crate) fn is_grabbing(&self) -> bool {
        self.is_grabbing
    }

    pub(crate) fn close(&mut self) {
        self.stack.clear();
        (self.is_grabbing, self.is_dragging) = (false, false);
    }

    /// Opens a page over the first one, in place of any others.
    pub(crate) fn open(&mut self, page: Page, host: &mut Host<'_, '_>, situation: &Situation) {
        self.close();
        self.level = Name::truncated(FIRST_LEVEL);
        self.push(situation.first_page(), host, situation);
        if page != situation.first_page() && !(page == Page::Main && situation.game.is(TOWER)) {
            self.push(page, host, situation);
        }
    }

    /// Opens the game's own help pages, where it has any.
    pub(crate) fn open_manual(&mut self, host: &mut Host<'_, '_>, situation: &Situation) {
        self.open(Page::Help, host, situation);
        self.move_to(self.help_pages.min(1));
    }

    /// Shows a message until the player has read it.
    pub(crate) fn tell(
        &mut self,
        text: impl core::fmt::Display,
        host: &mut Host<'_, '_>,
        situation: &Situation,
    ) {
        self.message = message(text);
        if !self.is_open() {
            self.open(Page::Message, host, situation);
        } else if self.place().page != Page::Message {
            self.push(Page::Message, host, situation);
        }
    }

    /// Says why a save cannot be loaded, and offers the start of its level instead.
    pub(crate) fn offer_start(
        &mut self,
        save: Name,
        why: impl core::fmt::Display,
        host: &mut Host<'_, '_>,
        situation: &Situation,
    ) {
        self.message =
            message(format_args!("{why} Play the level from its start, with your things?"));
        self.proposal = Some(Proposal::StartLevelOf(save));
        self.open(Page::Ask(Question::StartAfresh), host, situation);
    }

    /// Reads a little more of what the page shows.
    pub(crate) fn tick(&mut self, host: &mut Host<'_, '_>, situation: &Situation) {
        let unread = self.places(situation).find_map(|(_, row, _)| match row.item {
            Item::Listed(index) if self.shelf.caption(index).is_none() => Some(index),
            _ => None,
        });
        if let Some(index) = unread {
            self.shelf.read_caption(index, self.place().page, host.assets, situation.game);
        }
    }

    fn place(&self) -> Place {
        self.stack.last().copied().unwrap_or(Place { page: Page::Main, cursor: 0, top: 0 })
    }

    fn push(&mut self, page: Page, host: &mut Host<'_, '_>, situation: &Situation) {
        self.has_matches = host.console.vars.is_on(Var::MatchScore);
        let page = if page == Page::Skill && self.has_matches { Page::Match } else { page };
        if page == Page::Save && !situation.is_playing {
            return self.tell("There is no game to save.", host, situation);
        } else if page == Page::Ask(Question::Quit) && situation.is_unattended {
            return self.wish = Some(Wish::Quit);
        }
        self.stack.truncate(MAX_DEPTH - 1);
        self.stack.push(Place { page, cursor: 0, top: 0 }).ok();
        self.prepare(host, situation);
        let newest = self.newest.as_ref().map(|newest| newest.entry.save);
        let position = |name: Name| self.shelf.names.iter().position(|listed| name.is(listed));
        let cursor = match page {
            Page::Skill => Some((host.console.vars.number(SharedVar::Skill) as usize).min(3)),
            Page::Launcher if newest.is_none() => position(Name::truncated(QUAKE)),
            Page::Load | Page::Save => newest.and_then(position),
            Page::Ask(Question::Reset | Question::NewGame | Question::Replace) => Some(1),
            _ => None,
        };
        self.move_to(cursor.unwrap_or(0));
    }

    fn pop(&mut self, host: &mut Host<'_, '_>, situation: &Situation) {
        self.stack.pop();
        if self.is_open() {
            self.prepare(host, situation);
            let last = self.rows(self.place().page, situation).count().saturating_sub(1);
            self.move_to(self.place().cursor.min(last));
        }
    }

    /// Reads what the page on top is made of.
    fn prepare(&mut self, host: &mut Host<'_, '_>, situation: &Situation) {
        let (page, assets) = (self.place().page, &mut *host.assets);
        (self.is_grabbing, self.is_dragging) = (false, false);
        self.shelf.stock(page, assets, situation.game);
        self.newest = match page {
            Page::Launcher => recent::newest(assets.platform, None),
            Page::Main | Page::Tower if situation.is_playing => None,
            Page::Main | Page::Tower | Page::Load | Page::Save => {
                recent::newest(assets.platform, Some(situation.game))
            }
            _ => None,
        }
        .and_then(|entry| {
            let comment = shelf::save_comment(assets.platform, entry.game, entry.save.as_bytes())?;
            Some(Newest { entry, comment })
        });
        if page == Page::Help {
            self.help_pages = help::count_pages(assets);
        }
    }

    /// Chooses a row, and scrolls to it.
    fn move_to(&mut self, cursor: usize) {
        if let Some(place) = self.stack.last_mut() {
            place.cursor = cursor;
            place.top = place.top.clamp((cursor + 1).saturating_sub(MAX_VISIBLE_ROWS), cursor);
        }
    }
}
