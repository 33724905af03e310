//! A network inside the test, whose time is the test's and whose faults are seeded.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;
use std::task::Poll;

use temblor_base::Random;
use temblor_engine::{Abilities, Address, Network, NetworkError};

/// What happens to datagrams on their way, in each direction.
#[derive(Clone, Copy, Default)]
pub struct Weather {
    /// The least milliseconds that one takes.
    pub delay: u32,
    /// The most that it takes besides, which reorders them.
    pub jitter: u32,
    /// How many in a hundred are lost.
    pub loss: u32,
    /// How many in a hundred arrive twice.
    pub repeats: u32,
}

impl Weather {
    /// The internet on a poor day: 150 ms there and back, and 5% lost.
    pub const POOR: Self = Self { delay: 70, jitter: 10, loss: 5, repeats: 0 };
    /// Worse than anyone would play in.
    pub const FOUL: Self = Self { delay: 16, jitter: 130, loss: 20, repeats: 5 };
}

/// A datagram on its way.
#[derive(Clone, Debug)]
pub struct Flight {
    /// Its sender.
    pub from: Address,
    /// Where it is going.
    pub to: Address,
    /// Its contents.
    pub bytes: Vec<u8>,
}

/// Sees each datagram as it is sent, may change it, and says whether it goes on.
pub type Tap = Box<dyn FnMut(&mut Flight) -> bool>;

/// The machines 10.0.0.N, which are also called `hostN`, and all that is between them.
pub struct Air {
    /// It can be changed at any time.
    pub weather: Weather,
    /// So can this.
    pub tap: Option<Tap>,
    random: Random,
    micros: u64,
    /// By the time at which each arrives.
    flying: Vec<(u64, Flight)>,
    /// What has arrived at each open socket.
    sockets: BTreeMap<([u8; 4], u16), VecDeque<Flight>>,
    /// The last port that was given to a socket that wanted any.
    last_port: u16,
}

fn socket_of(address: Address) -> ([u8; 4], u16) {
    (address.host().try_into().unwrap_or_default(), address.port())
}

impl Air {
    pub(crate) fn new(seed: u32) -> Self {
        Self {
            weather: Weather::default(),
            tap: None,
            random: Random::new(seed),
            micros: 0,
            flying: Vec::new(),
            sockets: BTreeMap::new(),
            last_port: 40_000,
        }
    }

    /// How many sockets are open.
    pub fn open_sockets(&self) -> usize {
        self.sockets.len()
    }

    /// Opens a socket, unless it is open, and takes what has arrived at it.
    pub fn collect(&mut self, at: Address) -> Vec<Flight> {
        self.sockets.entry(socket_of(at)).or_default().drain(..).collect()
    }

    /// Sends a datagram, from anywhere.
    pub fn send(&mut self, mut flight: Flight) {
        let Weather { delay, jitter, loss, repeats } = self.weather;
        if self.tap.as_mut().is_some_and(|tap| !tap(&mut flight)) || self.random.below(100) < loss {
            return;
        }
        for _ in 0..1 + u32::from(self.random.below(100) < repeats) {
            let due = self.micros + u64::from(delay * 1000 + self.random.below(jitter * 1000 + 1));
            self.flying
                .insert(self.flying.partition_point(|it| it.0 <= due), (due, flight.clone()));
        }
    }

    /// Lets time pass.
    pub(crate) fn advance(&mut self, micros: u64) {
        self.micros += micros;
        let arrived = self.flying.partition_point(|it| it.0 <= self.micros);
        for (_, flight) in self.flying.drain(..arrived) {
            let (host, port) = socket_of(flight.to);
            for (&(own_host, own_port), queue) in &mut self.sockets {
                if own_port == port && (own_host == host || host == [255; 4]) {
                    queue.push_back(flight.clone());
                }
            }
        }
    }
}

/// One machine's way onto the air.
pub(crate) struct Antenna {
    pub(crate) air: Rc<RefCell<Air>>,
    pub(crate) host: [u8; 4],
    pub(crate) port: Option<u16>,
}

impl Network for Antenna {
    fn abilities(&self) -> Abilities {
        Abilities::Internet
    }

    fn bind(&mut self, port: Option<u16>) -> Result<(), NetworkError> {
        let air = &mut *self.air.borrow_mut();
        air.last_port += 1;
        let port = port.unwrap_or(air.last_port);
        if air.sockets.contains_key(&(self.host, port)) {
            return Err(NetworkError::PortInUse(port));
        }
        air.sockets.insert((self.host, *self.port.insert(port)), VecDeque::new());
        Ok(())
    }

    fn unbind(&mut self) {
        self.air.borrow_mut().sockets.remove(&(self.host, self.port.take().expect("it is bound")));
    }

    fn resolve(&mut self, host: &str, port: u16) -> Poll<Result<Address, NetworkError>> {
        let named =
            || Some(Address::Udp([10, 0, 0, host.strip_prefix("host")?.parse().ok()?], port));
        Poll::Ready(Address::of_number(host, port).or_else(named).ok_or(NetworkError::NoSuchHost))
    }

    fn send(&mut self, to: Address, datagram: &[u8]) {
        let from = Address::Udp(self.host, self.port.expect("it is bound"));
        self.air.borrow_mut().send(Flight { from, to, bytes: datagram.into() });
    }

    fn receive(&mut self, into: &mut [u8]) -> Result<Option<(Address, usize)>, NetworkError> {
        let (air, port) = (&mut *self.air.borrow_mut(), self.port.expect("it is bound"));
        let flight = air.sockets.get_mut(&(self.host, port)).and_then(VecDeque::pop_front);
        Ok(flight.map(|Flight { from, bytes, .. }| {
            into[..bytes.len()].copy_from_slice(&bytes);
            (from, bytes.len())
        }))
    }

    fn address_seen_by(&mut self, _: Address) -> Option<Address> {
        Some(Address::Udp(self.host, self.port?))
    }
}
