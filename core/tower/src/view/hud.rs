//! What lies over the view: health and needs, the contract and its compass, the newest events.

use temblor_base::math;
use temblor_render::{Canvas, GLYPH, Rect, SCREEN_HEIGHT, SCREEN_WIDTH};

use crate::actors::{ActorId, Body};
use crate::place::{Offset, dot, heading, length, scaled};
use crate::play::{Destination, LINE_LEN, NEED_FULL, Target, line};
use crate::script::wrap;
use crate::shift::Phase;
use crate::systems::Hud;
use crate::world::SECOND;

pub(super) const ROW: i16 = GLYPH + 3;
pub(super) const AMBER: [u8; 4] = [240, 176, 56, 255];
const SHADE: [u8; 4] = [0, 0, 0, 130];
/// How long an event stays on the screen, and how many do.
const NEWS_TICKS: u32 = 5 * SECOND;
const MAX_NEWS: usize = 4;

/// What the HUD needs to know of the player's controls.
#[derive(Clone, Copy)]
pub struct Labels<'a> {
    /// What is printed on the button that uses things.
    pub uses: &'a str,
    /// The same for the one that opens the bag.
    pub bag: &'a str,
    /// Whether rows are tapped by a finger.
    pub is_touch: bool,
}

pub(super) fn width_of(text: &str) -> i16 {
    text.len() as i16 * GLYPH
}

/// Writes a line, in the font's second colour if it `is_gold`.
#[inline(never)]
pub(super) fn write(canvas: &mut Canvas, [x, y]: [i16; 2], text: &str, is_gold: bool) {
    let codes = text.bytes().map(|code| code | u8::from(is_gold) << 7);
    canvas.text(x, y, &codes.take(LINE_LEN + 2).collect::<heapless::Vec<u8, { LINE_LEN + 2 }>>());
}

fn banner(canvas: &mut Canvas, y: i16, text: &str, is_gold: bool) {
    let x = (SCREEN_WIDTH - width_of(text)) / 2;
    canvas.fill(Rect::new(x - 4, y - 2, width_of(text) + 8, GLYPH + 4), SHADE);
    write(canvas, [x, y], text, is_gold);
}

/// A bar that is `part` of `whole` full.
pub(super) fn gauge(canvas: &mut Canvas, place: Rect, [part, whole]: [u32; 2], colour: [u8; 4]) {
    let width = (part.min(whole) * place.width as u32).div_ceil(whole.max(1)) as i16;
    canvas.fill(place, [44, 42, 40, 255]);
    canvas.fill(Rect { width, ..place }, colour);
}

/// An arrow of dots, along a unit vector on the screen.
pub(super) fn arrow(
    canvas: &mut Canvas,
    [x, y]: [i16; 2],
    [across, down]: Offset,
    size: f32,
    colour: [u8; 4],
) {
    const DOTS: [[f32; 2]; 11] = [
        [1.0, 0.0],
        [0.6, 0.0],
        [0.2, 0.0],
        [-0.2, 0.0],
        [-0.6, 0.0],
        [0.72, 0.26],
        [0.44, 0.5],
        [0.16, 0.72],
        [0.72, -0.26],
        [0.44, -0.5],
        [0.16, -0.72],
    ];
    for [along, aside] in DOTS {
        let [right, below] = [along * across - aside * down, along * down + aside * across]
            .map(|part| math::round(part * size) as i16);
        let side = if size > 6.0 { 3 } else { 2 };
        canvas.fill(Rect::new(x + right - 1, y + below - 1, side, side), colour);
    }
}

impl Hud<'_> {
    pub(crate) fn draw_hud(&self, canvas: &mut Canvas, labels: Labels<'_>) {
        if self.world.state.panel.is_open() {
            return self.draw_panel(canvas, if labels.is_touch { 18 } else { ROW + 1 });
        }
        let player = &self.world.state.player;
        self.draw_vitals(canvas);
        let news = self
            .world
            .state
            .journal
            .lines()
            .take(MAX_NEWS)
            .take_while(|(tick, _)| self.world.state.tick.wrapping_sub(*tick) < NEWS_TICKS);
        let toast: heapless::Vec<&[u8], 3> =
            wrap(self.world.effects.toast_text(), LINE_LEN).take(3).collect();
        for (row, text) in (0..).zip(toast.into_iter().rev().chain(news.map(|(_, text)| text))) {
            let y = SCREEN_HEIGHT - 36 - row * ROW;
            canvas.fill(Rect::new(0, y - 2, text.len() as i16 * GLYPH + 10, ROW), SHADE);
            canvas.text(6, y, text);
        }
        if player.health == 0 || player.asleep > 0 {
            return;
        }
        self.draw_destination(canvas, labels);
        self.draw_clocks(canvas, labels);
        canvas.fill(
            Rect::new(SCREEN_WIDTH / 2 - 1, SCREEN_HEIGHT / 2 - 1, 2, 2),
            [220, 220, 200, 255],
        );
        if let Some(target) = self.world.reach().target() {
            banner(
                canvas,
                SCREEN_HEIGHT / 2 + 30,
                &line(format_args!("[{}] {}", labels.uses, self.world.reach().prompt(target))),
                matches!(target, Target::Person(_)),
            );
        }
        let attacker = &self.world.actors[self.world.actors[ActorId::PLAYER].blame];
        if self.world.effects.pain > 0 && matches!(attacker.body(), Body::Monster | Body::Person) {
            let way = self.on_screen(self.world.actors.player_at().to(attacker.at()));
            let at = [0, 1].map(|axis| {
                [SCREEN_WIDTH, SCREEN_HEIGHT][axis] / 2 + math::round(way[axis] * 44.0) as i16
            });
            arrow(canvas, at, way, 6.0, [255, 60, 40, 255]);
        }
    }

    /// An offset as a unit vector on the screen, on which forwards is up.
    fn on_screen(&self, offset: Offset) -> Offset {
        let (facing, way) = (
            heading(self.world.state.player.bearing),
            scaled(offset, 1.0 / (length(offset) + 1e-3)),
        );
        [dot(way, [-facing[1], facing[0]]), -dot(way, facing)]
    }

    pub(super) fn draw_vitals(&self, canvas: &mut Canvas) {
        const TOP: i16 = SCREEN_HEIGHT - 24;
        let player = &self.world.state.player;
        let needs = player.needs.map(|need| [need, NEED_FULL].map(u32::from));
        let gauges = [
            (
                "Health",
                [player.health, self.world.state.full_health()].map(u32::from),
                [208, 48, 36, 255],
            ),
            ("Food", needs[0], [204, 150, 72, 255]),
            ("Water", needs[1], [72, 150, 208, 255]),
            ("Sleep", needs[2], [150, 124, 204, 255]),
        ];
        canvas.fill(Rect::new(0, TOP, SCREEN_WIDTH, 24), SHADE);
        for (x, (_, level, colour)) in (6..).step_by(62).zip(gauges) {
            gauge(canvas, Rect::new(x, TOP + 15, 54, 5), level, colour);
        }
        for (x, (name, [part, whole], _)) in (6..).step_by(62).zip(gauges) {
            write(canvas, [x, TOP + 4], name, 5 * part < whole && self.world.state.tick % 40 < 20);
        }
        let weapon = player.weapon();
        let held = match weapon.weapon().and_then(|weapon| weapon.ammunition) {
            Some(ammunition) => {
                line(format_args!("{} {}", weapon.row().name, player.count(ammunition)))
            }
            None => line(weapon.row().name),
        };
        for (y, text) in
            [(TOP + 3, held), (TOP + 14, line(format_args!("{} coupons", player.money)))]
        {
            write(canvas, [SCREEN_WIDTH - 6 - width_of(&text), y], &text, y > TOP + 3);
        }
    }

    /// The Shift's clock and the contract's, a fight's progress, and what wants attention.
    fn draw_clocks(&self, canvas: &mut Canvas, labels: Labels<'_>) {
        let (state, world) = (&self.world.state, self.world);
        let clock = |name: &str, ticks: u32| {
            line(format_args!("{name} {}:{:02}", ticks / SECOND / 60, ticks / SECOND % 60))
        };
        let corners = [
            (state.shift.is_calm() && state.is_shift_coming(&world.floor))
                .then(|| (clock("Shift", state.shift.left), state.shift.left)),
            (state.clauses.ticks_left > 0)
                .then(|| (clock("Due", state.clauses.ticks_left), state.clauses.ticks_left)),
            state.is_owed_perk().then(|| (line(format_args!("[{}] Perk", labels.bag)), u32::MAX)),
        ];
        for (y, (text, ticks)) in (22..).step_by(12).zip(corners.into_iter().flatten()) {
            let x = SCREEN_WIDTH - 6 - width_of(&text);
            canvas.fill(
                Rect::new(x - 4, y - 2, width_of(&text) + 10, 12),
                if ticks < 60 * SECOND { [150, 20, 10, 190] } else { SHADE },
            );
            write(canvas, [x, y], &text, false);
        }
        if let Some(progress) = world.guide().progress() {
            gauge(
                canvas,
                Rect::new(SCREEN_WIDTH / 2 - 70, 45, 140, 4),
                progress,
                [220, 90, 50, 255],
            );
        }
        if let Some(warning) = state.warning(&world.floor, world.actors.player_plot()) {
            banner(canvas, 56, warning, state.tick % 40 < 20);
        }
    }

    fn draw_destination(&self, canvas: &mut Canvas, labels: Labels<'_>) {
        let (at, shift) = (self.world.actors.player_at(), &self.world.state.shift);
        let (is_sheltered, seconds) = (self.world.is_sheltered(), shift.left.div_ceil(SECOND));
        let text = match (shift.phase(), self.world.guide().destination()) {
            (Phase::Siren, _) if is_sheltered => {
                line(format_args!("Stay here. The Shift comes in {seconds}"))
            }
            (Phase::Siren, _) => line(format_args!("GET TO A SHELTER  {seconds}")),
            (Phase::Wave, _) if self.world.state.scene.is_knocking() => {
                line("Someone is knocking at the hatch")
            }
            (Phase::Wave, _) if is_sheltered => line(format_args!("The Shift passes in {seconds}")),
            (Phase::Wave, _) => {
                line(format_args!("THE SHIFT IS HERE. GET TO A SHELTER  {seconds}"))
            }
            (_, Some(Destination::Place(end))) => line(format_args!(
                "{}  {} m",
                self.world.guide().objective(),
                math::round(2.0 * length(at.to(end)))
            )),
            (_, None) if self.world.state.contract.is_first() => {
                line(format_args!("[{}] {}", labels.bag, self.world.guide().objective()))
            }
            _ => self.world.guide().objective(),
        };
        banner(canvas, 6, &text, true);
        if let Some(next) = self.world.guide().waypoint() {
            let colour = if shift.is_calm() { AMBER } else { [120, 255, 130, 255] };
            arrow(canvas, [SCREEN_WIDTH / 2, 31], self.on_screen(at.to(next)), 9.0, colour);
        }
    }
}
