//! Where marks and shadows are, found as the pixels that their settings change.

use temblor_protocol::Impact;

use super::film::*;

/// The pixels to a unit at one unit from the eye: half of the screen's height, over the tangent
/// of half of a 4:3 screen's angle down at `fov 90`.
const FOCAL: f32 = 136.0 / 0.75;
/// 64 units before the door's near side, and square on to it.
const BEFORE_DOOR: [f32; 3] = [-54.0, -24.0, 56.0];

/// The pixels that a setting changes in a film's last frame.
fn changed_by(setting: &str, film: &Film) -> Vec<[f32; 2]> {
    let [on, off] = [1, 0].map(|value| film.picture(&format!("{setting} {value}")));
    let changed = (0..on.pixels.len()).filter(|&at| on.pixels[at] != off.pixels[at]);
    changed.map(|at| [at % on.width, at / on.width].map(|pixel| pixel as f32 + 0.5)).collect()
}

#[track_caller]
fn assert_centred(pixels: &[[f32; 2]], wanted: [f32; 2]) {
    let mean = |axis: usize| pixels.iter().map(|at| at[axis]).sum::<f32>() / pixels.len() as f32;
    let found = [mean(0), mean(1)];
    assert!((0..2).all(|axis| (found[axis] - wanted[axis]).abs() < 2.0), "{found:?}, {wanted:?}");
}

#[test]
fn a_hole_in_a_door_slides_and_turns_with_it() {
    // The hole is at (10, −24) in the door's space. A turn of 45° about its origin takes that to
    // (34, −14)/√2.
    let turned = [34.0, -14.0].map(|units| units * std::f32::consts::FRAC_1_SQRT_2);
    for (origin, yaw, [x, y]) in [
        ([0.0; 3], 0.0, [10.0, -24.0]),
        ([0.0, -16.0, 0.0], 0.0, [10.0, -40.0]),
        ([0.0; 3], 45.0, turned),
    ] {
        let shot =
            [entity(2, state(DOOR, [0.0; 3], 0.0)), impact(Impact::Gunshot, [6.0, -24.0, 56.0])];
        let mut film = Film::new(BEFORE_DOOR, [0.0; 2]);
        film.ticks(2, &shot[..1]).ticks(1, &shot).ticks(10, &[entity(2, state(DOOR, origin, yaw))]);
        let right = FOCAL * (BEFORE_DOOR[1] - y) / (x - BEFORE_DOOR[0]);
        assert_centred(&changed_by("r_decals", &film), [240.0 + right, 136.0]);
    }
}

#[test]
fn a_door_that_has_turned_is_marked_where_it_is_hit() {
    // Turned by a right angle about (−100, 0), its near side lies along y = 10, from x = −100 to −52.
    let door = entity(2, state(DOOR, [-100.0, 0.0, 0.0], 90.0));
    let mut film = Film::new([-80.0, -54.0, 56.0], [0.0, 90.0]);
    film.ticks(1, &[door]).ticks(1, &[door, impact(Impact::Spike, [-64.0, 10.0, 56.0])]);
    let wanted = [240.0 + FOCAL * 16.0 / 64.0, 136.0];
    assert_centred(&changed_by("r_decals", film.ticks(10, &[door])), wanted);
}

#[test]
fn a_mark_ends_at_a_doors_edge_and_none_is_made_in_the_air() {
    let door = entity(2, state(DOOR, [0.0; 3], 0.0));
    let mut film = Film::new(BEFORE_DOOR, [0.0; 2]);
    let shots = [[6.0, -0.5, 56.0], [-20.0, -24.0, 56.0]].map(|at| impact(Impact::Gunshot, at));
    film.ticks(1, &[door]).ticks(1, &[door, shots[0], shots[1]]).ticks(10, &[door]);
    let (pixels, edge) = (changed_by("r_decals", &film), 240.0 - FOCAL * 24.0 / 64.0);
    assert!(pixels.len() > 30);
    assert!(pixels.iter().all(|[x, _]| (edge..edge + 12.0).contains(x)), "{pixels:?}");
}

#[test]
fn a_full_pool_fades_its_oldest_mark_out() {
    // 180 holes in the door's one face are more than the 176 pieces that stay.
    let door = entity(2, state(DOOR, [0.0; 3], 0.0));
    let shot = |at: i32| {
        impact(Impact::Spike, [10.0, (at % 12 * 3 - 40) as f32, (at / 12 * 3 + 30) as f32])
    };
    let brightness = |seconds| {
        let mut film = Film::new([-100.0, 20.0, 12.0], [90.0, 0.0]);
        film.ticks(2, &[]).ticks(1, &[impact(Impact::Spike, [-100.0, 20.0, 0.0])]).tick = 0.001;
        (0..90).for_each(|at| _ = film.ticks(1, &[door, shot(2 * at), shot(2 * at + 1)]));
        film.tick = seconds;
        // A small view makes so many frames quick.
        let picture = film.ticks(1, &[]).picture("viewsize 30");
        let around = (0..16).flat_map(|at| picture.pixel(238 + at % 4, 134 + at / 4));
        around.map(u32::from).sum::<u32>()
    };
    let [early, late, gone] = [0.01, 0.5, 1.1].map(brightness);
    assert!(early < late && late < gone, "{early} {late} {gone}");
}

#[test]
fn a_shadow_is_under_its_monster_and_gone_when_that_is_high_up() {
    // From above and behind, a walker beside the middle hides little of its shadow.
    let film = |height| {
        let mut film = Film::new([-300.0, 0.0, 120.0], [90.0, 0.0]);
        film.ticks(2, &[entity(2, state(WALKER, [-300.0, -60.0, height], 0.0))]);
        film
    };
    let pixels = changed_by("r_shadows", &film(52.0));
    let (middle, scale) = ([240.0 + FOCAL * 60.0 / 120.0, 136.0], FOCAL / 120.0);
    let is_near = |at: &[f32; 2]| (at[0] - middle[0]).hypot(at[1] - middle[1]) < 30.0 * scale;
    assert!(pixels.len() > 200 && pixels.iter().all(is_near), "{}", pixels.len());
    assert!(changed_by("r_shadows", &film(84.0)).is_empty());
}
