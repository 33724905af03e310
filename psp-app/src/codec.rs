//! The Media Engine's MP3 decoder. A call to it blocks for milliseconds, so a thread of its own makes
//! them, a few frames ahead of the game's.

use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use core::sync::atomic::{AtomicBool, AtomicUsize};

use psp::sys::{self, SceUid};
use temblor_engine::{MP3_FRAME_SAMPLES, MP3_FRAMES_AHEAD};

use crate::aligned::Lines;
use crate::{power, system};

// The `psp` crate does not import this library. The import is weak, since the library is loaded
// after the program is. The loader overwrites each stub, which until then refers to the library's
// record so that the linker keeps it.
core::arch::global_asm!(
    r#"
    .section .rodata.sceResident.sceAudiocodec, "a", @progbits
    .align 2
codec_name:
    .asciz "sceAudiocodec"
    .align 2

    .section .lib.stub.entry.sceAudiocodec, "a", @progbits
    .align 2
codec_library:
    .word codec_name, 0x40090000, 5, codec_ids, sceAudiocodecCheckNeedMem

    .section .rodata.sceNid.sceAudiocodec, "a", @progbits
    .align 2
codec_ids:
    .word 0x9d3f790c, 0x3a20a200, 0x5b37eb1d, 0x70a703f8, 0x29681260

    .section .sceStub.text.sceAudiocodec, "a", @progbits
    .align 2
    .irp call, CheckNeedMem, GetEDRAM, Init, Decode, ReleaseEDRAM
    .global sceAudiocodec\call
sceAudiocodec\call:
    .word codec_library, 0
    .endr
    "#
);

unsafe extern "C" {
    fn sceAudiocodecCheckNeedMem(record: *mut u32, codec: i32) -> i32;
    fn sceAudiocodecGetEDRAM(record: *mut u32, codec: i32) -> i32;
    fn sceAudiocodecInit(record: *mut u32, codec: i32) -> i32;
    fn sceAudiocodecDecode(record: *mut u32, codec: i32) -> i32;
    fn sceAudiocodecReleaseEDRAM(record: *mut u32) -> i32;
}

/// `sceAudiocodec`'s number for MP3.
const MP3: i32 = 0x1002;
/// Room for the longest frame.
const INPUT_LEN: usize = 1472;
const OUTPUT_LEN: usize = 4 * MP3_FRAME_SAMPLES;
/// Room for the 65 words of the codec's record.
const RECORD_LEN: usize = 320;

/// Which of the record's words say where the bytes are, and how many.
const INPUT_AT: usize = 6;
const INPUT_LEN_AT: [usize; 2] = [7, 10];
const OUTPUT_AT: usize = 8;
const OUTPUT_LEN_AT: usize = 9;

/// So many frames in a row may fail, and are silent, before the hardware is given up on. After sleep
/// the first may, and then those that lean on the ones before.
const MAX_FAILURES: u32 = 8;
/// How often the game's thread looks at a frame that it has to wait for.
const POLL_MICROS: u32 = 200;

static RECORD: Lines<RECORD_LEN> = Lines::new();
/// A ring. The slots from `DECODED` up to `QUEUED` are the decoding thread's, and the rest are
/// [`Codec`]'s.
static SLOTS: [Slot; MP3_FRAMES_AHEAD] = [const { Slot::new() }; MP3_FRAMES_AHEAD];
static QUEUED: AtomicUsize = AtomicUsize::new(0);
static DECODED: AtomicUsize = AtomicUsize::new(0);

struct Slot {
    input: Lines<INPUT_LEN>,
    input_len: AtomicUsize,
    output: Lines<OUTPUT_LEN>,
    has_output: AtomicBool,
}

impl Slot {
    const fn new() -> Self {
        let (input_len, has_output) = (AtomicUsize::new(0), AtomicBool::new(false));
        Self { input: Lines::new(), input_len, output: Lines::new(), has_output }
    }

    fn at(count: usize) -> &'static Self {
        &SLOTS[count % MP3_FRAMES_AHEAD]
    }
}

/// The game's end of the ring. There is one, in the [`crate::Stick`].
pub(crate) struct Codec {
    /// There is none if the decoder's module could not be loaded.
    thread: Option<SceUid>,
    /// The frames that have been collected or dropped.
    taken: usize,
}

impl Codec {
    /// Loads the decoder's module, which takes longer than a frame.
    pub(crate) fn load() -> Self {
        // SAFETY: it takes no pointer.
        let status = unsafe { sys::sceUtilityLoadAvModule(sys::AvModule::AvCodec) };
        Self { thread: (status >= 0).then(|| system::spawn(c"music", serve)), taken: 0 }
    }

    /// Queues a frame of a stereo MP3 behind the last `before`, and says whether it could.
    pub(crate) fn queue(&mut self, before: usize, frame: &[u8]) -> bool {
        let fits = frame.len() <= INPUT_LEN && before < MP3_FRAMES_AHEAD;
        let Some(thread) = self.thread.filter(|_| fits) else { return false };
        let queued = QUEUED.load(Relaxed);
        // Any others are of a track that has ended.
        while queued - self.taken > before {
            self.take();
        }
        let slot = Slot::at(queued);
        // SAFETY: the frame fits, and the decoding thread is done with the slot.
        unsafe { slot.input.start().copy_from_nonoverlapping(frame.as_ptr(), frame.len()) };
        slot.input_len.store(frame.len(), Relaxed);
        QUEUED.store(queued + 1, Release);
        system::wake(thread);
        true
    }

    /// Collects the oldest frame in the queue, or else decodes this one. Says whether that worked.
    pub(crate) fn decode(
        &mut self,
        frame: &[u8],
        into: &mut [[i16; 2]; MP3_FRAME_SAMPLES],
    ) -> bool {
        if self.taken == QUEUED.load(Relaxed) && !self.queue(0, frame) {
            return false;
        }
        let (slot, into) = (self.take(), into.as_mut_ptr().cast::<u8>());
        // SAFETY: both are `OUTPUT_LEN` long, and the decoding thread is done with the slot.
        unsafe { into.copy_from_nonoverlapping(slot.output.start(), OUTPUT_LEN) };
        slot.has_output.load(Relaxed)
    }

    fn take(&mut self) -> &'static Slot {
        while DECODED.load(Acquire) == self.taken {
            system::pause(POLL_MICROS);
        }
        self.taken += 1;
        Slot::at(self.taken - 1)
    }
}

/// The decoding thread.
fn serve() {
    let mut decoder = Decoder { started_at: None, failures: 0 };
    for count in 0.. {
        while QUEUED.load(Acquire) == count {
            system::rest();
        }
        let slot = Slot::at(count);
        slot.has_output.store(decoder.start() && decoder.decode(slot), Relaxed);
        DECODED.store(count + 1, Release);
    }
}

struct Decoder {
    /// What [`power::wakings`] was when it was started.
    started_at: Option<u32>,
    /// The last frames, in a row, that it could not decode.
    failures: u32,
}

impl Decoder {
    /// Makes the decoder ready, afresh after sleep, and says whether it is.
    fn start(&mut self) -> bool {
        power::wait_until_awake();
        let (record, wakings) = (RECORD.start().cast::<u32>(), power::wakings());
        if self.started_at == Some(wakings) {
            return true;
        }
        // SAFETY: the calls use nothing but the record, which nothing else does.
        unsafe {
            if self.started_at.take().is_some() {
                sceAudiocodecReleaseEDRAM(record);
            }
            RECORD.start().write_bytes(0, RECORD_LEN);
            if sceAudiocodecCheckNeedMem(record, MP3) < 0 || sceAudiocodecGetEDRAM(record, MP3) < 0
            {
                return false;
            }
            if sceAudiocodecInit(record, MP3) < 0 {
                sceAudiocodecReleaseEDRAM(record);
                return false;
            }
        }
        (self.started_at, self.failures) = (Some(wakings), 0);
        true
    }

    /// Says whether the slot's output will do.
    fn decode(&mut self, slot: &Slot) -> bool {
        let record = RECORD.start().cast::<u32>();
        // SAFETY: the slot is this thread's, and the codec uses it and the record only during the
        // call, which writes the input back and drops the output from the data cache.
        unsafe {
            record.add(INPUT_AT).write(slot.input.start() as u32);
            for at in INPUT_LEN_AT {
                record.add(at).write(slot.input_len.load(Relaxed) as u32);
            }
            record.add(OUTPUT_AT).write(slot.output.start() as u32);
            record.add(OUTPUT_LEN_AT).write(OUTPUT_LEN as u32);
            sys::sceKernelDcacheWritebackInvalidateRange(record.cast(), RECORD_LEN as u32);
            if sceAudiocodecDecode(record, MP3) < 0 {
                slot.output.start().write_bytes(0, OUTPUT_LEN);
                self.failures += 1;
            } else {
                self.failures = 0;
            }
        }
        self.failures <= MAX_FAILURES
    }
}
