//! The game of another machine, which this one joins.

use core::task::{Poll, ready};

use heapless::VecView;
use temblor_base::{Address, Medium, Name, NetworkError, Span};
use temblor_client::{Client, ClientError, Host, Recorder, SignonPhase};
use temblor_net::{Control, Delivery, FORMAT_VERSION, Millis, Offer};
use temblor_protocol::{
    ClientMessage, Extensions, MAX_MESSAGE_BYTES, Protocol, Reader, ServerMessage,
};
use temblor_resources::Assets;

use crate::error::refusal;
use crate::peer::Peer;
use crate::signon_log::SignonLog;
use crate::socket::{datagrams_a_tick, now, set_aside};
use crate::{Identity, JoinFailure, Socket, SocketError, Var};

/// How long a host may be silent, from the first request on. QuakeSpasm's longest silence is 5 s.
const TIMEOUT: Millis = 8000;
/// How long a host that still answers may go without a reliable message while a guest waits to enter.
const SIGNON_TIMEOUT: Millis = 60_000;
/// The time between two requests to join.
const RETRY: Millis = 1000;
/// More than the longest reliable message of a client.
const OUTGOING_BYTES: usize = 4096;
/// The room for the [`SignonLog`].
const SIGNON_LOG_BYTES: usize = 96 << 10;

enum JoinPhase {
    Opening,
    /// The host's name has been asked for, at this time.
    Resolving(Millis),
    Asking {
        address: Address,
        since: Millis,
        asked_at: Option<Millis>,
        gives_password: bool,
    },
    Joined(Peer),
}

/// A guest's side of a shared game. Call [`Remote::receive`] and then [`Remote::send`] in each tick, and in each
/// step of a load.
pub struct Remote {
    /// As the player has named it.
    name: Name,
    phase: JoinPhase,
    /// The channel's buffers.
    buffers: Span<u8>,
    signon_log: SignonLog,
    /// When the client was last in a level, or got a step nearer to one.
    advanced_at: Millis,
}

/// What the host's messages are given to.
pub struct Recipient<'a> {
    /// It acts on them.
    pub client: &'a mut Client,
    /// It adds them to a demo, if one is being recorded.
    pub recorder: &'a mut Recorder,
    /// Whether the client is waiting for the host. Only then does the host's silence count.
    pub is_waiting: bool,
}

/// The outer error is the client's, about what the host has sent. The inner one is the connection's.
type Outcome = Result<Result<(), JoinFailure>, ClientError>;

impl From<SocketError> for JoinFailure {
    fn from(error: SocketError) -> Self {
        Self::Socket(error)
    }
}

/// The machine and the port of `HOST` or `HOST:PORT`, if it is well formed.
fn split_host(name: &Name, usual_port: u16) -> Option<(&str, u16)> {
    let text = str::from_utf8(name.as_bytes()).ok()?;
    let (machine, port) = match text.split_once(':') {
        Some((machine, port)) => (machine, port.parse().ok()?),
        None => (text, usual_port),
    };
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b".-_".contains(&byte);
    (!machine.is_empty() && port != 0 && machine.bytes().all(is_plain)).then_some((machine, port))
}

/// The first line of what a host has said.
fn first_line(text: &[u8]) -> Name {
    Name::truncated(text.trim_ascii().split(|&byte| byte == b'\n').next().unwrap_or_default())
}

/// Why the host ends the game, if that is all that some messages do.
fn farewell(messages: &[u8]) -> Option<Name> {
    let mut messages = Reader::new(messages, Protocol::PLAIN).flatten();
    match messages.next()? {
        ServerMessage::Disconnect => Some(Name::EMPTY),
        ServerMessage::Print(why) if messages.next()? == ServerMessage::Disconnect => {
            Some(first_line(why))
        }
        _ => None,
    }
}

impl Remote {
    /// Starts to join the game at `HOST` or `HOST:PORT`.
    pub fn new(name: &[u8]) -> Self {
        Self {
            name: Name::truncated(name),
            phase: JoinPhase::Opening,
            buffers: Span::EMPTY,
            signon_log: SignonLog::new(Span::EMPTY),
            advanced_at: 0,
        }
    }

    /// The host, as the player has named it.
    pub fn name(&self) -> Name {
        self.name
    }

    /// Where it is, once it has let this machine in.
    pub fn address(&self) -> Option<Address> {
        if let JoinPhase::Joined(peer) = &self.phase { Some(peer.address) } else { None }
    }

    /// The milliseconds that datagrams take there and back.
    pub fn ping(&self) -> Option<u16> {
        if let JoinPhase::Joined(peer) = &self.phase { Some(peer.ping()) } else { None }
    }

    /// Gives the client what has come, or else goes on asking to be let in. Only the outer error is the
    /// client's.
    pub fn receive(
        &mut self,
        recipient: Recipient<'_>,
        identity: Identity,
        socket: &mut Socket,
        scratch: &mut VecView<u8>,
        host: &mut Host<'_, '_>,
    ) -> Outcome {
        let outcome = match self.phase {
            JoinPhase::Joined(_) => self.hear(recipient, socket, scratch, host),
            _ => Ok(match self.dial(recipient.client, identity, socket, host) {
                Poll::Ready(outcome) => outcome,
                Poll::Pending => Ok(()),
            }),
        };
        scratch.clear();
        outcome
    }

    /// Sends what the client has to say, if it `may_speak`, and else only that it is still there.
    pub fn send(
        &mut self,
        client: &mut Client,
        may_speak: bool,
        socket: &mut Socket,
        scratch: &mut VecView<u8>,
        assets: &mut Assets<'_>,
    ) {
        if let JoinPhase::Joined(peer) = &mut self.phase {
            let (mut parcel, now) = (peer.parcel(scratch), now(assets.platform));
            if may_speak {
                client.send(&mut parcel);
            }
            peer.send(&mut parcel, true, socket, assets, now);
        }
    }

    /// Leaves the game, and closes the socket.
    pub fn hang_up(&mut self, socket: &mut Socket, assets: &mut Assets<'_>) {
        if let JoinPhase::Joined(peer) = &mut self.phase {
            let mut farewell = heapless::Vec::<u8, 1>::new();
            ClientMessage::Disconnect.write(&mut farewell, Protocol::PLAIN).ok();
            peer.bid_farewell(&farewell, socket, assets);
        }
        socket.free_channels(assets);
        socket.rest(assets);
    }

    /// Brings a recording that has just started up to the level, and says whether it could.
    pub fn record_level_so_far(
        &self,
        client: &Client,
        recorder: &mut Recorder,
        assets: &mut Assets<'_>,
    ) -> bool {
        let Some(messages) = self.signon_log.messages(&assets.region) else { return false };
        messages.for_each(|message| recorder.add(assets.platform, client, message));
        recorder.add_last_signon(assets.platform, client);
        recorder.add_client_state(assets.platform, client);
        true
    }

    /// Goes on opening the socket, looking the host up and asking to be let in.
    fn dial(
        &mut self,
        client: &mut Client,
        identity: Identity,
        socket: &mut Socket,
        host: &mut Host<'_, '_>,
    ) -> Poll<Result<(), JoinFailure>> {
        let (assets, vars, name) = (&mut *host.assets, &host.console.vars, self.name);
        let (machine, port) =
            split_host(&name, vars.number(Var::Port) as u16).ok_or(JoinFailure::BadAddress)?;
        let ad_hoc =
            Address::of_number(machine, port).filter(|it| matches!(it, Address::AdHoc(..)));
        if let JoinPhase::Opening = self.phase {
            ready!(socket.open(assets, ad_hoc.map_or(Medium::Internet, |_| Medium::AdHoc), None))?;
            self.buffers = set_aside(assets, OUTGOING_BYTES + MAX_MESSAGE_BYTES)?;
            self.signon_log = SignonLog::new(set_aside(assets, SIGNON_LOG_BYTES)?);
            self.phase = JoinPhase::Resolving(now(assets.platform));
        }
        let now = now(assets.platform);
        if let JoinPhase::Resolving(since) = self.phase {
            let network = assets.platform.network().filter(|_| now < since + TIMEOUT);
            let address = match (ad_hoc, network) {
                (Some(address), _) => Ok(address),
                (_, Some(network)) => ready!(network.resolve(machine, port)),
                (_, None) => Err(NetworkError::NoSuchHost),
            };
            let address = address.map_err(SocketError::Network)?;
            self.phase =
                JoinPhase::Asking { address, since, asked_at: None, gives_password: false };
        }
        let JoinPhase::Asking { address, since, asked_at, gives_password } = &mut self.phase else {
            return Poll::Pending;
        };
        let password = vars.text(Var::Password);
        for _ in 0..datagrams_a_tick(assets.platform) {
            let Some((from, datagram)) = socket.receive(assets)? else { break };
            match Control::parse(assets.region.get(datagram)) {
                _ if from != *address => {}
                Ok(Control::Accept { port, extensions }) => {
                    client.connect_as_guest(Extensions::agreed(extensions), host.mixer);
                    let address = if port == 0 { from } else { from.with_port(port) };
                    self.phase =
                        JoinPhase::Joined(Peer::new(address, self.buffers, OUTGOING_BYTES, now));
                    self.advanced_at = now;
                    return Poll::Ready(Ok(()));
                }
                // A password goes only to a host that has asked for it, and the first time at once.
                Ok(Control::Reject(why))
                    if first_line(why).is(refusal::NEEDS_PASSWORD.as_bytes())
                        && !password.is_empty() =>
                {
                    *asked_at = asked_at.filter(|_| core::mem::replace(gives_password, true));
                }
                Ok(Control::Reject(why)) => {
                    return Poll::Ready(Err(JoinFailure::Refused(first_line(why))));
                }
                _ => {}
            }
        }
        if now > *since + TIMEOUT {
            return Poll::Ready(Err(JoinFailure::NoAnswer));
        } else if asked_at.is_none_or(|then| now >= then + RETRY) {
            let offer = Offer {
                extensions: Extensions::VERSION,
                release: identity.release.as_bytes(),
                game: identity.game.as_bytes(),
                password: if *gives_password { password } else { b"" },
            };
            socket.tell(
                assets.platform,
                *address,
                Control::Connect { version: FORMAT_VERSION, offer: Some(offer) },
            );
            *asked_at = Some(now);
        }
        Poll::Pending
    }

    /// Takes the datagrams of a host that has let this machine in.
    fn hear(
        &mut self,
        Recipient { client, recorder, is_waiting }: Recipient<'_>,
        socket: &mut Socket,
        message: &mut VecView<u8>,
        host: &mut Host<'_, '_>,
    ) -> Outcome {
        let JoinPhase::Joined(peer) = &mut self.phase else { return Ok(Ok(())) };
        let now = now(host.assets.platform);
        for _ in 0..datagrams_a_tick(host.assets.platform) {
            let datagram = match socket.receive(host.assets) {
                Ok(Some((from, datagram))) if from == peer.address => datagram,
                Ok(Some(_)) => continue,
                Ok(None) => break,
                Err(error) => return Ok(Err(error.into())),
            };
            message.clear();
            match peer.receive(datagram, message, socket, host.assets, now) {
                Err(_) if Control::is_one(host.assets.region.get(datagram)) => {}
                Err(error) => return Ok(Err(JoinFailure::Channel(error))),
                Ok(None) => {}
                Ok(Some(_)) if let Some(why) = farewell(message) => {
                    return Ok(Err(JoinFailure::Dismissed(why)));
                }
                Ok(Some(Delivery::Unreliable)) => {
                    client.receive_unreliable(message, host, recorder)?
                }
                Ok(Some(Delivery::Reliable)) => {
                    let (had_level, levels) = (client.has_level(), client.levels_begun());
                    client.receive_and_record(message, host, recorder)?;
                    self.advanced_at = now;
                    let is_new = client.levels_begun() != levels;
                    if is_new {
                        self.signon_log.clear();
                    }
                    if is_new || !had_level {
                        self.signon_log.push(&mut host.assets.region, message);
                    }
                    // The GE is still drawing the last level, from memory that the next messages would fill.
                    if is_new {
                        break;
                    }
                }
            }
            if client.signon_phase() == SignonPhase::Disconnected {
                return Ok(Err(JoinFailure::Dismissed(Name::EMPTY)));
            }
        }
        if !is_waiting {
            peer.channel.heard_at = now;
        }
        if !is_waiting || client.signon_phase() == SignonPhase::Playing {
            self.advanced_at = now;
        }
        let is_lost =
            now > (peer.channel.heard_at + TIMEOUT).min(self.advanced_at + SIGNON_TIMEOUT);
        Ok(if is_lost { Err(JoinFailure::Silent) } else { Ok(()) })
    }
}
