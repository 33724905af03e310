//! The launcher and the menus.
//!
//! The menu is a stack of [`Page`]s. `pages` says what rows each has, `layout` where they are,
//! `respond` what a press or a click does, `activate` what a chosen row does, and `draw` how they
//! look. A row acts by queueing a console command or setting a variable, so there is nothing here that
//! a script cannot do.

mod actions;
mod activate;
mod draw;
mod file_list;
mod help;
mod layout;
mod multiplayer;
mod options;
mod pages;
mod respond;
mod typing;

use temblor_base::{Abilities, Name};
use temblor_client::Host;
use temblor_console::Source;
use temblor_games::hosts::{self, Hosts};
use temblor_games::manifest::Conditions;
use temblor_games::{QUAKE, Switch, recent};
use temblor_shared::SharedVar;

use crate::{Message, Situation, message};
use file_list::{Caption, FileList, Focus};
use pages::Item;
pub use pages::option_variables;
pub(crate) use pages::{Page, Question};
pub(crate) use respond::Sound;
pub(crate) use typing::Field;
use typing::Typing;

/// More pages than any way through the menus opens.
const MAX_DEPTH: usize = 8;
/// Where a new game starts.
const FIRST_LEVEL: &[u8] = b"start";

/// What the menu asks of the engine that no console command can do.
pub enum Request {
    /// To leave this game for another.
    Switch(Switch),
    /// To end the program.
    Quit,
}

/// An open page.
#[derive(Clone, Copy)]
struct OpenPage {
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
enum Confirmable {
    Switch(Switch),
    /// A new game, on a skill if one is given.
    Begin(Option<u8>),
    /// A new game that some commands start.
    Play(Name, Source),
    /// A new game that others can join.
    Host,
    /// The end of a shared game, for this player.
    Leave,
    SaveIn(Name),
    StartLevelOf(Name),
}

pub(crate) struct Menu {
    stack: heapless::Vec<OpenPage, MAX_DEPTH>,
    file_list: FileList,
    newest: Option<Newest>,
    /// The level that the skill is being chosen for.
    level: Name,
    pending: Option<Confirmable>,
    message: Message,
    /// How many help pages the game has, after the one of the controls.
    help_pages: usize,
    /// Which of the manifest's pages and rows were in force when the page on top opened.
    conditions: Conditions,
    /// Whether the next key is to be bound to the chosen row's action.
    is_grabbing: bool,
    /// Whether the mouse is holding the chosen row's slider.
    is_dragging: bool,
    /// Whether the rows are tall enough for a finger.
    is_touch: bool,
    /// What this machine can do on a network, if it has one.
    abilities: Option<Abilities>,
    recent_hosts: Hosts,
    /// The host that has asked for a password.
    locked_host: Name,
    typing: Typing,
    pub(crate) request: Option<Request>,
}

impl Menu {
    pub(crate) const fn new() -> Self {
        Self {
            stack: heapless::Vec::new(),
            file_list: FileList::new(),
            newest: None,
            level: Name::EMPTY,
            pending: None,
            message: Message::new(),
            help_pages: 0,
            conditions: Conditions::MET,
            is_grabbing: false,
            is_dragging: false,
            is_touch: false,
            abilities: None,
            recent_hosts: Hosts::new(),
            locked_host: Name::EMPTY,
            typing: Typing::new(),
            request: None,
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
        self.is_open()
            && self.top_page().page != Page::Picture
            && !self.field().is_some_and(Field::is_speech)
    }

    /// Whether the list of games nearby is open.
    pub(crate) fn wants_search(&self) -> bool {
        let mut pages = self.stack.iter().rev().map(|open| open.page);
        pages.find(|page| !matches!(page, Page::Typing(_))) == Some(Page::Join)
    }

    pub(crate) fn is_grabbing(&self) -> bool {
        self.is_grabbing
    }

    pub(crate) fn close(&mut self) {
        self.stack.clear();
        (self.is_grabbing, self.is_dragging) = (false, false);
    }

    /// Opens a page over the first one, in place of any others.
    pub(crate) fn open(&mut self, page: Page, host: &mut Host<'_, '_>, situation: &Situation<'_>) {
        self.close();
        self.level = Name::truncated(FIRST_LEVEL);
        self.push(situation.first_page(), host, situation);
        if page != situation.first_page() {
            self.push(page, host, situation);
        }
    }

    /// Shows a message until the player has read it.
    pub(crate) fn tell(
        &mut self,
        text: impl core::fmt::Display,
        host: &mut Host<'_, '_>,
        situation: &Situation<'_>,
    ) {
        self.message = message(text);
        if !self.is_open() {
            self.open(Page::Message, host, situation);
        } else if self.top_page().page != Page::Message {
            self.push(Page::Message, host, situation);
        }
    }

    /// Says why a save cannot be loaded, and offers the start of its level instead.
    pub(crate) fn offer_start(
        &mut self,
        save: Name,
        why: impl core::fmt::Display,
        host: &mut Host<'_, '_>,
        situation: &Situation<'_>,
    ) {
        self.message =
            message(format_args!("{why} Play the level from its start, with your things?"));
        self.pending = Some(Confirmable::StartLevelOf(save));
        self.open(Page::Ask(Question::StartAfresh), host, situation);
    }

    /// Says why a host has refused, and asks for its password.
    pub(crate) fn ask_for_password(
        &mut self,
        name: Name,
        why: &dyn core::fmt::Display,
        host: &mut Host<'_, '_>,
        situation: &Situation<'_>,
    ) {
        (self.locked_host, self.message) = (name, message(why));
        self.open(Page::Typing(Field::Password), host, situation);
    }

    /// Reads a little more of what the page shows.
    pub(crate) fn tick(&mut self, host: &mut Host<'_, '_>, situation: &Situation<'_>) {
        let OpenPage { page, cursor, .. } = self.top_page();
        // Rows come and go with the network.
        if matches!(page, Page::Join | Page::Main) {
            self.move_to(cursor.min(self.rows(page, situation).count().saturating_sub(1)));
        }
        self.fetch_visible_names(host, situation);
        let unread = self.places(situation).find_map(|(_, row, _)| match row.item {
            Item::Listed(index) if self.file_list.caption(index).is_none() => Some(index),
            _ => None,
        });
        if let Some(index) = unread {
            self.file_list.read_caption(
                index,
                self.top_page().page,
                host.assets,
                situation.game.folder,
            );
        }
    }

    fn top_page(&self) -> OpenPage {
        self.stack.last().copied().unwrap_or(OpenPage { page: Page::Main, cursor: 0, top: 0 })
    }

    /// Reads the list again if it has scrolled past the names that are at hand.
    fn fetch_visible_names(&mut self, host: &mut Host<'_, '_>, situation: &Situation<'_>) {
        let lacking = self.places(situation).find_map(|(_, row, _)| match row.item {
            Item::Listed(index) if !self.file_list.holds(index) => Some(index),
            _ => None,
        });
        if let Some(index) = lacking {
            self.file_list.read(
                self.top_page().page,
                Focus::Index(index),
                host.assets,
                situation.game.folder,
            );
        }
    }

    fn push(&mut self, page: Page, host: &mut Host<'_, '_>, situation: &Situation<'_>) {
        self.conditions = situation.game.manifest.conditions(&host.console.vars);
        if page == Page::Save && !situation.is_playing {
            return self.tell("There is no game to save.", host, situation);
        } else if page == Page::Ask(Question::Quit) && situation.is_unattended {
            return self.request = Some(Request::Quit);
        } else if page == Page::Host && !situation.can_be_shared() {
            return self.push(Page::HostedGames, host, situation);
        } else if let Page::Typing(field) = page {
            self.typing.begin(field, &host.console.vars);
        }
        self.abilities = host.assets.platform.network().map(|network| network.abilities());
        self.stack.truncate(MAX_DEPTH - 1);
        self.stack.push(OpenPage { page, cursor: 0, top: 0 }).ok();
        self.prepare(host, situation);
        let focus = match (page, &self.newest) {
            (Page::Launcher, None) => Focus::Name(Name::truncated(QUAKE)),
            (Page::HostedGames, _) => Focus::Name(situation.game.folder),
            (Page::Load | Page::Save, Some(newest)) => Focus::Name(newest.entry.save),
            _ => Focus::Index(0),
        };
        let listed = self.file_list.read(page, focus, host.assets, situation.game.folder);
        let skill = (host.console.vars.number(SharedVar::Skill) as u8).min(3);
        let is_skill =
            |row: pages::Row<'_>| matches!(row.item, Item::Begin(Some(it)) if it == skill);
        self.move_to(match page {
            Page::Ask(Question::Reset | Question::NewGame | Question::Replace) => 1,
            Page::NewGame => self.rows(page, situation).position(is_skill).unwrap_or(0),
            _ => listed,
        });
    }

    fn pop(&mut self, host: &mut Host<'_, '_>, situation: &Situation<'_>) {
        self.stack.pop();
        self.refresh(host, situation);
    }

    /// Makes the rows tall enough for a finger, or as usual.
    pub(crate) fn follow_touch(&mut self, is_touch: bool) {
        if core::mem::replace(&mut self.is_touch, is_touch) != is_touch {
            self.move_to(self.top_page().cursor);
        }
    }

    /// Reads again what the page on top shows.
    pub(crate) fn refresh(&mut self, host: &mut Host<'_, '_>, situation: &Situation<'_>) {
        if self.is_open() {
            self.prepare(host, situation);
            let OpenPage { page, cursor, .. } = self.top_page();
            self.file_list.read(page, Focus::Index(cursor), host.assets, situation.game.folder);
            let last = self.rows(page, situation).count().saturating_sub(1);
            self.move_to(cursor.min(last));
        }
    }

    /// Reads what the page on top needs to know, apart from its list.
    fn prepare(&mut self, host: &mut Host<'_, '_>, situation: &Situation<'_>) {
        let (page, assets) = (self.top_page().page, &mut *host.assets);
        (self.is_grabbing, self.is_dragging) = (false, false);
        self.newest = match page {
            Page::Launcher => recent::newest(assets.platform, None),
            Page::Main if situation.is_playing => None,
            Page::Main | Page::Load | Page::Save => {
                recent::newest(assets.platform, Some(situation.game.folder))
            }
            _ => None,
        }
        .and_then(|entry| {
            let comment =
                file_list::save_comment(assets.platform, entry.game, entry.save.as_bytes())?;
            Some(Newest { entry, comment })
        });
        if let Some(variable) = self.level_variable(situation).map(str::as_bytes)
            && let Some(level @ [_, ..]) = host.console.vars.text_named(variable)
            && matches!(page, Page::NewGame | Page::Host)
            && Name::join(&[b"maps/", level, b".bsp"])
                .is_none_or(|it| !assets.files().exists(it.as_bytes()))
        {
            // The level that was chosen last has gone.
            self.file_list.read(Page::Levels, Focus::Index(0), assets, situation.game.folder);
            let first = self.file_list.name(0);
            host.console.vars.set_named(Source::Config, variable, first.as_bytes()).ok();
        }
        if page == Page::Join {
            self.recent_hosts = hosts::read(assets.platform).unwrap_or_default();
        } else if page == Page::Help {
            self.help_pages = help::count_pages(assets, &situation.game.manifest);
        }
    }

    /// Chooses a row, and scrolls to it.
    fn move_to(&mut self, cursor: usize) {
        let visible = self.visible_rows();
        if let Some(place) = self.stack.last_mut() {
            place.cursor = cursor;
            place.top = place.top.clamp((cursor + 1).saturating_sub(visible), cursor);
        }
    }
}
