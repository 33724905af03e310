//! What `help` says of each command.

use temblor_base::Printable;
use temblor_console::{Command, Console};

use crate::commands;
use crate::listing::{Listing, starts_with};

/// How a command is typed, and what it does.
type Row = (&'static str, &'static str);

/// The client's buttons.
const BUTTONS: &[Row] = &[
    ("+forward", "Walks forwards"),
    ("+back", "Walks backwards"),
    ("+moveleft", "Steps to the left"),
    ("+moveright", "Steps to the right"),
    ("+moveup", "Swims up"),
    ("+movedown", "Swims down"),
    ("+left", "Turns left"),
    ("+right", "Turns right"),
    ("+lookup", "Looks up"),
    ("+lookdown", "Looks down"),
    ("+strafe", "Makes turning sidestep instead"),
    ("+speed", "Runs, or walks if cl_alwaysrun is on"),
    ("+klook", "Makes the forward and back keys look"),
    ("+mlook", "Makes the mouse look up and down"),
    ("+attack", "Fires"),
    ("+jump", "Jumps, or swims up"),
    ("+use", "Uses what is in front, in Strike and Tower"),
    ("+button3", "Crouches, in Strike"),
    ("+button4", "Reloads, in Strike"),
    ("+button5", "For a mod's own use"),
    ("+button6", "For a mod's own use"),
    ("+showscores", "Shows kills and secrets"),
    ("+weaponwheel", "Opens the weapon wheel; a tap is the previous weapon"),
];

/// The other commands that the client and the mixer run.
const VIEW_AND_SOUND: &[Row] = &[
    (
        "wheelweapon [NAME IMPULSE] [ITEMS] [AMMO] [LEAST]",
        "Puts a game's own weapon on the wheel; alone, brings back Quake's",
    ),
    (
        "impulse NUMBER",
        "Asks the game for something: 1 to 8 a weapon, 10 the next, 12 the one before",
    ),
    ("centerview", "Levels the view smoothly"),
    ("force_centerview", "Levels the view at once"),
    ("bf", "Flashes the screen, as a pickup does"),
    ("v_cshift RED GREEN BLUE STRENGTH", "Tints the view"),
    ("sizeup", "Adds 10 to viewsize"),
    ("sizedown", "Takes 10 from viewsize"),
    ("reconnect", "Does nothing; demos send it"),
    ("play SOUND", "Plays a file of the sound folder"),
    ("playvol SOUND VOLUME", "Plays one at a volume from 0 to 1"),
    ("stopsound", "Stops every sound"),
    ("music NAME", "Plays an MP3 or WAV of the music folder"),
    ("music_stop", "Stops the music"),
    ("music_pause", "Pauses the music"),
    ("music_resume", "Lets paused music go on"),
    ("music_loop [0|1|toggle]", "Sets or shows whether music starts again at its end"),
    (
        "cd play|loop|stop|pause|resume [TRACK]",
        "Plays a numbered track once or in a loop, or stops, pauses or resumes it",
    ),
];

/// The commands that the server runs.
const IN_A_LEVEL: &[Row] = &[
    ("god [0|1]", "Makes the player invulnerable"),
    ("notarget [0|1]", "Hides the player from monsters"),
    ("noclip [0|1]", "Lets the player fly through walls"),
    ("fly [0|1]", "Lets the player fly"),
    (
        "give WHAT [AMOUNT]",
        "Gives a weapon (1 to 8), armour (a), health (h) or ammunition (s, n, r, c)",
    ),
    ("setpos X Y Z [PITCH YAW ROLL]", "Moves the player"),
    ("crowd", "Prints the setpos that puts the player among the most monsters"),
    ("wake COUNT", "Sets the nearest monsters on the player, until so many are awake"),
    ("kill", "Kills the player"),
    ("pause", "Stops or restarts time"),
    ("name [NAME]", "Sets or shows the player's name"),
    ("color [SHIRT] [TROUSERS]", "Sets or shows the player's colours, from 0 to 13"),
    ("say TEXT", "Prints a line in the player's name"),
    ("status", "Shows the level and its players"),
    ("edictcount", "Counts the level's entities"),
    ("edicts", "Lists the level's entities"),
    ("edict NUMBER", "Shows an entity's fields"),
];

pub(crate) fn entries() -> impl Iterator<Item = Row> {
    let others = [BUTTONS, VIEW_AND_SOUND, IN_A_LEVEL, temblor_tower::COMMANDS];
    commands::manual().chain(Console::manual()).chain(others.into_iter().flatten().copied())
}

pub(crate) fn name_in(usage: &str) -> &[u8] {
    usage.split(' ').next().unwrap_or_default().as_bytes()
}

pub(crate) fn find(name: &[u8]) -> Option<Row> {
    entries().find(|(usage, _)| name.eq_ignore_ascii_case(name_in(usage)))
}

/// Prints what is known of a command, an alias or a variable.
pub(crate) fn explain(name: &[u8], console: &mut Console) {
    let alias = console.aliases().find(|(known, _)| known.eq_ignore_ascii_case(name));
    let alias = alias.map(|(_, text)| crate::report::message(Printable(text)));
    if let Some((usage, help)) = find(name) {
        writeln!(console, "{usage}: {help}.");
    } else if let Some(text) = alias {
        writeln!(console, "{} is an alias for: {text}", Printable(name));
    } else if console.vars.text_named(name).is_some() {
        console.run(&Command::parse(name));
    } else {
        writeln!(console, "There is no command or variable \"{}\".", Printable(name));
    }
}

/// Prints the names of the commands that start with `prefix`.
pub(crate) fn list(prefix: &[u8], console: &mut Console) {
    let mut names = Listing::new();
    entries().for_each(|(usage, _)| names.add(name_in(usage)));
    names.retain(|name| starts_with(name, prefix));
    names.iter().for_each(|name| write!(console, "{} ", Printable(name)));
    writeln!(
        console,
        "\n\"help NAME\" explains a command or a variable. \"cvarlist\" lists the variables."
    );
}

#[cfg(test)]
mod tests {
    extern crate std;

    use std::string::String;
    use std::vec::Vec;
    use std::{format, fs};

    use temblor_console::Var;

    use super::*;

    /// The line of the page after which all is generated.
    const MARK: &str = "<!-- Generated from here on: cargo test -p temblor-engine manual -->\n";

    fn section(title: &str, rows: impl IntoIterator<Item = Row>) -> String {
        let rows = rows
            .into_iter()
            .map(|(usage, help)| format!("| `{}` | {help} |\n", usage.replace('|', "\\|")));
        format!(
            "\n### {title}\n\n| Command | What it does |\n| --- | --- |\n{}",
            String::from_iter(rows)
        )
    }

    fn settings() -> String {
        let mut all = Vec::from(Var::ALL);
        all.sort_by_key(|var| var.name());
        let rows = all.into_iter().map(|var| {
            let kept = if var.is_archived() { "Yes" } else { "" };
            format!("| `{}` | {} | {kept} | {} |\n", var.name(), var.default_text(), var.help())
        });
        let head = "| Setting | Default | Kept | What it is |\n| --- | --- | --- | --- |";
        format!("\n## Settings\n\n{head}\n{}", String::from_iter(rows))
    }

    #[test]
    fn the_manuals_page_has_the_commands_and_settings_as_they_are_defined() {
        let is_menu = |(usage, _): &Row| usage.starts_with("menu_");
        let tables = [
            section("Games, levels and demos", commands::manual().filter(|row| !is_menu(row))),
            section("Menus", commands::manual().filter(is_menu)),
            section("Configs", Console::manual()),
            section("Buttons", BUTTONS.iter().copied()),
            section("View and sound", VIEW_AND_SOUND.iter().copied()),
            section("In a level", IN_A_LEVEL.iter().copied()),
            section("In Tower", temblor_tower::COMMANDS.iter().copied()),
            settings(),
        ];
        let path = temblor_testkit::checkout().join("docs/console.md");
        let page = fs::read_to_string(&path).unwrap();
        let (prose, old) = page.split_once(MARK).expect("the page has its mark");
        if old != tables.concat() {
            fs::write(&path, format!("{prose}{MARK}{}", tables.concat())).unwrap();
            panic!("docs/console.md was out of date, and has been written again: commit it");
        }
    }
}
