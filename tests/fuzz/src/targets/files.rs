//! What is drawn and heard: archives, pictures, levels, models and sounds.

use std::ops::Range;

use temblor_assets::write::{self, Lump};
use temblor_formats::bsp::light::LIT_HEADER;

use super::{choose, chosen, on_both_renderers};
use crate::samples::{self, CAST, Level, SOLDIER, SPRITE, STARTS, Version, bytes, image};
use crate::{Played, Trial};

const ROOM: &str = "strike/maps/room.bsp";
const START: &str = "strike/maps/start.bsp";
/// Plays a match, with a shot that leaves a mark.
const MATCH: &str = "+bots 2 +map room +setpos -120 0 40 10 0 0 ++attack";
const SKY: &str = "strike/gfx/env/a";
const ART: [&str; 10] = [
    "strike/pak0.pak",
    "strike/gfx.wad",
    "strike/a.wad",
    "strike/maps/room.lit",
    SKY,
    "strike/gfx/hud/signs.lmp",
    "strike/gfx/conback.lmp",
    "strike/gfx/palette.lmp",
    "strike/gfx/colormap.lmp",
    "tower/tower/art.wad",
];

pub(super) fn wad2() -> Vec<u8> {
    let pictures = ["num_1", "sbar", "ibar", "face1", "sb_shells", "backtile"];
    let lumps = pictures.map(|name| Lump::picture(name, &image(8, 8)));
    let font = Lump::bare("conchars", &image(128, 128));
    write::wad(&lumps.into_iter().chain([font]).collect::<Vec<_>>())
}

pub(super) fn wad3() -> Vec<u8> {
    write::wad3(&[samples::texture("+0lamp").with_palette(&image(3, 256).pixels)])
}

pub(super) fn lit() -> Vec<u8> {
    [&LIT_HEADER[..], &image(24, 24).pixels].concat()
}

pub(super) fn art_seeds() -> Vec<Vec<u8>> {
    let pak = write::pak(&[(SOLDIER, samples::model()), ("autoexec.cfg", b"echo".to_vec())]);
    let bmp = bytes(&[62, 40, 1, 2, 8 << 16 | 1, 0, 0, 0, 0, 2, 0, 0x30201, 0x60504, 1, 0]);
    let [palette, colormap, art] =
        ["gfx/palette.lmp", "gfx/colormap.lmp", "tower/art.wad"].map(samples::file);
    let lmp = write::lmp(&image(16, 8));
    let files = [pak, wad2(), wad3(), lit(), samples::tga(), lmp.clone(), lmp, palette, colormap];
    let mut seeds: Vec<_> = (0..).zip(files).map(|(place, file)| chosen(file, place)).collect();
    seeds.push(chosen([b"BM\0\0\0\0\0\0\0\0", &bmp[..]].concat(), 4));
    seeds.push(chosen(&art[art.len() - 4096..], 9));
    seeds.extend(samples::outside("pak").iter().map(|pak| chosen(pak, 0)));
    seeds
}

pub(super) fn art(input: &[u8]) -> Played {
    let (file, name) = choose(input, &ART);
    let room = |version, keys| Level::room(version, &STARTS.replacen('{', keys, 1)).file();
    let (trial, mut commands) = (Trial::new().scripted(), "+map room");
    let trial = match name {
        SKY => samples::SKY_SIDES
            .iter()
            .fold(trial, |trial, side| trial.with(&format!("{SKY}{side}.tga"), file))
            .with(ROOM, room(Version::Quake, "{ sky a")),
        "strike/a.wad" => trial.with(name, file).with(ROOM, room(Version::GoldSrc, "{")),
        // It is too big to be an input, so the input is its end, where the directory is.
        "tower/tower/art.wad" => {
            let mut whole = samples::file("tower/art.wad");
            whole.truncate(whole.len() - 4096);
            commands = "+tower_new 1";
            trial.with(name, [&whole, file].concat())
        }
        "strike/gfx.wad" | "strike/gfx/conback.lmp" => {
            commands = "+map start +viewsize 50 +toggleconsole";
            trial.with(name, file)
        }
        _ => trial.with(name, file),
    };
    trial.play(&on_both_renderers(input, name.split('/').next().unwrap_or_default(), commands))
}

pub(super) fn level_seeds() -> Vec<Vec<u8>> {
    let versions = [Version::Quake, Version::Wide, Version::GoldSrc];
    let rooms = versions.map(|version| Level::room(version, &[STARTS, CAST].concat()).file());
    let own = (0..).zip(rooms.iter().cycle()).take(8).map(|(place, room)| chosen(room, place));
    own.chain(samples::outside("bsp").iter().map(|file| chosen(file, 4))).collect()
}

/// The level is a match's or the Proving Yard. Or else a demo shows it, where no QuakeC can refuse it:
/// as the world, in coloured light or not, or as an item's box.
pub(super) fn level(input: &[u8]) -> Played {
    let places = [
        (ROOM, MATCH),
        (START, "+map start ++attack ++forward"),
        (ROOM, "+playdemo a"),
        (ROOM, "+r_colouredlight 0 +playdemo a"),
        (START, "+playdemo a"),
    ];
    let (file, (name, commands)) = choose(input, &places);
    let trial = with_demo(0..1).with("strike/a.wad", wad3()).with("strike/maps/room.lit", lit());
    trial.with(name, file).play(&on_both_renderers(input, "strike", commands))
}

/// Has `a.dem`, with some of the groups of messages.
fn with_demo(groups: Range<usize>) -> Trial {
    let messages = samples::messages(&samples::groups()[groups].concat());
    Trial::new().with("strike/a.dem", samples::blocks(&messages))
}

pub(super) fn model_seeds() -> Vec<Vec<u8>> {
    let own = vec![samples::model(), samples::sprite()];
    [own, samples::outside("mdl"), samples::outside("spr")].concat()
}

/// A demo shows the model as a monster, as a weapon, as a beam and as scenery.
pub(super) fn model(input: &[u8]) -> Played {
    let names = if input.starts_with(b"IDSP") {
        [SPRITE; 2]
    } else {
        ["progs/player.mdl", "progs/bolt2.mdl"]
    };
    let trial =
        names.iter().fold(with_demo(1..3), |it, name| it.with(&format!("strike/{name}"), input));
    trial.play(&on_both_renderers(input, "strike", "+playdemo a"))
}

pub(super) fn sound_seeds() -> Vec<Vec<u8>> {
    let mp3s = [
        &include_bytes!("../../../../core/sound/tests/tones/mono.mp3")[..1500],
        &include_bytes!("../../../../core/sound/tests/tones/stereo.mp3")[..2500],
    ];
    let tagged = [b"ID3\x03\0\0\0\0\0\x04abcd", mp3s[0]].concat();
    let mut stereo = samples::sound();
    (stereo[22], stereo[32], stereo[34]) = (2, 6, 24);
    let own = vec![samples::sound(), stereo, tagged, mp3s[1].to_vec()];
    [own, samples::outside("wav")].concat()
}

/// It is played as an effect and as music.
pub(super) fn sound(input: &[u8]) -> Played {
    let track =
        if input.starts_with(b"RIFF") { "strike/music/a.wav" } else { "strike/music/a.mp3" };
    let trial = with_demo(2..3).with("strike/sound/misc/tick.wav", input).with(track, input);
    trial.play("--game strike --frames 12 +cook_limit 0 +playdemo a +music a +play misc/tick")
}
