//! What would go on for hours, and which damage at random never makes.

use std::mem::offset_of;

use temblor_formats::bsp::LumpKind::{ClipNodes, LeafFaces, Leaves, Nodes, Planes};
use temblor_formats::progs::op;
use temblor_fuzz::Trial;
use temblor_quakec::Fields;

use crate::code::Code;
use crate::{PLAY, assert_fails, assert_warns, obey, room, show_with};

const STUCK: &str = "is stuck in a loop";
/// A count that never runs down.
const FOR_EVER: f32 = 1e9;

#[test]
fn thinks_share_one_budget_for_a_tick() {
    let mut code = Code::new();
    let think = code.repeat(1e6, |_, _| {}).end("Slow");
    code.repeat(500.0, |code, _| {
        let (entity, soon) = (code.call(14, &[]), code.number(0.1));
        code.set(entity, offset_of!(Fields, think), think);
        code.set(entity, offset_of!(Fields, nextthink), soon);
    });
    assert_fails(&code.spawn(), "Slow is stuck in a loop");
}

#[test]
fn a_long_function_with_no_loop_is_charged_for_its_length() {
    let mut code = Code::new();
    code.lines = vec![[op::ADD_F, 0, 0, 1]; 100_000];
    let long = code.end("Long");
    code.repeat(FOR_EVER, |code, _| code.lines.push([op::CALL0, long, 0, 0]));
    assert_fails(&code.spawn(), STUCK);
}

#[test]
fn long_strings_are_charged_for_their_length() {
    let long = "a".repeat(200_000);
    // `==`, `strlen`, `strstrofs` and `strcasecmp`.
    for builtin in [0, 114, 221, 229] {
        let mut code = Code::new();
        let texts = [code.text(&long), code.text(&format!("{}b", &long[1..]))];
        code.repeat(FOR_EVER, |code, _| match builtin {
            0 => code.lines.push([op::EQ_S, texts[0], texts[1], 1]),
            _ => _ = code.call(builtin, &texts),
        });
        assert_fails(&code.spawn(), STUCK);
    }
}

#[test]
fn searches_and_traces_are_charged_for_the_entities_that_they_pass() {
    // `traceline`, `findradius`, `coredump`, `aim`, `findfloat` and `findchainfloat`.
    for builtin in [16, 22, 28, 44, 98, 403] {
        let mut code = Code::new();
        let [zero, boxed] = [0.0, 2.0].map(|number| code.number(number));
        code.repeat(2000.0, |code, _| {
            let entity = code.call(14, &[]);
            code.set(entity, offset_of!(Fields, solid), boxed);
            code.call(2, &[entity, zero]);
        });
        code.repeat(FOR_EVER, |code, _| _ = code.call(builtin, &[zero, zero, boxed, zero]));
        assert_fails(&code.spawn(), STUCK);
    }
}

#[test]
fn a_hud_is_charged_for_reading_a_picture_that_never_fits() {
    let mut code = Code::new();
    let name = code.text("big");
    code.repeat(FOR_EVER, |code, _| _ = code.call(317, &[name])).end("CSQC_DrawHud");
    let trial = Trial::new().with("strike/big.lmp", vec![1; 21 << 20]);
    let played = crate::show(trial.with("strike/csprogs.dat", code.file.file()), &[]);
    crate::assert_warns(&played, STUCK);
    assert!(played.platform.opened.len() < 5000, "{}", played.platform.opened.len());
}

#[test]
fn a_hull_whose_branches_are_all_shared_is_traced_at_once() {
    const DEPTH: i32 = 400;
    let mut level = room();
    let first_plane = level.lump(Planes).len() as i32 / 20;
    level.lump(ClipNodes).clear();
    for node in 0..DEPTH {
        // So far out, a trace's gap from a plane is lost in the rounding.
        let normal = [0.6 + node as f32 * 1e-7, 0.8, 0.0, 0.0];
        level.add(Planes, &normal).add(Planes, &[3]).add(ClipNodes, &[first_plane + node]);
        level.indices(ClipNodes, &[if node + 1 < DEPTH { node + 1 } else { -1 }; 2]);
    }
    let mut code = Code::new();
    let [low, high, from, to, zero] = [-16.0, 16.0, -3e12, 1e12, 0.0].map(|it| code.number(it));
    code.call(90, &[from, low, high, to, zero, zero]);
    code.end("worldspawn");
    let trial = Trial::new().with("strike/maps/room.bsp", level.file());
    let played =
        trial.with("strike/progs.dat", code.file.file()).play(&format!("{PLAY} +map room"));
    assert_eq!(played.failure, None);
}

#[test]
fn a_tree_that_loops_is_refused() {
    for (kind, node_len) in [(Nodes, 24), (ClipNodes, 8)] {
        let mut level = room();
        // The second node's inner child becomes the first.
        level.lump(kind)[node_len + 6..][..2].fill(0);
        assert_fails(&show_with("maps/room.bsp", level.file()), "a tree of nodes loops");
    }
}

#[test]
fn a_level_whose_leaves_all_list_every_face_is_refused() {
    let mut level = room();
    level.indices(LeafFaces, &[0; 60_000]);
    for _ in 0..30_000 {
        level.add(Leaves, &[-1, -1, 0, 0, 0]).indices(Leaves, &[0, 60_000]).add(Leaves, &[0]);
    }
    assert_fails(&show_with("maps/room.bsp", level.file()), "its lists of faces overlap");
}

#[test]
fn aliases_and_configs_that_run_themselves_are_stopped() {
    for text in ["exec a.cfg", "exec a.cfg; exec a.cfg", "alias a \"b; b\"; alias b \"a; a\"; a"] {
        assert_warns(&obey(text), "Stopped an alias or config that runs itself");
    }
}

#[test]
fn a_flood_of_saves_is_spread_over_ticks() {
    let played = obey(&format!("alias a \"{}a\"; a", "save a;".repeat(100)));
    let saves = played.text().matches("Saved the game").count();
    assert!((4..=20).contains(&saves), "{saves} in four ticks");
}
