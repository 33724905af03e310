//! The functions that QuakeC calls by number. To add one, add an arm.

mod arguments;
mod bodies;
mod extensions;
mod messages;
mod own;
mod prompt;
mod senses;

use temblor_base::{Angles, Bounds, Name, Printable};
use temblor_console::{SetError, Source};
use temblor_quakec::StringRef;

use arguments::Arguments;
pub(crate) use messages::play_own_sound;
pub use own::Tallies;
pub(crate) use prompt::{Prompt, answer_prompt};
pub(crate) use senses::SightClient;
use senses::Wanted;

use crate::entities::{FieldsExt, flag};
use crate::error::Outcome;
use crate::game::Game;
use crate::{inspect, level, physics};

pub(crate) fn call(game: &mut Game<'_>, number: u32) -> Outcome {
    match number {
        1 => make_vectors(game, game.vm.argument(0)),
        2 => bodies::set_origin(game, game.vm.entity_arg(0), game.vm.vector_arg(1)),
        3 => bodies::set_model(game, game.vm.entity_arg(0), game.vm.string_arg(1))?,
        4 => bodies::set_size(
            game,
            game.vm.entity_arg(0),
            Bounds::new(game.vm.vector_arg(1), game.vm.vector_arg(2)),
        )?,
        // `break` and `traceon` show where the code has got to; `traceoff` has nothing to undo.
        6 | 29 => write!(game.console, "{}", game.vm.stack_trace()),
        30 => {}
        7 => game.vm.set_result(game.state.random.fraction()),
        8 => messages::sound(game),
        10 => return Err(messages::error(game)),
        11 => messages::object_error(game),
        14 => game.spawn().map(|entity| game.vm.return_entity(Some(entity)))?,
        15 => game.remove(game.vm.entity_arg(0)),
        16 => senses::trace_for_game(game, [0, 1, 2], Bounds::POINT),
        17 => senses::check_client(game),
        18 => senses::find(
            game,
            game.vm.entity_arg(0),
            game.vm.argument(1),
            Wanted::Text(game.vm.string_arg(2)),
        ),
        19 | 76 => level::precache_sound(game, game.vm.string_arg(0))
            .map(|()| game.vm.return_first_arg())?,
        20 | 75 => level::precache_model(game, game.vm.string_arg(0))
            .map(|()| game.vm.return_first_arg())?,
        21 => messages::stuff_command(game)?,
        22 => senses::find_radius(game, game.vm.vector_arg(0), game.vm.float_arg(1)),
        23 => messages::print_to_all(game),
        24 => messages::print_to_one(game, false),
        25 => messages::print_to_developer(game),
        28 => inspect::show_entities(game),
        31 => inspect::show_entity(game, game.vm.entity_arg(0)),
        32 => {
            let stepped =
                physics::walk_move(game, game.this(), game.vm.float_arg(0), game.vm.float_arg(1))?;
            game.vm.return_bool(stepped);
        }
        34 => bodies::drop_to_floor(game, game.this()),
        35 => messages::light_style(game, game.vm.float_arg(0) as i32, game.vm.string_arg(1)),
        40 => {
            let entity = game.vm.entity_arg(0);
            game.vm.return_bool(game.space().is_supported_at(entity, game.vm[entity].origin));
        }
        41 => game.vm.set_result(game.space().contents(game.vm.vector_arg(0)).0 as f32),
        44 => game.vm.set_result(senses::aim(game, game.vm.entity_arg(0))),
        45 => {
            game.vm.set_result(game.console.vars.number_named(game.vm.text_arg(0)).unwrap_or(0.0))
        }
        46 => game.console.append_by(Source::QuakeC, game.vm.string(game.vm.string_arg(0))),
        47 => game.vm.return_entity(game.next_entity(game.vm.entity_arg(0))),
        48 => messages::particle(game),
        49 => {
            let this = game.this();
            physics::turn(&mut game.vm[this])
        }
        52..=59 => messages::write_part(game, number)?,
        67 if game.vm[game.this()].has(flag::SUPPORTED) => {
            physics::chase(game, game.this(), game.vm.float_arg(0))?;
        }
        67 => game.vm.return_bool(false),
        // `precache_file` is only there for the tool that packed the original game.
        68 | 77 => game.vm.return_first_arg(),
        69 => bodies::make_static(game, game.vm.entity_arg(0))?,
        70 => change_level(game, game.vm.string_arg(0)),
        72 => set_variable(game, game.vm.string_arg(0), game.vm.string_arg(1)),
        73 => messages::print_to_one(game, true),
        74 => messages::ambient_sound(game),
        78 => {
            let client = messages::client_argument(game, game.vm.entity_arg(0))?;
            game.vm.globals_mut().parms = game.state.clients[client].parms;
        }
        // A game may set its stats a hundred times a tick, so these come before the library's.
        _ if own::own_builtin(game, number) => {}
        _ if game.vm.call_library(number).map_err(|fault| game.fault(fault))? => {}
        _ => extensions::extension(game, number)?,
    }
    Ok(())
}

fn make_vectors(game: &mut Game<'_>, angles: Angles) {
    let (axes, globals) = (angles.axes(), game.vm.globals_mut());
    (globals.v_forward, globals.v_right, globals.v_up) = (axes.forward, axes.right, axes.up);
}

/// Asks the engine for another level, once.
fn change_level(game: &mut Game<'_>, name: StringRef) {
    if !core::mem::replace(&mut game.state.leaving, true) {
        game.state.next_level = Some(Name::truncated(game.vm.string(name)));
    }
}

fn set_variable(game: &mut Game<'_>, name: StringRef, value: StringRef) {
    let name = game.vm.string(name);
    if let Err(error) = game.console.vars.set_named(Source::QuakeC, name, game.vm.string(value)) {
        let why = if error == SetError::Refused { "the player's" } else { "no variable" };
        writeln!(game.console, "The game sets \"{}\", which is {why}.", Printable(name));
    }
}
