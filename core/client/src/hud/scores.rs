//! Kills, secrets and frags: in the status bar, and between levels.

use core::cmp::Reverse;
use core::fmt::{self, Write};

use temblor_base::math;
use temblor_protocol::MAX_PLAYERS;
use temblor_render::{GLYPH, Rect};
use temblor_shared::SharedVar;

use super::art::Piece;
use super::{DIGIT_WIDTH, HudPainter, PAGE_WIDTH, three_digits};
use crate::status::{Count, Player};
use crate::view::lens::BAR_HEIGHT;

/// The characters that fit across the status bar.
const COLUMNS: usize = (PAGE_WIDTH / GLYPH) as usize;
/// How many characters a second pass when the level's title is too long to show at once.
const SCROLL_SPEED: f32 = 3.75;
/// The font's marks around the player's own score, and before it.
const BRACKETS: [u8; 2] = [16, 17];
const POINTER: u8 = 12;

fn line(text: fmt::Arguments<'_>) -> heapless::String<COLUMNS> {
    let mut line = heapless::String::new();
    line.write_fmt(text).ok();
    line
}

fn width(text: &[u8]) -> i16 {
    text.len() as i16 * GLYPH
}

impl<'a> HudPainter<'a> {
    /// The level's name and counts, in place of the status bar (`Sbar_SoloScoreboard`).
    pub(super) fn progress(&mut self) {
        let status = self.status;
        let count = |what, Count { done, total }| line(format_args!("{what}: {done}/{total}"));
        let (kills, secrets) = (count("Kills", status.monsters), count("Secrets", status.secrets));
        let skill =
            line(format_args!("skill {}", (self.vars.number(SharedVar::Skill) + 0.5) as i32));
        self.text(8, 12, kills.as_bytes());
        self.text(312 - width(secrets.as_bytes()), 12, secrets.as_bytes());
        self.text((PAGE_WIDTH - width(skill.as_bytes())) / 2, 12, skill.as_bytes());

        let name = [&status.title[..], b" (", status.map.stem(), b")"].into_iter().flatten();
        let len = name.clone().count();
        let shown: heapless::Vec<u8, COLUMNS> = if len <= COLUMNS {
            name.copied().collect()
        } else {
            let gap = b" /// ";
            let passed = (self.time * SCROLL_SPEED) as usize % (len + gap.len());
            name.chain(gap).cycle().skip(passed).take(COLUMNS).copied().collect()
        };
        self.text((PAGE_WIDTH - width(&shown)) / 2, 4, &shown);
    }

    /// The page between levels (`Sbar_IntermissionOverlay`).
    pub(super) fn tally(&mut self) {
        let (art, status) = (self.art, self.status);
        self.picture(0, 56, art.piece(Piece::Tally));
        self.picture(64, 24, art.piece(Piece::Complete));
        let seconds = math::max(status.completed_at, 0.0) as usize;
        self.number(152, 64, (seconds / 60) as i32, false);
        self.picture(224, 64, art.piece(Piece::Colon));
        self.picture(240, 64, &art.digits[0][seconds % 60 / 10]);
        self.picture(240 + DIGIT_WIDTH, 64, &art.digits[0][seconds % 10]);
        for (count, y) in [(status.secrets, 104), (status.monsters, 144)] {
            self.number(152, y, count.done, false);
            self.picture(224, y, art.piece(Piece::Slash));
            self.number(240, y, count.total, false);
        }
    }

    /// Every player's ping, colours, score and name (`Sbar_DeathmatchOverlay`).
    pub(super) fn ranking(&mut self) {
        self.centred(8, Piece::Ranking);
        for ((player, is_own), row) in self.standings().into_iter().zip(0..) {
            let y = 40 + row * 10;
            if let Some(ping) = player.ping {
                self.text(16, y, line(format_args!("{:3} ms", ping.min(999))).as_bytes());
            }
            self.swatch(Rect::new(80, y, 40, 8), player);
            self.text(88, y, &three_digits(player.frags.into()));
            if is_own {
                self.text(72, y, &[POINTER]);
            }
            for (&character, column) in player.name.as_bytes().iter().zip(0..) {
                self.text(144 + column * GLYPH, y, &[character ^ 128]);
            }
        }
    }

    /// The best four scores, along the top of the inventory (`Sbar_DrawFrags`).
    pub(super) fn leaders(&mut self) {
        for ((player, is_own), place) in self.standings().into_iter().zip(0..4) {
            let x = 184 + place * 32;
            self.swatch(Rect::new(x + 10, 1 - BAR_HEIGHT, 28, 7), player);
            self.text(x + 12, -BAR_HEIGHT, &three_digits(player.frags.into()));
            if is_own {
                self.text(x + 6, -BAR_HEIGHT, &BRACKETS[..1]);
                self.text(x + 32, -BAR_HEIGHT, &BRACKETS[1..]);
            }
        }
    }

    /// The players, best first, and whether each is this client's.
    fn standings(&self) -> heapless::Vec<(&'a Player, bool), MAX_PLAYERS> {
        let status = self.status;
        let present = status.players.iter().zip(1..).filter(|(player, _)| !player.name.is_empty());
        let mut players: heapless::Vec<(&Player, u16), MAX_PLAYERS> = present.collect();
        players.sort_unstable_by_key(|&(player, entity)| (Reverse(player.frags), entity));
        players.iter().map(|&(player, entity)| (player, entity == status.view_entity)).collect()
    }

    /// Four rows of a player's shirt colour, over the trousers'.
    fn swatch(&mut self, place: Rect, player: &Player) {
        let (x, y) = (self.corner[0] + place.x, self.corner[1] + place.y);
        let stripes = [(player.colours >> 4, y, 4), (player.colours & 15, y + 4, place.height - 4)];
        for (row, y, height) in stripes {
            let [red, green, blue] = self.art.cloth[usize::from(row)];
            self.canvas.fill(Rect::new(x, y, place.width, height), [red, green, blue, u8::MAX]);
        }
    }
}
