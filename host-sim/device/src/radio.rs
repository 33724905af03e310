//! The radio: which of its layers are up, and the datagrams on their way.

use std::collections::{BTreeMap, VecDeque};

/// What has to be started, each after its [`Layer::parent`], and stopped in the other order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Layer {
    CommonModule,
    AdHocModule,
    InetModule,
    Net,
    AdHoc,
    AdHocControl,
    Group,
    Inet,
    Resolver,
    AccessPointControl,
    AccessPoint,
}

impl Layer {
    pub(crate) fn parent(self) -> Option<Self> {
        Some(match self {
            Self::CommonModule => return None,
            Self::AdHocModule | Self::InetModule | Self::Net => Self::CommonModule,
            Self::AdHoc | Self::Inet => Self::Net,
            Self::AdHocControl => Self::AdHoc,
            Self::Group => Self::AdHocControl,
            Self::Resolver | Self::AccessPointControl => Self::Inet,
            Self::AccessPoint => Self::AccessPointControl,
        })
    }

    /// The bytes that it takes of the user partition, as PPSSPP charges them.
    pub(crate) fn ram_len(self) -> u32 {
        match self {
            Self::CommonModule => 80 << 10,
            Self::AdHocModule => 128 << 10,
            Self::InetModule => 352 << 10,
            Self::Net => 136 << 10,
            Self::AdHocControl => 8 << 10,
            Self::AccessPointControl => 32 << 10,
            _ => 0,
        }
    }
}

/// A datagram to or from another machine.
#[derive(Clone, Debug)]
pub struct Datagram {
    /// That machine's IPv4 address. Its MAC address is 02-00 and then the same bytes.
    pub host: [u8; 4],
    /// Its port.
    pub port: u16,
    /// The PSP's.
    pub own_port: u16,
    /// The contents.
    pub bytes: Vec<u8>,
}

/// What a test's other machines see of the PSP's radio, once in each frame.
#[derive(Default)]
pub struct Radio {
    /// What the PSP has sent, for them to take.
    pub sent: Vec<Datagram>,
    /// What they have sent to it.
    pub arriving: VecDeque<Datagram>,
    /// Those that are up, each with the start of its RAM.
    pub(crate) layers: BTreeMap<Layer, Option<u32>>,
    /// The port of the one socket.
    pub(crate) port: Option<u16>,
    pub(crate) is_switched_off: bool,
    pub(crate) has_lost_signal: bool,
    /// The dialog's state, and how often it has been updated.
    pub(crate) dialog: (u32, u32),
}

impl Radio {
    /// The PSP's own address.
    pub const HOST: [u8; 4] = [10, 0, 0, 200];

    /// The port of its socket, if it has one.
    pub fn port(&self) -> Option<u16> {
        self.port
    }

    pub(crate) fn is_linked(&self, link: Layer) -> bool {
        self.layers.contains_key(&link) && !self.is_switched_off && !self.has_lost_signal
    }

    pub(crate) fn receive(&mut self) -> Option<Datagram> {
        std::iter::from_fn(|| self.arriving.pop_front()).find(|it| Some(it.own_port) == self.port)
    }
}
