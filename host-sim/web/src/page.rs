//! The page's functions, each behind a safe one.

use temblor_engine::IoError;

mod raw {
    #[link(wasm_import_module = "page")]
    unsafe extern "C" {
        pub(super) safe fn open(name: *const u8, len: usize) -> i32;
        pub(super) safe fn length(handle: u32) -> u32;
        pub(super) fn read(handle: u32, offset: u32, into: *mut u8, len: usize) -> i32;
        pub(super) safe fn close(handle: u32);
        pub(super) fn list(name: *const u8, name_len: usize, into: *mut u8, len: usize) -> i32;
        pub(super) safe fn write(
            name: *const u8,
            name_len: usize,
            bytes: *const u8,
            len: usize,
            appends: bool,
        ) -> i32;
        pub(super) safe fn rename(
            from: *const u8,
            from_len: usize,
            to: *const u8,
            len: usize,
        ) -> i32;
        pub(super) safe fn remove(name: *const u8, len: usize) -> i32;
        pub(super) safe fn dial(address: *const u8, len: usize) -> i32;
        pub(super) safe fn hang_up();
        pub(super) safe fn send(bytes: *const u8, len: usize);
        pub(super) fn receive(into: *mut u8, len: usize) -> i32;
        pub(super) safe fn milliseconds() -> f64;
        pub(super) safe fn tell(channel: u32, text: *const u8, len: usize);
        pub(super) safe fn play(samples: *const [i16; 2], count: usize);
        pub(super) safe fn show(pixels: *const [u8; 4], count: usize, width: usize);
    }
}

/// What a text is for.
pub(crate) enum Channel {
    Log,
    Failure,
    Answer,
}

/// A function of a file or of the socket gives a negative number for an error.
fn checked(result: i32) -> Result<u32, IoError> {
    u32::try_from(result).map_err(|_| match result {
        -1 => IoError::NotFound,
        -2 => IoError::CutShort,
        _ => IoError::Failed,
    })
}

/// Returns a handle, and the file's length.
pub(crate) fn open(name: &[u8]) -> Result<(u32, u32), IoError> {
    checked(raw::open(name.as_ptr(), name.len())).map(|handle| (handle, raw::length(handle)))
}

pub(crate) fn read(handle: u32, offset: u32, into: &mut [u8]) -> Result<(), IoError> {
    // SAFETY: The page writes only within `into`.
    checked(unsafe { raw::read(handle, offset, into.as_mut_ptr(), into.len()) }).map(drop)
}

pub(crate) fn close(handle: u32) {
    raw::close(handle);
}

/// A line for each entry of a folder. That of a folder ends with `/`.
pub(crate) fn list(folder: &[u8]) -> Result<Vec<u8>, IoError> {
    let fill = |into: &mut [u8]| {
        // SAFETY: The page writes only within `into`, and returns the length that it needs.
        checked(unsafe { raw::list(folder.as_ptr(), folder.len(), into.as_mut_ptr(), into.len()) })
    };
    let mut lines = vec![0; fill(&mut [])? as usize];
    fill(&mut lines).map(|_| lines)
}

pub(crate) fn write(name: &[u8], bytes: &[u8], appends: bool) -> Result<(), IoError> {
    checked(raw::write(name.as_ptr(), name.len(), bytes.as_ptr(), bytes.len(), appends)).map(drop)
}

pub(crate) fn rename(from: &[u8], to: &[u8]) -> Result<(), IoError> {
    checked(raw::rename(from.as_ptr(), from.len(), to.as_ptr(), to.len())).map(drop)
}

pub(crate) fn remove(name: &[u8]) -> Result<(), IoError> {
    checked(raw::remove(name.as_ptr(), name.len())).map(drop)
}

/// Opens a WebSocket unless there is one, and says whether it is ready.
pub(crate) fn dial(address: &str) -> Result<bool, IoError> {
    checked(raw::dial(address.as_ptr(), address.len())).map(|state| state != 0)
}

pub(crate) fn hang_up() {
    raw::hang_up();
}

pub(crate) fn send(datagram: &[u8]) {
    raw::send(datagram.as_ptr(), datagram.len());
}

/// The length of the next datagram, or 0 if none has come.
pub(crate) fn receive(into: &mut [u8]) -> Result<u32, IoError> {
    // SAFETY: The page writes only within `into`.
    checked(unsafe { raw::receive(into.as_mut_ptr(), into.len()) })
}

pub(crate) fn now_micros() -> u64 {
    (raw::milliseconds() * 1000.0) as u64
}

pub(crate) fn tell(channel: Channel, text: &str) {
    raw::tell(channel as u32, text.as_ptr(), text.len());
}

pub(crate) fn play(samples: &[[i16; 2]]) {
    raw::play(samples.as_ptr(), samples.len());
}

pub(crate) fn show(pixels: &[[u8; 4]], width: usize) {
    raw::show(pixels.as_ptr(), pixels.len(), width);
}
