//! A machine's way to other machines.

use core::fmt;
use core::task::Poll;

/// One datagram socket. The engine calls nothing but [`Network::abilities`] until the player hosts,
/// searches or joins.
pub trait Network {
    /// What this machine can do.
    fn abilities(&self) -> Abilities;

    /// The bytes of the block that [`Network::open`] needs for the system's use.
    fn ram_wanted(&self, _: Medium) -> usize {
        0
    }

    /// Gets onto a network. It may take seconds, and have the screen meanwhile. `ram` is as long as was
    /// wanted, and the engine leaves it alone until [`Network::close`].
    fn open(&mut self, _: Medium, _ram: &mut [u8]) -> Result<(), NetworkError> {
        Ok(())
    }

    /// Undoes [`Network::open`], even one that has failed, and says whether the system has given all of
    /// that `ram` back. There is no socket by then.
    fn close(&mut self) -> bool {
        true
    }

    /// Makes the socket, on a port that others know or else on any.
    fn bind(&mut self, port: Option<u16>) -> Result<(), NetworkError>;

    /// Closes the socket.
    fn unbind(&mut self);

    /// Finds a host by its name or its number. The engine repeats the call while that is pending.
    fn resolve(&mut self, host: &str, port: u16) -> Poll<Result<Address, NetworkError>>;

    /// Sends a datagram without waiting. One that cannot be sent counts as lost.
    fn send(&mut self, to: Address, datagram: &[u8]);

    /// Takes the next datagram if one has come, and gives its sender and its length. An error is the
    /// end of the network.
    fn receive(&mut self, into: &mut [u8]) -> Result<Option<(Address, usize)>, NetworkError>;

    /// The socket's own address, as another machine would reach it.
    fn address_seen_by(&mut self, other: Address) -> Option<Address>;
}

/// What a machine can do on a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Abilities {
    /// Join a host whose address is known, as a browser can.
    JoinOnly,
    /// Host, search and join on the internet or a part of it.
    Internet,
    /// The same, and also ad hoc.
    InternetAndAdHoc,
}

/// A kind of network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    /// From one PSP's radio straight to another's.
    AdHoc,
    /// The internet, or a home's part of it. A PSP reaches that over Wi-Fi.
    Internet,
}

impl Medium {
    /// The address of every machine nearby.
    pub fn broadcast(self, port: u16) -> Address {
        match self {
            Self::AdHoc => Address::AdHoc([255; 6], port),
            Self::Internet => Address::Udp([255; 4], port),
        }
    }
}

/// A machine, and a port on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Address {
    /// An IPv4 address.
    Udp([u8; 4], u16),
    /// The other end of a WebSocket.
    WebSocket([u8; 4], u16),
    /// A PSP's MAC address, which is written with hyphens.
    AdHoc([u8; 6], u16),
}

impl Address {
    /// The numbers that name the machine.
    pub fn host(&self) -> &[u8] {
        match self {
            Self::Udp(host, _) | Self::WebSocket(host, _) => host,
            Self::AdHoc(host, _) => host,
        }
    }

    /// The port.
    pub fn port(self) -> u16 {
        let (Self::Udp(_, port) | Self::WebSocket(_, port) | Self::AdHoc(_, port)) = self;
        port
    }

    /// Another port on the same machine. A WebSocket has only the one.
    #[must_use]
    pub fn with_port(self, port: u16) -> Self {
        match self {
            Self::Udp(host, _) => Self::Udp(host, port),
            Self::AdHoc(host, _) => Self::AdHoc(host, port),
            Self::WebSocket(..) => self,
        }
    }

    /// Reads an IPv4 address or a MAC address.
    pub fn of_number(host: &str, port: u16) -> Option<Self> {
        let internet = bytes_of(host, '.', 10).map(|host| Self::Udp(host, port));
        internet.or_else(|| bytes_of(host, '-', 16).map(|host| Self::AdHoc(host, port)))
    }
}

fn bytes_of<const N: usize>(text: &str, separator: char, radix: u32) -> Option<[u8; N]> {
    let (mut parts, mut bytes) = (text.split(separator), [0; N]);
    for byte in &mut bytes {
        *byte = u8::from_str_radix(parts.next()?, radix).ok()?;
    }
    parts.next().is_none().then_some(bytes)
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, byte) in self.host().iter().enumerate() {
            match self {
                Self::AdHoc(..) => write!(f, "{}{byte:02x}", if index > 0 { "-" } else { "" })?,
                _ => write!(f, "{}{byte}", if index > 0 { "." } else { "" })?,
            }
        }
        write!(f, ":{}", self.port())
    }
}

/// Why the network cannot be used. It displays as a sentence for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NetworkError {
    /// This machine has no such network, or cannot host on it.
    Unsupported,
    /// A PSP's WLAN switch is off.
    SwitchedOff,
    /// The player has left the system's dialog without a connection.
    Cancelled,
    /// The signal or the connection has gone.
    Lost,
    /// The machine has slept.
    Slept,
    /// This port cannot be had.
    PortInUse(u16),
    /// No machine has the name.
    NoSuchHost,
    /// This machine has not the address that it was told to use.
    NotOwnAddress,
    /// A browser's connection to the host has failed.
    NoWebSocket,
    /// The system has refused, with this code.
    Refused(u32),
}

impl fmt::Display for NetworkError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Unsupported => "This machine cannot do that on a network.",
            Self::SwitchedOff => "The WLAN switch is off. Slide it on, and try again.",
            Self::Cancelled => "No Wi-Fi connection was made.",
            Self::Lost => "The connection to the network was lost.",
            Self::Slept => "The PSP has slept, which ends a network game.",
            Self::NotOwnAddress => "This computer has no such address. Check --ip.",
            Self::NoSuchHost => "No machine has that name.",
            Self::NoWebSocket => "There is no answer. Its host must be started with --websocket PORT, and an https page needs TLS there.",
            Self::PortInUse(port) => {
                return write!(f, "Port {port} cannot be opened. Does another program have it?");
            }
            Self::Refused(code) => return write!(f, "The network did not start: error {code:#x}."),
        })
    }
}

#[cfg(test)]
mod tests {
    extern crate std;

    use std::string::ToString;

    use super::*;

    #[test]
    fn an_address_is_read_as_it_is_written() {
        for host in ["192.168.0.7", "00-1d-d9-0a-ff-12"] {
            assert_eq!(Address::of_number(host, 26).unwrap().to_string(), [host, ":26"].concat());
        }
        for host in ["", "1.2.3", "1.2.3.4.5", "1.2.3.256", "psp.example.org", "a-b-c-d-e"] {
            assert_eq!(Address::of_number(host, 26), None);
        }
    }
}
