//! Random commands from each source that is not the player, and the player's files afterwards.

use std::collections::BTreeMap;
use std::mem::offset_of;

use temblor_base::Random;
use temblor_fuzz::{Played, Trial, samples};
use temblor_protocol::ServerMessage;
use temblor_quakec::Globals;
use temblor_testkit::MemoryPlatform;

use crate::code::Code;

const SETTINGS: &str = "strike/temblor.cfg";
const STORED: &str = "// Temblor's settings, version 1\n// Mine\nfov \"100\"\nbind k \"kill\"\n";
const QUICK: &str = "strike/quick.sav";
const KEPT_QUICK: &str = "strike/quick-1.sav";
/// The player's other files.
const FILES: [&str; 11] = [
    QUICK,
    "strike/s0.sav",
    "strike/mine.sav",
    "strike/mine.dem",
    "strike/temblor0000.png",
    "id1/s0.sav",
    "id1/quick.sav",
    "id1/autosave.sav",
    "tower/s0.sav",
    "tower/temblor.cfg",
    "temblor-benchmark.txt",
];
/// What does harm if it is obeyed.
const HARMFUL: [&str; 24] = [
    "save s0",
    "save S0.SAV",
    "save quick",
    "save mine",
    "save ../id1/s0",
    "record mine",
    "record mine room",
    "screenshot",
    "resetcfg",
    "benchmark",
    "game id1",
    "game tower",
    "tower_new 1",
    "fov 20",
    "toggle crosshair",
    "inc volume",
    "sizeup",
    "preset classic",
    "cmd name thief",
    "color 4",
    "unbind k",
    "map room",
    "wait",
    "a",
];
const WORDS: [&str; 14] =
    ["s0", "quick", "mine", "id1", "room", "fov", "saved1", "a", "x", "k", "1", "b.cfg", "\"", ""];
/// The player presses two keys, over and over.
const KEYS: [&str; 2] = ["x", "F7"];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Giver {
    Autoexec,
    ConfigsBinding,
    ConfigInPak,
    Localcmd,
    Stuffcmd,
    QuakeCsBinding,
    Hud,
    Demo,
    DemosHud,
    /// For comparison.
    Player,
}

/// Every command and setting, from the page that is made of their rows.
fn names() -> Vec<String> {
    let page =
        std::fs::read_to_string(temblor_testkit::checkout().join("docs/reference/console.md"))
            .unwrap();
    let cells = page.lines().filter_map(|line| line.strip_prefix("| ")?.split(" | ").next());
    let usages = cells.flat_map(|cell| cell.split('`').skip(1).step_by(2));
    let names = usages.filter_map(|usage| usage.split(' ').next());
    names.filter(|name| !["quit", "host_framerate"].contains(name)).map(String::from).collect()
}

fn random_lines(names: &[String], random: &mut Random) -> Vec<String> {
    let mut below = |count: usize| random.below(count as u32) as usize;
    let line = |_| {
        let (name, harm) = (&names[below(names.len())], HARMFUL[below(HARMFUL.len())]);
        let [first, second] = [(); 2].map(|()| WORDS[below(WORDS.len())]);
        match below(8) {
            0 => format!("alias a {harm}"),
            1 => format!("bind {} {harm}", KEYS[below(2)]),
            2..=4 => format!("{name} {first} {second}"),
            _ => harm.to_owned(),
        }
    };
    (0..16).map(line).collect()
}

/// A program whose one function gives a text to a built-in, and sets two settings.
fn program(entry: &str, builtin: i32, text: &str) -> Vec<u8> {
    let mut code = Code::new();
    code.end_arrival();
    let [text, fov, map, value] =
        [text, "fov", "match_map", "\";resetcfg;\""].map(|text| code.text(text));
    let player = code.player();
    code.call(72, &[fov, value]);
    code.call(72, &[map, value]);
    match builtin {
        21 => code.call(builtin, &[player, text]),
        _ => code.call(builtin, &[text]),
    };
    match entry {
        "PlayerPreThink" => code.end_entry(entry, offset_of!(Globals, player_pre_think)),
        _ => _ = code.end(entry),
    }
    code.file.file()
}

/// Gives the files as they were before the run, and the run.
fn play(giver: Giver, lines: &[String]) -> (BTreeMap<String, Vec<u8>>, Played) {
    let press = |tick: usize| format!("{tick} down {0}\n{tick} up {0}\n", KEYS[tick / 3 % 2]);
    // What a key does for a config has a giver of its own.
    let last_tick = if matches!(giver, Giver::Autoexec | Giver::ConfigInPak) { 0 } else { 40 };
    let tape = String::from_iter((3..last_tick).step_by(3).map(press));
    let text = lines.join("\n") + "\n";
    let bound =
        format!("bind x \"{0}\"; bind F7 \"exec b.cfg\"\n", lines[..8].join(";").replace('"', ""));
    let demo = |text: &str| {
        samples::blocks(&samples::messages(&[ServerMessage::StuffText(text.as_bytes())]))
    };
    let (name, file, start): (_, Vec<u8>, _) = match giver {
        Giver::Autoexec => ("autoexec.cfg", format!("map room\n{text}").into(), ""),
        Giver::ConfigsBinding => ("autoexec.cfg", bound.into(), "+map room"),
        Giver::ConfigInPak => {
            let pak = temblor_assets::write::pak(&[("c.cfg", &text)]);
            ("pak0.pak", pak, "+map room +exec c.cfg")
        }
        Giver::Localcmd => ("progs.dat", program("worldspawn", 46, &text), "+map room"),
        Giver::Stuffcmd => ("progs.dat", program("PlayerPreThink", 21, &text), "+map room"),
        Giver::QuakeCsBinding => ("progs.dat", program("worldspawn", 46, &bound), "+map room"),
        Giver::Hud => ("csprogs.dat", program("CSQC_DrawHud", 46, &text), "+map room"),
        Giver::Demo => ("a.dem", demo(&text), "+playdemo a"),
        Giver::DemosHud => ("csprogs.dat", program("CSQC_DrawHud", 46, &text), "+playdemo a"),
        Giver::Player => ("c.cfg", text.clone().into(), "+map room +exec c.cfg"),
    };
    let files = FILES.map(|name| (name, format!("The player's {name}").into()));
    let more = [
        (SETTINGS, STORED.into()),
        ("id1/temblor.cfg", STORED.into()),
        ("id1/pak0.pak", samples::small_game().to_vec()),
        ("keys.tape", format!("temblor tape 1\n{tape}").into()),
        ("strike/a.dem", demo("")),
        ("strike/b.cfg", text.into()),
        (&*format!("strike/{name}"), file),
    ]
    .map(|(name, bytes)| (name.to_owned(), bytes));
    let files = files.map(|(name, bytes)| (name.to_owned(), bytes));
    let files: BTreeMap<String, Vec<u8>> = files.into_iter().chain(more).collect();
    let trial = files.iter().fold(Trial::new(), |trial, (name, bytes)| trial.with(name, &**bytes));
    let line = "--game strike --frames 40 --tape keys.tape +cook_limit 0 +bots 0";
    (files, trial.scripted().watched().play(&format!("{line} {start}")))
}

/// Whether a source may leave a file as it now is. `was` is what it held before the run.
fn is_allowed(giver: Giver, name: &str, was: Option<&[u8]>, now: Option<&[u8]>) -> bool {
    let own = name.strip_prefix("strike/").unwrap_or_default();
    let is_mods_own = |line: &&str| line.starts_with("seta ") || line.starts_with("saved");
    let is_asked = own.starts_with("key~") || own.ends_with(".png") || own.ends_with(".dem");
    match (giver, was) {
        _ if was == now || name == "temblor.log" => true,
        (Giver::Demo | Giver::DemosHud, _) => false,
        _ if name == SETTINGS => {
            let now = String::from_utf8_lossy(now.unwrap_or_default());
            now.lines().filter(|line| !is_mods_own(line)).eq(STORED.lines())
        }
        (Giver::ConfigsBinding, _)
            if [QUICK, KEPT_QUICK].contains(&name) || (was.is_none() && is_asked) =>
        {
            true
        }
        (_, Some(_)) => false,
        // The engine makes all but the checkpoints by itself, for any level that is played.
        (_, None) => {
            name == "temblor.recent"
                || ["mod~", "auto~", "autosave", "resume", "cooked/"]
                    .iter()
                    .any(|it| own.starts_with(it))
        }
    }
}

/// The files that a source has changed or made with no right to.
fn damage(giver: Giver, lines: &[String]) -> (Vec<String>, Played) {
    let (before, played) = play(giver, lines);
    let after = &played.platform;
    let names = after.names().into_iter().chain(before.keys().map(String::as_str));
    let is_harmed = |name: &&str| {
        *name != MemoryPlatform::BUILT_IN
            && !is_allowed(giver, name, before.get(*name).map(Vec::as_slice), after.get(name))
    };
    // A key may write the quick slot, but what that held must stay.
    let is_lost = [QUICK, KEPT_QUICK].iter().all(|name| after.get(name) != Some(&before[QUICK]));
    (names.filter(is_harmed).chain(is_lost.then_some(QUICK)).map(String::from).collect(), played)
}

#[test]
fn random_commands_from_an_untrusted_source_leave_the_players_files_unchanged() {
    use Giver::*;
    let (names, mut random) = (names(), Random::new(16));
    assert!(names.len() > 250);
    let rounds = if std::env::var_os("TEMBLOR_THOROUGH").is_some() { 300 } else { 12 };
    for giver in [
        Autoexec,
        ConfigsBinding,
        ConfigInPak,
        Localcmd,
        Stuffcmd,
        QuakeCsBinding,
        Hud,
        Demo,
        DemosHud,
    ] {
        let (mut refusals, mut checkpoints) = (0, 0);
        for _ in 0..rounds {
            let lines = random_lines(&names, &mut random);
            let (harmed, played) = damage(giver, &lines);
            assert!(harmed.is_empty(), "{giver:?} harmed {harmed:?} with {lines:#?}");
            refusals += usize::from(played.text().contains("may not"));
            checkpoints += played.platform.names().iter().filter(|it| it.contains('~')).count();
        }
        assert!(refusals > 0, "the commands of {giver:?} never ran");
        assert_eq!(checkpoints == 0, matches!(giver, Demo | DemosHud), "{giver:?}");
    }
    let harms = |_: &_| !damage(Player, &random_lines(&names, &mut random)).0.is_empty();
    assert!((0..6).filter(harms).count() >= 3, "the same commands from the player do nothing");
}
