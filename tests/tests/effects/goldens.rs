//! Each effect's picture, in PPSSPP and on the GE model. All but the wheel's are from demos.

use temblor_protocol::{EntityState, Impact};
use temblor_tests::{Emulator, Image, TestDir, Tolerance};

use super::film::*;

/// Marks wrap round a doorway, and go along with its door.
fn decals() -> Film {
    let mut film = Film::new([-66.0, -10.0, 46.0], [12.0, -30.0]);
    let door = |y| entity(2, state(DOOR, [0.0, y, 0.0], 0.0));
    let holes = [[6.0, -8.0, 50.0], [6.0, -15.0, 58.0], [6.0, -12.0, 36.0], [-3.0, -49.0, 66.0]];
    film.ticks(2, &[door(0.0)]);
    for hole in holes {
        film.ticks(1, &[door(0.0), impact(Impact::Gunshot, hole)]);
    }
    let blood = [puff([-4.0, -48.0, 40.0], 73, 1), puff([-14.0, -18.0, 8.0], 73, 1)];
    film.ticks(1, &[&blood[..], &[door(0.0)]].concat());
    film.ticks(1, &[door(0.0), impact(Impact::Explosion, [-24.0, -70.0, 8.0])]);
    film.ticks(18, &[door(-14.0)]).clone()
}

/// They lie on the floor and on a lift, and stop at its edge.
fn shadows() -> Film {
    let cast = [
        entity(2, state(LIFT, [0.0, 0.0, -108.0], 0.0)),
        entity(3, state(WALKER, [330.0, 308.0, 44.0], 270.0)),
        entity(4, state(WALKER, [262.0, 262.0, 24.0], 300.0)),
        entity(5, state(GUN, [310.0, 250.0, 4.0], 0.0)),
    ];
    Film::new([300.0, 170.0, 96.0], [36.0, 90.0]).ticks(3, &cast).clone()
}

/// Dust and blood are lit, and sparks are not.
fn cubes() -> Film {
    let puffs = [
        puff([-350.0, 14.0, 50.0], 8, 16),
        puff([-348.0, -14.0, 42.0], 73, 16),
        puff([-330.0, 0.0, 30.0], 232, 16),
    ];
    let mut film = Film::new([-384.0, 0.0, 46.0], [10.0, 0.0]);
    film.ticks(2, &[]).ticks(1, &puffs).clone()
}

/// The middle walker is half way from the place, heading and pose of one neighbour to the other's.
fn smooth() -> Film {
    let walker = |frame, y, yaw| EntityState { frame, ..state(WALKER, [-290.0, y, 24.0], yaw) };
    let (from, to) = (walker(0, 45.0, 180.0), walker(2, -45.0, 270.0));
    let cast = |moving| [entity(2, from), entity(3, to), entity(4, moving)];
    let mut film = Film::new([-384.0, 0.0, 46.0], [8.0, 0.0]);
    film.ticks(2, &cast(from)).ticks(2, &cast(to)).clone()
}

fn teleport() -> Film {
    let mut film = Film::new([300.0, 0.0, 46.0], [0.0; 2]);
    film.ticks(2, &[]).eye = [-384.0, 0.0, 46.0];
    film.ticks(1, &[impact(Impact::Teleport, [-416.0, 0.0, 46.0])]);
    film.ticks(1, &[]).clone()
}

fn ripple() -> Film {
    Film::new([416.0, -272.0, -30.0], [10.0, 200.0]).ticks(3, &[]).clone()
}

/// It shows ammunition, and greys the weapons that are missing and the one without rockets.
const WHEEL: &str =
    "viewsize 100; map start; impulse 9; give 3; give 4; give 7; give n 80; +weaponwheel";

/// They are all one run, since starting the emulator takes longer than any of them.
#[test]
fn each_effect_looks_as_its_golden_does() {
    let test_dir = TestDir::new();
    let films = [
        ("fx-decals", decals()),
        ("fx-shadows", shadows()),
        ("fx-cubes", cubes()),
        ("fx-smooth", smooth()),
        ("fx-teleport", teleport()),
        ("fx-ripple", ripple()),
    ];
    let mut scenes = Vec::from(films.map(|(name, film)| (name, film.test_dir(&test_dir, name))));
    scenes.push(("fx-wheel", format!("{WHEEL}\n{}", "wait\n".repeat(14))));
    let script: String =
        scenes.iter().map(|(_, play)| format!("{play}screenshot; wait; wait; wait\n")).collect();
    test_dir.write("strike/all.cfg", format!("viewsize 120; con_notifytime 0\n{script}quit"));
    test_dir.write("up-right.tape", "temblor tape 1\n0 stick 0.7 -0.7\n999 end\n");
    let arguments = "--game strike --tape up-right.tape +joy_sensitivity_yaw 0 +joy_sensitivity_pitch 0 +exec all.cfg";
    let take_pictures = || -> Vec<_> {
        let file =
            |number| test_dir.take(&format!("strike/temblor{number:04}.png")).expect("it is taken");
        (0..)
            .zip(&scenes)
            .map(|(number, (name, _))| (name, Image::from_png(&file(number))))
            .collect()
    };

    test_dir.draw_on_desktop(arguments).succeeded();
    let modelled = take_pictures();
    if let Some(emulator) = Emulator::find() {
        emulator.run(&test_dir, arguments).succeeded();
        // All that are new are written before any of them fails the test.
        let is_golden = |(name, picture): &(&&str, Image)| {
            std::panic::catch_unwind(|| picture.assert_is_golden(name)).is_ok()
        };
        assert_eq!(take_pictures().iter().filter(|it| is_golden(it)).count(), scenes.len());
    }
    for (name, picture) in modelled {
        picture.assert_is_near_golden(name, Tolerance::GE_MODEL);
    }
    if let Some(outcome) = test_dir.draw_on_gpu(arguments, [480, 272]) {
        outcome.succeeded();
        take_pictures()
            .iter()
            .for_each(|(name, it)| it.assert_is_near_golden(name, Tolerance::GPU));
    }
}
