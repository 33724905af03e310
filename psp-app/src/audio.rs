//! The speakers: the main thread fills a ring, and a thread of its own drains it.

use core::cell::UnsafeCell;
use core::sync::atomic::AtomicUsize;
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use psp::sys;

use crate::system;

type Sample = [i16; 2];

/// The samples that the hardware takes at a time: 12 ms, and a multiple of 64.
const CHUNK_LEN: usize = 512;
/// The samples that can wait to be played: 186 ms, and a power of two.
const RING_LEN: usize = 16 * CHUNK_LEN;
/// How long to wait before trying again when the hardware refuses a chunk.
const RETRY_MICROS: u32 = 10_000;

/// The samples from `played` up to `written` are the sound thread's, and the rest are [`Audio`]'s.
/// Both counts wrap.
#[repr(C)]
struct Ring {
    written: AtomicUsize,
    played: AtomicUsize,
    samples: UnsafeCell<[Sample; RING_LEN]>,
}

// SAFETY: each sample has one owner at a time, and the counts hand it over.
unsafe impl Sync for Ring {}

static RING: Ring = Ring {
    written: AtomicUsize::new(0),
    played: AtomicUsize::new(0),
    samples: UnsafeCell::new([[0; 2]; RING_LEN]),
};

impl Ring {
    fn slot(&self, count: usize) -> *mut Sample {
        self.samples.get().cast::<Sample>().wrapping_add(count % RING_LEN)
    }
}

/// The writing end of the ring.
pub struct Audio(());

impl Audio {
    pub(crate) fn new() -> Self {
        system::spawn(c"sound", drain);
        Self(())
    }

    /// Queues stereo samples at 44,100 Hz. Those that the ring has no room for are dropped.
    pub fn play(&mut self, samples: &[Sample]) {
        let written = RING.written.load(Relaxed);
        let room = RING_LEN - written.wrapping_sub(RING.played.load(Acquire));
        let samples = &samples[..samples.len().min(room)];
        let (first, wrapped) = samples.split_at(samples.len().min(RING_LEN - written % RING_LEN));
        // SAFETY: both parts are inside the ring, in room that the sound thread has given up.
        unsafe {
            RING.slot(written).copy_from_nonoverlapping(first.as_ptr(), first.len());
            RING.slot(0).copy_from_nonoverlapping(wrapped.as_ptr(), wrapped.len());
        }
        RING.written.store(written.wrapping_add(samples.len()), Release);
    }
}

fn drain() {
    // SAFETY: no memory is involved.
    let channel = unsafe {
        sys::sceAudioChReserve(sys::AUDIO_NEXT_CHANNEL, CHUNK_LEN as i32, sys::AudioFormat::Stereo)
    };
    // The hardware is still reading one chunk when it takes the next.
    let mut chunks = psp::Align16([[[0; 2]; CHUNK_LEN]; 2]);
    loop {
        for chunk in &mut chunks.0 {
            take_chunk(chunk);
            let (volume, samples) = (sys::AUDIO_VOLUME_MAX as i32, chunk.as_mut_ptr().cast());
            // SAFETY: the channel takes `CHUNK_LEN` samples, and these outlive the program.
            if unsafe { sys::sceAudioOutputBlocking(channel, volume, samples) } < 0 {
                system::pause(RETRY_MICROS);
            }
        }
    }
}

/// Fills `chunk` from the ring, or with silence if that has too little.
fn take_chunk(chunk: &mut [Sample; CHUNK_LEN]) {
    let played = RING.played.load(Relaxed);
    if RING.written.load(Acquire).wrapping_sub(played) < CHUNK_LEN {
        return chunk.fill([0; 2]);
    }
    // SAFETY: these samples have been handed over, and a chunk never straddles the ring's end.
    unsafe { RING.slot(played).copy_to_nonoverlapping(chunk.as_mut_ptr(), CHUNK_LEN) };
    RING.played.store(played.wrapping_add(CHUNK_LEN), Release);
}
