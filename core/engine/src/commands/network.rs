//! The commands that look for other machines' games, join them, and keep people out of this one's.

use temblor_base::Address;
use temblor_client::Host;
use temblor_console::Command;
use temblor_multiplayer::Traffic;

use super::needs_player;
use crate::director::Director;
use crate::session::Outcome;

pub(super) fn connect(
    director: &mut Director,
    host: &mut Host<'_, '_>,
    command: &Command,
) -> Outcome {
    if !needs_player(director, host, command) {
    } else if director.game.is_launcher {
        // The host will say if it plays another.
        let line = [b"connect \"", command.word(1), b"\""].into_iter().flatten().copied();
        let line: heapless::Vec<u8, 80> = line.take(80).collect();
        director.leave_for(temblor_games::default_game(host.assets.platform), &line, host);
    } else if director.leave_game(host) {
        director.take_over();
        director.stop_hosting(&mut host.console.vars);
        director.online.guard_password(command.word(1), &mut host.console.vars);
        director.play.begin_remote(host, command.word(1));
        director.recovery.begin_loading(&mut director.resume, None, None);
    }
    Ok(())
}

pub(super) fn list_games(director: &mut Director, host: &mut Host<'_, '_>, _: &Command) -> Outcome {
    writeln!(host.console, "Looking for games...");
    director.online.begin_slist();
    Ok(())
}

pub(super) fn ban(director: &mut Director, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
    let ban = &mut director.play.quake.guests.ban;
    let numbers =
        |word: &[u8]| Address::of_number(str::from_utf8(word).ok()?, 0)?.host().try_into().ok();
    let mask = if command.word_count() > 2 { numbers(command.word(2)) } else { Some([255; 4]) };
    match (command.word(1), numbers(command.word(1)).zip(mask)) {
        (b"", _) => {}
        (b"off", _) => *ban = None,
        (_, Some(banned)) => *ban = Some(banned.into()),
        _ => writeln!(
            host.console,
            "Give an address and a mask such as 192.168.0.0 255.255.255.0, or off."
        ),
    }
    match ban.map(|ban| ban.map(core::net::Ipv4Addr::from)) {
        Some([address, mask]) => writeln!(host.console, "Banning {address}, with the mask {mask}."),
        None => writeln!(host.console, "Nobody is banned."),
    }
    Ok(())
}

pub(super) fn show_traffic(
    director: &mut Director,
    host: &mut Host<'_, '_>,
    _: &Command,
) -> Outcome {
    let Traffic { sent, received } = director.play.quake.socket.traffic;
    for (way, [datagrams, bytes]) in [("Sent", sent), ("Received", received)] {
        writeln!(host.console, "{way} {datagrams} datagrams, of {bytes} bytes.");
    }
    Ok(())
}
