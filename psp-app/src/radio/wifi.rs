//! Through an access point.

use core::ffi::CStr;

use psp::sys::{self, ApctlInfo, sockaddr};
use temblor_engine::{Address, NetworkError};

use super::{Undo, call, check_switch, checked, dialog};

/// The stack and the priority of the system's thread.
const THREAD: [i32; 2] = [0x8000, 48];
/// The state of a PSP that has been given an address.
const HAS_ADDRESS: u32 = 4;
const INTERNET: u8 = 2;
const DATAGRAMS: i32 = 2;
const UDP: i32 = 17;
/// A socket's own options: never to wait, to allow a broadcast, and the room for what has yet to be read.
const SOCKET_LEVEL: i32 = 0xffff;
const OPTIONS: [(i32, i32); 3] = [(0x1009, 1), (0x20, 1), (0x1002, 64 << 10)];
const ADDRESS_LEN: u32 = size_of::<sockaddr>() as u32;
/// The seconds that a name server is given, and how often it is asked.
const LOOKUP: [usize; 2] = [2, 3];

unsafe extern "C" {
    fn __sceNetResolverStartNtoA_stub();
}

/// Has the player choose a connection.
pub(super) fn join(undo: &mut Undo) -> Result<(), NetworkError> {
    let [stack, priority] = THREAD;
    // SAFETY: no memory of the program's is involved.
    unsafe {
        undo.step(sys::sceNetInetInit(), || sys::sceNetInetTerm())?;
        undo.step(sys::sceNetResolverInit(), || sys::sceNetResolverTerm())?;
        undo.step(sys::sceNetApctlInit(stack, priority), || sys::sceNetApctlTerm())?;
        undo.step(dialog::run(), || sys::sceNetApctlDisconnect())?;
    }
    check_switch()?;
    if is_linked() { Ok(()) } else { Err(NetworkError::Cancelled) }
}

pub(super) fn is_linked() -> bool {
    let mut state = 0u32;
    // SAFETY: the call writes one integer.
    unsafe { sys::sceNetApctlGetState((&raw mut state).cast()) };
    state == HAS_ADDRESS
}

pub(super) fn own_address(port: u16) -> Option<Address> {
    let mut words = [0u32; 64];
    // SAFETY: no answer is longer than that, and any word is four bytes.
    let text = unsafe {
        sys::sceNetApctlGetInfo(ApctlInfo::Ip, words.as_mut_ptr().cast());
        core::slice::from_raw_parts(words.as_ptr().cast(), size_of_val(&words))
    };
    Address::of_number(CStr::from_bytes_until_nul(text).ok()?.to_str().ok()?, port)
}

pub(super) fn look_up(name: &str) -> Option<[u8; 4]> {
    let name: heapless::String<80> = heapless::format!("{name}\0").ok()?;
    let (mut resolver, mut room, mut host, [seconds, tries]) = (0, [0u32; 256], 0u32, LOOKUP);
    // SAFETY: the resolver is deleted before its room goes, and writes one word.
    let found = unsafe {
        checked(sys::sceNetResolverCreate(
            &mut resolver,
            room.as_mut_ptr().cast(),
            size_of_val(&room) as u32,
        ))
        .ok()?;
        let arguments = [
            resolver as usize,
            name.as_ptr() as usize,
            &raw mut host as usize,
            seconds,
            tries,
            0,
            0,
        ];
        let found = call(__sceNetResolverStartNtoA_stub, arguments);
        sys::sceNetResolverDelete(resolver);
        found
    };
    (found >= 0 && host != 0).then_some(host.to_ne_bytes())
}

fn socket_address(([a, b, c, d], port): ([u8; 4], u16)) -> sockaddr {
    let [high, low] = port.to_be_bytes();
    sockaddr {
        sa_len: ADDRESS_LEN as u8,
        sa_family: INTERNET,
        sa_data: [high, low, a, b, c, d, 0, 0, 0, 0, 0, 0, 0, 0],
    }
}

pub(super) fn bind(port: u16) -> Result<i32, NetworkError> {
    // SAFETY: each call reads what it is given before it returns.
    unsafe {
        let socket = checked(sys::sceNetInetSocket(INTERNET.into(), DATAGRAMS, UDP))?;
        for (option, value) in OPTIONS {
            sys::sceNetInetSetsockopt(socket, SOCKET_LEVEL, option, (&raw const value).cast(), 4);
        }
        if sys::sceNetInetBind(socket, &socket_address(([0; 4], port)), ADDRESS_LEN) < 0 {
            unbind(socket);
            return Err(NetworkError::PortInUse(port));
        }
        Ok(socket)
    }
}

pub(super) fn unbind(socket: i32) {
    // SAFETY: no memory is involved.
    unsafe { sys::sceNetInetClose(socket) };
}

pub(super) fn send(socket: i32, to: ([u8; 4], u16), datagram: &[u8]) {
    // SAFETY: the call reads the address and the datagram before it returns.
    unsafe {
        sys::sceNetInetSendto(
            socket,
            datagram.as_ptr().cast(),
            datagram.len(),
            0,
            &socket_address(to),
            ADDRESS_LEN,
        )
    };
}

pub(super) fn receive(socket: i32, into: &mut [u8]) -> Option<(Address, usize)> {
    let (mut from, mut from_len) = (socket_address(([0; 4], 0)), ADDRESS_LEN);
    // SAFETY: the call writes no more than it is told that there is room for.
    let len = unsafe {
        sys::sceNetInetRecvfrom(
            socket,
            into.as_mut_ptr().cast(),
            into.len(),
            0,
            &mut from,
            &mut from_len,
        )
    };
    let [high, low, a, b, c, d, ..] = from.sa_data;
    Some((
        Address::Udp([a, b, c, d], u16::from_be_bytes([high, low])),
        usize::try_from(len).ok()?.min(into.len()),
    ))
}
