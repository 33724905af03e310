//! What `help` says of each command.

use temblor_base::Printable;
use temblor_console::{Command, Console};

use crate::commands;
use crate::listing::{Listing, starts_with};

/// The commands that the client, the mixer and the server run.
const OTHERS: &[(&str, &str)] = &[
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

/// How each command is typed, and what it does.
pub(crate) fn entries() -> impl Iterator<Item = (&'static str, &'static str)> {
    let others = OTHERS.iter().chain(temblor_tower::COMMANDS).copied();
    commands::manual().chain(Console::manual()).chain(others)
}

pub(crate) fn name_in(usage: &str) -> &[u8] {
    usage.split(' ').next().unwrap_or_default().as_bytes()
}

pub(crate) fn find(name: &[u8]) -> Option<(&'static str, &'static str)> {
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
