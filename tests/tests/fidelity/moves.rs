//! Scripted moves, which must end within one unit of where they do in QuakeSpasm.

use temblor_base::Random;

use super::arena::Arena;
use super::save::{Save, assert_none, distance};
use super::{block_at, place, sneak_into, wait, yard_with};

const RELEASE: &str = "-forward; -moveright; -moveleft; -jump\n";

/// Its name, where it starts, what is held and for how many ticks, and what shows that it was made.
type Move = (&'static str, &'static str, &'static str, usize, fn([f32; 3]) -> bool);

const MOVES: [Move; 9] = [
    ("run", "100 100 25 0 0", "+forward", 60, |[x, ..]| x > 300.0),
    ("jump", "100 100 25 0 0", "+forward; +jump", 25, |[.., z]| z > 65.0),
    ("strafe_jump", "100 100 25 0 30", "+forward; +moveright; +jump", 70, |[x, ..]| x > 150.0),
    ("stairs", "520 48 25 0 0", "+forward", 40, |[.., z]| z > 72.0),
    ("wall_slide", "-400 100 25 0 40", "+forward", 60, |[x, y, _]| x > -300.0 && y > 127.0),
    ("swim", "260 -300 -40 20 10", "+forward", 60, |[x, _, z]| x > 380.0 && z < -60.0),
    ("water_jump", "416 -200 -20 0 90", "+forward", 70, |[_, y, z]| y > -160.0 && z > 20.0),
    ("lift", "304 352 40 0 0", "", 40, |[.., z]| (60.0..150.0).contains(&z)),
    ("teleport", "30 0 25 0 0", "+forward", 30, |[x, y, _]| x > 790.0 && y > 30.0),
];

fn strays(runs: &[(String, Save, Save)]) -> Vec<String> {
    let stray = |(name, ours, theirs): &(String, Save, Save)| {
        let [ours, theirs] = [ours, theirs].map(|save| save.player().vector("origin"));
        (distance(ours, theirs) > 1.0).then(|| format!("{name} ends at {ours:?}, not {theirs:?}"))
    };
    runs.iter().filter_map(stray).collect()
}

#[test]
fn runs_jumps_stairs_slides_swims_water_jumps_lifts_and_teleports_end_alike() {
    let stairs: String = (0..3).map(|step| block_at(600 + 24 * step, 0, 16 + 16 * step)).collect();
    let fixtures = r#"{ classname func_plat model *4 }
        { classname trigger_teleport model *3 target far }
        { classname info_teleport_destination targetname far origin "800 0 0" angle 90 }"#;
    for arena in Arena::games() {
        arena.put("maps/yard.bsp", yard_with("-384 0 24", &format!("{fixtures} {stairs}")));
        let script = MOVES.map(|(name, start, held, ticks, _)| {
            let (start, ticks) = (place(start), wait(ticks));
            format!(
                "{}{}{start}{held}\n{ticks}save {name}\n{RELEASE}",
                sneak_into("yard"),
                wait(40)
            )
        });
        let runs = arena.run_both(&script.concat());
        assert_none(&strays(&runs));
        for ((name, ours, _), (.., was_made)) in runs.iter().zip(MOVES) {
            assert!(
                was_made(ours.player().vector("origin")),
                "{name}: {}",
                ours.player().text("origin")
            );
        }
    }
}

/// Commands that run and jump at random from some of a level's items and starts.
fn wander(level: &str, text: &str) -> String {
    let is_roomy = |entity: &&str| {
        ["\"info_player", "\"info_tele", "\"weapon_", "\"item_armor"]
            .iter()
            .any(|class| entity.contains(class))
    };
    let origins = text
        .split('}')
        .filter(is_roomy)
        .filter_map(|entity| entity.split_once("\"origin\" \"")?.1.split('"').next());
    let (origins, mut random): (Vec<_>, _) = (origins.collect(), Random::new(text.len() as u32));
    let mut script = sneak_into(level) + &wait(40);
    for run in 0..3 {
        let origin = origins[random.below(origins.len() as u32) as usize].split(' ');
        let [x, y, z] = *origin.map(|word| word.parse::<f32>().unwrap()).collect::<Vec<_>>() else {
            panic!()
        };
        script += &place(&format!("{x} {y} {} 0 {}", z + 25.0, random.below(360)));
        for _ in 0..3 {
            let more = ["", "+jump", "+moveright", "+moveleft; +jump"][random.below(4) as usize];
            script += &format!("+forward; {more}\n{}{RELEASE}wait\n", wait(30));
        }
        script += &format!("save {level}_{run}\n");
    }
    script
}

#[test]
fn random_runs_through_every_shared_level_end_alike() {
    for arena in Arena::games() {
        for levels in arena.levels().chunks(4) {
            let script: String = levels.iter().map(|(level, text)| wander(level, text)).collect();
            assert_none(&strays(&arena.run_both(&format!("skill 0\n{script}"))));
        }
    }
}
