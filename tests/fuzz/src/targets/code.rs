//! What tells the engine what to do: QuakeC, and a demo's messages.

use temblor_base::Random;
use temblor_protocol::{ClientReader, Protocol};
use temblor_testkit::{WILD_NUMBERS, damage, pick};

use super::{choose, chosen, on_both_renderers};
use crate::samples::{self, ORDER_LEN, programs};
use crate::{Played, Trial};

const PROGS: [&str; 2] = ["strike/progs.dat", "strike/csprogs.dat"];
const PLAY: &str = "+bots 1 +map room ++attack ++forward ++showscores";

pub(super) fn progs_seeds() -> Vec<Vec<u8>> {
    let made = quakec_seeds().into_iter().take(4).map(|orders| programs(&orders));
    let pairs = made.chain([["progs.dat", "csprogs.dat"].map(samples::file)]);
    pairs.flat_map(|[game, hud]| [chosen(game, 0), chosen(hud, 1)]).collect()
}

/// The input is a game's or a HUD's file.
pub(super) fn progs(input: &[u8]) -> Played {
    let (file, name) = choose(input, &PROGS);
    let commands = format!("{PLAY} +edicts +save a");
    Trial::new().scripted().with(name, file).play(&on_both_renderers(input, "strike", &commands))
}

pub(super) fn quakec_seeds() -> Vec<Vec<u8>> {
    let mut random = Random::new(1);
    let seed = |flavour| {
        let mut orders = vec![flavour];
        (0..flavour / 4).for_each(|_| add_orders(&mut orders, &mut random));
        orders
    };
    (0..32).map(seed).collect()
}

pub(super) fn add_orders(orders: &mut Vec<u8>, random: &mut Random) {
    orders.resize(orders.len().saturating_sub(1) / ORDER_LEN * ORDER_LEN + 1, 0);
    orders.extend((0..(1 + random.below(3)) * ORDER_LEN as u32).map(|_| random.below(256) as u8));
}

/// The input is orders, of which a game and a HUD are made.
pub(super) fn quakec(input: &[u8]) -> Played {
    let [game, hud] = programs(input);
    let trial = Trial::new().scripted().with(PROGS[0], game).with(PROGS[1], hud);
    trial.play(&format!("{} --frames 8", on_both_renderers(input, "strike", PLAY)))
}

pub(super) fn demo_seeds() -> Vec<Vec<u8>> {
    let made = samples::groups().into_iter().map(|group| samples::messages(&group));
    let mut seeds: Vec<_> = made.flat_map(|it| [chosen(&it, 0), chosen(&it, 1)]).collect();
    let played = Trial::new().play("--game strike --frames 4 +bots 1 +record a room");
    seeds.push(chosen(played.platform.get("strike/a.dem").expect("it was recorded"), 2));
    seeds
}

/// A message's fields are not aligned.
pub(super) fn damage_demo(demo: &mut Vec<u8>, random: &mut Random) {
    let at = random.below(demo.len() as u32) as usize;
    match demo[at..].first_chunk_mut() {
        Some(word) if random.below(2) == 0 => *word = pick(&WILD_NUMBERS, random).to_le_bytes(),
        _ => damage(demo, random),
    }
}

/// The input is messages, with the engine's own HUD or with Strike's, or a whole file.
pub(super) fn demo(input: &[u8]) -> Played {
    let (bytes, form) = choose(input, &[0, 1, 2]);
    assert!(ClientReader::new(bytes, Protocol::EXTENDED).count() <= bytes.len());
    let file = if form == 2 { bytes.to_vec() } else { samples::blocks(bytes) };
    let commands = format!("+cl_nocsqc {} +playdemo a", u8::from(form == 0));
    let trial = Trial::new().scripted().with("strike/a.dem", file);
    trial.play(&on_both_renderers(input, "strike", &commands))
}
