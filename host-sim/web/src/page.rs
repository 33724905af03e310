//! The page's functions. A negative number from one of a file or of the socket is an error.

use temblor_engine::IoError;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(js_namespace = page)]
extern "C" {
    /// Returns a handle.
    pub(crate) fn open(name: &str) -> i32;
    pub(crate) fn length(handle: u32) -> u32;
    pub(crate) fn read(handle: u32, offset: u32, into: &mut [u8]) -> i32;
    pub(crate) fn close(handle: u32);
    /// A line for each entry of a folder, if there is one. That of a folder ends with `/`.
    pub(crate) fn list(folder: &str) -> Option<String>;
    pub(crate) fn write(name: &str, bytes: &[u8], appends: bool) -> i32;
    pub(crate) fn rename(from: &str, to: &str) -> i32;
    pub(crate) fn remove(name: &str) -> i32;
    /// Takes the next piece of a file from a zip.
    pub(crate) fn unpacked(name: &str, bytes: &[u8]);

    /// Opens a WebSocket unless there is one, and gives 1 once it is ready.
    pub(crate) fn dial(address: &str) -> i32;
    pub(crate) fn hang_up();
    pub(crate) fn send(datagram: &[u8]);
    /// The length of the next datagram, or 0 if none has come.
    pub(crate) fn receive(into: &mut [u8]) -> i32;

    pub(crate) fn milliseconds() -> f64;
    pub(crate) fn log(text: &str);
    /// Takes why the run has failed.
    pub(crate) fn fail(why: &str);
    /// Takes the notice that there is no GPU, to show to the player.
    pub(crate) fn lack_gpu(notice: &str);
    /// Takes samples, left and right by turns.
    pub(crate) fn play(samples: &[i16]);
    /// Takes a picture's red, green, blue and alpha.
    pub(crate) fn show(pixels: &[u8], width: usize);
}

pub(crate) fn checked(result: i32) -> Result<u32, IoError> {
    u32::try_from(result).map_err(|_| match result {
        -1 => IoError::NotFound,
        -2 => IoError::CutShort,
        _ => IoError::Failed,
    })
}
