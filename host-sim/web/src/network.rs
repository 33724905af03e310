//! The engine's network in a browser: one WebSocket, to a host that takes those.

use std::task::Poll;

use temblor_engine::{Abilities, Address, Network, NetworkError};

use crate::page;
use crate::platform::Browser;

/// What the engine knows the host by. A page is never told a machine's number.
const HOST: Address = Address::WebSocket([0; 4], 0);

impl Network for Browser {
    fn abilities(&self) -> Abilities {
        Abilities::JoinOnly
    }

    fn bind(&mut self, port: Option<u16>) -> Result<(), NetworkError> {
        port.map_or(Ok(()), |_| Err(NetworkError::Unsupported))
    }

    fn unbind(&mut self) {
        page::hang_up();
    }

    fn resolve(&mut self, host: &str, port: u16) -> Poll<Result<Address, NetworkError>> {
        match page::checked(page::dial(&format!("{host}:{port}"))) {
            Ok(0) => Poll::Pending,
            Ok(_) => Poll::Ready(Ok(HOST)),
            Err(_) => Poll::Ready(Err(NetworkError::NoWebSocket)),
        }
    }

    fn send(&mut self, _: Address, datagram: &[u8]) {
        page::send(datagram);
    }

    fn receive(&mut self, into: &mut [u8]) -> Result<Option<(Address, usize)>, NetworkError> {
        let len = page::checked(page::receive(into)).or(Err(NetworkError::Lost))?;
        Ok((len > 0).then_some((HOST, len as usize)))
    }

    fn address_seen_by(&mut self, _: Address) -> Option<Address> {
        None
    }
}
