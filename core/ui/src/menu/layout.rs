//! Where each row is, for drawing it and for pointing at it.

use temblor_games::manifest::{Menus, PageName, Style};
use temblor_render::{GLYPH, Rect, SCREEN_HEIGHT, SCREEN_WIDTH};

use super::pages::{Item, Page, Row, small};
use super::{Menu, multiplayer};
use crate::Situation;
use crate::screen::{LINE_HEIGHT, wrapped};

/// The most rows on the screen.
pub(super) const MAX_VISIBLE_ROWS: usize = 15;
/// More than the rows of any page, counting a list as one and leaving out the actions.
const MAX_KINDS: usize = 20;
/// Where the left edge of Quake's 320-pixel page is.
pub(super) const PAGE_LEFT: i16 = (SCREEN_WIDTH - 320) / 2;
/// The height of a row of Quake's menu pictures.
pub(super) const LARGE_ROW: i16 = 20;
const SMALL_ROW: i16 = 12;
/// The height of such a row for a finger, and how many of any kind are then on the screen.
const TOUCH_ROW: i16 = 25;
const TOUCH_ROWS: usize = 7;
/// The space between large rows and small ones.
const GAP: i16 = 8;
/// How far into its row a label starts, and an option's value.
pub(super) const LABEL_INSET: i16 = 18;
pub(super) const VALUE_INSET: i16 = LABEL_INSET + 18 * GLYPH;
/// The characters in a slider's track, which has another at each end.
pub(super) const TRACK_CELLS: i16 = 10;

impl Menu {
    pub(super) fn menus<'g>(&self, situation: &Situation<'g>) -> Menus<'g> {
        situation.game.manifest.menus(self.conditions)
    }

    /// The most rows on the screen at the moment.
    pub(super) fn visible_rows(&self) -> usize {
        if self.is_touch { TOUCH_ROWS } else { MAX_VISIBLE_ROWS }
    }

    /// Whether a page is laid out as Quake's short menus are, beside the plaque. One that has options
    /// needs the room.
    pub(super) fn is_short(&self, page: Page, situation: &Situation<'_>) -> bool {
        let has_no_option =
            |name| self.menus(situation).rows(name).all(|row| row.effect.variable().is_none());
        page.in_manifest().is_some_and(has_no_option)
    }

    /// The variable that holds the level of a new game, if the manifest keeps that in one.
    pub(super) fn level_variable<'g>(&self, situation: &Situation<'g>) -> Option<&'g str> {
        let pages = [PageName::NewGame, PageName::SinglePlayer, PageName::Main].into_iter();
        pages.flat_map(|page| self.menus(situation).rows(page)).find_map(|row| {
            match Row::from(row).item {
                Item::Level(variable) => Some(variable),
                _ => None,
            }
        })
    }

    /// The rows that the page has at the moment.
    pub(super) fn rows<'g>(
        &self,
        page: Page,
        situation: &Situation<'g>,
    ) -> impl Iterator<Item = Row<'g>> + use<'g> {
        let (menus, is_playing) = (self.menus(situation), situation.is_playing);
        let (listed, has_newest) = (self.file_list.len(), self.newest.is_some());
        let games = move || {
            page.in_manifest().into_iter().flat_map(move |it| menus.rows(it)).map(Row::from)
        };
        let is_lacking = move |row: &Row<'_>| match row.item {
            Item::Open(wanted) => {
                !games().any(|it| matches!(it.item, Item::Open(page) if page == wanted))
            }
            _ => true,
        };
        let actions = (page == Page::Buttons).then(|| menus.actions()).into_iter().flatten();
        let actions = actions.map(|action| small(action.label, Item::Action(action)));
        let ([chat, leave], is_main) = (multiplayer::WHILE_SHARED, page == Page::Main);
        let own_rules = (page == Page::Host).then(|| rules_in(menus)).into_iter().flatten();
        let has_quakes = page == Page::Host && !self.has_own_rules(situation);
        let engines: [&[Row<'g>]; 2] =
            [page.rows(), if has_quakes { multiplayer::QUAKES_RULES } else { &[] }];
        let mut rows = heapless::Vec::<(Row<'g>, usize), MAX_KINDS>::new();
        let mut add = |row: Row<'g>| {
            let copies = self.copies_online(&row, situation).unwrap_or(match row.item {
                Item::Listed(_) => listed,
                Item::Continue => has_newest.into(),
                Item::InGame(..) => is_playing.into(),
                Item::Option(option) => option.means_something_on(situation.hardware).into(),
                _ => 1,
            });
            rows.push((row, copies)).ok();
        };
        is_main.then_some(chat).into_iter().chain(games()).for_each(&mut add);
        is_main.then_some(leave).into_iter().for_each(&mut add);
        engines.into_iter().flatten().copied().filter(is_lacking).for_each(&mut add);
        own_rules.for_each(&mut add);
        let rows = rows.into_iter().flat_map(|(row, copies)| {
            (0..copies).map(move |index| {
                let item = match row.item {
                    Item::Listed(_) => Item::Listed(index),
                    Item::Nearby(_) => Item::Nearby(index),
                    Item::Recent(_) => Item::Recent(index),
                    other => other,
                };
                Row { item, ..row }
            })
        });
        rows.chain(actions)
    }

    /// Whether the game has options of its own for a new game, with which it is hosted too.
    pub(super) fn has_own_rules(&self, situation: &Situation<'_>) -> bool {
        rules_in(self.menus(situation)).next().is_some()
    }

    /// The text of a page that is only a question or a message.
    pub(super) fn text(&self, page: Page) -> Option<&[u8]> {
        match page {
            Page::Ask(question) => Some(question.text().unwrap_or(&self.message).as_bytes()),
            Page::Message => Some(self.message.as_bytes()),
            _ => None,
        }
    }

    /// The row of the screen at which such a text starts, and the one after its end.
    pub(super) fn text_span(text: &[u8]) -> [i16; 2] {
        let height = wrapped(text).count().min(MAX_VISIBLE_ROWS) as i16 * LINE_HEIGHT;
        let top = (SCREEN_HEIGHT - height) / 2 - 2 * SMALL_ROW;
        [top, top + height]
    }

    /// The rows that are on the screen: the index of each, and its place.
    pub(super) fn places<'g>(
        &self,
        situation: &Situation<'g>,
    ) -> impl Iterator<Item = (usize, Row<'g>, Rect)> + use<'g> {
        let super::OpenPage { page, top, .. } = self.top_page();
        let is_short = self.is_short(page, situation);
        let (left, mut y) = match page {
            _ if let Some(text) = self.text(page) => {
                (SCREEN_WIDTH / 2 - 30, Self::text_span(text)[1] + SMALL_ROW)
            }
            _ if is_short => (PAGE_LEFT + 54, 72),
            _ if page.in_manifest().is_some() => (PAGE_LEFT, 60),
            Page::Options
            | Page::Controls
            | Page::Picture
            | Page::Effects
            | Page::Multiplayer
            | Page::Chat => (PAGE_LEFT, 60),
            Page::Buttons | Page::Demos | Page::Host => (PAGE_LEFT, 46),
            _ => (GLYPH, 46),
        };
        let width = if is_short { 236 } else { SCREEN_WIDTH - 2 * left };
        let mut last_height = None;
        let visible = self.rows(page, situation).enumerate().skip(top).take(self.visible_rows());
        let small_row = if self.is_touch { TOUCH_ROW } else { SMALL_ROW };
        visible.map(move |(index, row)| {
            let height = if matches!(row.style, Style::Small) { small_row } else { LARGE_ROW };
            y += if last_height.replace(height).is_some_and(|last| last != height) {
                GAP
            } else {
                0
            };
            y += height;
            (index, row, Rect::new(left, y - height, width, height))
        })
    }
}

/// The rows of the page for a new game that set a variable.
fn rules_in(menus: Menus<'_>) -> impl Iterator<Item = Row<'_>> {
    menus.rows(PageName::NewGame).filter(|row| row.effect.variable().is_some()).map(Row::from)
}

/// Where the slider of a row is, with its ends.
pub(super) fn slider_in(row: Rect) -> Rect {
    Rect { x: row.x + VALUE_INSET, width: (TRACK_CELLS + 2) * GLYPH, ..row }
}

/// The left edge of a slider's knob at its first step, and how far that travels.
pub(super) fn travel_in(row: Rect) -> (i16, i16) {
    (slider_in(row).x + GLYPH, (TRACK_CELLS - 1) * GLYPH)
}
