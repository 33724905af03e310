//! The radio, as the engine's [`Network`]. Its modules are loaded only while it is wanted.
//!
//! A PSP with only 24 MiB takes the modules' room out of the block, and drops to 222 MHz first.

mod ad_hoc;
mod dialog;
mod wifi;

use core::sync::atomic::AtomicBool;
use core::sync::atomic::Ordering::Relaxed;
use core::task::Poll;

use psp::sys::{self, Module};
use temblor_engine::{Abilities, Address, Medium, Network, NetworkError};

use crate::{block, display, power, system};

/// The fastest clock at which a PSP-1000's firmware allows the radio.
const OLDEST_RADIOS_MHZ: u32 = 222;
/// The RAM that the modules and their threads are given. PPSSPP charges 352 and 600 KiB, and a device's
/// figures are unknown.
const AD_HOC_RAM_LEN: usize = 640 << 10;
const WIFI_RAM_LEN: usize = 1024 << 10;
/// The pool of the network's buffers, and the priority and the stack of each of its two threads.
const POOL_LEN: usize = 128 << 10;
const THREAD: [usize; 2] = [42, 4096];

static IS_ON: AtomicBool = AtomicBool::new(false);
static HAS_SET_CLOCK: AtomicBool = AtomicBool::new(false);

// The firmware takes arguments five to seven in t0 to t2, and Rust passes them on the stack. The `psp` crate
// makes up for that in only some of its calls.
core::arch::global_asm!(
    r#"
    .section .text.call_with_seven
    .set push
    .set noreorder
    .global call_with_seven
call_with_seven:
    lw $t0, 16($sp)
    lw $t1, 20($sp)
    lw $t2, 24($sp)
    lw $t9, 28($sp)
    jr $t9
    nop
    .set pop
    "#
);

type Stub = unsafe extern "C" fn();

unsafe extern "C" {
    fn call_with_seven(
        a: usize,
        b: usize,
        c: usize,
        d: usize,
        e: usize,
        f: usize,
        g: usize,
        stub: Stub,
    ) -> i32;
    fn __sceNetInit_stub();
}

/// Calls one of the firmware's functions.
///
/// # Safety
///
/// The arguments must be what it takes.
unsafe fn call(stub: Stub, [a, b, c, d, e, f, g]: [usize; 7]) -> i32 {
    // SAFETY: the caller vouches for them.
    unsafe { call_with_seven(a, b, c, d, e, f, g, stub) }
}

fn checked(result: i32) -> Result<i32, NetworkError> {
    if result < 0 { Err(NetworkError::Refused(result as u32)) } else { Ok(result) }
}

fn check_switch() -> Result<(), NetworkError> {
    // SAFETY: no memory is involved.
    if unsafe { sys::sceWlanGetSwitchState() } == 0 {
        Err(NetworkError::SwitchedOff)
    } else {
        Ok(())
    }
}

/// The fastest that the clock may be just now.
pub(crate) fn max_mhz() -> u32 {
    let is_limited = IS_ON.load(Relaxed) && !system::HAS_EXTRA_RAM.load(Relaxed);
    if is_limited { OLDEST_RADIOS_MHZ } else { system::FULL_SPEED_MHZ }
}

/// Whether the radio has changed the clock since the last call.
pub(crate) fn has_set_clock() -> bool {
    let has = HAS_SET_CLOCK.load(Relaxed);
    HAS_SET_CLOCK.store(false, Relaxed);
    has
}

/// What undoes each step of opening that has been taken, the last on top.
struct Undo(heapless::Vec<fn() -> i32, 8>);

impl Undo {
    /// Takes the result of a step, and notes what undoes it.
    fn step(&mut self, result: i32, undo: fn() -> i32) -> Result<(), NetworkError> {
        checked(result).map(|_| self.0.extend([undo]))
    }
}

pub(crate) struct Radio {
    medium: Medium,
    undo: Undo,
    /// The system's number for the socket, and its port.
    socket: Option<(i32, u16)>,
    /// How often the PSP had woken when it was opened.
    wakings: u32,
}

impl Radio {
    pub(crate) const fn new() -> Self {
        Self { medium: Medium::AdHoc, undo: Undo(heapless::Vec::new()), socket: None, wakings: 0 }
    }

    fn check(&self) -> Result<(), NetworkError> {
        if power::wakings() != self.wakings {
            return Err(NetworkError::Slept);
        }
        check_switch()?;
        let is_linked =
            if self.medium == Medium::AdHoc { ad_hoc::is_linked() } else { wifi::is_linked() };
        if is_linked { Ok(()) } else { Err(NetworkError::Lost) }
    }
}

impl Network for Radio {
    fn abilities(&self) -> Abilities {
        Abilities::InternetAndAdHoc
    }

    fn ram_wanted(&self, medium: Medium) -> usize {
        let needed = if medium == Medium::AdHoc { AD_HOC_RAM_LEN } else { WIFI_RAM_LEN };
        if system::free_memory() >= needed { 0 } else { needed }
    }

    fn open(&mut self, medium: Medium, ram: &mut [u8]) -> Result<(), NetworkError> {
        check_switch()?;
        (self.medium, self.wakings) = (medium, power::wakings());
        display::wait_for_ge();
        block::lend(ram);
        IS_ON.store(true, Relaxed);
        if max_mhz() < system::FULL_SPEED_MHZ {
            system::set_clock(max_mhz());
            HAS_SET_CLOCK.store(true, Relaxed);
        }
        let [priority, stack] = THREAD;
        // SAFETY: no memory of the program's is involved.
        unsafe {
            let common = sys::sceUtilityLoadModule(Module::NetCommon);
            self.undo.step(common, || sys::sceUtilityUnloadModule(Module::NetCommon))?;
            match medium {
                Medium::AdHoc => {
                    self.undo.step(sys::sceUtilityLoadModule(Module::NetAdhoc), || {
                        sys::sceUtilityUnloadModule(Module::NetAdhoc)
                    })?
                }
                Medium::Internet => {
                    self.undo.step(sys::sceUtilityLoadModule(Module::NetInet), || {
                        sys::sceUtilityUnloadModule(Module::NetInet)
                    })?
                }
            }
            let started =
                call(__sceNetInit_stub, [POOL_LEN, priority, stack, priority, stack, 0, 0]);
            self.undo.step(started, || sys::sceNetTerm())?;
        }
        if medium == Medium::AdHoc {
            ad_hoc::join(&mut self.undo)
        } else {
            wifi::join(&mut self.undo)
        }
    }

    fn close(&mut self) -> bool {
        while let Some(undo) = self.undo.0.pop() {
            undo();
        }
        IS_ON.store(false, Relaxed);
        block::take_back()
    }

    fn bind(&mut self, port: Option<u16>) -> Result<(), NetworkError> {
        self.check()?;
        let port = port.unwrap_or(0);
        let socket =
            if self.medium == Medium::AdHoc { ad_hoc::bind(port) } else { wifi::bind(port) };
        socket.map(|socket| self.socket = Some((socket, port)))
    }

    fn unbind(&mut self) {
        match self.socket.take() {
            Some((socket, _)) if self.medium == Medium::AdHoc => ad_hoc::unbind(socket),
            Some((socket, _)) => wifi::unbind(socket),
            None => {}
        }
    }

    fn resolve(&mut self, host: &str, port: u16) -> Poll<Result<Address, NetworkError>> {
        let named = || wifi::look_up(host).map(|host| Address::Udp(host, port));
        Poll::Ready(Address::of_number(host, port).or_else(named).ok_or(NetworkError::NoSuchHost))
    }

    fn send(&mut self, to: Address, datagram: &[u8]) {
        match (self.socket, self.medium, to) {
            (Some((socket, _)), Medium::AdHoc, Address::AdHoc(mac, port)) => {
                ad_hoc::send(socket, (mac, port), datagram)
            }
            (Some((socket, _)), Medium::Internet, Address::Udp(host, port)) => {
                wifi::send(socket, (host, port), datagram)
            }
            _ => {}
        }
    }

    fn receive(&mut self, into: &mut [u8]) -> Result<Option<(Address, usize)>, NetworkError> {
        let received = match self.socket.filter(|_| power::wakings() == self.wakings) {
            Some((socket, _)) if self.medium == Medium::AdHoc => ad_hoc::receive(socket, into),
            Some((socket, _)) => wifi::receive(socket, into),
            None => None,
        };
        if received.is_some() { Ok(received) } else { self.check().map(|()| None) }
    }

    fn address_seen_by(&mut self, _: Address) -> Option<Address> {
        let (_, port) = self.socket?;
        if self.medium == Medium::AdHoc {
            Some(Address::AdHoc(ad_hoc::own_mac(), port))
        } else {
            wifi::own_address(port)
        }
    }
}
