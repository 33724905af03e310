//! From a level's text to its entities (`ED_LoadFromFile`).

use temblor_base::text::leading_number;
use temblor_base::{Angles, Name, Printable};
use temblor_formats::entities::{self, Entities};
use temblor_quakec::{Entity, Fault, ParseError};

use crate::error::{Outcome, ServerError};
use crate::game::Game;

/// The entities spawned in one step of loading.
const ENTITIES_PER_STEP: usize = 32;
/// How many unknown keys are remembered, so that each is warned of once.
const MAX_UNKNOWN_KEYS: usize = 16;

/// The bits of `spawnflags` that leave an entity out on each skill.
const NOT_ON_SKILL: [i32; 4] = [256, 512, 1024, 1024];
const NOT_IN_DEATHMATCH: i32 = 2048;

/// How far spawning has got.
pub(crate) struct Spawner {
    /// The bytes of text that have been read.
    read: usize,
    left_out_by: i32,
    unknown_keys: heapless::Vec<Name, MAX_UNKNOWN_KEYS>,
}

impl Spawner {
    pub(super) fn new(skill: i32, deathmatch: bool) -> Self {
        let left_out_by = if deathmatch { NOT_IN_DEATHMATCH } else { NOT_ON_SKILL[skill as usize] };
        Self { read: 0, left_out_by, unknown_keys: heapless::Vec::new() }
    }
}

impl Game<'_> {
    /// Spawns some entities and says how much of the text is done, or `None` once all is.
    pub(super) fn spawn_some(&mut self, spawner: &mut Spawner) -> Outcome<Option<f32>> {
        let text = self.world.entities;
        let mut entities = Entities::new(&text[spawner.read..]);
        for _ in 0..ENTITIES_PER_STEP {
            let Some(keys) = entities.next() else { return Ok(None) };
            let level = self.assets.library.models.level_files()[0].name;
            let keys = keys.map_err(|error| ServerError::EntityText(level, error))?;
            let entity = if spawner.read == 0 { Entity::WORLD } else { self.spawn()? };
            spawner.read = text.len() - entities.rest().len();
            self.read_keys(entity, &keys, spawner)?;
            self.offer_unknown_keys(entity, &keys)?;
            // GoldSrc gives those bits other meanings.
            if self.vm[entity].spawnflags as i32 & spawner.left_out_by != 0
                && !self.world.is_goldsrc
            {
                self.remove(entity);
            } else {
                self.call_spawn_function(entity)?;
            }
        }
        Ok(Some(spawner.read as f32 / text.len() as f32))
    }

    fn read_keys(
        &mut self,
        entity: Entity,
        keys: &entities::Entity<'_>,
        spawner: &mut Spawner,
    ) -> Outcome {
        for (key, value) in keys.pairs() {
            let key = match key {
                // For the map's compiler.
                [b'_', ..] => continue,
                b"angle" => {
                    self.vm[entity].angles = Angles::new(0.0, leading_number(value), 0.0);
                    continue;
                }
                // `light` is also the name of a function.
                b"light" => b"light_lev",
                key => key,
            };
            let Some(field) = self.vm.progs().field_named(key) else {
                let is_for_renderer = key.starts_with(b"sky") || key == b"fog" || key == b"alpha";
                let (key, known) = (Name::truncated(key), &mut spawner.unknown_keys);
                if !is_for_renderer
                    && !self.extras.are_wanted()
                    && !known.contains(&key)
                    && known.push(key).is_ok()
                {
                    writeln!(self.console, "The game has no field \"{key}\".");
                }
                continue;
            };
            match self.vm.parse_field(entity, field, value) {
                Ok(()) => {}
                Err(ParseError::TooMuchText) => return Err(self.fault(Fault::TooMuchText)),
                Err(ParseError::UnknownName) => {
                    let (key, value) = (Printable(key), Printable(value));
                    writeln!(self.console, "The game has no \"{value}\" for the key \"{key}\".");
                }
            }
        }
        Ok(())
    }

    /// Shows a game that asks for them the keys that it has no field for.
    fn offer_unknown_keys(&mut self, entity: Entity, keys: &entities::Entity<'_>) -> Outcome {
        let wanted = self.extras.are_wanted().then(|| self.vm.function_named(b"UnknownKey"));
        let Some(function) = wanted.flatten() else { return Ok(()) };
        for (key, value) in keys.pairs() {
            if !key.starts_with(b"_")
                && key != b"angle"
                && self.vm.progs().field_named(key).is_none()
            {
                for (index, text) in [key, value].into_iter().enumerate() {
                    let text = self.vm.temporary_text(text);
                    self.vm.set_argument(index, text);
                }
                self.vm.globals_mut().this = entity.into();
                self.run(function)?;
            }
        }
        Ok(())
    }

    fn call_spawn_function(&mut self, entity: Entity) -> Outcome {
        let body = &self.vm[entity];
        let class = self.vm.string(body.classname);
        if let Some(function) = self.vm.function_named(class).filter(|_| !class.is_empty()) {
            self.vm.globals_mut().this = entity.into();
            return self.run(function);
        }
        match class {
            b"" => write!(self.console, "No classname"),
            class => write!(self.console, "No spawn function for {}", Printable(class)),
        }
        let [x, y, z] = body.origin.to_array();
        writeln!(self.console, " at {x} {y} {z}.");
        self.remove(entity);
        Ok(())
    }
}
