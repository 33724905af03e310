//! From PSP to PSP.

use psp::sys::{self, SceNetAdhocctlAdhocId};
use temblor_engine::{Address, NetworkError};

use super::{Undo, call, check_switch, checked};
use crate::{display, power};

/// Only programs that have these two alike hear each other. They are those of the older ports of Quake.
const PRODUCT: [u8; 9] = *b"ULUS00443";
const GROUP: &[u8; 9] = b"quake\0\0\0\0";
/// The stack and the priority of the system's thread.
const THREAD: [i32; 2] = [0x2000, 48];
/// The state of a PSP that is in its group, and the frames that it is given to get there.
const CONNECTED: i32 = 1;
const PATIENCE_FRAMES: u32 = 9 * 60;
/// The room for datagrams that have yet to be read.
const QUEUE_LEN: u32 = 32 << 10;
const WITHOUT_WAITING: usize = 1;

unsafe extern "C" {
    fn __sceNetAdhocPdpSend_stub();
    fn __sceNetAdhocPdpRecv_stub();
}

/// Joins the group, or starts it.
pub(super) fn join(undo: &mut Undo) -> Result<(), NetworkError> {
    let (mut product, [stack, priority]) =
        (SceNetAdhocctlAdhocId { unknown: 0, adhoc_id: PRODUCT, unk: [0; 3] }, THREAD);
    // SAFETY: the system copies the two names.
    unsafe {
        undo.step(sys::sceNetAdhocInit(), || sys::sceNetAdhocTerm())?;
        undo.step(sys::sceNetAdhocctlInit(stack, priority, &mut product), || {
            sys::sceNetAdhocctlTerm()
        })?;
        undo.step(sys::sceNetAdhocctlConnect(GROUP.as_ptr()), || sys::sceNetAdhocctlDisconnect())?;
    }
    for _ in (0..PATIENCE_FRAMES).take_while(|_| !power::exit_wanted()) {
        check_switch()?;
        if is_linked() {
            return Ok(());
        }
        display::wait_for_vblank();
    }
    Err(NetworkError::Lost)
}

pub(super) fn is_linked() -> bool {
    let mut state = 0;
    // SAFETY: the call writes one integer.
    unsafe { sys::sceNetAdhocctlGetState(&mut state) };
    state == CONNECTED
}

pub(super) fn own_mac() -> [u8; 6] {
    let mut mac = [0; 8];
    // SAFETY: the call wants room for eight bytes.
    unsafe { sys::sceWlanGetEtherAddr(mac.as_mut_ptr()) };
    core::array::from_fn(|at| mac[at])
}

pub(super) fn bind(port: u16) -> Result<i32, NetworkError> {
    // SAFETY: the call reads six bytes.
    checked(unsafe { sys::sceNetAdhocPdpCreate(own_mac().as_mut_ptr(), port, QUEUE_LEN, 0) })
}

pub(super) fn unbind(socket: i32) {
    // SAFETY: no memory is involved.
    unsafe { sys::sceNetAdhocPdpDelete(socket, 0) };
}

pub(super) fn send(socket: i32, (mac, port): ([u8; 6], u16), datagram: &[u8]) {
    let [mac, bytes] = [mac.as_ptr(), datagram.as_ptr()].map(|pointer| pointer as usize);
    // SAFETY: the call reads the address and the datagram before it returns.
    unsafe {
        call(
            __sceNetAdhocPdpSend_stub,
            [socket as usize, mac, port.into(), bytes, datagram.len(), 0, WITHOUT_WAITING],
        )
    };
}

pub(super) fn receive(socket: i32, into: &mut [u8]) -> Option<(Address, usize)> {
    let (mut mac, mut port, mut len) = ([0u8; 6], 0u16, into.len());
    let [at_mac, at_port, bytes, at_len] =
        [mac.as_mut_ptr(), (&raw mut port).cast(), into.as_mut_ptr(), (&raw mut len).cast()]
            .map(|pointer| pointer as usize);
    // SAFETY: the call writes an address, a port, a length, and no more bytes than that was.
    let result = unsafe {
        call(
            __sceNetAdhocPdpRecv_stub,
            [socket as usize, at_mac, at_port, bytes, at_len, 0, WITHOUT_WAITING],
        )
    };
    (result >= 0).then_some((Address::AdHoc(mac, port), len.min(into.len())))
}
