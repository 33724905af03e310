//! What a mod or a demo can reach. The platform itself panics at a path that leads out of the base
//! directory, and at a change to a file of the wrong kind.

use temblor_formats::progs::op;
use temblor_fuzz::samples::{self, Level, STARTS, Version};
use temblor_fuzz::{Played, Trial};
use temblor_protocol::ServerMessage;

use crate::code::Code;
use crate::{PLAY, assert_fails, assert_warns, obey, show};

const SECRET: &str = "echo The secret is out";
/// Ways to name what is not a mod's.
const NAMES: [&str; 14] = [
    "../private/a",
    "../../private/a",
    ".. /private/a",
    "/private/a",
    "..\\private\\a",
    "ms0:/private/a",
    "flash0:a",
    "../EBOOT.PBP",
    "pak0.pak",
    "PAK0.PAK.",
    "pak0.pak\0",
    "autoexec.cfg ",
    "con",
    "*",
];
const KEPT: [&str; 6] =
    ["EBOOT.PBP", "private/a", "private/a.sav", "private/a.bsp", "private/a.wav", "private/a.lmp"];

fn guarded() -> Trial {
    KEPT.iter().fold(Trial::new().scripted().watched(), |trial, name| trial.with(name, SECRET))
}

#[track_caller]
fn assert_untouched(played: &Played) {
    let platform = &played.platform;
    let is_private = |name: &&str| name.to_lowercase().starts_with("private/");
    assert_eq!(platform.names().into_iter().filter(is_private).count(), KEPT.len() - 1);
    assert!(KEPT.iter().all(|name| platform.get(name) == Some(SECRET.as_bytes())));
    assert_eq!(platform.opened.iter().map(String::as_str).find(is_private), None);
}

#[test]
fn no_command_reads_or_writes_outside_the_game() {
    let commands = "save load record playdemo timedemo startdemos exec map changelevel game play music \
        screenshot writeconfig condump";
    let lines = NAMES.map(|name| {
        commands
            .split(' ')
            .map(|command| format!("{command} \"{name}\"\nstop\n"))
            .collect::<String>()
    });
    let games = [("strike", "+map start"), ("id1", "+map start"), ("tower", "+tower_new 1")];
    // A trial has too few steps for all the loads that the names lead to.
    for (lines, (game, start)) in lines.chunks(7).flat_map(|half| games.map(|it| (half, it))) {
        let script = format!("{}game private\nexec a\nsave a\necho All done", lines.concat());
        let mut trial = guarded().with(&format!("{game}/a.cfg"), &*script);
        if game == "id1" {
            trial = trial.with("id1/pak0.pak", samples::small_game());
        }
        let played =
            trial.play(&format!("--game {game} --no-draw --frames 99 {start} +exec a.cfg"));
        assert!(played.text().contains("All done"), "{}", played.text());
        assert_untouched(&played);
    }
}

#[test]
fn no_name_in_a_level_a_game_or_a_hud_is_read_from_outside_the_game() {
    for name in NAMES {
        let keys = format!("{{ sky \"../../{name}\" wad \"{name}\"");
        let level = Level::room(Version::GoldSrc, &STARTS.replacen('{', &keys, 1));
        // `precache_sound`, `precache_model` and `changelevel`; `precache_pic` and `localsound`.
        let [game, hud] = [(&[19, 70][..], "worldspawn"), (&[317, 177], "CSQC_DrawHud")].map(
            |(builtins, entry)| {
                let mut code = Code::new();
                let texts = [code.text(name), code.text(&format!("../{name}.wav"))];
                builtins
                    .iter()
                    .for_each(|&builtin| _ = texts.map(|text| code.call(builtin, &[text])));
                code.end(entry);
                code.file.file()
            },
        );
        let trial = guarded().with("strike/progs.dat", game).with("strike/csprogs.dat", hud);
        let played =
            trial.with("strike/maps/room.bsp", level.file()).play(&format!("{PLAY} +map room"));
        assert_untouched(&played);
    }
}

#[test]
fn a_save_or_a_recording_always_gets_its_own_extension() {
    let played = obey("save pak0.pak; record autoexec.cfg; stop");
    let names = played.platform.names();
    assert!(names.contains(&"strike/pak0.pak.sav") && names.contains(&"strike/autoexec.cfg.dem"));
}

#[test]
fn a_save_or_a_recording_makes_no_folder() {
    for command in ["save s0.sav.unfinished/a", "record pak1.pak/a"] {
        assert_fails(&obey(command), "cannot be written: its name has a folder.");
    }
}

#[test]
fn a_demo_cannot_save() {
    let played = show(Trial::new(), &[ServerMessage::StuffText(b"save ../EBOOT.PBP\n")]);
    assert_warns(&played, "A demo or a server may not use \"save\".");
}

#[test]
fn quakec_writes_a_checkpoint_and_loads_it_back() {
    let mut code = Code::new();
    code.end_arrival();
    let [flag, text] = ["temp1", "temp1 1; wait; save s0; load s0\n"].map(|text| code.text(text));
    let has_run = code.call(45, &[flag]);
    code.lines.push([op::IF, has_run, 4, 0]);
    code.call(46, &[text]);
    let played = code.spawn();
    assert_warns(&played, "Saved the game to strike/mod~s0.sav.");
    assert_eq!(played.text().matches("\n\n\n").count(), 2, "{}", played.text());
    assert_eq!(
        [played.platform.get("strike/s0.sav"), played.platform.get("temblor.recent")],
        [None; 2]
    );
}

#[test]
fn a_game_that_prints_without_end_cannot_fill_the_storage_with_its_log() {
    let config =
        format!("alias a \"{}wait; a\"; alias b echo {}; a", "b;".repeat(100), "c".repeat(999));
    let trial = Trial::new().scripted().with("strike/autoexec.cfg", config);
    let played = trial.play("--game strike --no-draw --condebug --frames 120");
    assert!(played.text().len() > 8 << 20);
    assert!(played.platform.get("strike/qconsole.log").unwrap().len() <= 8 << 20);
}

#[test]
fn text_from_a_game_reaches_the_log_and_the_report_as_plain_text() {
    let mut code = Code::new();
    let text = code.text("\x1b]0;\x07\"\\\n\u{9b}}");
    code.call(23, &[text]);
    code.call(801, &[text, text]);
    code.call(10, &[text]);
    let played = code.spawn();
    assert_eq!(
        played.report["errors"][0],
        "progs.dat: worldspawn stops the game with \"9]0;.\"\\\n?}\"."
    );
    assert_warns(&obey("echo \"\x1b[2J\""), "9[2J");
}
