//! Finishing the word that a player has begun to type.

use temblor_base::Printable;
use temblor_client::Host;
use temblor_console::Command;

use super::line::Line;
use crate::Situation;
use temblor_games::{Listing, starts_with};

/// The most candidates that are printed.
const MAX_SHOWN: usize = 48;

/// Types as much as all the candidates share, and prints them if that is nothing.
#[inline(never)] // The candidates must not be on the stack while a menu reads its list.
pub(super) fn complete(line: &mut Line, host: &mut Host<'_, '_>, situation: &Situation<'_>) {
    let typed = line.text[..line.cursor].rsplit(|&byte| byte == b';').next().unwrap_or_default();
    let word = typed.rsplit(|&byte| byte == b' ').next().unwrap_or_default();
    let (before, known) = (Command::parse(&typed[..typed.len() - word.len()]), word.len());
    let mut candidates = Listing::new();
    gather(&mut candidates, &before, host, situation);
    candidates.retain(|name| starts_with(name, word));

    let first = candidates.get(0);
    let shared_with =
        |name: &[u8]| first.iter().zip(name).take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count();
    let Some(shared) = candidates.iter().map(shared_with).min() else { return };
    first[known..shared].iter().for_each(|&character| line.insert(character));
    if candidates.len() == 1 {
        line.insert(b' ');
    } else if shared == known {
        candidates
            .iter()
            .take(MAX_SHOWN)
            .for_each(|name| write!(host.console, "{}  ", Printable(name)));
        match candidates.len().saturating_sub(MAX_SHOWN) {
            0 => writeln!(host.console),
            more => writeln!(host.console, "and {more} more"),
        }
    }
}

/// Lists what can follow the words of `before`, going by the usage of the command that they start.
fn gather(
    names: &mut Listing,
    before: &Command,
    host: &mut Host<'_, '_>,
    situation: &Situation<'_>,
) {
    let name_in = |usage: &'static str| usage.split(' ').next().unwrap_or_default();
    let mut usage = None;
    (situation.usages)(&mut |it| usage = usage.or(before.is(name_in(it)).then_some(it)));
    let wanted = usage.and_then(|usage| usage.split(' ').nth(before.word_count()));
    let wanted = wanted.unwrap_or_default().trim_matches(['[', ']', '.']);
    let is_any_name = before.word_count() == 0 || matches!(wanted, "TOPIC" | "COMMANDS");
    if is_any_name {
        (situation.usages)(&mut |usage| names.add(name_in(usage).as_bytes()));
        host.console.aliases().for_each(|(name, _)| names.add(name));
    }
    if is_any_name || wanted == "VARIABLE" {
        host.console.vars.iter().for_each(|(name, ..)| names.add(name));
    }
    match wanted {
        "LEVEL" => names.add_levels(host.assets),
        "DEMO" => names.add_files(host.assets, b"", b".dem"),
        "SAVE" => names.add_saves(host.assets.platform, situation.game.folder),
        "GAME" => names.set_to_games(host.assets.platform),
        "KEY" => temblor_base::Key::NAMED.iter().for_each(|(_, name)| names.add(name.as_bytes())),
        "CONFIG" => {
            names.add_files(host.assets, b"", b"");
            names.retain(|name| temblor_games::stem(name, b".cfg").is_some());
        }
        _ if wanted.contains('|') => wanted.split('|').for_each(|word| names.add(word.as_bytes())),
        _ => {}
    }
}
