//! The pictures of the status bar and the banners. Any of them may be missing.

use temblor_base::Name;
use temblor_render::{Image, Renderer};

use crate::Host;

pub(super) type Picture = Option<Image>;

/// Quake's seven, and then Hipnotic's.
const WEAPONS: [&str; 12] = [
    "shotgun",
    "sshotgun",
    "nailgun",
    "snailgun",
    "rlaunch",
    "srlaunch",
    "lightng",
    "laser",
    "mjolnir",
    "gren_prox",
    "prox_gren",
    "prox",
];
/// Owned, in hand, and five frames of a flash.
const WEAPON_STATES: [&str; 7] =
    ["inv_", "inv2_", "inva1_", "inva2_", "inva3_", "inva4_", "inva5_"];
const DIGITS: [&str; 11] = ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "minus"];

pub(crate) struct Art {
    /// Plain and red, each from 0 to 9 and then a minus.
    pub(super) digits: [[Picture; 11]; 2],
    /// By state, then by weapon.
    pub(super) weapons: [[Picture; 12]; 7],
    pub(super) ammo: [Picture; 4],
    pub(super) armour: [Picture; 3],
    /// Two keys and four power-ups.
    pub(super) items: [Picture; 6],
    pub(super) runes: [Picture; 4],
    pub(super) hipnotic_items: [Picture; 2],
    pub(super) rogue_weapons: [Picture; 5],
    pub(super) rogue_items: [Picture; 2],
    pub(super) rogue_ammo: [Picture; 3],
    /// Calm and in pain, each from nearly dead to healthy.
    pub(super) faces: [[Picture; 5]; 2],
    /// Invisible and invulnerable, with quad damage, invisible, invulnerable.
    pub(super) powered_faces: [Picture; 4],
    /// In the order of [`Piece`].
    pieces: [Picture; 14],
    /// The middle colour of each of the palette's rows.
    pub(super) cloth: [[u8; 3]; 16],
}

/// The pictures that are not one of a series.
#[derive(Clone, Copy)]
pub(super) enum Piece {
    Colon,
    Slash,
    StatusBar,
    Inventory,
    ScoreBar,
    Disc,
    Backdrop,
    RogueSecondInventory,
    RogueInventory,
    Pause,
    Complete,
    Tally,
    Finale,
    Ranking,
}

const LUMPS: [&str; 9] = [
    "num_colon",
    "num_slash",
    "sbar",
    "ibar",
    "scorebar",
    "disc",
    "backtile",
    "r_invbar1",
    "r_invbar2",
];
const FILES: [&str; 5] = ["pause", "complete", "inter", "finale", "ranking"];

impl Art {
    pub(super) const fn new() -> Self {
        Self {
            digits: [[None; 11]; 2],
            weapons: [[None; 12]; 7],
            ammo: [None; 4],
            armour: [None; 3],
            items: [None; 6],
            runes: [None; 4],
            hipnotic_items: [None; 2],
            rogue_weapons: [None; 5],
            rogue_items: [None; 2],
            rogue_ammo: [None; 3],
            faces: [[None; 5]; 2],
            powered_faces: [None; 4],
            pieces: [None; 14],
            cloth: [[0; 3]; 16],
        }
    }

    pub(super) fn piece(&self, piece: Piece) -> &Picture {
        &self.pieces[piece as usize]
    }

    pub(crate) fn load(&mut self, renderer: &mut Renderer, host: &mut Host<'_, '_>) {
        self.cloth = core::array::from_fn(|row| renderer.colour(row as u8 * 16 + 8));
        let mut load = |pictures: &mut [Picture], prefix: &str, names: &[&str]| {
            for (picture, name) in pictures.iter_mut().zip(names) {
                let extension: &[u8] = if prefix == "gfx/" { b".lmp" } else { b"" };
                let name = Name::join(&[prefix.as_bytes(), name.as_bytes(), extension]);
                let name = name.as_ref().map(Name::as_bytes).unwrap_or_default();
                let loaded = match extension {
                    [] => renderer.wad_picture(host.assets, name),
                    _ => renderer.load_picture(host.assets, name).map(Some),
                };
                *picture = loaded.unwrap_or_else(|error| {
                    if !error.is_missing() {
                        writeln!(host.console, "{error}");
                    }
                    None
                });
            }
        };
        for (digits, prefix) in self.digits.iter_mut().zip(["num_", "anum_"]) {
            load(digits, prefix, &DIGITS);
        }
        for (weapons, prefix) in self.weapons.iter_mut().zip(WEAPON_STATES) {
            load(weapons, prefix, &WEAPONS);
        }
        for (faces, prefix) in self.faces.iter_mut().zip(["face", "face_p"]) {
            load(faces, prefix, &["5", "4", "3", "2", "1"]);
        }
        load(&mut self.ammo, "sb_", &["shells", "nails", "rocket", "cells"]);
        load(&mut self.armour, "sb_armor", &DIGITS[1..]);
        load(&mut self.items, "sb_", &["key1", "key2", "invis", "invuln", "suit", "quad"]);
        load(&mut self.runes, "sb_sigil", &DIGITS[1..]);
        load(&mut self.powered_faces, "face_", &["inv2", "quad", "invis", "invul2"]);
        load(&mut self.hipnotic_items, "sb_", &["wsuit", "eshld"]);
        load(&mut self.rogue_weapons, "r_", &["lava", "superlava", "gren", "multirock", "plasma"]);
        load(&mut self.rogue_items, "r_", &["shield1", "agrav1"]);
        load(&mut self.rogue_ammo, "r_ammo", &["lava", "multi", "plasma"]);
        let (lumps, files) = self.pieces.split_at_mut(LUMPS.len());
        load(lumps, "", &LUMPS);
        load(files, "gfx/", &FILES);
    }
}
