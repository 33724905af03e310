//! Several machines on one [`Air`], which take their ticks in turn.

use std::cell::{RefCell, RefMut};
use std::ops::{Index, IndexMut};
use std::rc::Rc;

use temblor_device::{Datagram, Radio};
use temblor_engine::{Address, Event, Key, Status};

use crate::air::Antenna;
use crate::outcome::last_lines;
use crate::seat::TICK_MICROS;
use crate::{Air, Flight, Report, Seat, TestDir};

/// How long [`Party::until`] waits.
const PATIENCE_TICKS: u32 = 90 * 60;

/// The machines are known by their numbers from 0, and the first is at 10.0.0.1.
pub struct Party<'a> {
    air: Rc<RefCell<Air>>,
    seats: Vec<Seat<'a>>,
    /// The machines that take no ticks, as if they had hung or lost their power.
    pub stalled: Vec<usize>,
    /// The ticks so far.
    pub ticks: u32,
}

impl<'a> Party<'a> {
    /// Has `play` use a party that nobody has come to yet.
    pub fn hold<T: Send>(seed: u32, play: impl FnOnce(&mut Self) -> T + Send) -> T {
        temblor::on_big_stack(|| {
            let air = Rc::new(RefCell::new(Air::new(seed)));
            let mut party = Self { air, seats: Vec::new(), stalled: Vec::new(), ticks: 0 };
            let result = play(&mut party);
            assert!(!party.seats.iter().any(Seat::has_faults), "the GE was misused");
            result
        })
    }

    /// Starts another machine, and gives its number. It draws nothing until it is looked at.
    pub fn start(&mut self, test_dir: &'a TestDir, arguments: &str) -> usize {
        self.start_at(self.seats.len() as u8 + 1, test_dir, arguments)
    }

    /// The same, at 10.0.0.`host`.
    pub fn start_at(&mut self, host: u8, test_dir: &'a TestDir, arguments: &str) -> usize {
        let antenna = Antenna { air: Rc::clone(&self.air), host: [10, 0, 0, host], port: None };
        self.seats.push(Seat::start(test_dir, arguments, None, Some(antenna)));
        self.seats.last_mut().expect("there is one").is_looking = false;
        self.seats.len() - 1
    }

    /// Starts a machine that joins the first under a name, and waits until its player is in the level.
    #[track_caller]
    pub fn join(&mut self, test_dir: &'a TestDir, game: &str, name: &str) -> usize {
        let guest = self.start(test_dir, &format!("--game {game} +name {name} +connect host1"));
        self.until_playing(guest);
        guest
    }

    /// The network.
    pub fn air(&self) -> RefMut<'_, Air> {
        self.air.borrow_mut()
    }

    /// Lets some ticks pass. A step of a load takes one.
    pub fn wait(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.air().advance(TICK_MICROS);
            self.ticks += 1;
            for (number, seat) in self.seats.iter_mut().enumerate() {
                if seat.status == Status::Running && !self.stalled.contains(&number) {
                    seat.step();
                    seat.sound.clear();
                }
            }
        }
    }

    /// Lets a tick pass in which a PSP on the device model takes part.
    pub fn wait_with(&mut self, radio: &mut Radio) {
        for Datagram { host, port, own_port, bytes } in radio.sent.drain(..) {
            let from = Address::Udp(Radio::HOST, own_port);
            self.air().send(Flight { from, to: Address::Udp(host, port), bytes });
        }
        let own = radio.port().map(|port| Address::Udp(Radio::HOST, port));
        for Flight { from, to, bytes } in own.map(|at| self.air().collect(at)).unwrap_or_default() {
            let host = from.host().try_into().expect("it is IPv4");
            radio.arriving.push_back(Datagram {
                host,
                port: from.port(),
                own_port: to.port(),
                bytes,
            });
        }
        self.wait(1);
    }

    /// Lets ticks pass until something is so, and says how many did.
    #[track_caller]
    pub fn until(&mut self, mut is_so: impl FnMut(&mut Self) -> bool) -> u32 {
        let start = self.ticks;
        while !is_so(self) {
            if self.ticks > start + PATIENCE_TICKS {
                let logs = self.seats.iter_mut().map(|seat| last_lines(seat.log()) + "\n----\n");
                panic!("it never happens:\n{}", logs.collect::<String>());
            }
            self.wait(1);
        }
        self.ticks - start
    }

    /// The same, until a machine prints some text from now on.
    #[track_caller]
    pub fn until_told(&mut self, machine: usize, text: &str) -> u32 {
        let start = self[machine].log().len();
        self.until(|party| party[machine].log()[start..].contains(text))
    }

    /// The same, until its player is in a level.
    #[track_caller]
    pub fn until_playing(&mut self, machine: usize) -> u32 {
        self.until(|party| party[machine].is_playing)
    }

    /// Has a machine run a line in its next tick.
    pub fn order(&mut self, machine: usize, line: &str) {
        self[machine].run_command(line);
    }

    /// The same, and gives what it prints in that tick.
    pub fn ask(&mut self, machine: usize, line: &str) -> String {
        let start = self[machine].log().len();
        self.order(machine, line);
        self.wait(1);
        self[machine].log()[start..].to_owned()
    }

    /// Presses and releases some of a machine's keys in turn.
    pub fn tap(&mut self, machine: usize, keys: &[Key]) {
        for event in keys.iter().flat_map(|&key| [Event::Down(key), Event::Up(key)]) {
            self[machine].input.events.extend([event]);
            self.wait(2);
        }
    }

    /// Has a machine draw its next frame, so that its screen can be looked at.
    pub fn look(&mut self, machine: usize) -> &mut Seat<'a> {
        self[machine].is_looking = true;
        self.wait(2);
        self[machine].is_looking = false;
        &mut self[machine]
    }

    /// Ends a machine's run as HOME does, and gives the report that it was started to write to a file.
    #[track_caller]
    pub fn finish(&mut self, machine: usize, report: &str) -> Report {
        let seat = &mut self[machine];
        seat.finish();
        let json = seat.test_dir().take(report).expect("there is a report");
        self.stalled.push(machine);
        serde_json::from_slice(&json).expect("the report is well formed")
    }
}

impl<'a> Index<usize> for Party<'a> {
    type Output = Seat<'a>;

    fn index(&self, machine: usize) -> &Seat<'a> {
        &self.seats[machine]
    }
}

impl IndexMut<usize> for Party<'_> {
    fn index_mut(&mut self, machine: usize) -> &mut Self::Output {
        &mut self.seats[machine]
    }
}
