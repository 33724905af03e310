//! A UDP socket that a thread keeps empty.
//!
//! All senders share the system's queue, so one could flood it between two ticks. Here each has a quota.

use std::collections::HashMap;
use std::io;
use std::net::{SocketAddr, SocketAddrV4, UdpSocket};
use std::sync::{Arc, Mutex, Weak};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use temblor_engine::Address;

use super::Datagrams;

/// The most datagrams that wait, and the most bytes of them, from one sender and from all.
const SHARE: Load = Load { datagrams: 64, bytes: 256 << 10 };
const WHOLE: Load = Load { datagrams: 2048, bytes: 8 << 20 };
/// How soon the thread notices that the socket is no longer wanted.
const READ_TIMEOUT: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, Default)]
struct Load {
    datagrams: usize,
    bytes: usize,
}

impl Load {
    /// Adds a datagram if that keeps it within a limit, and says whether it did.
    fn add(&mut self, len: usize, limit: Self) -> bool {
        let fits = self.datagrams < limit.datagrams && self.bytes + len <= limit.bytes;
        if fits {
            *self = Self { datagrams: self.datagrams + 1, bytes: self.bytes + len };
        }
        fits
    }
}

/// What has come since the engine last looked.
#[derive(Default)]
struct Inbox {
    datagrams: Datagrams,
    shares: HashMap<SocketAddrV4, Load>,
    whole: Load,
}

pub(super) struct Udp {
    socket: UdpSocket,
    /// The thread ends once this has gone.
    inbox: Option<Arc<Mutex<Inbox>>>,
    reader: Option<JoinHandle<()>>,
}

impl Udp {
    pub(super) fn bind(address: SocketAddrV4) -> io::Result<Self> {
        let (socket, inbox) = (UdpSocket::bind(address)?, Arc::default());
        socket.set_broadcast(true)?;
        socket.set_read_timeout(Some(READ_TIMEOUT))?;
        socket.set_write_timeout(Some(Duration::from_millis(1)))?;
        let (own, shared) = (socket.try_clone()?, Arc::downgrade(&inbox));
        let reader =
            thread::Builder::new().name("udp".into()).spawn(move || read(&own, &shared))?;
        Ok(Self { socket, inbox: Some(inbox), reader: Some(reader) })
    }

    pub(super) fn address(&self) -> Option<SocketAddrV4> {
        super::internet_v4(self.socket.local_addr().ok()?)
    }

    pub(super) fn send(&self, to: SocketAddrV4, datagram: &[u8]) {
        self.socket.send_to(datagram, to).ok();
    }

    /// All that has come since the last call.
    pub(super) fn take(&self) -> Option<Datagrams> {
        Some(std::mem::take(&mut *self.inbox.as_ref()?.lock().ok()?).datagrams)
    }
}

impl Drop for Udp {
    /// The port is free once this returns.
    fn drop(&mut self) {
        self.inbox = None;
        self.reader.take().map(JoinHandle::join);
    }
}

fn read(socket: &UdpSocket, inbox: &Weak<Mutex<Inbox>>) {
    let mut buffer = vec![0; 1 << 16];
    loop {
        // Windows reports a datagram that could not be delivered as an error here, which passes.
        let received = socket.recv_from(&mut buffer);
        let Some(inbox) = inbox.upgrade() else { return };
        if let (Ok((len, SocketAddr::V4(from))), Ok(mut inbox)) = (received, inbox.lock())
            && inbox.whole.datagrams < WHOLE.datagrams
            && inbox.shares.entry(from).or_default().add(len, SHARE)
            && inbox.whole.add(len, WHOLE)
        {
            inbox
                .datagrams
                .push_back((Address::Udp(from.ip().octets(), from.port()), buffer[..len].to_vec()));
        }
    }
}
