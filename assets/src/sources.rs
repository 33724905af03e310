//! Strike as a mod that can be changed: its QuakeC's sources, and all else that it needs to run.

use crate::{File, files, write};

macro_rules! sources {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("../qc/", $name)))),*] };
}

#[rustfmt::skip]
const SOURCES: &[(&str, &str)] = sources! {
    "bots/buying.qc" "bots/fight.qc" "bots/plans.qc" "bots/recovery.qc" "bots/riding.qc"
    "bots/senses.qc" "bots/skills.qc" "bots/steering.qc" "bots/tactics.qc" "bots/throwing.qc"
    "bots/travel.qc" "common/body.qc" "common/entity.qc" "common/level.qc" "common/movers.qc"
    "common/triggers.qc" "compiler.qc" "defs.qc" "extensions.qc" "game.qc" "hud/defs.qc"
    "hud/gauges.qc" "hud/hud.qc" "hud/menus.qc" "hud/paint.qc" "hud/panels.qc" "hud/progs.src"
    "hud/radar.qc" "hud/shop.qc" "ladder.qc" "level/ambience.qc" "level/brushes.qc" "level/lifts.qc"
    "level/places.qc" "level/sites.qc" "level/supplies.qc" "level/triggers.qc" "match/bomb.qc"
    "match/camera.qc" "match/career.qc" "match/drops.qc" "match/grenade.qc" "match/guns.qc"
    "match/hostages.qc" "match/panels.qc" "match/player.qc" "match/radio.qc" "match/report.qc"
    "match/respawn.qc" "match/rounds.qc" "match/saves.qc" "match/seats.qc" "match/shop.qc"
    "match/soldier.qc" "match/state.qc" "match/weapons.qc" "match/wounds.qc" "media.qc" "progs.src"
    "stats.qc" "yard/gun.qc" "yard/pickups.qc" "yard/rules.qc" "yard/targets.qc"
};

/// The files of a mod's folder. What a modder changes is loose, since a PAK would hide it.
pub fn mod_files() -> Vec<File> {
    let is_loose = |(name, _): &File| [".dat", ".cfg", ".rc"].iter().any(|end| name.ends_with(end));
    let (mut loose, packed): (Vec<File>, Vec<File>) = files().into_iter().partition(is_loose);
    loose.push(("pak0.pak".into(), write::pak(&packed)));
    loose.extend(SOURCES.iter().map(|&(name, text)| {
        // A list of sources starts with where the program goes, which is one folder further up.
        let start = if name.ends_with(".src") { "../" } else { "" };
        (format!("src/{name}"), format!("{start}{text}").into_bytes())
    }));
    loose
}
