//! The map: the cells around the player, and beside those who holds the plots further out.

use temblor_render::{Canvas, Rect};

use super::hud::{AMBER, ROW, arrow, write};
use crate::floor::{Kind, Zone};
use crate::people::{FACTIONS, Faction};
use crate::place::{CellAt, heading};
use crate::play::{Destination, Pin};
use crate::systems::Hud;

/// The cells that the plan shows to each side of the player, and the pixels of one.
const REACH: [i32; 2] = [20, 13];
const CELL: i16 = 7;
/// The same for the plots of the districts.
const PLOT_REACH: i32 = 5;
const PLOT: i16 = 10;
/// The canvas has room for this many rectangles of the plan.
const MAX_RUNS: usize = 300;

const SHELTER: [u8; 3] = [60, 170, 80];
const LIFT: [u8; 3] = [90, 210, 230];
const INFECTED: [u8; 3] = [124, 140, 30];
/// What the districts mark, with a letter.
const MARKS: [(Pin, &str); 3] = [(Pin::Landmark, "L"), (Pin::Prize, "G"), (Pin::Event, "!")];
const SHIFTED: [u8; 3] = [112, 70, 104];

fn fill(canvas: &mut Canvas, place: Rect, [red, green, blue]: [u8; 3]) {
    canvas.fill(place, [red, green, blue, 255]);
}

impl Hud<'_> {
    fn map_colour(&self, at: CellAt) -> Option<[u8; 3]> {
        let cell = self.world.floor.cell(at);
        Some(match (cell.kind(), cell.zone()) {
            (Kind::Wall, _) => return None,
            (Kind::Lift, _) => LIFT,
            (Kind::Water, _) => [48, 84, 110],
            (_, Zone::Shelter) => SHELTER,
            _ if self
                .world
                .state
                .aftermath
                .is_infected(self.world.floor.record.number, at.plot()) =>
            {
                INFECTED
            }
            (_, Zone::Shifted) => SHIFTED,
            (_, Zone::Home) => [140, 116, 80],
            _ => [96, 94, 88],
        })
    }

    pub(super) fn draw_map(&self, canvas: &mut Canvas, top: i16) {
        let centre = self.world.actors.player_at().cell();
        let pixel = |[x, y]: [i32; 2]| {
            [16 + (x + REACH[0]) as i16 * CELL, top + (y + REACH[1]) as i16 * CELL]
        };
        let mut runs = 0;
        // From the middle row outwards, so that it is the edges that a full canvas loses.
        for y in (0..=2 * REACH[1]).map(|row| if row % 2 == 0 { row / 2 } else { -1 - row / 2 }) {
            let mut x = -REACH[0];
            while x <= REACH[0] && runs < MAX_RUNS {
                let colour = self.map_colour(centre.step([x, y]));
                let len = (x..=REACH[0])
                    .take_while(|&x| self.map_colour(centre.step([x, y])) == colour)
                    .count();
                if let (Some(colour), [left, row]) = (colour, pixel([x, y])) {
                    fill(canvas, Rect::new(left, row, len as i16 * CELL, CELL), colour);
                    runs += 1;
                }
                x += len as i32;
            }
        }
        if let Some(Destination::Place(at)) = self.world.guide().destination() {
            let [x, y] = pixel(
                [0, 1].map(|axis| centre.to(at.cell())[axis].clamp(-REACH[axis], REACH[axis])),
            );
            canvas.fill(Rect::new(x, y, CELL, CELL), AMBER);
        }
        let [x, y] = pixel([0, 0]);
        arrow(
            canvas,
            [x + CELL / 2, y + CELL / 2],
            heading(self.world.state.player.bearing),
            5.0,
            [255; 4],
        );

        const LEFT: i16 = 336;
        for (x, y) in
            (-PLOT_REACH..=PLOT_REACH).flat_map(|y| (-PLOT_REACH..=PLOT_REACH).map(move |x| (x, y)))
        {
            let plot = centre.plot().step([x, y]);
            let colour =
                if (x, y) == (0, 0) { [255; 3] } else { self.world.floor.owner(plot).row().colour };
            let gap = if self.world.floor.record.changes[plot.index()].era > 0 { 3 } else { 0 };
            let [left, row] = [x, y].map(|part| (part + PLOT_REACH) as i16 * PLOT + gap);
            fill(
                canvas,
                Rect::new(LEFT + left, top + row, PLOT - 1 - 2 * gap, PLOT - 1 - 2 * gap),
                colour,
            );
        }
        let guide = self.world.guide();
        for (pin, letter) in MARKS {
            let Some(plot) = guide.pinned_plot(pin) else { continue };
            let [x, y] = centre
                .plot()
                .to(plot)
                .map(|part| (part.clamp(-PLOT_REACH, PLOT_REACH) + PLOT_REACH) as i16 * PLOT);
            fill(canvas, Rect::new(LEFT + x - 1, top + y - 1, PLOT + 1, PLOT + 1), [0; 3]);
            write(canvas, [LEFT + x + 1, top + y + 1], letter, true);
        }
        write(canvas, [16, top + 27 * CELL + 1], "L landmark  G glass  ! war or caravan", false);
        let factions = (0..FACTIONS.len() as u8)
            .map(|index| (Faction(index).row().name, Faction(index).row().colour));
        for (y, (name, colour)) in (top + 115..).step_by(ROW as usize).zip(factions.chain([
            ("Shelter", SHELTER),
            ("Lift", LIFT),
            ("Spores", INFECTED),
        ])) {
            fill(canvas, Rect::new(LEFT, y, 8, 8), colour);
            write(canvas, [LEFT + 14, y], name, false);
        }
    }
}
