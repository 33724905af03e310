//! How the pages look. Whatever picture a game lacks is put in words instead.

use temblor_base::{Key, Printable};
use temblor_client::Host;
use temblor_console::{Console, label_of};
use temblor_games::manifest::Style;
use temblor_games::{WHERE_GAMES_GO, built_in};
use temblor_render::{Canvas, GLYPH, Image, Rect, SCREEN_HEIGHT, SCREEN_WIDTH};

use super::layout::{self, LABEL_INSET, LARGE_ROW, PAGE_LEFT, TRACK_CELLS, VALUE_INSET};
use super::options::{Kind, MenuOption, Slider};
use super::pages::{Item, Page, Row};
use super::{FIRST_LEVEL, Field, Menu, OpenPage, actions, help, multiplayer};
use crate::screen::{
    HIGHLIGHT, HINTS_HEIGHT, LINE_HEIGHT, Pen, PictureCache, centred, draw_hints, gold, width_of,
    wrapped,
};
use crate::{Situation, message};

/// The frames of the cursor beside Quake's large rows.
const DOTS: [&str; 6] = ["menudot1", "menudot2", "menudot3", "menudot4", "menudot5", "menudot6"];
/// The font's arrow, and a slider's left end, track, right end and knob.
const ARROW: u8 = 13;
const SLIDER: [u8; 4] = [128, 129, 130, 131];
/// The characters of a list's row that go to the name. The rest are the caption's.
const NAME_COLUMNS: usize = 15;
/// Where a page's heading is, and a short page's.
const TITLE_TOP: i16 = 10;
const SHORT_TITLE_TOP: i16 = 36;
/// Where the line that explains the chosen row is.
const NOTE_TOP: i16 = SCREEN_HEIGHT - HINTS_HEIGHT - 2 * LINE_HEIGHT;

/// One frame's drawing.
struct Painter<'s, 'h, 'a> {
    menu: &'s Menu,
    situation: &'s Situation<'s>,
    canvas: &'s mut Canvas,
    pictures: &'s mut PictureCache,
    host: &'s mut Host<'h, 'a>,
    ticks: u32,
}

impl Menu {
    /// `ticks` turns the cursor.
    pub(crate) fn draw(
        &self,
        canvas: &mut Canvas,
        pictures: &mut PictureCache,
        host: &mut Host<'_, '_>,
        situation: &Situation<'_>,
        ticks: u32,
    ) {
        Painter { menu: self, situation, canvas, pictures, host, ticks }.page();
    }
}

impl Painter<'_, '_, '_> {
    fn picture(&mut self, name: &str) -> Option<Image> {
        self.pictures.get(name, self.host)
    }

    fn page(&mut self) {
        let (menu, OpenPage { page, cursor, .. }) = (self.menu, self.menu.top_page());
        let is_short = menu.is_short(page, self.situation);
        let top = if is_short { SHORT_TITLE_TOP } else { TITLE_TOP };
        if let Page::Typing(field) = page {
            if !field.is_speech() {
                self.shade(page);
            }
            let note = if field == Field::Password { menu.message.as_bytes() } else { b"" };
            return menu.typing.draw(field, note, self.canvas, self.situation.device);
        }
        self.shade(page);
        if let Some(text) = menu.text(page) {
            let [top, bottom] = Menu::text_span(text);
            let rows = (top..bottom).step_by(LINE_HEIGHT as usize);
            wrapped(text)
                .zip(rows)
                .for_each(|(line, y)| centred(self.canvas, y, line, Canvas::text));
        } else if page == Page::Help {
            self.help_page(cursor);
        } else {
            let games = page.in_manifest().map(|name| menu.menus(self.situation).heading(name));
            self.title(games.unwrap_or(page.title()), top);
        }
        if is_short && let Some(plaque) = self.picture("qplaque") {
            self.canvas.image(PAGE_LEFT + 16, top, &plaque);
        }
        self.preview(page);
        let mut chosen = None;
        for (index, row, place) in menu.places(self.situation) {
            self.row(row, place, index == cursor);
            chosen = chosen.or((index == cursor).then_some(row.item));
        }
        self.scroll_bar();
        self.note(page, chosen);
        self.hints(page, chosen);
    }

    /// Shows `gfx/games/NAME.lmp` or `gfx/maps/NAME.lmp` for the chosen game or level, if there is one.
    fn preview(&mut self, page: Page) {
        let (menu, cursor) = (self.menu, self.menu.top_page().cursor);
        let folder = match page {
            // A finger's rows are taller, and leave no room.
            Page::Launcher | Page::HostedGames if !self.situation.device.is_touch => "games",
            Page::Levels => "maps",
            _ => return,
        };
        let Some(Item::Listed(index)) =
            menu.rows(page, self.situation).nth(cursor).map(|it| it.item)
        else {
            return;
        };
        let name = message(format_args!("{folder}/{}", menu.file_list.name(index)));
        if let Some(image) = self.pictures.preview(&name, self.host) {
            let place = [SCREEN_WIDTH - 2 * GLYPH - image.width, NOTE_TOP - image.height];
            self.canvas.image(place[0], place[1], &image);
        }
    }

    /// Darkens what is behind the page. The picture's options are judged by that, so they leave most of it.
    fn shade(&mut self, page: Page) {
        const SHADE: [u8; 4] = [0, 0, 0, 168];
        if matches!(page, Page::Picture | Page::Effects) {
            self.menu.places(self.situation).for_each(|(.., place)| self.canvas.fill(place, SHADE));
            self.canvas.fill(Rect::new(0, NOTE_TOP, SCREEN_WIDTH, 2 * LINE_HEIGHT), [0, 0, 0, 96]);
        } else {
            self.canvas.fill(Rect::SCREEN, SHADE);
        }
    }

    fn title(&mut self, (picture, words): (Option<&str>, &str), top: i16) {
        match picture.and_then(|name| self.picture(name)) {
            Some(image) => self.canvas.image((SCREEN_WIDTH - image.width) / 2, top, &image),
            None => {
                let left = SCREEN_WIDTH / 2 - width_of(words.as_bytes());
                self.large([left, top + 6], words, Canvas::text);
            }
        }
    }

    fn large(&mut self, [x, y]: [i16; 2], words: &str, pen: Pen) {
        self.canvas.zoom([x, y], 2 * GLYPH);
        pen(self.canvas, x, y, words.as_bytes());
        self.canvas.unzoom();
    }

    /// The controls come first, then the manifest's text if it has any, then the game's pictures.
    fn help_page(&mut self, number: usize) {
        let menus = self.situation.game.manifest.menus(self.menu.conditions.with_own_menus());
        let first_picture = 1 + usize::from(menus.help().next().is_some());
        match number
            .checked_sub(first_picture)
            .and_then(|index| self.picture(help::PICTURES.get(index)?))
        {
            Some(image) => {
                self.canvas.stretched(Rect::new(PAGE_LEFT, 28, 320, 200), &image, u8::MAX)
            }
            None if (1..first_picture).contains(&number) => {
                self.title((None, "Help"), TITLE_TOP);
                help::draw_text(self.canvas, menus);
            }
            None => {
                self.title((None, "Controls"), TITLE_TOP);
                help::draw_controls(self.canvas, menus, self.host.console, self.situation.device);
            }
        }
    }

    fn row(&mut self, row: Row<'_>, place: Rect, is_chosen: bool) {
        let (x, y) = (place.x + LABEL_INSET, place.y + (place.height - GLYPH) / 2);
        if let Style::Art(name, band) = row.style
            && let Some(image) = self.picture(name).filter(|image| image.height > band * LARGE_ROW)
        {
            // The last row's letters may hang below it.
            let is_last = image.height < (band + 2) * LARGE_ROW;
            self.canvas.image(
                x,
                place.y,
                &image.rows(band * LARGE_ROW, if is_last { 2 * LARGE_ROW } else { LARGE_ROW }),
            );
            if is_chosen {
                match self.picture(DOTS[self.ticks as usize / 6 % DOTS.len()]) {
                    Some(dot) => self.canvas.image(place.x, place.y, &dot),
                    None => self.arrow(place),
                }
            }
            return;
        }
        let pen: Pen = if is_chosen { Canvas::text } else { gold };
        if is_chosen {
            self.canvas.fill(place, HIGHLIGHT);
            self.arrow(place);
        }
        let value = [place.x + VALUE_INSET, y];
        let (console, file_list) = (&*self.host.console, &self.menu.file_list);
        let mut show_value = |text: &[u8]| pen(self.canvas, value[0], y, text);
        match (row.style, row.item) {
            (Style::Art(..) | Style::Large, _) => {
                return self.large([x, place.y + 2], row.label, pen);
            }
            (_, Item::Listed(index)) => {
                let name = file_list.name(index).unaccented();
                let (name, caption) =
                    (name.as_bytes(), file_list.caption(index).unwrap_or_default());
                let room = if caption.is_empty() {
                    (place.width - LABEL_INSET) / GLYPH
                } else {
                    NAME_COLUMNS as i16 - 1
                };
                pen(self.canvas, x, y, &name[..name.len().min(room as usize)]);
                pen(self.canvas, x + NAME_COLUMNS as i16 * GLYPH, y, caption);
            }
            (_, Item::Option(MenuOption { kind: Kind::Slider(slider), .. })) => {
                draw_slider(self.canvas, slider, place, console, pen)
            }
            (_, Item::Option(option)) => show_value(option.label(&console.vars).as_bytes()),
            (_, Item::Level(variable)) => show_value(
                console.vars.text_named(variable.as_bytes()).unwrap_or(self.menu.level.as_bytes()),
            ),
            (_, Item::Type(field)) => show_value(field.value(&console.vars)),
            (_, Item::Open(Page::HostedGames)) => show_value(self.situation.game.folder.as_bytes()),
            (_, Item::Nearby(index)) => {
                let text = multiplayer::describe(self.situation.nearby.get(index), self.situation);
                pen(self.canvas, x, y, text.as_bytes())
            }
            (_, Item::Recent(index)) => {
                pen(self.canvas, x, y, self.menu.recent_hosts[index].as_bytes())
            }
            (_, Item::Action(_)) if is_chosen && self.menu.is_grabbing => {
                show_value(b"Press it now")
            }
            (_, Item::Action(action)) => draw_keys(
                self.canvas,
                value,
                actions::keys(action, &console.bindings, self.situation.device.on_pad),
                pen,
            ),
            _ => {}
        }
        pen(self.canvas, x, y, row.label.as_bytes());
    }

    fn arrow(&mut self, row: Rect) {
        self.canvas.text(row.x + 5, row.y + (row.height - GLYPH) / 2, &[ARROW]);
    }

    fn scroll_bar(&mut self) {
        let (menu, OpenPage { page, top, .. }) = (self.menu, self.menu.top_page());
        let (count, visible) = (menu.rows(page, self.situation).count(), menu.visible_rows());
        if count > visible
            && let Some((.., first)) = menu.places(self.situation).next()
        {
            let height = first.height * visible as i16;
            let track = Rect::new(first.x + first.width + 2, first.y, 3, height);
            let thumb = (height as usize * visible / count).max(6);
            let down = (height as usize - thumb) * top / (count - visible);
            self.canvas.fill(track, [255, 255, 255, 32]);
            self.canvas.fill(
                Rect { y: track.y + down as i16, height: thumb as i16, ..track },
                [208, 144, 64, 255],
            );
        }
    }

    /// Explains the chosen row, or why there are none.
    fn note(&mut self, page: Page, chosen: Option<Item<'_>>) {
        let menu = self.menu;
        if page == Page::Launcher {
            let version = env!("CARGO_PKG_VERSION").as_bytes();
            gold(self.canvas, SCREEN_WIDTH - GLYPH - width_of(version), GLYPH, version);
            if menu.file_list.len() == built_in::GAMES.len() {
                let bottom =
                    menu.places(self.situation).last().map_or(0, |(.., it)| it.y + it.height);
                let text = message(format_args!("For more games: {WHERE_GAMES_GO}"));
                for (line, row) in wrapped(text.as_bytes()).zip(0..) {
                    gold(self.canvas, GLYPH, (bottom + 4).max(116) + row * LINE_HEIGHT, line);
                }
            }
        }
        let note = match (chosen, &menu.newest) {
            _ if let (Page::Join, Some(error)) = (page, self.situation.search_error) => {
                message(error)
            }
            (Some(Item::Nearby(index)), _) if let Some(game) = self.situation.nearby.get(index) => {
                let lock = if game.is_locked { ", with a password" } else { "" };
                message(format_args!("{}{lock}", game.address))
            }
            (Some(Item::Recent(_)), _) => message("You have played there before"),
            (Some(Item::Say("say_team")), _) => message("To your team"),
            (Some(Item::Option(option)), _) => message(option.help),
            (Some(Item::Benchmark), _) => {
                message("Times this machine, and writes a report to send in")
            }
            (Some(Item::Continue), Some(newest)) => message(format_args!(
                "{}: {}",
                newest.entry.game,
                Printable(newest.comment.trim_ascii_end())
            )),
            (Some(Item::Begin(_)), _) if !menu.level.is(FIRST_LEVEL) => message(menu.level),
            (None, _) if page == Page::Help && menu.help_pages == 0 => return,
            (None, _) if page == Page::Help => {
                message(format_args!("{} of {}", menu.top_page().cursor + 1, menu.help_pages + 1))
            }
            (None, _) => {
                return centred(
                    self.canvas,
                    SCREEN_HEIGHT / 2 - LINE_HEIGHT,
                    b"There are none.",
                    Canvas::text,
                );
            }
            _ => return,
        };
        centred(self.canvas, NOTE_TOP + 4, note.as_bytes(), Canvas::text);
    }

    fn hints(&mut self, page: Page, chosen: Option<Item<'_>>) {
        let device = self.situation.device;
        let [yes, no, erase] = device.menu_keys();
        let hints: &[_] = match chosen {
            _ if self.menu.is_grabbing => &[(device.escape_key(), "Cancel")],
            _ if self.menu.depth() == 1 && self.situation.is_empty() => &[(yes, "Select")],
            _ if page == Page::Help && self.menu.help_pages > 0 => {
                &[(yes, "Next page"), (no, "Back")]
            }
            Some(Item::Action(_)) => &[(yes, "Change"), (erase, "Clear"), (no, "Back")],
            Some(Item::Option(_)) => &[(Key(b'<'), "Less"), (Key(b'>'), "More"), (no, "Back")],
            Some(_) => &[(yes, "Select"), (no, "Back")],
            None => &[(no, "Back")],
        };
        let strip = Rect::new(0, SCREEN_HEIGHT - HINTS_HEIGHT, SCREEN_WIDTH, HINTS_HEIGHT);
        self.canvas.fill(strip, [0, 0, 0, 208]);
        draw_hints(self.canvas, SCREEN_HEIGHT - HINTS_HEIGHT, hints);
    }
}

fn draw_slider(canvas: &mut Canvas, slider: Slider<'_>, row: Rect, console: &Console, pen: Pen) {
    let (place, y, position) =
        (layout::slider_in(row), row.y + (row.height - GLYPH) / 2, slider.position(&console.vars));
    let mut cells = [SLIDER[1]; TRACK_CELLS as usize + 2];
    (cells[0], cells[TRACK_CELLS as usize + 1]) = (SLIDER[0], SLIDER[2]);
    canvas.text(place.x, y, &cells);
    let (start, travel) = layout::travel_in(row);
    canvas.text(start + (i32::from(travel) * position / slider.steps) as i16, y, &SLIDER[3..]);
    let value = if slider.is_relative {
        message(format_args!("{}%", 100 * position / slider.steps))
    } else {
        message(slider.value(&console.vars))
    };
    pen(canvas, place.x + place.width + GLYPH, y, &value.as_bytes()[..value.len().min(6)]);
}

/// Names the first two keys.
pub(super) fn draw_keys(
    canvas: &mut Canvas,
    [x, y]: [i16; 2],
    mut keys: impl Iterator<Item = Key>,
    pen: Pen,
) {
    let text = match [keys.next(), keys.next()].map(|key| key.map(|key| Printable(label_of(key)))) {
        [Some(first), Some(second)] => message(format_args!("{first}, {second}")),
        [Some(only), _] => message(only),
        _ => message('-'),
    };
    pen(canvas, x, y, text.as_bytes());
}
