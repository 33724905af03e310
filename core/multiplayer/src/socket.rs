//! The platform's network, from when it is first wanted until it has not been for a while.

use core::task::Poll;

use temblor_base::{Abilities, Address, Medium, Network, NetworkError, Platform, Span};
use temblor_console::Variables;
use temblor_net::{Control, Link, Millis, Search};
use temblor_resources::Assets;

use crate::{SocketError, Var};

/// The longest datagram.
const MAX_DATAGRAM_BYTES: usize = 1 << 16;
/// The frames between setting memory aside and opening the network, which blocks. They let the screen
/// say what the wait is for.
const SETTLING_FRAMES: u32 = 3;
/// How long the network stays open with no socket, since getting onto it again takes a PSP seconds.
const LINGER: Millis = 60_000;

/// What has been sent and received since the program started, without the headers of IP and UDP.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Traffic {
    /// The datagrams that were sent, and their bytes.
    pub sent: [u64; 2],
    /// The same of those that came.
    pub received: [u64; 2],
}

fn count([datagrams, bytes]: &mut [u64; 2], len: usize) {
    *datagrams += 1;
    *bytes += len as u64;
}

/// The network, once its memory has been set aside.
#[derive(Clone, Copy)]
struct OpenNetwork {
    medium: Medium,
    /// The last datagram. The channels' buffers are set aside after it, and so go back with it.
    inbox: Span<u8>,
    /// The memory that the platform's network stack is lent.
    ram: Span<u8>,
    /// The frame in which it was set aside, until the network has been opened.
    opening_since: Option<u32>,
    /// The socket's port if there is a socket, where `None` is any.
    bound: Option<Option<u16>>,
    /// When there was last a socket.
    used_at: Millis,
}

/// The one socket, and the search for games that is made through it.
pub struct Socket {
    opened: Option<OpenNetwork>,
    /// What has been sent and received.
    pub traffic: Traffic,
    /// The games nearby.
    pub search: Search,
}

pub(crate) fn now(platform: &mut dyn Platform) -> Millis {
    platform.now_micros() / 1000
}

fn network(platform: &mut dyn Platform) -> Result<&mut dyn Network, NetworkError> {
    platform.network().ok_or(NetworkError::Unsupported)
}

/// The way to one address.
pub(crate) struct Route<'a> {
    platform: &'a mut dyn Platform,
    traffic: &'a mut Traffic,
    to: Address,
}

impl Link for Route<'_> {
    fn send(&mut self, datagram: &[u8]) {
        if let Some(network) = self.platform.network() {
            network.send(self.to, datagram);
            count(&mut self.traffic.sent, datagram.len());
        }
    }
}

impl Socket {
    /// One that has never been opened.
    pub const fn new() -> Self {
        Self {
            opened: None,
            traffic: Traffic { sent: [0; 2], received: [0; 2] },
            search: Search::new(),
        }
    }

    /// The network on which the player wants to host and to search.
    pub fn chosen_medium(platform: &mut dyn Platform, vars: &Variables) -> Medium {
        let has_ad_hoc =
            platform.network().is_some_and(|it| it.abilities() == Abilities::InternetAndAdHoc);
        if has_ad_hoc && vars.is_on(Var::NetAdHoc) { Medium::AdHoc } else { Medium::Internet }
    }

    /// The network that there is a socket on, if there is one.
    pub fn medium(&self) -> Option<Medium> {
        self.opened.filter(|it| it.bound.is_some()).map(|it| it.medium)
    }

    /// Whether the network is about to be opened.
    pub fn is_opening(&self) -> bool {
        self.opened.is_some_and(|it| it.opening_since.is_some())
    }

    /// Whether the network is open, or about to be, with or without a socket.
    pub fn is_on(&self) -> bool {
        self.opened.is_some()
    }

    /// Sees that there is a socket, on a port that others know or else on any. Call it once a frame for as
    /// long as that is pending. An error closes the network.
    pub fn open(
        &mut self,
        assets: &mut Assets<'_>,
        medium: Medium,
        port: Option<u16>,
    ) -> Poll<Result<(), SocketError>> {
        self.try_to_open(assets, medium, port).map_err(|error| {
            self.close(assets);
            error
        })
    }

    fn try_to_open(
        &mut self,
        assets: &mut Assets<'_>,
        medium: Medium,
        port: Option<u16>,
    ) -> Poll<Result<(), SocketError>> {
        let frame = assets.library.memory.frame();
        let Some(opened) = self.opened.as_mut().filter(|it| it.medium == medium) else {
            self.close(assets);
            let wanted = network(assets.platform)?.ram_wanted(medium);
            let room = set_aside(assets, MAX_DATAGRAM_BYTES + wanted)?;
            let (inbox, ram) =
                (room.slice(0..MAX_DATAGRAM_BYTES), room.slice(MAX_DATAGRAM_BYTES..room.len()));
            let (opening_since, used_at) = (Some(frame), now(assets.platform));
            self.opened =
                Some(OpenNetwork { medium, inbox, ram, opening_since, bound: None, used_at });
            return Poll::Pending;
        };
        let network = network(assets.platform)?;
        if opened.opening_since.is_some_and(|since| frame - since < SETTLING_FRAMES) {
            return Poll::Pending;
        } else if opened.opening_since.take().is_some() {
            network.open(medium, assets.region.get_mut(opened.ram))?;
        }
        if opened.bound != Some(port) {
            if opened.bound.take().is_some() {
                network.unbind();
            }
            network.bind(port)?;
            opened.bound = Some(port);
        }
        Poll::Ready(Ok(()))
    }

    /// Closes the socket, if there is one. The network follows after a while.
    pub fn rest(&mut self, assets: &mut Assets<'_>) {
        let Some(opened) = &mut self.opened else { return };
        let now = now(assets.platform);
        if opened.bound.take().is_some() {
            assets.platform.network().into_iter().for_each(|network| network.unbind());
            opened.used_at = now;
        } else if now > opened.used_at + LINGER || opened.opening_since.is_some() {
            self.close(assets);
        }
    }

    /// Closes the socket and the network, and gives back all the memory that has been set aside.
    pub fn close(&mut self, assets: &mut Assets<'_>) {
        let Some(opened) = self.opened.take() else { return };
        let OpenNetwork { inbox, ram, .. } = opened;
        let network = assets.platform.network().filter(|_| opened.opening_since.is_none());
        let has_ram = network.is_none_or(|network| {
            if opened.bound.is_some() {
                network.unbind();
            }
            network.close()
        });
        assets.library.memory.give_back(&mut assets.region, inbox);
        match has_ram {
            true => assets.library.memory.give_back(&mut assets.region, ram),
            false => assets.library.memory.give_up_from(ram.offset()),
        }
        self.search.end();
    }

    /// Gives back what has been set aside for channels, of which there must be none left.
    pub(crate) fn free_channels(&mut self, assets: &mut Assets<'_>) {
        if let Some(opened) = self.opened {
            // Memory is set aside downwards, so all that lies below the inbox is the channels'.
            let below_inbox = Span::new(opened.inbox.offset(), 0);
            assets.library.memory.give_back(&mut assets.region, below_inbox);
        }
    }

    /// Asks everyone nearby what they are playing, if it is time to.
    pub fn ask_nearby(&mut self, platform: &mut dyn Platform, vars: &Variables) {
        let Some(medium) = self.medium().filter(|_| self.search.is_query_due(now(platform))) else {
            return;
        };
        let port = vars.number(Var::Port) as u16;
        // A computer that is on no network has no way for a broadcast.
        let here = (medium == Medium::Internet).then_some(Address::Udp([127, 0, 0, 1], port));
        for address in [medium.broadcast(port)].into_iter().chain(here) {
            self.tell(platform, address, Control::ServerQuery);
        }
    }

    /// Takes the answers to that, while no game has the socket.
    pub fn hear_answers(&mut self, assets: &mut Assets<'_>) -> Result<(), SocketError> {
        for _ in 0..datagrams_a_tick(assets.platform) {
            if self.receive(assets)?.is_none() {
                break;
            }
        }
        Ok(())
    }

    pub(crate) fn route<'a>(
        &'a mut self,
        platform: &'a mut dyn Platform,
        to: Address,
    ) -> Route<'a> {
        Route { platform, traffic: &mut self.traffic, to }
    }

    pub(crate) fn tell(&mut self, platform: &mut dyn Platform, to: Address, control: Control<'_>) {
        self.route(platform, to).send(&control.to_bytes());
    }

    /// The next datagram and its sender. It lasts until the next call. An error closes the network.
    pub(crate) fn receive(
        &mut self,
        assets: &mut Assets<'_>,
    ) -> Result<Option<(Address, Span<u8>)>, SocketError> {
        let Some(OpenNetwork { inbox, bound: Some(_), .. }) = self.opened else {
            return Ok(None);
        };
        let received = network(assets.platform)?.receive(assets.region.get_mut(inbox));
        let Some((from, len)) = received.inspect_err(|_| self.close(assets))? else {
            return Ok(None);
        };
        let datagram = inbox.slice(0..len);
        count(&mut self.traffic.received, len);
        if let Ok(Control::Server(summary)) = Control::parse(assets.region.get(datagram)) {
            self.search.hear(from, &summary, now(assets.platform));
        }
        Ok(Some((from, datagram)))
    }
}

impl Default for Socket {
    fn default() -> Self {
        Self::new()
    }
}

pub(crate) fn set_aside(assets: &mut Assets<'_>, len: usize) -> Result<Span<u8>, SocketError> {
    assets.wait_for_ge();
    assets
        .library
        .memory
        .set_aside(&mut assets.region, len, "the network")
        .or(Err(SocketError::Memory))
}

/// The most datagrams that are read in a tick, so that a flood cannot hold up the game.
pub(crate) fn datagrams_a_tick(platform: &mut dyn Platform) -> usize {
    if platform.is_slow() { 32 } else { 2048 }
}
