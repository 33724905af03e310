//! The way between a server and a client in the same program.

use heapless::{Vec, VecView};

use crate::{Delivery, Outbox};

/// One direction of a local connection, with room for `N` bytes. It loses nothing, so both kinds of
/// message share a buffer, and arrive together in the order in which they were written.
#[derive(Default)]
pub struct Loopback<const N: usize>(Vec<u8, N>);

impl<const N: usize> Loopback<N> {
    /// A loopback with nothing in it.
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    /// Its room, for another sender while there is no connection. That must leave it empty.
    pub fn lend(&mut self) -> &mut VecView<u8> {
        &mut self.0
    }

    /// Hands over, once, all that has been sent.
    pub fn receive<T>(&mut self, take: impl FnOnce(&[u8]) -> T) -> T {
        let result = take(&self.0);
        self.0.clear();
        result
    }
}

impl<const N: usize> Outbox for Loopback<N> {
    fn buffer(&mut self, _: Delivery) -> Option<&mut VecView<u8>> {
        Some(&mut self.0)
    }
}
