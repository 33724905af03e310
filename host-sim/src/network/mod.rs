//! The engine's network on the desktop: a UDP socket, and WebSockets for browsers if a host is asked to
//! take those.

mod udp;
mod websockets;

use std::collections::VecDeque;
use std::io;
use std::net::{Ipv4Addr, SocketAddr, SocketAddrV4, ToSocketAddrs, UdpSocket};
use std::task::Poll;
use std::thread::{self, JoinHandle};

use temblor_engine::{Abilities, Address, Network, NetworkError, Options};

use udp::Udp;
use websockets::WebSockets;

/// Each with its sender.
type Datagrams = VecDeque<(Address, Vec<u8>)>;

/// A [`Network`] on the system's sockets.
#[derive(Default)]
pub(crate) struct Sockets {
    /// The only one of the machine's addresses to use.
    ip: Option<Ipv4Addr>,
    websocket_port: Option<u16>,
    udp: Option<Udp>,
    websockets: Option<WebSockets>,
    /// The datagrams that `receive` is handing out. No more are fetched until it has returned `None`.
    batch: Option<Datagrams>,
    /// The name that is being looked up.
    lookup: Option<(String, JoinHandle<Option<SocketAddrV4>>)>,
}

fn internet_v4(address: SocketAddr) -> Option<SocketAddrV4> {
    if let SocketAddr::V4(address) = address { Some(address) } else { None }
}

impl Sockets {
    /// As a command line asks. Nothing is opened yet.
    pub(crate) fn new(options: &Options<'_>) -> Self {
        Self {
            ip: options.ip.map(Ipv4Addr::from),
            websocket_port: options.websocket,
            ..Self::default()
        }
    }
}

impl Network for Sockets {
    fn abilities(&self) -> Abilities {
        Abilities::Internet
    }

    fn bind(&mut self, port: Option<u16>) -> Result<(), NetworkError> {
        let at = |port| SocketAddrV4::new(self.ip.unwrap_or(Ipv4Addr::UNSPECIFIED), port);
        let refusal = |port| {
            move |error: io::Error| match error.kind() {
                io::ErrorKind::AddrNotAvailable => NetworkError::NotOwnAddress,
                _ => NetworkError::PortInUse(port),
            }
        };
        let udp = Udp::bind(at(port.unwrap_or(0))).map_err(refusal(port.unwrap_or(0)))?;
        let websockets = port
            .and(self.websocket_port)
            .map(|port| WebSockets::listen(at(port)).map_err(refusal(port)));
        (self.websockets, self.udp) = (websockets.transpose()?, Some(udp));
        Ok(())
    }

    fn unbind(&mut self) {
        (self.udp, self.websockets, self.batch, self.lookup) = (None, None, None, None);
    }

    fn resolve(&mut self, host: &str, port: u16) -> Poll<Result<Address, NetworkError>> {
        if let Some(address) = Address::of_number(host, port) {
            return Poll::Ready(Ok(address));
        }
        let (name, lookup) =
            self.lookup.take().filter(|(name, _)| name == host).unwrap_or_else(|| {
                let name = host.to_owned();
                (
                    name.clone(),
                    thread::spawn(move || (name, 0).to_socket_addrs().ok()?.find_map(internet_v4)),
                )
            });
        if !lookup.is_finished() {
            self.lookup = Some((name, lookup));
            return Poll::Pending;
        }
        let found = lookup.join().ok().flatten().ok_or(NetworkError::NoSuchHost);
        Poll::Ready(found.map(|address| Address::Udp(address.ip().octets(), port)))
    }

    fn send(&mut self, to: Address, datagram: &[u8]) {
        match (to, &self.udp, &mut self.websockets) {
            (Address::Udp(host, port), Some(udp), _) => {
                udp.send(SocketAddrV4::new(host.into(), port), datagram)
            }
            (Address::WebSocket(..), _, Some(websockets)) => websockets.send(to, datagram),
            _ => {}
        }
    }

    fn receive(&mut self, into: &mut [u8]) -> Result<Option<(Address, usize)>, NetworkError> {
        let mut batch = self.batch.take().unwrap_or_else(|| {
            let mut fresh = self.udp.as_ref().and_then(Udp::take).unwrap_or_default();
            self.websockets.iter_mut().for_each(|websockets| websockets.poll(&mut fresh));
            fresh
        });
        Ok(batch.pop_front().map(|(from, datagram)| {
            self.batch = Some(batch);
            let len = datagram.len().min(into.len());
            into[..len].copy_from_slice(&datagram[..len]);
            (from, len)
        }))
    }

    /// The system picks the address that it would send from. Nothing is sent.
    fn address_seen_by(&mut self, other: Address) -> Option<Address> {
        let (own, other) = (self.udp.as_ref()?.address()?, <[u8; 4]>::try_from(other.host()).ok()?);
        let probe = UdpSocket::bind((*own.ip(), 0)).ok()?;
        probe
            .set_broadcast(true)
            .and_then(|()| probe.connect((Ipv4Addr::from(other), own.port())))
            .ok()?;
        Some(Address::Udp(internet_v4(probe.local_addr().ok()?)?.ip().octets(), own.port()))
    }
}
