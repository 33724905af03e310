//! ALSA's default device, which is PipeWire or PulseAudio on a desktop that has either.

#![allow(unsafe_code, reason = "a library that is loaded at run time has no safe binding")]

use std::error::Error;
use std::ffi::{CStr, c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::sync::mpsc::{self, SyncSender};

use libloading::Library;
use temblor_engine::SAMPLE_RATE;

/// The device's buffer. Sound starts once that is full.
const BUFFER_MICROS: c_uint = 70_000;
/// The most frames whose sound waits for room in it. More would only be heard late.
const MAX_WAITING: usize = 6;

pub(crate) struct Speaker(SyncSender<Vec<[i16; 2]>>);

impl Speaker {
    pub(crate) fn open() -> Result<Self, Box<dyn Error>> {
        let mut device = Device::open()?;
        let (sender, frames) = mpsc::sync_channel::<Vec<_>>(MAX_WAITING);
        std::thread::Builder::new()
            .name("sound".into())
            .spawn(move || frames.iter().for_each(|samples| device.write(&samples)))?;
        Ok(Self(sender))
    }

    pub(crate) fn play(&self, samples: &[[i16; 2]]) {
        self.0.try_send(samples.to_vec()).ok();
    }
}

type Pcm = *mut c_void;
type Open = unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int;
type SetParams = unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int;
type Write = unsafe extern "C" fn(Pcm, *const [i16; 2], c_ulong) -> c_long;
type Recover = unsafe extern "C" fn(Pcm, c_int, c_int) -> c_int;
type Describe = unsafe extern "C" fn(c_int) -> *const c_char;

const PLAYBACK: c_int = 0;
const NATIVE_I16: c_int = if cfg!(target_endian = "little") { 2 } else { 3 };
const INTERLEAVED: c_int = 3;

/// It and its library stay open until the program ends.
struct Device {
    pcm: Pcm,
    write: Write,
    recover: Recover,
}

// SAFETY: ALSA lets any one thread at a time use a device.
unsafe impl Send for Device {}

impl Device {
    fn open() -> Result<Self, Box<dyn Error>> {
        // SAFETY: Each function has its type in `alsa/pcm.h`, and the library is never unloaded.
        unsafe {
            let alsa = Box::leak(Box::new(Library::new("libasound.so.2")?));
            let (open, set_params): (Open, SetParams) =
                (*alsa.get(b"snd_pcm_open")?, *alsa.get(b"snd_pcm_set_params")?);
            let describe: Describe = *alsa.get(b"snd_strerror")?;
            let check = |result| match result {
                0.. => Ok(()),
                error => Err(CStr::from_ptr(describe(error)).to_string_lossy().into_owned()),
            };
            let mut pcm = std::ptr::null_mut();
            check(open(&raw mut pcm, c"default".as_ptr(), PLAYBACK, 0))?;
            check(set_params(pcm, NATIVE_I16, INTERLEAVED, 2, SAMPLE_RATE, 1, BUFFER_MICROS))?;
            let (write, recover) = (*alsa.get(b"snd_pcm_writei")?, *alsa.get(b"snd_pcm_recover")?);
            Ok(Self { pcm, write, recover })
        }
    }

    /// Waits for room. A gap in the sound, or the loss of the device, is no reason to stop the game.
    fn write(&mut self, mut samples: &[[i16; 2]]) {
        while !samples.is_empty() {
            // SAFETY: The device is open, and reads only that many samples.
            let written = unsafe { (self.write)(self.pcm, samples.as_ptr(), samples.len() as _) };
            match usize::try_from(written) {
                Ok(count) => samples = &samples[count..],
                // SAFETY: The device is open.
                Err(_) if unsafe { (self.recover)(self.pcm, written as c_int, 1) } == 0 => {}
                Err(_) => return,
            }
        }
    }
}
