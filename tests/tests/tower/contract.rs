//! The first contract, played on the PSP's buttons by a pilot who knows only what the screen says.

use temblor_engine::Event;
use temblor_testkit::checkout;
use temblor_tests::Emulator;

use super::*;

const TAPE: &str = "tests/tapes/tower.tape";
const GAME: &str = "--game tower --no-draw +tower_new 1";
const MAX_TICKS: u32 = 20_000;

/// Follows the compass and uses what it leads to, until the contract is over.
fn pilot(seat: &mut Seat<'_>) {
    let (mut is_walking, mut last) = (false, String::new());
    for _ in 0..MAX_TICKS / 2 {
        let start = seat.log().len();
        seat.input.events.extend([Event::Down(Key::F11), Event::Up(Key::F11)]);
        seat.wait(2);
        last = seat.log()[start..].to_owned();
        let line = |word: &str| last.lines().find_map(|line| line.strip_prefix(word)).unwrap_or("");
        let (task, thing, panel) = (line("task: "), line("use: "), line("panel: "));
        let turn =
            line("compass: ").split(' ').next().and_then(|degrees| degrees.parse::<f32>().ok());
        let wants = |(goal, prompt): &(&str, &str)| task.contains(goal) && thing.contains(prompt);
        let uses = [
            ("Talk to", "steward"),
            ("Go back", "steward"),
            ("locker", "locker"),
            ("lift", "Choose a floor"),
        ];
        let taps: &[Key] = match () {
            () if panel.starts_with("Lift") => &[CROSS],
            () if panel.starts_with("Bag") && task.contains("bread") => {
                &[DOWN, DOWN, CROSS, CIRCLE]
            }
            () if !panel.is_empty() => &[CIRCLE],
            () if task.starts_with("Ask a steward") => return,
            () if task.contains("bread") => &[DOWN],
            () if uses.iter().any(wants) => &[USE],
            () => &[],
        };
        let turn = turn.filter(|_| taps.is_empty());
        let tilt = |degrees: f32| {
            [(4.0, 0.0), (15.0, 0.6), (f32::MAX, 1.0)]
                .iter()
                .find(|step| degrees.abs() < step.0)
                .map(|step| step.1 * degrees.signum())
        };
        seat.input.stick = [turn.and_then(tilt).unwrap_or(0.0) + 0.0, 0.0];
        if is_walking != turn.is_some_and(|degrees| degrees.abs() < 25.0) {
            is_walking = !is_walking;
            seat.input
                .events
                .extend([if is_walking { Event::Down } else { Event::Up }(Key::PAD_TRIANGLE)]);
        }
        taps.iter().for_each(|&key| seat.tap(&[key]));
    }
    panic!("the pilot is lost:\n{last}");
}

fn record(game: &str) -> String {
    let test_dir = TestDir::new();
    test_dir.sit(&format!("--record-tape new.tape {game} +bind F11 tower_status"), pilot);
    let tape = test_dir.read_text("new.tape").expect("a tape is recorded");
    tape.lines().filter(|line| !line.ends_with("F11")).flat_map(|line| [line, "\n"]).collect()
}

/// As with a golden, deleting the tape has this write a new one.
#[test]
fn a_tape_completes_the_first_contract_in_the_same_state_on_both_platforms() {
    let (path, test_dir) = (checkout().join(TAPE), TestDir::new());
    if !path.exists() {
        std::fs::write(&path, record(GAME)).unwrap();
        panic!("{TAPE} was missing, and has been recorded");
    }
    let arguments = format!("--tape tower.tape {GAME}");
    let desktop = test_dir.copy(&path, "tower.tape").run_on_desktop(&arguments).succeeded();
    assert_eq!(["contracts", "shifts"].map(|name| count(&desktop, name)), [1, 1]);
    if let Some(emulator) = Emulator::find() {
        let psp = emulator.hurried().run(&test_dir, &format!("--headless {arguments}")).succeeded();
        assert_eq!(psp.report().state_hash, desktop.report().state_hash);
        assert_eq!(psp.report().game, desktop.report().game);
    }
}

#[test]
fn the_compass_and_the_prompts_lead_through_the_first_contract_on_other_seeds() {
    for seed in [0, 77, u32::MAX] {
        let game = format!("--game tower --no-draw +tower_new {seed} +god");
        let test_dir = TestDir::new();
        test_dir.write("new.tape", record(&game));
        assert_eq!(
            count(
                &test_dir.run_on_desktop(&format!("--tape new.tape {game}")).succeeded(),
                "contracts"
            ),
            1
        );
    }
}
