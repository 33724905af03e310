use std::collections::VecDeque;
use std::task::Poll;

use temblor_base::{Abilities, Address, Network, NetworkError};

/// The bytes of a channel's datagram before its messages.
pub const DATAGRAM_HEADER: usize = 8;

/// Gives a datagram's header the length that it now has.
pub fn mend_length(datagram: &mut [u8]) {
    let len = (datagram.len() as u16).to_be_bytes();
    datagram.iter_mut().skip(2).zip(len).for_each(|(byte, right)| *byte = right);
}

/// A network with one other machine on it, whose part a test plays.
pub struct Mailbox {
    other: Address,
    /// What that machine has sent, and has yet to be received.
    pub arriving: VecDeque<Vec<u8>>,
    /// What has been sent, to any address.
    pub sent: Vec<Vec<u8>>,
}

impl Mailbox {
    /// An empty one, to which all datagrams come from `other`.
    pub fn new(other: Address) -> Self {
        Self { other, arriving: VecDeque::new(), sent: Vec::new() }
    }
}

impl Network for Mailbox {
    fn abilities(&self) -> Abilities {
        Abilities::Internet
    }

    fn bind(&mut self, _: Option<u16>) -> Result<(), NetworkError> {
        Ok(())
    }

    fn unbind(&mut self) {}

    fn resolve(&mut self, _: &str, _: u16) -> Poll<Result<Address, NetworkError>> {
        Poll::Ready(Ok(self.other))
    }

    fn send(&mut self, _: Address, datagram: &[u8]) {
        self.sent.push(datagram.into());
    }

    /// As with a socket, what does not fit is lost.
    fn receive(&mut self, into: &mut [u8]) -> Result<Option<(Address, usize)>, NetworkError> {
        Ok(self.arriving.pop_front().map(|datagram| {
            let len = datagram.len().min(into.len());
            into[..len].copy_from_slice(&datagram[..len]);
            (self.other, len)
        }))
    }

    fn address_seen_by(&mut self, _: Address) -> Option<Address> {
        None
    }
}
