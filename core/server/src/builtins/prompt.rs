//! The 2021 release's prompts: a question, and choices that each stand for an impulse.
//!
//! A prompt travels as centred text, and is steered by the player's moves, so any client can answer it.

use bytemuck::{Pod, Zeroable};
use temblor_base::text::until_nul;
use temblor_formats::localisation::look_up;
use temblor_protocol::{Move, ServerMessage};

use super::{Arguments, messages};
use crate::error::Outcome;
use crate::game::Game;
use crate::players::{ClientId, byte};
use crate::send::Audience;

/// Any more are left out.
const MAX_CHOICES: usize = 8;
/// Centred text fades, so it is sent again this often.
const REPEAT_SECONDS: f32 = 1.0;
/// The font's arrow.
const CURSOR: u8 = 13;

/// One player's.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Prompt {
    question: [u8; 256],
    labels: [[u8; 34]; MAX_CHOICES],
    impulses: [u8; MAX_CHOICES],
    /// 0 unless it is open.
    choices: u8,
    cursor: u8,
    /// Whether the last move pressed anything.
    is_held: u8,
    padding: u8,
    /// When it is next sent.
    due: f32,
}

fn copy_text(to: &mut [u8], text: &[u8]) {
    to.iter_mut().zip(text).for_each(|(to, from)| *to = *from);
}

/// `ex_prompt`, `ex_promptchoice` and `ex_clearprompt`.
#[inline(never)]
pub(super) fn builtin(game: &mut Game<'_>, number: u32) -> Outcome {
    let client = messages::client_argument(game, game.vm.entity_arg(0))?;
    let prompt = &mut game.prompts[usize::from(client.slot())];
    let (text, next) =
        (|| look_up(game.assets.texts(), game.vm.text_arg(1)), usize::from(prompt.choices));
    match number {
        904 => {
            *prompt = Prompt { is_held: 1, ..Prompt::zeroed() };
            copy_text(&mut prompt.question, text());
        }
        905 if next < MAX_CHOICES => {
            copy_text(&mut prompt.labels[next], text());
            (prompt.impulses[next], prompt.choices) = (byte(game.vm.float_arg(2)), next as u8 + 1);
        }
        905 => game.overflow("choices in a prompt"),
        _ if core::mem::take(&mut prompt.choices) > 0 => {
            game.send(Audience::One(client), ServerMessage::CenterPrint(b""));
        }
        _ => {}
    }
    Ok(())
}

/// What is left of a player's move once any prompt has taken its part. Forward and back choose, and fire, jump or
/// a choice's number answers.
#[inline]
pub(crate) fn answer_prompt(game: &mut Game<'_>, client: ClientId, wish: Move) -> Move {
    if game.prompts[usize::from(client.slot())].choices == 0 {
        wish
    } else {
        steer(game, client, wish)
    }
}

#[cold]
fn steer(game: &mut Game<'_>, client: ClientId, wish: Move) -> Move {
    let (prompt, now) = (&mut game.prompts[usize::from(client.slot())], game.state.clock.now);
    let (confirms, count) = (wish.attack || wish.jump, prompt.choices);
    let is_held = confirms || wish.forward != 0;
    let is_fresh = core::mem::replace(&mut prompt.is_held, is_held.into()) == 0 && is_held;
    if is_fresh && !confirms {
        let step = if wish.forward > 0 { count - 1 } else { 1 };
        (prompt.cursor, prompt.due) = ((prompt.cursor + step) % count, 0.0);
    }
    let chosen = if is_fresh && confirms { prompt.cursor } else { wish.impulse.wrapping_sub(1) };
    let impulse = if chosen < count { prompt.impulses[usize::from(chosen)] } else { wish.impulse };
    if now >= prompt.due {
        prompt.due = now + REPEAT_SECONDS;
        let mut text = heapless::Vec::<u8, 600>::new();
        text.extend(until_nul(&prompt.question).iter().chain(b"\n").copied());
        for (place, label) in (0..count).zip(&prompt.labels) {
            let mark = if place == prompt.cursor { CURSOR } else { b' ' };
            text.extend([b'\n', mark, b' '].iter().chain(until_nul(label)).chain(b"  ").copied());
        }
        game.send(Audience::One(client), ServerMessage::CenterPrint(&text));
    }
    Move { forward: 0, attack: false, jump: false, impulse, ..wish }
}
