//! The built-ins that later engines added and mods have come to use, under the same numbers.

use temblor_base::{Bounds, Vec3};
use temblor_console::{Command, Source};
use temblor_quakec::{Entity, FunctionName, axes_along, is_library_extension};

use super::senses::{self, Wanted};
use super::{Arguments, messages, prompt};
use crate::error::{Outcome, Problem};
use crate::game::Game;
use crate::players;

/// What `checkextension` admits to, besides the library's. Each is there in full.
const EXTENSIONS: &[&str] = &[
    "DP_QC_COPYENTITY",
    "DP_QC_CVAR_STRING",
    "DP_QC_FINDCHAIN",
    "DP_QC_FINDCHAINFLAGS",
    "DP_QC_FINDCHAINFLOAT",
    "DP_QC_FINDFLAGS",
    "DP_QC_FINDFLOAT",
    "DP_QC_RANDOMVEC",
    "DP_QC_TRACEBOX",
    "DP_QC_VECTORVECTORS",
    "DP_REGISTERCVAR",
    "EX_PROMPT",
    "FTE_QC_CHECKCOMMAND",
    "KRIMZON_SV_PARSECLIENTCOMMAND",
];

#[inline(never)] // This keeps the original's built-ins close together.
pub(super) fn extension(game: &mut Game<'_>, number: u32) -> Outcome {
    let field = |index| game.vm.argument::<u32>(index);
    match number {
        // `finaleFinished`: a player has had enough of the closing text.
        79 => {
            let mut players = game.state.clients.ids().map(|client| &game.vm[client.entity()]);
            let is_pressed = players.any(|body| body.button0 != 0.0 || body.button2 != 0.0);
            game.vm.return_bool(is_pressed);
        }
        80 => messages::player_sound(game, 1.0),
        401 => {
            let client = messages::client_argument(game, game.vm.entity_arg(0))?;
            players::set_colors(game, client, players::byte(game.vm.float_arg(1)));
        }
        440 => client_command(game)?,
        904..=906 => prompt::builtin(game, number)?,
        // The 2021 release's bots' paths, players' options and drawings for developers: 0 says there are none.
        907 => game.vm.set_result(0.0_f32),
        90 => senses::trace_for_game(
            game,
            [0, 3, 4],
            Bounds::new(game.vm.vector_arg(1), game.vm.vector_arg(2)),
        ),
        91 => random_vector(game),
        98 => senses::find(
            game,
            game.vm.entity_arg(0),
            field(1),
            Wanted::Number(game.vm.float_arg(2)),
        ),
        449 => senses::find(
            game,
            game.vm.entity_arg(0),
            field(1),
            Wanted::Bits(game.vm.float_arg(2) as i32),
        ),
        402 => senses::find_chain(game, field(0), Wanted::Text(game.vm.string_arg(1))),
        403 => senses::find_chain(game, field(0), Wanted::Number(game.vm.float_arg(1))),
        450 => senses::find_chain(game, field(0), Wanted::Bits(game.vm.float_arg(1) as i32)),
        99 => {
            let is_named =
                |known: &&str| known.as_bytes().eq_ignore_ascii_case(game.vm.text_arg(0));
            game.vm.return_bool(
                EXTENSIONS.iter().any(is_named) || is_library_extension(game.vm.text_arg(0)),
            );
        }
        400 => copy_entity(game, game.vm.entity_arg(0), game.vm.entity_arg(1)),
        432 => {
            let (forward, globals) = (game.vm.vector_arg(0).normalized(), game.vm.globals_mut());
            [globals.v_forward, globals.v_right, globals.v_up] = axes_along(forward);
        }
        _ if game.state.console_builtins.call(number, &mut game.vm, game.console) => {}

        _ => {
            return Err(game.code_error(Problem::NoSuchBuiltin(
                FunctionName::new(game.vm.builtin_name()),
                number,
            )));
        }
    }
    Ok(())
}

/// `clientcommand`, which runs a line as if a player's client had sent it.
#[inline(never)]
fn client_command(game: &mut Game<'_>) -> Outcome {
    let client = messages::client_argument(game, game.vm.entity_arg(0))?;
    let command = Command::parse(game.vm.text_arg(1)).by(Source::QuakeC);
    if game.state.clients[client].is_connected() {
        players::run_command(game, Some(client), &command)
    } else {
        Ok(())
    }
}

/// `randomvec`: a point inside the unit ball.
fn random_vector(game: &mut Game<'_>) {
    loop {
        let point = Vec3::ZERO.map(|_| game.state.random.fraction() * 2.0 - 1.0);
        if point.dot(point) < 1.0 {
            return game.vm.set_result(point);
        }
    }
}

fn copy_entity(game: &mut Game<'_>, from: Entity, to: Entity) {
    if to != Entity::WORLD {
        game.vm.copy_entity(from, to);
        game.link(to);
    }
}
