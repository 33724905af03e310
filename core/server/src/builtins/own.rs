//! The built-ins with which a game feeds its own HUD and the report, and finds its bots' way.

use temblor_base::{Name, Printable};
use temblor_formats::progs::{Definition, Type};
use temblor_protocol::stat;

use crate::extras::ExtensionField;
use crate::game::Game;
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

impl Game<'_> {
    /// Runs a built-in if it is one of these, and says whether it was.
    pub(super) fn own_builtin(&mut self, number: u32) -> bool {
        match number {
            232 => self.offer_stat(self.stat_type(), Source::Field(self.vm.argument(2))),
            233 => match self.global_named(self.text(2)) {
                Some(it) => self.offer_stat(self.stat_type(), Source::Global(it.offset.into())),
                None => {
                    let name = Printable(self.vm.string(self.string(2)));
                    writeln!(self.console, "The game offers \"{name}\", which is no global.");
                }
            },
            800 => self.offer_stat(Type::Float, Source::Word(self.vm.argument(1))),
            802 => self.offer_stat(Type::String, Source::Word(self.vm.argument(1))),
            803 | 804 => {
                let kind = if number == 803 { Type::Float } else { Type::String };
                let client = self.state.clients.of_entity(self.entity(0));
                if let Some((client, index)) = client.zip(self.stat_index(1)) {
                    let source = Source::Word(self.vm.argument(2));
                    self.stats[usize::from(client.slot())].offer(index, kind, source);
                }
            }
            805 => self.player_sound(),
            801 => {
                let (name, amount) = (self.vm.string(self.string(0)), self.number(1) as u32);
                if self.state.tallies.add(name, amount).is_none() {
                    writeln!(self.console, "The game cannot count \"{}\".", Printable(name));
                }
            }
            810 => self.vm.set_result(self.nav.graph.len() as f32),
            811 => self.vm.set_result(self.nav.node(self.number(0) as usize)),
            812 => {
                self.vm.spend(self.nav.graph.len() * 4);
                self.nav.survey(self.vector(0));
            }
            813 => self.vm.set_result(self.nav.surveyed_distance(self.number(0) as usize)),
            814 => {
                let (this, route) = (self.this(), self.number(0) as usize);
                let body = &self.vm[this];
                let (way, target) = self.nav.next(
                    route,
                    body.origin,
                    body.bounds,
                    self.vector(1),
                    self.number(2) as u32,
                );
                self.extras.set_vector(&mut self.vm, this, ExtensionField::NavTarget, target);
                self.vm.set_result(f32::from(way as i8));
            }
            815 => self.nav.avoid(self.number(0) as usize),
            _ => return false,
        }
        true
    }

    fn global_named(&self, name: &[u8]) -> Option<Definition> {
        self.vm.spend(self.vm.progs().global_definitions.len());
        self.vm.progs().global_named(name)
    }

    /// The second argument, which is a type as a `progs.dat` numbers them.
    fn stat_type(&self) -> Type {
        match self.number(1) as i32 {
            1 => Type::String,
            3 => Type::Vector,
            4 | 8 => Type::Entity,
            _ => Type::Float,
        }
    }

    /// Offers every player the stat that the first argument numbers.
    fn offer_stat(&mut self, kind: Type, source: Source) {
        if let Some(index) = self.stat_index(0) {
            self.stats.iter_mut().for_each(|stats| stats.offer(index, kind, source));
        }
    }

    /// The stat that an argument numbers, if it is one of a game's own.
    fn stat_index(&mut self, argument: usize) -> Option<usize> {
        let index = self.number(argument) as usize;
        let is_own = (stat::FIRST_OWN..stat::COUNT).contains(&index);
        if !is_own {
            self.tell_developer(format_args!("Stat {index} is not a game's to set."));
        }
        is_own.then_some(index)
    }
}
