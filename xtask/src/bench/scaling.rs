//! How the server's time grows with the entities in a level.
//!
//! Both levels are the same field, so the second is ten times as crowded too. A plot that is in use
//! has a soldier on patrol, one on guard, a box of shells, a trigger, and a train that never stops.

use std::fmt::Write;

use anyhow::{Context, Result, ensure};
use temblor_tests::TestDir;

use super::Psps;
use super::field::{self, PLOT, PLOTS};
use super::fight::{least_awake, waits};
use super::table::Row;

/// The plots in use in the smaller level.
pub(super) const FEW_PLOTS: i32 = 25;
const TICKS: usize = 240;
/// The ticks after which every soldier has started, and can be woken.
const SETTLING_TICKS: usize = 40;
const ENTITIES_A_PLOT: i32 = 9;
/// Being odd, this steps through all the plots, and it scatters the first few over the field.
const SCATTER: i32 = 101;

fn entities(plots: i32) -> String {
    let middle = PLOTS * PLOT / 2;
    let mut text = format!(
        "{{ classname worldspawn }}\n{{ classname info_player_start origin \"{middle} {middle} 32\" }}\n"
    );
    for plot in (0..plots).map(|nth| nth * SCATTER % (PLOTS * PLOTS)) {
        let mut add = |class: &str, [x, y, z]: [i32; 3], keys: String| {
            let [x, y] = [plot % PLOTS * PLOT + x, plot / PLOTS * PLOT + y];
            writeln!(text, "{{ classname {class} origin \"{x} {y} {z}\" {keys} }}").ok();
        };
        for (path, y, z) in [("walk", 48, 24), ("ride", 160, 0)] {
            add(
                "path_corner",
                [48, y, z],
                format!("targetname {path}{plot}a target {path}{plot}b"),
            );
            add(
                "path_corner",
                [160, y, z],
                format!("targetname {path}{plot}b target {path}{plot}a"),
            );
        }
        add("monster_army", [104, 48, 25], format!("target walk{plot}a"));
        add("monster_army", [48, 112, 25], format!("angle {}", plot % 8 * 45));
        add("item_shells", [160, 96, 8], String::new());
        add("trigger_multiple", [104, 96, 0], "model *1".into());
        add(
            "func_train",
            [0, 0, 0],
            format!("model *1 speed {} target ride{plot}a", 20 + plot % 16),
        );
    }
    text
}

/// Writes the level with so many plots in use, and gives the arguments that play it. In a `brawl`
/// the player fires and every soldier is woken, and otherwise none is. So each plot does the same
/// in either level.
pub(super) fn stage_with(test_dir: &TestDir, plots: i32, brawl: bool) -> String {
    let start = match brawl {
        true => format!("god\nimpulse 9\n+attack\n{}wake {}", waits(SETTLING_TICKS), 2 * plots),
        false => format!("notarget\n{}", waits(SETTLING_TICKS)),
    };
    let script =
        format!("map field\n{start}\n+left\n{}edictcount\n", waits(TICKS - SETTLING_TICKS - 1));
    test_dir
        .write("id1/maps/field.bsp", field::bsp(&entities(plots)))
        .write("id1/field.cfg", script);
    format!("--game id1 --headless --no-draw --frames {TICKS} +exec field.cfg")
}

pub(super) fn run(psps: &Psps, test_dir: &TestDir) -> Result<Vec<Row>> {
    println!("The server on a generated level, in milliseconds a tick.");
    println!("entities   awake at the end   emulated   modelled");
    let time = |plots: i32, brawl: bool| {
        let runs = psps.run(test_dir, &stage_with(test_dir, plots, brawl))?;
        let awake = least_awake(&runs.emulated.log).context("no monsters were counted")?;
        ensure!((awake as i32 >= plots) == brawl, "{awake} are awake on {plots} plots");
        let [emulated, modelled] =
            [runs.emulated, runs.modelled].map(|run| run.report().stage_ms.server);
        println!("{:8} {awake:18} {emulated:10.3} {modelled:10.3}", plots * ENTITIES_A_PLOT);
        Ok(emulated)
    };
    let row = |(brawl, kind)| {
        let (few, many) = (time(FEW_PLOTS, brawl)?, time(10 * FEW_PLOTS, brawl)?);
        let measure = format!("Ten times the entities, {kind}: the server's tick, emulated");
        Ok(Row::at_most(measure, 12.0, many / few, "times"))
    };
    [(false, "calm"), (true, "in a brawl")].into_iter().map(row).collect()
}
