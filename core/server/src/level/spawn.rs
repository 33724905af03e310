//! From a level's text to its entities (`ED_LoadFromFile`).

use temblor_base::text::leading_number;
use temblor_base::{Angles, Digest, Name, Printable};
use temblor_formats::entities::{self, Entities};
use temblor_formats::progs::Definition;
use temblor_protocol::Alpha;
use temblor_quakec::{Entity, Fault, FunctionRef, ParseError};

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
    fields: Memo<Definition>,
    functions: Memo<FunctionRef>,
}

/// What was last found under a name with each digest. A level repeats a few names many times, and
/// the game's code has thousands.
struct Memo<T>([Option<T>; 64]);

impl<T: Copy> Memo<T> {
    fn find<'a>(
        &mut self,
        name: &[u8],
        name_of: impl Fn(T) -> &'a [u8],
        search: impl FnOnce() -> Option<T>,
    ) -> Option<T> {
        let slot = &mut self.0[Digest::new().bytes(name).finish()[0] as usize % 64];
        *slot = slot.filter(|&known| name_of(known) == name).or_else(search);
        *slot
    }
}

impl Spawner {
    pub(super) fn new(skill: i32, deathmatch: bool) -> Self {
        let left_out_by = if deathmatch { NOT_IN_DEATHMATCH } else { NOT_ON_SKILL[skill as usize] };
        let (fields, functions) = (Memo([None; _]), Memo([None; _]));
        Self { read: 0, left_out_by, unknown_keys: heapless::Vec::new(), fields, functions }
    }

    /// Spawns some entities and says how much of the text is done, or `None` once all is.
    pub(super) fn spawn_some(&mut self, game: &mut Game<'_>) -> Outcome<Option<f32>> {
        let text = game.world.entities;
        let mut entities = Entities::new(&text[self.read..]);
        for _ in 0..ENTITIES_PER_STEP {
            let Some(keys) = entities.next() else { return Ok(None) };
            let level = game.assets.library.models.level_files()[0].name;
            let keys = keys.map_err(|error| ServerError::EntityText(level, error))?;
            let entity = if self.read == 0 { Entity::WORLD } else { game.spawn()? };
            self.read = text.len() - entities.rest().len();
            self.read_keys(game, entity, &keys)?;
            offer_unknown_keys(game, entity, &keys)?;
            // GoldSrc gives those bits other meanings.
            if game.vm[entity].spawnflags as i32 & self.left_out_by != 0 && !game.world.is_goldsrc {
                game.remove(entity);
            } else {
                call_spawn_function(game, entity, &mut self.functions)?;
            }
        }
        Ok(Some(self.read as f32 / text.len() as f32))
    }

    fn read_keys(
        &mut self,
        game: &mut Game<'_>,
        entity: Entity,
        keys: &entities::Entity<'_>,
    ) -> Outcome {
        for (key, value) in keys.pairs() {
            let key = match key {
                // For the map's compiler.
                [b'_', ..] => continue,
                b"angle" => {
                    game.vm[entity].angles = Angles::new(0.0, leading_number(value), 0.0);
                    continue;
                }
                // `light` is also the name of a function.
                b"light" => b"light_lev",
                key => key,
            };
            let progs = game.vm.progs();
            let field = self.fields.find(key, |it| progs.name(it.name), || progs.field_named(key));
            let Some(field) = field else {
                if key == b"alpha" {
                    game.slots[entity.index()].alpha = Alpha::of_key(leading_number(value));
                }
                let is_for_renderer =
                    key.starts_with(b"sky") || key == b"fog" || key.ends_with(b"alpha");
                let (key, known) = (Name::truncated(key), &mut self.unknown_keys);
                if !is_for_renderer
                    && !game.extras.are_wanted()
                    && !known.contains(&key)
                    && known.push(key).is_ok()
                {
                    writeln!(game.console, "The game has no field \"{key}\".");
                }
                continue;
            };
            match game.vm.parse_field(entity, field, value) {
                Ok(()) => {}
                Err(ParseError::TooMuchText) => return Err(game.fault(Fault::TooMuchText)),
                Err(ParseError::UnknownName) => {
                    let (key, value) = (Printable(key), Printable(value));
                    writeln!(game.console, "The game has no \"{value}\" for the key \"{key}\".");
                }
            }
        }
        Ok(())
    }
}

/// Shows a game that asks for them the keys that it has no field for.
fn offer_unknown_keys(game: &mut Game<'_>, entity: Entity, keys: &entities::Entity<'_>) -> Outcome {
    let wanted = game.extras.are_wanted().then(|| game.vm.function_named(b"UnknownKey"));
    let Some(function) = wanted.flatten() else { return Ok(()) };
    for (key, value) in keys.pairs() {
        if !key.starts_with(b"_") && key != b"angle" && game.vm.progs().field_named(key).is_none() {
            for (index, text) in [key, value].into_iter().enumerate() {
                let text = game.vm.temporary_text(text);
                game.vm.set_argument(index, text);
            }
            game.vm.globals_mut().this = entity.into();
            game.run(function)?;
        }
    }
    Ok(())
}

fn call_spawn_function(
    game: &mut Game<'_>,
    entity: Entity,
    known: &mut Memo<FunctionRef>,
) -> Outcome {
    let body = &game.vm[entity];
    let class = game.vm.string(body.classname);
    let function =
        known.find(class, |it| game.vm.function_name(it), || game.vm.function_named(class));
    if let Some(function) = function.filter(|_| !class.is_empty()) {
        game.vm.globals_mut().this = entity.into();
        return game.run(function);
    }
    match class {
        b"" => write!(game.console, "No classname"),
        class => write!(game.console, "No spawn function for {}", Printable(class)),
    }
    let [x, y, z] = body.origin.to_array();
    writeln!(game.console, " at {x} {y} {z}.");
    game.remove(entity);
    Ok(())
}
