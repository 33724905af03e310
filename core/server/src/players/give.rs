//! The `give` command, with the mission packs' weapons and ammunition.

use temblor_console::Command;
use temblor_protocol::Edition;
use temblor_quakec::Entity;

use super::ClientId;
use crate::error::Outcome;
use crate::game::Game;

/// Each kind of armour: the least value that `give` takes for it, and its share of damage.
const ARMORS: [(f32, f32); 3] = [(0.0, 0.3), (101.0, 0.6), (151.0, 0.8)];
/// The bit of the first of them in `items`. Rogue has them first in `items2`.
const GREEN_ARMOR: i32 = 1 << 13;
/// Rogue keeps each kind of ammunition in a field of its own, and copies it to the usual one while
/// a weapon needs it: the letter, that field, the usual one's index, and whether it is Rogue's own.
const AMMUNITION: [(u8, &str, usize, bool); 7] = [
    (b's', "ammo_shells1", 0, false),
    (b'n', "ammo_nails1", 1, false),
    (b'r', "ammo_rockets1", 2, false),
    (b'c', "ammo_cells1", 3, false),
    (b'l', "ammo_lava_nails", 1, true),
    (b'm', "ammo_multi_rockets", 2, true),
    (b'p', "ammo_plasma", 3, true),
];

/// The index of the ammunition for the weapon with a bit at some position.
fn ammunition_of(weapon: usize, edition: Edition) -> Option<usize> {
    match (edition, weapon) {
        (_, 0..8) => Some(weapon / 2),
        (Edition::Hipnotic, 16) => Some(2),
        (Edition::Hipnotic, 23) => Some(3),
        (Edition::Rogue, 12..=16) => Some(weapon / 2 - 5),
        _ => None,
    }
}

pub(super) fn give(game: &mut Game<'_>, client: ClientId, command: &Command) -> Outcome {
    let player = client.entity();
    let (edition, amount) = (game.edition(), command.number(2) as i32 as f32);
    let body = &mut game.vm[player];
    let weapon = (body.weapon as u32).trailing_zeros() as usize;
    let mut arm = |bit: u8| body.items = (body.items as i32 | 1 << bit) as f32;
    match (command.word(1), edition) {
        // The axe is never lost.
        ([b'1', ..], _) => {}
        (b"6a", Edition::Hipnotic) => arm(16),
        (b"9", Edition::Hipnotic) => arm(23),
        (b"0", Edition::Hipnotic) => arm(7),
        ([digit @ b'2'..=b'8', ..], _) => arm(digit - b'2'),
        ([b'h', ..], _) => body.health = amount,
        ([b'a', ..], _) => give_armor(game, player, amount),
        (word, _) => {
            let is_rogue = edition == Edition::Rogue;
            let mut kinds = AMMUNITION.iter().filter(|(.., is_own)| is_rogue || !is_own);
            let Some(&(_, field, index, is_own)) = kinds.find(|kind| word.first() == Some(&kind.0))
            else {
                return game.reply(client, format_args!("Usage: give 1-8, or a|h|s|n|r|c AMOUNT"));
            };
            if !is_rogue || index == 0 || is_own == (weapon >= 12) {
                body.ammo[index] = amount;
            }
            if is_rogue && let Some(field) = game.vm.progs().field_named(field.as_bytes()) {
                game.vm.value_mut(Some(player), field).fill(amount.to_bits());
            }
        }
    }
    if let Some(index) = ammunition_of(weapon, edition) {
        game.vm[player].currentammo = game.vm[player].ammo[index];
    }
    Ok(())
}

fn give_armor(game: &mut Game<'_>, player: Entity, amount: f32) {
    let Some(grade) = ARMORS.iter().rposition(|&(least, _)| amount >= least) else { return };
    let worn = |items: f32, first: i32| (items as i32 & !(7 * first) | first << grade) as f32;
    let (items2, body) =
        (game.optional.items2.filter(|_| game.edition() == Edition::Rogue), &mut game.vm[player]);
    (body.armorvalue, body.armortype) = (amount, ARMORS[grade].1);
    match items2 {
        Some(field) => {
            let word = &mut game.vm.entity_words_mut(player)[usize::from(field)];
            *word = worn(f32::from_bits(*word), 1).to_bits();
        }
        None => body.items = worn(body.items, GREEN_ARMOR),
    }
}
