//! `tower_status`: what the screen shows, as text that a script can play by.

use temblor_base::{Printable, math};
use temblor_console::Console;

use crate::actors::{Activity, Body};
use crate::place::{Point, length};
use crate::play::{Destination, Item, NEED_FULL, line};
use crate::systems::Hud;
use crate::world::SECOND;

impl Hud<'_> {
    pub(crate) fn print_status(&self, console: &mut Console) {
        let (world, state, guide) = (self.world, &self.world.state, self.world.guide());
        let (player, at, record) = (&state.player, world.actors.player_at(), &world.floor.record);
        let ([x, y], bearing) = (at.cell().xy(), math::round(player.bearing));
        writeln!(
            console,
            "seed {} floor {} cell {x} {y} bearing {bearing} health {}",
            record.seed, record.number, player.health
        );
        let [food, water, sleep] = player.needs.map(|need| need / (NEED_FULL / 100));
        let (most, money, level, owed) =
            (state.full_health(), player.money, player.level, u8::from(state.is_owed_perk()));
        writeln!(
            console,
            "body: most {most} food {food} water {water} sleep {sleep} coupons {money} level {level} perks {owed}"
        );
        let (chapter, ending, seconds) = (state.chapter(), state.story.ending, state.tick / SECOND);
        writeln!(
            console,
            "story: chapter {chapter} ending {ending} seconds {seconds} seen {}",
            state.discoveries.count()
        );
        writeln!(console, "newest: {}", Printable(state.discoveries.newest()));
        write!(console, "bag: {}", player.weapon().row().name);
        for item in Item::all().filter(|&item| player.count(item) > 0) {
            write!(console, ", {} {}", player.count(item), item.row().name);
        }
        writeln!(console, "\nshift: {:?} {}", state.shift.phase(), state.shift.left / SECOND);
        writeln!(console, "task: {}", guide.objective());
        let mut point = |label: &str, to: Point, about: &str| {
            let way = at.to(to);
            let turn =
                math::round(math::wrap_degrees(math::atan2(way[1], way[0]) - player.bearing));
            writeln!(
                console,
                "{label}: {turn} degrees {} cm{about}",
                math::round(200.0 * length(way))
            );
        };
        guide.waypoint().inspect(|&next| point("compass", next, ""));
        if let Some(Destination::Place(end)) = guide.destination() {
            point("goal", end, "");
        }
        state
            .scene
            .straggler(&world.actors)
            .inspect(|&id| point("straggler", world.actors[id].at(), ""));
        if let Some(foe) = world.reach().nearest_foe().map(|id| &world.actors[id]) {
            let name = if foe.body() == Body::Monster { foe.breed().row().name } else { "guard" };
            let stance = match foe.activity() {
                _ if foe.is_shielded() => "shielded",
                Activity::Charge => "charging",
                _ => "open",
            };
            point("foe", foe.at(), &line(format_args!(" {stance} {name}")));
        }
        state
            .warning(&world.floor, at.plot())
            .inspect(|warning| writeln!(console, "warning: {warning}"));
        if !state.panel.is_open() {
            world
                .reach()
                .target()
                .inspect(|&target| writeln!(console, "use: {}", world.reach().prompt(target)));
            return;
        }
        writeln!(console, "panel: {:?} {}", state.panel.page(), Printable(state.panel.words()));
        for (index, &choice) in world.choices().iter().enumerate() {
            let [label, detail] = self.describe(choice);
            writeln!(
                console,
                "row: {} {label} | {detail}",
                if index == usize::from(state.panel.cursor) { '>' } else { '-' }
            );
        }
    }
}
