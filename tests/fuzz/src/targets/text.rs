//! What people write: a level's entities, commands, settings, tapes and the command line.

use std::sync::LazyLock;

use temblor_base::Random;
use temblor_engine::{Options, split_arguments};
use temblor_testkit::{damage_text, pick};

use super::{choose, chosen, on_both_renderers};
use crate::samples::{self, CAST, Level, STARTS, Version};
use crate::{Played, Trial};

const CLASSES: &str = "func_illusionary func_water func_ladder func_wall_toggle func_breakable \
    func_pushable func_conveyor func_pendulum func_door_rotating func_rotating func_train \
    trigger_teleport trigger_push trigger_relay trigger_auto multi_manager env_glow env_sound \
    ambient_generic func_buyzone func_bomb_target monster_walker ambient_hum item_health \
    trigger_changelevel trigger_multiple trigger_hurt func_door func_button func_plat path_corner";
const KEYS: &str = r#""model" "*1" "origin" "-110 40 10" "angles" "0 9 0" "target" "a" "targetname" "a"
"speed" "99" "wait" "1" "delay" "0" "spawnflags" "1" "skin" "-3" "rendermode" "2" "renderamt" "99"
"avelocity" "0 9 0" "health" "1" "map" "room" "message" "misc/tick.wav" "a" "0""#;
const WORDS: [&str; 30] = [
    "0",
    "1",
    "2",
    "-1",
    "0.001",
    "300",
    "70000",
    "-3e9",
    "1e30",
    "1e99",
    "-1e99",
    "a",
    "room",
    "start",
    "tower",
    "id1",
    "\"\"",
    "../a",
    "/a",
    "ms0:a",
    "a\\b",
    "a.",
    "con",
    "pak0.pak",
    "\x1b[2J",
    "a.cfg",
    "\"exec a.cfg\"",
    "\"a;a\"",
    "fov",
    "PAD_L",
];
const SCRIPT: &str = "+exec a.cfg";
/// Each game, a file, and the arguments with which that is read.
const TEXTS: [(&str, &str, &str); 9] = [
    ("strike", "strike/a.cfg", "+bots 1 +map room"),
    ("id1", "id1/a.cfg", "+map start ++forward ++attack"),
    ("tower", "tower/a.cfg", "+tower_new 1"),
    ("strike", "strike/a.cfg", "+playdemo b"),
    ("strike", "strike/temblor.cfg", "+menu_options"),
    ("strike", "temblor.recent", "+launcher +map start +save a"),
    ("strike", "a.tape", "--tape a.tape +map start"),
    ("strike", "a.tape", "--tape a.tape +menu_main"),
    ("tower", "a.tape", "--tape a.tape +tower_new 1"),
];

/// The name of every command and variable.
static NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let list = Trial::new().play("--game strike --no-draw --frames 1 +cmdlist").text();
    let commands = list.lines().max_by_key(|line| line.len()).unwrap_or_default().split(' ');
    let variables = temblor_engine::internal::VARIABLES.iter().flat_map(|table| table.rows);
    commands.chain(variables.map(|var| var.name)).map(String::from).collect()
});

pub(super) fn entity_seeds() -> Vec<Vec<u8>> {
    let one = |class| format!("{STARTS}{{ \"classname\" \"{class}\" {KEYS} }}\n");
    let texts = [[STARTS, CAST].concat()].into_iter().chain(CLASSES.split_whitespace().map(one));
    (0..).zip(texts).map(|(number, text)| chosen(text, number % 2)).collect()
}

pub(super) fn entities(input: &[u8]) -> Played {
    let (text, name) = choose(input, &["room", "start"]);
    let mut level = Level::room(Version::Quake, "");
    *level.lump(temblor_formats::bsp::LumpKind::Entities) = text.to_vec();
    let trial = Trial::new().scripted().with(&format!("strike/maps/{name}.bsp"), level.file());
    let commands = format!("+bots 1 +host_framerate 0.1 +map {name} ++forward ++attack");
    trial.play(&on_both_renderers(input, "strike", &commands))
}

pub(super) fn text_seeds() -> Vec<Vec<u8>> {
    let tape = "temblor tape 1\n0 stick 0.5 -1\n0 stick2 1 0\n1 mouse 9 9\n1 pointer 200 100\n\
        1 down PAD_DOWN\n2 up PAD_DOWN\n2 down PAD_CROSS\n3 confirm circle\n3 down PAD_SELECT\n\
        4 text 97\n4 down TAB\n5 down ENTER\n5 down MOUSE1\n9 end\n";
    let mut seeds = vec![
        chosen("alias a \"a;a\"; a; exec a.cfg; set b 1; bind x a; save a; load a; record a", 0),
        chosen(
            "// Temblor's settings, version 1\nfov \"100\"\nbind PAD_L \"a\"\nseta a \"1\"\n",
            4,
        ),
        chosen("// Temblor's newest saves, version 1\n\"id1\" \"s3\"\n\"strike\" \"a\"\n", 5),
        chosen("--game a --frames=7 --renderer span --width 640 +map 'a b' -1", 3),
    ];
    seeds.extend((6..9).map(|place| chosen(tape, place)));
    for (number, names) in (0..).zip(NAMES.chunks(6)) {
        let lines: String = names.iter().map(|name| format!("{name} 1 1 1\n")).collect();
        seeds.push(chosen(lines, number % 4));
    }
    seeds
}

pub(super) fn damage_script(text: &mut Vec<u8>, random: &mut Random) {
    if random.below(3) == 0 {
        return damage_text(text, random);
    }
    for _ in 0..=random.below(4) {
        let words = [(); 3].map(|()| *pick(&WORDS, random));
        let number = *pick(&WORDS[..11], random);
        let first = if random.below(2) == 0 { words[0] } else { number };
        let line = format!("{} {first} {} {}\n", pick(&NAMES, random), words[1], words[2]);
        text.splice(..0, line.bytes());
    }
}

/// A player is watching, so the run goes on after an error.
pub(super) fn text(input: &[u8]) -> Played {
    let (text, (game, name, arguments)) = choose(input, &TEXTS);
    if let Ok(Ok(words)) = str::from_utf8(text).map(split_arguments) {
        match Options::parse(&words) {
            Ok(options) => assert!(options.block_len() > 0),
            Err(error) => assert!(!error.to_string().contains('\x1b')),
        }
    }
    let mut trial = Trial::new().scripted().watched().with(name, text);
    if game == "id1" {
        trial = trial.with("id1/pak0.pak", samples::small_game());
    }
    let trial = trial.with("strike/b.dem", samples::blocks(&samples::messages(&[])));
    let line = on_both_renderers(input, game, &format!("{arguments} {SCRIPT}"));
    trial.play(&format!("{line} --frames 8"))
}
