//! When the network is open, and what the player is told of it.

use core::fmt;
use core::task::Poll;

use temblor_base::{Abilities, Medium, Name};
use temblor_client::Host;
use temblor_console::{Console, Source, Variables};
use temblor_games::own_file::exclusively;
use temblor_games::{Goal, Switch, built_in, hosts};
use temblor_multiplayer::{Identity, JoinError, JoinFailure, Socket, SocketError, Var as NetVar};
use temblor_net::Found;
use temblor_server::{Departure, Var as ServerVar};

use crate::VERSION;
use crate::commands::has_game;
use crate::director::Director;
use crate::report::NetFigures;
use crate::session::{Outcome, PlayError};
use crate::startup::LastRequest;

/// How long `slist` listens.
const SLIST_MICROS: u64 = 1_500_000;
/// A wait for the host is shown, and can be given up, once it has lasted for so many frames.
const NOTICED_FRAMES: u32 = 30;

/// What the engine remembers of the network from frame to frame.
pub(crate) struct Online {
    /// Until when `slist` is listening, once the network is open. Commands wait meanwhile.
    slist: Option<Option<u64>>,
    /// Why the menu's search has stopped, and on which network.
    pub(crate) search_error: Option<(Medium, SocketError)>,
    /// The frames for which loading has only waited for the host.
    waited: u32,
    /// Whether the game has just been changed to be a host's, which is not done twice in a row.
    has_followed_host: bool,
    /// The last ping to a host, once one has been joined.
    ping: Option<u16>,
    has_noted_host: bool,
    /// The last host that was joined, and the password then.
    last_login: [Name; 2],
}

impl Online {
    pub(crate) const fn new() -> Self {
        Self {
            slist: None,
            search_error: None,
            waited: 0,
            has_followed_host: false,
            ping: None,
            has_noted_host: false,
            last_login: [Name::EMPTY; 2],
        }
    }

    pub(crate) fn begin_slist(&mut self) {
        (self.slist, self.search_error) = (Some(None), None);
    }

    /// Forgets the password, if it is one that another host has been given.
    pub(crate) fn guard_password(&self, next_host: &[u8], vars: &mut Variables) {
        let [host, password] = self.last_login;
        if !host.is(next_host) && password == Name::truncated(vars.text(NetVar::Password)) {
            vars.set(NetVar::Password, b"");
        }
    }

    pub(crate) fn holds_commands(&self) -> bool {
        self.slist.is_some()
    }
}

impl Director {
    /// Whether the run must keep real time, for the sake of other machines.
    pub(crate) fn is_online(&self) -> bool {
        let quake = &self.play.quake;
        self.play.is_shared()
            || quake.server.is_dedicated()
            || quake.socket.is_opening()
            || self.online.holds_commands()
    }

    /// Opens and closes the network as it is wanted, and keeps the guests' links alive while a level loads.
    pub(crate) fn tend_network(&mut self, host: &mut Host<'_, '_>) -> Outcome {
        let wants_search = self.interface.wants_search() || self.online.slist.is_some();
        let listens =
            host.console.vars.is_on(NetVar::Listen) && self.play.quake.server.guest_slots() > 0;
        if !(wants_search || listens || self.play.is_shared() || self.play.quake.socket.is_on()) {
            self.online.search_error = None;
            return Ok(());
        }
        // A PSP's dialog for Wi-Fi needs the memory in which a save waits.
        self.go_on_saving(host, true);
        let (game, is_built_in) = (self.game.folder, built_in::named(self.game.folder).is_some());
        self.play.quake.identity = Identity { release: VERSION, game, is_built_in };
        if listens {
            self.host_game(host)?;
        } else {
            self.send_guests_away(host)?;
        }
        self.follow_remote(host);
        if wants_search {
            self.search(listens, host);
            return Ok(());
        }
        let (is_free, is_alone) =
            (!listens && !self.play.is_shared(), self.play.is_playing() || self.play.is_loading());
        let socket = &mut self.play.quake.socket;
        socket.search.end();
        self.online.search_error = None;
        match (is_free, is_alone) {
            (true, true) => socket.close(host.assets),
            (true, false) => socket.rest(host.assets),
            _ => {}
        }
        Ok(())
    }

    fn host_game(&mut self, host: &mut Host<'_, '_>) -> Outcome {
        let (is_loading, quake) = (self.play.is_loading(), &mut self.play.quake);
        let was_open = quake.guests.port().is_some();
        let opened = quake.guests.open(quake.server.guest_slots(), &mut quake.socket, host);
        if let Poll::Ready(Err(error)) = opened {
            return Err(PlayError::Socket(error));
        }
        if let Some((port, medium)) =
            quake.guests.port().zip(quake.socket.medium()).filter(|_| !was_open)
        {
            let network = host.assets.platform.network().filter(|_| medium == Medium::Internet);
            match network.and_then(|network| network.address_seen_by(medium.broadcast(port))) {
                Some(address) => self
                    .interface
                    .mention(host.console, format_args!("Others can join at {address}.")),
                None => writeln!(host.console, "Others can join, on port {port}."),
            }
        }
        if is_loading {
            quake.hear_guests(host)?;
            quake.tell_guests(host, false)?;
        }
        quake.part_with_leavers(host);
        Ok(())
    }

    fn send_guests_away(&mut self, host: &mut Host<'_, '_>) -> Outcome {
        let quake = &mut self.play.quake;
        quake.guests.close(&mut quake.socket, host.assets);
        while let Some(guest) = quake.server.any_guest() {
            quake.server.disconnect(host.assets, host.console, guest, Departure::GameOver)?;
        }
        quake.part_with_leavers(host);
        Ok(())
    }

    /// Notes how the game of another machine is going.
    fn follow_remote(&mut self, host: &mut Host<'_, '_>) {
        let (online, play) = (&mut self.online, &self.play);
        online.waited = if play.is_waiting() { online.waited + 1 } else { 0 };
        let Some(remote) = play.remote().filter(|_| play.is_playing()) else {
            online.has_noted_host &= play.remote().is_some();
            return;
        };
        (online.ping, online.has_followed_host) = (remote.ping(), false);
        let is_news = !core::mem::replace(&mut online.has_noted_host, true);
        if is_news {
            online.last_login =
                [remote.name(), Name::truncated(host.console.vars.text(NetVar::Password))];
        }
        // The next PSP will have another address, and a search finds it.
        if is_news
            && !self.run.is_unattended
            && play.quake.socket.medium() == Some(Medium::Internet)
            && let Err(fault) =
                exclusively(host.assets.platform, |it| hosts::note(it, remote.name()))
        {
            writeln!(host.console, "This address is not kept: temblor.hosts {fault}.");
        }
        if play.quake.client.ticks_without_snapshot() > 2 * NOTICED_FRAMES {
            self.interface.glimpse("Waiting for the host...");
        }
    }

    /// Asks who is nearby, through the game's socket if that `listens` or has joined another.
    fn search(&mut self, listens: bool, host: &mut Host<'_, '_>) {
        let (is_free, socket) = (!listens && !self.play.is_shared(), &mut self.play.quake.socket);
        let (assets, online) = (&mut *host.assets, &mut self.online);
        let medium = Socket::chosen_medium(assets.platform, &host.console.vars);
        online.search_error.take_if(|(failed, _)| *failed != medium);
        let can_search =
            assets.platform.network().is_some_and(|it| it.abilities() != Abilities::JoinOnly);
        if is_free && can_search && online.search_error.is_none() {
            match socket.open(assets, medium, None) {
                Poll::Ready(opened) => {
                    let heard = opened.and_then(|()| socket.hear_answers(assets));
                    online.search_error = heard.err().map(|error| (medium, error));
                }
                Poll::Pending => return,
            }
        }
        socket.ask_nearby(assets.platform, &host.console.vars);
        let now = assets.platform.now_micros();
        let is_over = |until: &mut Option<u64>| now >= *until.get_or_insert(now + SLIST_MICROS);
        if online.slist.take_if(is_over).is_some() {
            match online.search_error {
                Some((_, error)) => writeln!(host.console, "{error}"),
                None => list(socket.search.found(), host.console),
            }
        }
    }

    /// What the loading screen says of the network, and whether the player can give up the wait.
    pub(crate) fn network_wait(&self) -> Option<(impl fmt::Display + use<>, bool)> {
        let remote = self.play.remote().filter(|_| self.online.waited > NOTICED_FRAMES);
        let (name, is_opening) = (remote.map(|it| it.name()), self.play.quake.socket.is_opening());
        let text = fmt::from_fn(move |f| match name {
            Some(name) => write!(f, "Waiting for {name}"),
            None => f.write_str("Starting the network"),
        });
        (name.is_some() || is_opening).then_some((text, name.is_some()))
    }

    /// What the report says of the network.
    pub(crate) fn net_figures(&self) -> NetFigures {
        let (quake, ping) = (&self.play.quake, self.online.ping);
        let is_host = quake.guests.port().is_some() || quake.guests.joins > 0;
        NetFigures {
            role: if is_host { "host" } else { ping.map_or("none", |_| "guest") },
            players: quake.server.standings().count().max(quake.client.player_count()),
            joins: quake.guests.joins,
            ping: ping.unwrap_or(0),
            traffic: quake.socket.traffic,
            corrections: quake.client.corrections(),
        }
    }

    /// Closes the network at once, after a word to those at its other end.
    pub(crate) fn go_offline(&mut self, host: &mut Host<'_, '_>) {
        if self.play.remote().is_some() {
            self.play.stop(host);
        }
        let quake = &mut self.play.quake;
        quake.guests.close(&mut quake.socket, host.assets);
        quake.socket.close(host.assets);
    }

    /// Has the next game be the player's alone, which can be saved, unless the command line says otherwise.
    pub(crate) fn stop_hosting(&self, vars: &mut Variables) {
        if vars.is_on(NetVar::Listen) && self.run.players.is_none() {
            vars.set_number(NetVar::Listen, 0.0);
            vars.set_number(ServerVar::MaxPlayers, 1.0);
            for rule in ["deathmatch", "coop", "teamplay", "fraglimit", "timelimit"] {
                vars.set_named(Source::Script, rule.as_bytes(), b"0").ok();
            }
        }
    }

    /// Ends the session with a host that has refused, gone, or said farewell, which alone is no error.
    pub(crate) fn lose_host(&mut self, error: JoinError, host: &mut Host<'_, '_>) {
        self.play.stop(host);
        self.startup.last_request = LastRequest::Failed;
        let is_attended = !self.run.is_unattended;
        let game = error.other_game().filter(|&game| is_attended && has_game(game, host));
        let has_followed = core::mem::replace(&mut self.online.has_followed_host, game.is_some());
        let (interface, situation) = self.ui();
        match game {
            Some(game) if !has_followed => {
                self.switch = Some(Switch::to(game, Goal::Join(error.host)))
            }
            _ if error.wants_password() && is_attended => {
                interface.ask_for_password(error.host, &error, host, &situation)
            }
            _ if matches!(error.failure, JoinFailure::Dismissed(_)) => {
                interface.complain(error, host, &situation)
            }
            _ => self.complain(error, host),
        }
    }
}

/// Prints the games that `slist` has found.
fn list(found: &[Found], console: &mut Console) {
    if found.is_empty() {
        writeln!(console, "No games were found.");
    }
    for Found { address, name, level, players: [players, most], ping, .. } in found {
        writeln!(console, "{name}: {level}, {players}/{most} players, {ping} ms, {address}");
    }
}
