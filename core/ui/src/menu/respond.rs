//! What a press or a click does: it moves the cursor, adjusts an option, or activates a row.

use temblor_base::Key;
use temblor_client::Host;
use temblor_console::name_of_key;
use temblor_render::{GLYPH, Rect};

use super::layout::{slider_in, travel_in};
use super::options::{Kind, MenuOption, Slider};
use super::pages::{Item, Page};
use super::{Menu, OpenPage, actions};
use crate::Situation;
use crate::gestures::Gesture;

/// Quake's three menu sounds.
#[derive(Clone, Copy)]
pub(crate) enum Sound {
    Move,
    Enter,
    Adjust,
}

impl Sound {
    pub(crate) fn play(self, host: &mut Host<'_, '_>) {
        let names: [&[u8]; 3] = [b"misc/menu1.wav", b"misc/menu2.wav", b"misc/menu3.wav"];
        host.mixer.play_local(names[self as usize], host.assets, host.console);
    }
}

impl Menu {
    fn chosen<'g>(&self, situation: &Situation<'g>) -> Option<Item<'g>> {
        let OpenPage { page, cursor, .. } = self.top_page();
        self.rows(page, situation).nth(cursor).map(|row| row.item)
    }

    /// Takes a key. One that is not `fresh` is repeating, and only moves and adjusts.
    pub(crate) fn press(
        &mut self,
        key: Key,
        is_fresh: bool,
        host: &mut Host<'_, '_>,
        situation: &Situation<'_>,
    ) {
        let OpenPage { page, cursor, .. } = self.top_page();
        let gesture = match (page, key) {
            _ if self.is_grabbing => return self.grab(key, is_fresh, host, situation),
            (Page::Typing(field), _) => {
                return self.press_to_type(field, key, is_fresh, host, situation);
            }
            (Page::Ask(_), Key(b'y')) => return self.activate(Item::Yes, host, situation),
            (Page::Ask(_), Key(b'n')) => Gesture::Cancel,
            _ if let Some(gesture) = situation.device.gesture(key) => gesture,
            _ => return,
        };
        let count = if page == Page::Help {
            self.help_pages + 1
        } else {
            self.rows(page, situation).count()
        };
        let (next, previous) =
            ((cursor + 1) % count.max(1), (cursor + count).saturating_sub(1) % count.max(1));
        let goal = match (gesture, self.chosen(situation)) {
            (Gesture::Confirm | Gesture::Cancel | Gesture::Erase, _) if !is_fresh => return,
            (Gesture::Cancel, _) => return self.activate(Item::Back, host, situation),
            (Gesture::Confirm, Some(item)) => return self.activate(item, host, situation),
            (Gesture::Erase, Some(Item::Action(action))) => {
                actions::unbind(action, &mut host.console.bindings, key.is_on_pad());
                return Sound::Adjust.play(host);
            }
            (Gesture::Erase | Gesture::Row(_), _) => return,
            (Gesture::Left, Some(Item::Option(option))) => {
                return adjust(option, -1, is_fresh, host);
            }
            (Gesture::Right, Some(Item::Option(option))) => {
                return adjust(option, 1, is_fresh, host);
            }
            (Gesture::Left | Gesture::PageUp, _) if page == Page::Help => previous,
            (Gesture::Right | Gesture::PageDown, _) if page == Page::Help => next,
            // A held button stops at the end, where a fresh press goes round.
            (Gesture::Up, _) if !is_fresh => previous.min(cursor),
            (Gesture::Down, _) if !is_fresh => next.max(cursor),
            (Gesture::Up, _) => previous,
            (Gesture::Down | Gesture::Confirm, _) => next,
            (Gesture::Left | Gesture::Right, _) if count <= self.visible_rows() => return,
            (Gesture::Left | Gesture::PageUp, _) => cursor.saturating_sub(self.visible_rows()),
            (Gesture::Right | Gesture::PageDown, _) => {
                (cursor + self.visible_rows()).min(count.saturating_sub(1))
            }
        };
        if goal != cursor {
            self.move_to(goal);
            Sound::Move.play(host);
        }
    }

    fn grab(
        &mut self,
        key: Key,
        is_fresh: bool,
        host: &mut Host<'_, '_>,
        situation: &Situation<'_>,
    ) {
        if !is_fresh || name_of_key(key).is_empty() {
            return;
        }
        self.is_grabbing = false;
        Sound::Adjust.play(host);
        if let Some(Item::Action(action)) = self.chosen(situation)
            && !matches!(key, Key::ESCAPE | Key::PAD_START)
            && actions::bind(action, &mut host.console.bindings, key).is_err()
        {
            self.tell("There is no room for another binding.", host, situation);
        }
    }

    /// Follows the mouse to a pixel.
    pub(crate) fn point(
        &mut self,
        pixel: [i16; 2],
        host: &mut Host<'_, '_>,
        situation: &Situation<'_>,
    ) {
        let cursor = self.top_page().cursor;
        let is_meant = |&(index, _, place): &(usize, _, Rect)| {
            if self.is_dragging { index == cursor } else { place.contains(pixel) }
        };
        let Some((index, row, place)) = self.places(situation).find(is_meant) else { return };
        if let (true, Item::Option(MenuOption { kind: Kind::Slider(slider), .. })) =
            (self.is_dragging, row.item)
        {
            drag(slider, place, pixel, host);
        } else if index != cursor && !self.is_grabbing {
            self.move_to(index);
            Sound::Move.play(host);
        }
    }

    pub(crate) fn click(
        &mut self,
        pixel: [i16; 2],
        host: &mut Host<'_, '_>,
        situation: &Situation<'_>,
    ) {
        let found = self.places(situation).find(|&(.., place)| place.contains(pixel));
        let Some((index, row, place)) = found else {
            if self.top_page().page == Page::Help {
                self.press(Key::RIGHT, true, host, situation);
            }
            return;
        };
        self.move_to(index);
        if let Item::Option(MenuOption { kind: Kind::Slider(slider), .. }) = row.item {
            self.is_dragging = slider_in(place).contains(pixel);
            if self.is_dragging {
                drag(slider, place, pixel, host);
            }
        } else {
            self.activate(row.item, host, situation);
        }
    }

    /// The mouse's button has come up.
    pub(crate) fn let_go(&mut self) {
        self.is_dragging = false;
    }
}

/// Only a slider follows a held button.
pub(super) fn adjust(option: MenuOption<'_>, step: i32, is_fresh: bool, host: &mut Host<'_, '_>) {
    if is_fresh || matches!(option.kind, Kind::Slider(_)) {
        option.adjust(step, host.console);
        Sound::Adjust.play(host);
    }
}

fn drag(slider: Slider<'_>, row: Rect, [x, _]: [i16; 2], host: &mut Host<'_, '_>) {
    let (start, travel) = travel_in(row);
    let (along, travel) = (i32::from(x) - i32::from(start + GLYPH / 2), i32::from(travel));
    let position = ((along * slider.steps + travel / 2) / travel).clamp(0, slider.steps);
    if position != slider.position(&host.console.vars) {
        slider.move_to(position, &mut host.console.vars);
        Sound::Adjust.play(host);
    }
}
