//! The other machines that are in this one's game.

use core::task::{Poll, ready};

use heapless::{Vec, VecView};
use temblor_base::{Address, Span};
use temblor_client::Host;
use temblor_net::{Control, Millis, Offer, Rate};
use temblor_protocol::{Extensions, MAX_MESSAGE_BYTES, MAX_PLAYERS, Protocol, ServerMessage};
use temblor_resources::Assets;
use temblor_server::{ClientId, Departure, Server, ServerError};

use crate::admission::{Ban, objection};
use crate::error::refusal;
use crate::limiter::{Limiter, Rates};
use crate::peer::Peer;
use crate::queries::QueryResponder;
use crate::socket::{datagrams_a_tick, now, set_aside};
use crate::{Identity, Socket, SocketError, Var};

/// A server browser asks about each player and each rule, and sixteen may join from one machine.
const QUERY_RATES: Rates = [rate(40, 100), rate(80, 50), rate(240, 10)];
const CONNECT_RATES: Rates = [rate(5, 700), rate(40, 250), rate(80, 50)];
/// The most datagrams that are taken from one guest in a tick.
const MAX_DATAGRAMS: u8 = 48;
/// The longest reliable message in several fragments that a slow machine takes from a guest.
const SMALL_INBOX: usize = 8000;
/// How long a guest may take over its first datagram.
const FIRST_TIMEOUT: Millis = 8000;
/// A guest that has been silent for this long makes way for a request from its own address.
const SAME_PORT_TIMEOUT: Millis = 1000;
/// One that is playing makes way after this long for a request from its machine, which may have restarted.
const SAME_MACHINE_TIMEOUT: Millis = 2500;

const fn rate(burst: u32, interval: u32) -> Rate {
    Rate { burst, interval }
}

struct Guest {
    id: ClientId,
    peer: Peer,
    /// Those of its channel.
    buffers: Span<u8>,
    extensions: u8,
    joined_at: Millis,
    /// Whether anything has come over its channel, which a mere request to join does not show.
    has_spoken: bool,
    /// When its machine last asked to join from another port, while it was playing.
    rejoin_asked_at: Option<Millis>,
    /// Its datagrams in this tick.
    datagrams: u8,
}

impl Guest {
    /// Why it is to be dropped, if it has been silent for too long.
    fn absence(&self, timeout: Millis, now: Millis) -> Option<Departure> {
        let heard_at = self.peer.channel.heard_at;
        let has_restarted = self
            .rejoin_asked_at
            .is_some_and(|then| heard_at <= then && now > heard_at + SAME_MACHINE_TIMEOUT);
        let is_gone = now > heard_at + if self.has_spoken { timeout } else { FIRST_TIMEOUT };
        has_restarted.then_some(Departure::Rejoined).or(is_gone.then_some(Departure::Silent))
    }
}

/// The host's side of a shared game.
///
/// Once a frame, call [`Guests::open`] or [`Guests::close`]. Call [`Guests::receive`] before each of the
/// server's ticks and [`Guests::send`] after it, and both now and then while a level loads.
pub struct Guests {
    guests: Vec<Guest, MAX_PLAYERS>,
    /// The buffers that no guest has.
    free_buffers: Vec<Span<u8>, MAX_PLAYERS>,
    queries: Limiter,
    connects: Limiter,
    /// The port, while others can join.
    port: Option<u16>,
    /// Who may not.
    pub ban: Option<Ban>,
    /// How many have joined since the program started.
    pub joins: u32,
}

impl Guests {
    /// None, and no way in.
    pub const fn new() -> Self {
        Self {
            guests: Vec::new(),
            free_buffers: Vec::new(),
            queries: Limiter::new(),
            connects: Limiter::new(),
            port: None,
            ban: None,
            joins: 0,
        }
    }

    /// The port on which others can join, if they can.
    pub fn port(&self) -> Option<u16> {
        self.port
    }

    /// Lets others join a game that has so many `slots` for them. The port and the network stay as they
    /// were when it was first ready.
    pub fn open(
        &mut self,
        slots: usize,
        socket: &mut Socket,
        host: &mut Host<'_, '_>,
    ) -> Poll<Result<(), SocketError>> {
        let (assets, vars) = (&mut *host.assets, &host.console.vars);
        if self.port.is_none() {
            let (medium, port) =
                (Socket::chosen_medium(assets.platform, vars), vars.number(Var::Port) as u16);
            ready!(socket.open(assets, medium, Some(port)))?;
            self.port = Some(port);
        }
        let inbox = if assets.platform.is_slow() { SMALL_INBOX } else { MAX_MESSAGE_BYTES };
        while self.guests.len() + self.free_buffers.len() < slots {
            self.free_buffers.extend([set_aside(assets, MAX_MESSAGE_BYTES + inbox)?]);
        }
        Poll::Ready(Ok(()))
    }

    /// Sends every guest away, and lets no more in. The server must be told of those that it still has.
    pub fn close(&mut self, socket: &mut Socket, assets: &mut Assets<'_>) {
        if self.port.take().is_some() {
            while let Some(id) = self.guests.last().map(|guest| guest.id) {
                self.part(id, Departure::GameOver, socket, assets);
            }
            self.free_buffers.clear();
            socket.free_channels(assets);
            socket.rest(assets);
        }
    }

    /// Closes the channel of a guest that the server has dropped, and tells it why.
    pub fn part(
        &mut self,
        id: ClientId,
        why: Departure,
        socket: &mut Socket,
        assets: &mut Assets<'_>,
    ) {
        let Some(place) = self.guests.iter().position(|guest| guest.id == id) else { return };
        let Guest { mut peer, buffers, has_spoken, .. } = self.guests.swap_remove(place);
        self.free_buffers.extend([buffers]);
        let reason: &[u8] = match why {
            Departure::Quit | Departure::Rejoined => return,
            _ if !has_spoken => return,
            Departure::GameOver => b"",
            Departure::Kicked => b"You were kicked by the host.\n",
            Departure::Overflow | Departure::Silent => {
                b"You were dropped: your link could not keep up.\n"
            }
            _ => b"You were dropped: the host could not read your packets.\n",
        };
        let mut farewell = Vec::<u8, 80>::new();
        let words = (!reason.is_empty()).then_some(ServerMessage::Print(reason));
        for message in words.into_iter().chain([ServerMessage::Disconnect]) {
            message.write(&mut farewell, Protocol::PLAIN).ok();
        }
        peer.bid_farewell(&farewell, socket, assets);
    }

    /// Gives the server what has come from its guests, and answers strangers. Only the outer error is
    /// the game's.
    pub fn receive(
        &mut self,
        server: &mut Server,
        identity: Identity,
        socket: &mut Socket,
        scratch: &mut VecView<u8>,
        host: &mut Host<'_, '_>,
    ) -> Result<Result<(), SocketError>, ServerError> {
        let now = now(host.assets.platform);
        self.guests.iter_mut().for_each(|guest| guest.datagrams = 0);
        for _ in 0..datagrams_a_tick(host.assets.platform) {
            let (from, datagram) = match socket.receive(host.assets) {
                Ok(Some(received)) => received,
                Ok(None) => break,
                Err(error) => return Ok(Err(error)),
            };
            if Control::is_one(host.assets.region.get(datagram)) {
                self.answer((from, datagram), server, identity, socket, host, now)?;
            } else if let Some(guest) = self.guests.iter_mut().find(|it| it.peer.address == from)
                && guest.datagrams < MAX_DATAGRAMS
            {
                (guest.datagrams, guest.has_spoken) = (guest.datagrams + 1, true);
                let taken = match guest.peer.receive(datagram, scratch, socket, host.assets, now) {
                    Ok(None) => Ok(()),
                    Ok(Some(_)) => server.receive(host.assets, host.console, guest.id, scratch),
                    Err(error) => server.disconnect(
                        host.assets,
                        host.console,
                        guest.id,
                        Departure::BadDatagram(error),
                    ),
                };
                scratch.clear();
                taken?;
            }
        }
        let timeout = (host.console.vars.number(Var::NetMessageTimeout) as Millis)
            .max(1)
            .saturating_mul(1000);
        for guest in &self.guests {
            if let Some(why) = guest.absence(timeout.min(Millis::MAX / 2), now) {
                server.disconnect(host.assets, host.console, guest.id, why)?;
            }
        }
        Ok(Ok(()))
    }

    /// Sends each guest whatever is due. That can be a snapshot only if a tick `has_run` just now.
    pub fn send(
        &mut self,
        server: &mut Server,
        has_run: bool,
        socket: &mut Socket,
        scratch: &mut VecView<u8>,
        host: &mut Host<'_, '_>,
    ) -> Result<(), ServerError> {
        let now = now(host.assets.platform);
        for Guest { id, peer, .. } in &mut self.guests {
            let mut parcel = peer.parcel(scratch);
            let sent = server.send(host.assets, host.console, (*id, &mut parcel), has_run);
            // QuakeSpasm takes no reliable message while it loads.
            peer.send(&mut parcel, is_playing(server, *id), socket, host.assets, now);
            server.set_ping(*id, peer.ping());
            sent?;
        }
        Ok(())
    }

    /// Answers a datagram that belongs to no channel.
    fn answer(
        &mut self,
        (from, datagram): (Address, Span<u8>),
        server: &mut Server,
        identity: Identity,
        socket: &mut Socket,
        host: &mut Host<'_, '_>,
        now: Millis,
    ) -> Result<(), ServerError> {
        let (Assets { region, platform, .. }, vars) = (&mut *host.assets, &host.console.vars);
        match Control::parse(region.get(datagram)) {
            Ok(Control::Connect { version, offer })
                if self.connects.admits(from, CONNECT_RATES, now) =>
            {
                if let Some(reason) = objection(from, version, offer, identity, self.ban, vars) {
                    socket.tell(*platform, from, Control::Reject(reason.as_bytes()));
                } else {
                    let extensions = offer
                        .map_or(0, |Offer { extensions, .. }| extensions.min(Extensions::VERSION));
                    self.admit(from, extensions, server, socket, host, now)?;
                }
            }
            Ok(
                query @ (Control::ServerQuery | Control::PlayerQuery(_) | Control::RuleQuery(_)),
            ) if self.queries.admits(from, QUERY_RATES, now) => {
                let seconds_of = &|id| {
                    let guest = self.guests.iter().find(|guest| guest.id == id);
                    guest.map_or(0, |guest| ((now - guest.joined_at) / 1000) as i32)
                };
                QueryResponder { server, vars, identity, seconds_of }
                    .answer(query, from, socket, *platform);
            }
            _ => {}
        }
        Ok(())
    }

    /// Lets someone in if there is room. If a slot may be about to come free, they get no answer, and
    /// so ask again.
    fn admit(
        &mut self,
        from: Address,
        extensions: u8,
        server: &mut Server,
        socket: &mut Socket,
        host: &mut Host<'_, '_>,
        now: Millis,
    ) -> Result<(), ServerError> {
        let port = self.port.unwrap_or(0);
        let silence = |guest: &Guest| now - guest.peer.channel.heard_at;
        let mut leaver = self.guests.iter().find(|guest| guest.peer.address == from);
        match leaver {
            // The answer was lost.
            Some(&Guest { has_spoken: false, extensions, .. }) => {
                socket.tell(host.assets.platform, from, Control::Accept { port, extensions });
                return Ok(());
            }
            // The request is an old one, or a stranger's.
            Some(guest) if silence(guest) < SAME_PORT_TIMEOUT => return Ok(()),
            None if self.guests.len() >= server.guest_slots() => {
                let is_absent =
                    |guest: &&Guest| !guest.has_spoken && silence(guest) > SAME_MACHINE_TIMEOUT;
                leaver = self.guests.iter().find(is_absent);
            }
            _ => {}
        }
        if let Some(id) = leaver.map(|guest| guest.id) {
            server.disconnect(host.assets, host.console, id, Departure::Rejoined)?;
        }
        while let Some((id, why)) = server.next_departure() {
            self.part(id, why, socket, host.assets);
        }
        let mut may_have_room = false;
        for guest in self.guests.iter_mut().filter(|it| it.peer.address.host() == from.host()) {
            if guest.has_spoken && is_playing(server, guest.id) {
                guest.rejoin_asked_at = Some(now);
                may_have_room |= silence(guest) > SAME_PORT_TIMEOUT / 4;
            }
        }
        let buffers = self.free_buffers.last().copied();
        match buffers
            .and_then(|it| Some((it, server.connect(from, Extensions::agreed(extensions))?)))
        {
            Some((buffers, id)) => {
                self.guests.extend([Guest {
                    id,
                    peer: Peer::new(from, buffers, MAX_MESSAGE_BYTES, now),
                    buffers,
                    extensions,
                    joined_at: now,
                    has_spoken: false,
                    rejoin_asked_at: None,
                    datagrams: 0,
                }]);
                self.free_buffers.pop();
                self.joins += 1;
                socket.tell(host.assets.platform, from, Control::Accept { port, extensions });
            }
            None if may_have_room => {}
            None => {
                let line: heapless::String<32> =
                    heapless::format!("{}\n", refusal::FULL).unwrap_or_default();
                socket.tell(host.assets.platform, from, Control::Reject(line.as_bytes()));
            }
        }
        Ok(())
    }
}

impl Default for Guests {
    fn default() -> Self {
        Self::new()
    }
}

fn is_playing(server: &Server, guest: ClientId) -> bool {
    server.standings().any(|it| it.client == guest && it.is_playing)
}
