//! Writes the manual's page of commands and settings from their tables.

extern crate std;

use std::string::String;
use std::vec::Vec;
use std::{format, fs};

use temblor_console::{Declaration, Persistence};

use super::*;

/// The line of the page after which all is generated.
const MARK: &str = "<!-- Generated from here on: cargo test -p temblor-engine manual -->\n";

/// Names that share a row, with what it says of them. So do any that have the same help.
const FAMILIES: &[(&str, &str)] = &[
    (
        "launcher menu_main menu_singleplayer menu_multiplayer menu_host menu_chat menu_maps menu_demos \
         menu_load menu_save menu_options menu_controls menu_keys menu_video menu_effects menu_help menu_quit",
        "Each opens its page of the menus",
    ),
    ("messagemode messagemode2", "Ask for a line to say to everyone, or to the player's team"),
    ("+forward +back +moveleft +moveright +moveup +movedown", "Walk or swim"),
    ("+left +right +lookup +lookdown", "Turn the view"),
    (
        "+button3 +button4 +button5 +button6",
        "A game's own buttons. In Strike the first two crouch and reload",
    ),
    ("sizeup sizedown", "Add 10 to viewsize, or take 10 from it"),
    ("reconnect menu_credits ctfscores", "Do nothing. Servers and the 2021 release send them"),
    ("music_stop music_pause music_resume", "Stop, pause and resume the music"),
    ("tower_bag tower_map", "Open or close the bag, or the map"),
    ("chase_back chase_right chase_up", "The chase camera's place"),
    ("cl_backspeed cl_forwardspeed cl_sidespeed cl_upspeed", "Speeds of walking and swimming"),
    ("cl_maxpitch cl_minpitch", "How far down and up the player can look"),
    ("cl_pitchspeed cl_yawspeed", "Degrees a second that keys turn the view"),
    ("joy_sensitivity_pitch joy_sensitivity_yaw", "Degrees a second that a stick turns the view"),
    ("m_forward m_side", "Speeds for a mouse count"),
    ("m_pitch m_yaw", "Degrees for a mouse count; negative inverts"),
    ("host_fraglimit host_timelimit", "The limits of a deathmatch from the menu"),
    ("scr_ofsx scr_ofsy scr_ofsz", "Move the eye forwards, to the right and upwards"),
    (
        "v_ipitch_cycle v_iroll_cycle v_iyaw_cycle v_ipitch_level v_iroll_level v_iyaw_level",
        "The speeds and the sizes of that sway",
    ),
    ("v_kickpitch v_kickroll", "How far a blow tilts and leans the view"),
    ("r_slimealpha r_telealpha", "The opacity of slime and of teleporters; 0 is as water"),
];

/// How the page names the least trusted source that may use something. Most are open to QuakeC.
fn mark(source: Source) -> &'static str {
    match source {
        Source::Remote => " (Demo)",
        Source::QuakeC => "",
        Source::Config => " (Config)",
        Source::Shortcut => " (Shortcut)",
        Source::Script => " (Script)",
        Source::Player => " (Player)",
    }
}

/// Each entry is a name, how it is shown, and its help. A family's row is at the place of its first.
fn table(
    head: &str,
    entries: impl Iterator<Item = (&'static str, String, &'static str)>,
) -> String {
    let mut rows = Vec::<(String, &str)>::new();
    for (name, shown, help) in entries {
        let family = FAMILIES.iter().find(|(names, _)| names.split(' ').any(|it| it == name));
        let help = family.map_or(help, |family| family.1);
        match rows.iter_mut().find(|row| row.1 == help) {
            Some((names, _)) => *names += &format!(", {shown}"),
            None => rows.push((shown, help)),
        }
    }
    let rows = rows.iter().map(|(names, help)| format!("| {names} | {help} |\n"));
    format!("| {head} |\n| --- | --- |\n{}", String::from_iter(rows))
}

fn commands() -> String {
    let sections = dispatch::TABLES.map(|(heading, row_at)| {
        let entries = (0..).map_while(row_at).map(|Row { usage, help, open_to, .. }| {
            let name = usage.split(' ').next().unwrap_or(usage);
            (name, format!("`{}`{}", usage.replace('|', "\\|"), mark(open_to)), help)
        });
        format!("\n### {heading}\n\n{}", table("Command | What it does", entries))
    });
    sections.concat()
}

fn settings() -> String {
    let mut all = Vec::from_iter(crate::variables::VARIABLES.iter().flat_map(|table| table.rows));
    all.sort_by_key(|var| var.name);
    let entries =
        all.into_iter().map(|&Declaration { name, default, persistence, open_to, help }| {
            let kept = if persistence == Persistence::Temp { "" } else { "\\*" };
            let default = if default.is_empty() { "\"\"" } else { default };
            (name, format!("`{name} {default}`{kept}{}", mark(open_to)), help)
        });
    format!("\n## Settings\n\n{}", table("Setting, with its default | What it is", entries))
}

#[test]
fn the_manuals_page_has_the_commands_and_settings_as_they_are_defined() {
    let tables = [commands(), settings()];
    let path = temblor_testkit::checkout().join("docs/reference/console.md");
    let page = fs::read_to_string(&path).unwrap();
    let (prose, old) = page.split_once(MARK).expect("the page has its mark");
    if old != tables.concat() {
        fs::write(&path, format!("{prose}{MARK}{}", tables.concat())).unwrap();
        panic!("docs/reference/console.md was out of date, and has been written again: commit it");
    }
}
