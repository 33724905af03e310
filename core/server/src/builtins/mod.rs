//! The functions that QuakeC calls by number. To add one, add an arm.

mod extensions;
mod messages;
mod own;
mod senses;

use temblor_base::{Angles, Bounds, Name, Printable, Vec3};
use temblor_console::{SetError, Source};
use temblor_quakec::{Entity, EntityRef, StringRef};

pub use own::Tallies;
pub(crate) use senses::SightClient;
use senses::Wanted;

use crate::entities::{FieldsExt, flag};
use crate::error::{Outcome, Problem};
use crate::game::Game;

/// How far down `droptofloor` looks.
const DROP_DEPTH: f32 = 256.0;

impl Game<'_> {
    pub(crate) fn builtin(&mut self, number: u32) -> Outcome {
        match number {
            1 => self.make_vectors(self.vm.argument(0)),
            2 => self.set_origin(self.entity(0), self.vector(1)),
            3 => self.set_model(self.entity(0), self.string(1))?,
            4 => self.set_size(self.entity(0), Bounds::new(self.vector(1), self.vector(2)))?,
            // `break` and `traceon` show where the code has got to; `traceoff` has nothing to undo.
            6 | 29 => write!(self.console, "{}", self.vm.stack_trace()),
            30 => {}
            7 => self.vm.set_result(self.state.random.fraction()),
            8 => self.sound(),
            10 => return Err(self.error()),
            11 => self.object_error(),
            14 => self.spawn().map(|entity| self.give_entity(Some(entity)))?,
            15 => self.remove(self.entity(0)),
            16 => self.trace_for_game([0, 1, 2], Bounds::POINT),
            17 => self.check_client(),
            18 => self.find(self.entity(0), self.vm.argument(1), Wanted::Text(self.string(2))),
            19 | 76 => self.precache_sound(self.string(0)).map(|()| self.give_back_name())?,
            20 | 75 => self.precache_model(self.string(0)).map(|()| self.give_back_name())?,
            21 => self.stuff_command()?,
            22 => self.find_radius(self.vector(0), self.number(1)),
            23 => self.print_to_all(),
            24 => self.print_to_one(false),
            25 => self.print_to_developer(),
            28 => self.show_entities(),
            31 => self.show_entity(self.entity(0)),
            32 => {
                let stepped = self.walk_move(self.this(), self.number(0), self.number(1))?;
                self.give_truth(stepped);
            }
            34 => self.drop_to_floor(self.this()),
            35 => self.light_style(self.number(0) as i32, self.string(1)),
            40 => {
                let entity = self.entity(0);
                self.give_truth(self.space().is_supported_at(entity, self.vm[entity].origin));
            }
            41 => self.vm.set_result(self.space().contents(self.vector(0)).0 as f32),
            44 => self.vm.set_result(self.aim(self.entity(0))),
            45 => self.vm.set_result(self.console.vars.number_named(self.text(0)).unwrap_or(0.0)),
            46 => self.console.append_by(Source::QuakeC, self.vm.string(self.string(0))),
            47 => self.give_entity(self.next_entity(self.entity(0))),
            48 => self.particle(),
            49 => self.turn(self.this()),
            52..=59 => self.write_part(number)?,
            67 if self.vm[self.this()].has(flag::SUPPORTED) => {
                self.chase(self.this(), self.number(0))?;
            }
            67 => self.give_truth(false),
            // `precache_file` is only there for the tool that packed the original game.
            68 | 77 => self.give_back_name(),
            69 => self.make_static(self.entity(0))?,
            70 => self.change_level(self.string(0)),
            72 => self.set_variable(self.string(0), self.string(1)),
            73 => self.print_to_one(true),
            74 => self.ambient_sound(),
            78 => {
                let client = self.client_argument(self.entity(0))?;
                self.vm.globals_mut().parms = self.state.clients[client].parms;
            }
            _ if self.vm.call_library(number).map_err(|fault| self.fault(fault))? => {}
            _ => self.extension(number)?,
        }
        Ok(())
    }

    #[inline]
    fn number(&self, index: usize) -> f32 {
        self.vm.argument(index)
    }

    #[inline]
    fn vector(&self, index: usize) -> Vec3 {
        self.vm.argument(index)
    }

    #[inline]
    fn string(&self, index: usize) -> StringRef {
        self.vm.argument(index)
    }

    fn text(&self, index: usize) -> &[u8] {
        self.vm.string(self.string(index))
    }

    #[inline]
    fn entity(&self, index: usize) -> Entity {
        self.vm.resolve(self.vm.argument(index))
    }

    fn give_entity(&mut self, entity: Option<Entity>) {
        self.vm.set_result(EntityRef::from(entity.unwrap_or(Entity::WORLD)));
    }

    fn give_truth(&mut self, truth: bool) {
        self.vm.set_result(f32::from(truth));
    }

    fn give_back_name(&mut self) {
        self.vm.set_result(self.string(0));
    }

    fn make_vectors(&mut self, angles: Angles) {
        let (axes, globals) = (angles.axes(), self.vm.globals_mut());
        (globals.v_forward, globals.v_right, globals.v_up) = (axes.forward, axes.right, axes.up);
    }

    fn set_origin(&mut self, entity: Entity, origin: Vec3) {
        self.vm[entity].origin = origin;
        self.link(entity);
    }

    fn set_size(&mut self, entity: Entity, bounds: Bounds) -> Outcome {
        if (0..3).any(|axis| bounds.min[axis] > bounds.max[axis]) {
            return Err(self.code_error(Problem::BadArgument("a box that is inside out")));
        }
        let body = &mut self.vm[entity];
        (body.bounds, body.size) = (bounds, bounds.size());
        self.link(entity);
        Ok(())
    }

    /// The game's number for a model that it must have precached.
    fn precached_model(&mut self, name: StringRef) -> Outcome<usize> {
        self.state.precache.model_number(&self.vm, name).ok_or_else(|| {
            self.code_error(Problem::NotPrecached(Name::truncated(self.vm.string(name))))
        })
    }

    #[inline(never)] // Reading a model takes much stack.
    fn set_model(&mut self, entity: Entity, name: StringRef) -> Outcome {
        let number = self.precached_model(name)?;
        let (name, bounds) = match self.state.precache.models.get(number.wrapping_sub(1)) {
            Some(listed) => (listed.name, self.assets.load_model(listed.id)?.bounds),
            None => (name, Bounds::POINT),
        };
        (self.vm[entity].model, self.vm[entity].modelindex) = (name, number as f32);
        self.set_size(entity, bounds)
    }

    fn drop_to_floor(&mut self, entity: Entity) {
        let origin = self.vm[entity].origin;
        let floor =
            self.space().trace_body(entity, origin, Vec3 { z: origin.z - DROP_DEPTH, ..origin });
        let ground = floor.entity.filter(|_| floor.fraction != 1.0);
        if let Some(ground) = ground {
            self.set_origin(entity, floor.end);
            self.vm[entity].land_on(ground);
        }
        self.give_truth(ground.is_some());
    }

    /// Asks the engine for another level, once.
    fn change_level(&mut self, name: StringRef) {
        if !core::mem::replace(&mut self.state.leaving, true) {
            self.state.next_level = Some(Name::truncated(self.vm.string(name)));
        }
    }

    fn set_variable(&mut self, name: StringRef, value: StringRef) {
        let name = self.vm.string(name);
        if let Err(error) = self.console.vars.set_named(Source::QuakeC, name, self.vm.string(value))
        {
            let why = if error == SetError::Refused { "the player's" } else { "no variable" };
            writeln!(self.console, "The game sets \"{}\", which is {why}.", Printable(name));
        }
    }
}
