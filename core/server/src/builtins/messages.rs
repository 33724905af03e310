//! The built-ins with which the game talks to players and to the console.

use temblor_base::{Name, Printable, math};
use temblor_formats::localisation::{look_up, placeholder};
use temblor_protocol::{ServerMessage, Sound};
use temblor_quakec::{Entity, StringRef};
use temblor_shared::SharedVar;

use super::Arguments;
use crate::entities::FieldsExt;
use crate::error::{Outcome, Problem, ServerError};
use crate::game::Game;
use crate::inspect;

use crate::players::{ClientId, byte};
use crate::send::Audience;

/// A volume and an attenuation as they travel.
fn loudness(volume: f32, attenuation: f32) -> (u8, u8) {
    ((volume * 255.0) as u8, math::min(attenuation * 64.0, 255.0) as u8)
}

/// The client whose player an argument must be.
pub(super) fn client_argument(game: &mut Game<'_>, entity: Entity) -> Outcome<ClientId> {
    let client = game.state.clients.of_entity(entity);
    client.ok_or_else(|| game.code_error(Problem::BadArgument("an entity that is not a player")))
}

/// The string arguments from `first` on, end to end. Where the game has texts, each `$key` stands for
/// one, and the first may have places for the rest.
fn printed_text(Game { vm, assets, .. }: &Game<'_>, first: usize) -> heapless::Vec<u8, 1023> {
    let texts = assets.texts();
    if texts.is_empty() {
        return vm.joined_text(first);
    }
    let argument = |index: usize| {
        let text = if index < vm.argument_count() { vm.text_arg(index) } else { b"" };
        vm.spend(if text.starts_with(b"$") { texts.len() / 16 } else { 0 });
        look_up(texts, text)
    };
    let (mut text, mut rest) = (heapless::Vec::new(), argument(first));
    let mut add =
        |part: &[u8]| text.extend(part.iter().copied().take(text.capacity() - text.len()));
    let joined = if placeholder(rest).is_some() { 0..0 } else { first + 1..vm.argument_count() };
    while let Some((before, number, after)) = placeholder(rest) {
        add(before);
        add(argument(first + 1 + number));
        rest = after;
    }
    add(rest);
    joined.for_each(|index| add(argument(index)));
    text
}

/// `bprint`.
#[inline(never)]
pub(super) fn print_to_all(game: &mut Game<'_>) {
    game.announce(&printed_text(game, 0));
}

/// `sprint` and `centerprint`.
#[inline(never)]
pub(super) fn print_to_one(game: &mut Game<'_>, centred: bool) {
    let (player, text) = (game.vm.entity_arg(0), printed_text(game, 1));
    let Some(client) = game.state.clients.of_entity(player) else {
        return game.tell_developer(format_args!("The game prints to what is not a player."));
    };
    let message = if centred { ServerMessage::CenterPrint } else { ServerMessage::Print };
    game.send(Audience::One(client), message(&text));
}

/// `dprint`.
#[inline(never)]
pub(super) fn print_to_developer(game: &mut Game<'_>) {
    if game.console.vars.is_on(SharedVar::Developer) {
        game.console.print(&game.vm.joined_text(0));
    }
}

/// `error`, which ends the game.
#[inline(never)]
pub(super) fn error(game: &mut Game<'_>) -> ServerError {
    let text = game.vm.joined_text(0);
    complain(game, &text);
    game.code_error(Problem::GaveUp(Name::truncated(text.trim_ascii())))
}

/// `objerror`, which only ends `self`.
#[inline(never)]
pub(super) fn object_error(game: &mut Game<'_>) {
    complain(game, &game.vm.joined_text(0));
    game.remove(game.this());
}

fn complain(game: &mut Game<'_>, text: &[u8]) {
    let function = Printable(game.vm.current_function().unwrap_or_default());
    writeln!(game.console, "Error in {function}: {}", Printable(text.trim_ascii()));
    inspect::show_entity(game, game.this());
}

/// `stuffcmd`.
pub(super) fn stuff_command(game: &mut Game<'_>) -> Outcome {
    let client = client_argument(game, game.vm.entity_arg(0))?;
    let text = game.vm.string(game.vm.string_arg(1));
    let sent = game.mail.add(Audience::One(client), ServerMessage::StuffText(text));
    game.check_sent(sent);
    Ok(())
}

/// `lightstyle`.
pub(super) fn light_style(game: &mut Game<'_>, index: i32, pattern: StringRef) {
    let Some(style) = game.state.precache.light_styles.get_mut(index as usize) else {
        return game.tell_developer(format_args!("There is no light style {index}."));
    };
    *style = pattern;
    if !game.state.spawning {
        let (index, pattern) = (index as u8, game.vm.string(pattern));
        let message = ServerMessage::LightStyle { index, pattern };
        let sent = game.mail.add(Audience::All, message);
        game.check_sent(sent);
    }
}

/// `particle`.
pub(super) fn particle(game: &mut Game<'_>) {
    let (origin, direction) = (game.vm.vector_arg(0), game.vm.vector_arg(1));
    let (color, count) = (byte(game.vm.float_arg(2)), byte(game.vm.float_arg(3)));
    let message = ServerMessage::Particles { origin, direction, count, color };
    // Particles that do not fit are not missed.
    game.mail.add(Audience::Present, message).ok();
}

/// `sound`.
pub(super) fn sound(game: &mut Game<'_>) {
    if let Some(sound) = precached_sound(game, game.vm.string_arg(2)) {
        let loudness = loudness(game.vm.float_arg(3), game.vm.float_arg(4));
        start_sound(
            game,
            Audience::Present,
            game.vm.entity_arg(0),
            byte(game.vm.float_arg(1)),
            sound,
            loudness,
        );
    }
}

/// `localsound` and `playersound`, which have no place, and which only one player hears.
pub(super) fn player_sound(game: &mut Game<'_>, volume: f32) {
    let client = game.state.clients.of_entity(game.vm.entity_arg(0));
    if let Some((client, sound)) = client.zip(precached_sound(game, game.vm.string_arg(1))) {
        let loudness = loudness(volume, 0.0);
        start_sound(game, Audience::One(client), client.entity(), 0, sound, loudness);
    }
}

/// Plays a sound that the engine knows by name, if the game has it.
pub(crate) fn play_own_sound(game: &mut Game<'_>, entity: Entity, name: &[u8]) {
    let mut sounds = game.state.precache.sounds.iter();
    if let Some(index) = sounds.position(|&listed| game.vm.string(listed) == name) {
        start_sound(game, Audience::Present, entity, 0, index as u16 + 1, loudness(1.0, 1.0));
    }
}

fn start_sound(
    game: &mut Game<'_>,
    audience: Audience,
    entity: Entity,
    channel: u8,
    sound: u16,
    loudness: (u8, u8),
) {
    let (origin, (volume, attenuation)) = (game.vm[entity].centre(), loudness);
    let sound = Sound { entity: entity.0, channel, sound, volume, attenuation, origin };
    game.send(audience, ServerMessage::Sound(sound));
}

/// `ambientsound`.
pub(super) fn ambient_sound(game: &mut Game<'_>) {
    if let Some(sound) = precached_sound(game, game.vm.string_arg(1)) {
        let (volume, attenuation) = loudness(game.vm.float_arg(2), game.vm.float_arg(3));
        let origin = game.vm.vector_arg(0);
        let message = ServerMessage::StaticSound { origin, sound, volume, attenuation };
        game.send(Audience::Arriving, message);
    }
}

fn precached_sound(game: &mut Game<'_>, name: StringRef) -> Option<u16> {
    let number = game.state.precache.sound_number(&game.vm, name);
    if number.is_none() {
        let name = Printable(game.vm.string(name));
        writeln!(game.console, "The game plays \"{name}\" without precaching it.");
    }
    number
}

/// `WriteByte` and its kin, by number, with which the game puts messages together itself.
pub(super) fn write_part(game: &mut Game<'_>, builtin: u32) -> Outcome {
    let audience = match game.vm.float_arg(0) as i32 {
        0 => Audience::Present,
        1 => {
            let player = game.vm.resolve(game.vm.globals().msg_entity);
            Audience::One(client_argument(game, player)?)
        }
        2 => Audience::All,
        3 => Audience::Arriving,
        _ => return Err(game.code_error(Problem::BadArgument("an unknown destination"))),
    };
    let (number, string, entity) =
        (game.vm.float_arg(1), game.vm.string_arg(1), game.vm.entity_arg(1));
    let whole = (number as i32).to_le_bytes();
    let (protocol, packet) = (game.mail.protocol(), game.mail.mailbox_mut(audience));
    let sent = match builtin {
        52 | 53 => packet.add_part(&whole[..1]),
        54 => packet.add_part(&whole[..2]),
        55 => packet.add_part(&whole),
        56 => packet.add_part(&protocol.coordinate(number)),
        57 => packet.add_part(&protocol.angle(number)),
        58 => packet
            .add_part(look_up(game.assets.texts(), game.vm.string(string)))
            .and(packet.add_part(&[0])),
        _ => packet.add_part(&entity.0.to_le_bytes()),
    };
    game.check_sent(sent);
    Ok(())
}
