//! Another machine, and the channel to it.

use heapless::VecView;
use temblor_base::{Address, Span};
use temblor_net::{Channel, Delivery, Millis, NetError, Parcel};
use temblor_resources::Assets;

use crate::Socket;

/// A [`NOP`] is sent after this long without a message, to keep the connection alive, and after this
/// long without a reliable one, to measure the ping.
const IDLE: Millis = 1000;
/// The message that means nothing. It has the same code in both directions.
const NOP: u8 = 1;
/// A farewell is not acknowledged, so it is said several times.
const FAREWELLS: usize = 3;

pub(crate) struct Peer {
    pub(crate) address: Address,
    pub(crate) channel: Channel,
    /// The channel's two buffers.
    outgoing: Span<u8>,
    incoming: Span<u8>,
    /// When the last reliable message was begun.
    reliable_at: Option<Millis>,
}

impl Peer {
    /// The first `outgoing` bytes of `buffers` are for reliable messages to it, and the rest for those from it.
    pub(crate) fn new(address: Address, buffers: Span<u8>, outgoing: usize, now: Millis) -> Self {
        let (outgoing, incoming) =
            (buffers.slice(0..outgoing), buffers.slice(outgoing..buffers.len()));
        Self { address, channel: Channel::new(now), outgoing, incoming, reliable_at: None }
    }

    /// In milliseconds.
    pub(crate) fn ping(&self) -> u16 {
        self.channel.round_trip().map_or(0, |time| time.min(9999) as u16)
    }

    /// Takes one of its datagrams, and puts into `message` any that this completes.
    pub(crate) fn receive(
        &mut self,
        datagram: Span<u8>,
        message: &mut VecView<u8>,
        socket: &mut Socket,
        assets: &mut Assets<'_>,
        now: Millis,
    ) -> Result<Option<Delivery>, NetError> {
        let (datagram, incoming) = assets.region.pair(datagram, self.incoming);
        let route = &mut socket.route(assets.platform, self.address);
        let Some((delivery, bytes)) = self.channel.receive(datagram, incoming, now, route)? else {
            return Ok(None);
        };
        message.extend_from_slice(bytes).map(|()| Some(delivery)).or(Err(NetError::TooLong))
    }

    /// An empty parcel for it, whose reliable part is in `scratch`.
    pub(crate) fn parcel<'s>(&self, scratch: &'s mut VecView<u8>) -> Parcel<'s> {
        Parcel {
            reliable: self.channel.is_free().then_some(scratch),
            unreliable: heapless::Vec::new(),
        }
    }

    /// Sends a parcel, and anything that seems to be lost. If it `probes`, it keeps the ping up to date.
    pub(crate) fn send(
        &mut self,
        parcel: &mut Parcel<'_>,
        probes: bool,
        socket: &mut Socket,
        assets: &mut Assets<'_>,
        now: Millis,
    ) {
        let outgoing = assets.region.get_mut(self.outgoing);
        if let Some(message) = &mut parcel.reliable {
            if message.is_empty()
                && probes
                && self.reliable_at.is_none_or(|then| now >= then + IDLE)
            {
                message.push(NOP).ok();
            }
            if let Some(room) = outgoing.get_mut(..message.len()).filter(|room| !room.is_empty()) {
                room.copy_from_slice(message);
                self.channel.begin_reliable(message.len());
                self.reliable_at = Some(now);
            }
            message.clear();
        }
        let route = &mut socket.route(assets.platform, self.address);
        self.channel.transmit(outgoing, now, route);
        if !parcel.unreliable.is_empty() {
            self.channel.send_unreliable(&parcel.unreliable, now, route);
        } else if now >= self.channel.sent_at + IDLE {
            self.channel.send_unreliable(&[NOP], now, route);
        }
    }

    /// Sends the last message that it will get.
    pub(crate) fn bid_farewell(
        &mut self,
        message: &[u8],
        socket: &mut Socket,
        assets: &mut Assets<'_>,
    ) {
        if socket.medium().is_some() {
            let route = &mut socket.route(assets.platform, self.address);
            (0..FAREWELLS).for_each(|_| self.channel.send_unreliable(message, 0, route));
        }
    }
}
