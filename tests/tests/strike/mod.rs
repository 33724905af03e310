//! Strike, through the whole engine.

mod bots;
mod career;
mod controls;
mod fighting;
mod maps;
mod modding;
mod modes;
mod moving;
mod picture;
mod rounds;

use temblor_testkit::shared_data;
use temblor_tests::{Outcome, Seat, TestDir, numbers_in};

/// The ticks after which a round is live, if the player has shut the shop by then.
const UNTIL_LIVE: u32 = 170;

/// A test's folder that has the shared GoldSrc maps in a folder, if those are at hand.
fn with_shared_maps(folder: &str) -> Option<TestDir> {
    let (test_dir, shared) = (TestDir::new(), shared_data()?.join("goldsrc"));
    test_dir.copy(&shared.join("lq_hl.wad"), &format!("{folder}/lq_hl.wad"));
    for map in ["hl_lqdm1.bsp", "hl_lqdm2.bsp"] {
        test_dir.copy(&shared.join(map), &format!("{folder}/maps/{map}"));
    }
    Some(test_dir)
}

/// Plays without a picture.
fn simulate(test_dir: &TestDir, arguments: &str) -> Outcome {
    test_dir.run_on_desktop(&format!("--game strike --no-draw {arguments}")).succeeded()
}

/// Sits down to a round that has just gone live.
fn play(arguments: &str, script: impl FnOnce(&mut Seat<'_>) + Send) {
    TestDir::new().sit(&format!("--game strike --no-draw {arguments}"), |seat| {
        go_live(seat);
        script(seat)
    });
}

fn go_live(seat: &mut Seat<'_>) {
    seat.wait(110);
    seat.ask("impulse 21");
    seat.wait(UNTIL_LIVE - 110);
}

/// The numbers in one of an entity's fields. One that is zero is not listed.
fn numbers(seat: &mut Seat<'_>, entity: usize, field: &str) -> Vec<f32> {
    numbers_in(&seat.ask(&format!("edict {entity}")), field)
}

/// The entity of the first bot in a match that the player is in.
fn first_bot(seat: &mut Seat<'_>) -> usize {
    (2..200).find(|entity| seat.ask(&format!("edict {entity}")).contains("Birch")).unwrap()
}

fn own(seat: &mut Seat<'_>, field: &str) -> f32 {
    numbers(seat, 1, field)[0]
}

/// Stands the player on the floor in a cell of a built-in map's plan, which is 96 units square.
fn stand(seat: &mut Seat<'_>, [column, row]: [f32; 2], floor: f32, [pitch, yaw]: [f32; 2]) {
    let (x, y) = ((column - 15.5) * 96.0, (13.5 - row) * 96.0);
    seat.ask(&format!("setpos {x} {y} {} {pitch} {yaw} 0; noclip 0", floor + 37.0));
    seat.wait(10);
}

/// Holds a button for some ticks.
fn hold(seat: &mut Seat<'_>, button: &str, ticks: u32) {
    seat.ask(&format!("+{button}"));
    seat.wait(ticks);
    seat.ask(&format!("-{button}"));
}

/// Holds one of the pad's buttons for some ticks, and lets the game see it come up.
fn press(seat: &mut Seat<'_>, key: temblor_engine::Key, ticks: u32) {
    seat.hold(key, ticks);
    seat.wait(2);
}

/// Draws the screen, of a run that has gone unseen so far.
fn assert_shows(seat: &mut Seat<'_>, golden: &str) {
    seat.is_looking = true;
    seat.wait(2);
    seat.screen().assert_is_golden(&format!("strike-{golden}"));
    seat.is_looking = false;
}

/// Sits down to a match that is drawn only for its goldens.
fn watch<T: Send>(
    test_dir: &TestDir,
    arguments: &str,
    script: impl FnOnce(&mut Seat<'_>) -> T + Send,
) -> T {
    test_dir.sit(&format!("--game strike +con_notifytime 0 {arguments}"), |seat| {
        seat.is_looking = false;
        script(seat)
    })
}
