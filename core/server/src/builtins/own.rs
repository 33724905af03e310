//! The built-ins with which a game feeds its own HUD and the report, and finds its bots' way.

use temblor_base::{Name, Printable};
use temblor_formats::progs::{Definition, Type};
use temblor_protocol::stat;

use super::{Arguments, messages};
use crate::extras::ExtensionField;
use crate::game::Game;
use crate::players::rewind::rewind;
use crate::send::Source;

/// The most counters in the report.
const MAX_TALLIES: usize = 16;

/// What games have counted since the program started.
#[derive(Clone, Debug, Default)]
pub struct Tallies(heapless::Vec<(Name, u32), MAX_TALLIES>);

impl Tallies {
    /// No counters.
    pub const fn new() -> Self {
        Self(heapless::Vec::new())
    }

    /// Each counter. Its name has only letters, digits and underscores.
    pub fn iter(&self) -> impl Iterator<Item = (Name, u32)> {
        self.0.iter().copied()
    }

    fn add(&mut self, name: &[u8], amount: u32) -> Option<()> {
        let is_plain = name.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let name = Name::new(name).filter(|_| is_plain)?;
        match self.0.iter_mut().find(|(known, _)| *known == name) {
            Some((_, count)) => *count = count.saturating_add(amount),
            None => self.0.push((name, amount)).ok()?,
        }
        Some(())
    }
}

/// Runs a built-in if it is one of these, and says whether it was.
pub(super) fn own_builtin(game: &mut Game<'_>, number: u32) -> bool {
    match number {
        232 => offer_stat(game, stat_type(game), Source::Field(game.vm.argument(2))),
        233 => match global_named(game, game.vm.text_arg(2)) {
            Some(it) => offer_stat(game, stat_type(game), Source::Global(it.offset.into())),
            None => {
                let name = Printable(game.vm.string(game.vm.string_arg(2)));
                writeln!(game.console, "The game offers \"{name}\", which is no global.");
            }
        },
        800 => offer_stat(game, Type::Float, Source::Word(game.vm.argument(1))),
        802 => offer_stat(game, Type::String, Source::Word(game.vm.argument(1))),
        803 | 804 => {
            let kind = if number == 803 { Type::Float } else { Type::String };
            let client = game.state.clients.of_entity(game.vm.entity_arg(0));
            if let Some((client, index)) = client.zip(stat_index(game, 1)) {
                let source = Source::Word(game.vm.argument(2));
                game.stats[usize::from(client.slot())].offer(index, kind, source);
            }
        }
        805 => messages::player_sound(game, game.vm.float_arg(2)),
        806 => rewind(game, game.vm.entity_arg(0)),
        807 => {
            let clients = &game.state.clients;
            let ping = clients.of_entity(game.vm.entity_arg(0)).map_or(0, |id| clients[id].ping);
            game.vm.set_result(f32::from(ping));
        }
        801 => {
            let (name, amount) =
                (game.vm.string(game.vm.string_arg(0)), game.vm.float_arg(1) as u32);
            if game.state.tallies.add(name, amount).is_none() {
                writeln!(game.console, "The game cannot count \"{}\".", Printable(name));
            }
        }
        810 => game.vm.set_result(game.nav.graph.len() as f32),
        811 => game.vm.set_result(game.nav.node(game.vm.float_arg(0) as usize)),
        812 => {
            game.vm.spend(game.nav.graph.len() * 4);
            game.nav.survey(game.vm.vector_arg(0));
        }
        813 => game.vm.set_result(game.nav.surveyed_distance(game.vm.float_arg(0) as usize)),
        814 => {
            let (this, route) = (game.this(), game.vm.float_arg(0) as usize);
            let body = &game.vm[this];
            let (way, target) = game.nav.next(
                route,
                body.origin,
                body.bounds,
                game.vm.vector_arg(1),
                game.vm.float_arg(2) as u32,
            );
            game.extras.set_vector(&mut game.vm, this, ExtensionField::NavTarget, target);
            game.vm.set_result(f32::from(way as i8));
        }
        815 => game.nav.avoid(game.vm.float_arg(0) as usize, None),
        816 => game.vm.set_result(game.nav.surveyed_step(game.vm.float_arg(0) as usize)),
        817 => {
            game.vm.spend(256);
            let spot = game.nav.node_near(game.vm.vector_arg(0));
            game.vm.set_result(spot.map_or(-1.0, |it| it as f32));
        }
        818 => {
            game.vm.spend(4096);
            game.nav.search_some();
        }
        819 => game.vm.set_result(game.nav.left(game.vm.float_arg(0) as usize)),
        820 => {
            game.vm.spend(256);
            game.nav.avoid(game.vm.float_arg(0) as usize, Some(game.vm.vector_arg(1)));
        }
        _ => return false,
    }
    true
}

fn global_named(game: &Game<'_>, name: &[u8]) -> Option<Definition> {
    game.vm.spend(game.vm.progs().global_definitions.len());
    game.vm.progs().global_named(name)
}

/// The second argument, which is a type as a `progs.dat` numbers them.
fn stat_type(game: &Game<'_>) -> Type {
    match game.vm.float_arg(1) as i32 {
        1 => Type::String,
        3 => Type::Vector,
        4 | 8 => Type::Entity,
        _ => Type::Float,
    }
}

/// Offers every player the stat that the first argument numbers.
fn offer_stat(game: &mut Game<'_>, kind: Type, source: Source) {
    if let Some(index) = stat_index(game, 0) {
        game.stats.iter_mut().for_each(|stats| stats.offer(index, kind, source));
    }
}

/// The stat that an argument numbers, if it is one of a game's own.
fn stat_index(game: &mut Game<'_>, argument: usize) -> Option<usize> {
    let index = game.vm.float_arg(argument) as usize;
    let is_own = (stat::FIRST_OWN..stat::COUNT).contains(&index);
    if !is_own {
        game.tell_developer(format_args!("Stat {index} is not a game's to set."));
    }
    is_own.then_some(index)
}
