//! The Media Engine's MP3 decoder.

use psp::sys;
use temblor_engine::MP3_FRAME_SAMPLES;

use crate::aligned::Lines;
use crate::system;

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

/// The record, the input and the output.
static SHARED: Lines<{ RECORD_LEN + INPUT_LEN + OUTPUT_LEN }> = Lines::new();

/// The decoder, which starts when it is first needed. There is one, in the [`crate::Stick`].
pub(crate) enum Codec {
    Unstarted,
    /// With what [`system::wakings`] was when it started.
    Ready(u32),
    Absent,
}

impl Codec {
    /// Loads the decoder's module, which takes longer than a frame.
    pub(crate) fn load() -> Self {
        // SAFETY: it takes no pointer.
        let status = unsafe { sys::sceUtilityLoadAvModule(sys::AvModule::AvCodec) };
        if status >= 0 { Self::Unstarted } else { Self::Absent }
    }

    /// Decodes a frame of a stereo MP3, and says whether that worked.
    pub(crate) fn decode(
        &mut self,
        frame: &[u8],
        into: &mut [[i16; 2]; MP3_FRAME_SAMPLES],
    ) -> bool {
        if frame.len() > INPUT_LEN || !self.start() {
            return false;
        }
        let record = SHARED.start().cast::<u32>();
        // SAFETY: all of this is within `SHARED`, which the codec uses only during the call.
        unsafe {
            let input = SHARED.start().add(RECORD_LEN);
            let output = input.add(INPUT_LEN);
            input.copy_from_nonoverlapping(frame.as_ptr(), frame.len());
            record.add(INPUT_AT).write(input as u32);
            INPUT_LEN_AT.into_iter().for_each(|at| record.add(at).write(frame.len() as u32));
            record.add(OUTPUT_AT).write(output as u32);
            record.add(OUTPUT_LEN_AT).write(OUTPUT_LEN as u32);
            let len = (RECORD_LEN + INPUT_LEN + OUTPUT_LEN) as u32;
            sys::sceKernelDcacheWritebackInvalidateRange(record.cast(), len);
            if sceAudiocodecDecode(record, MP3) < 0 {
                return false;
            }
            into.as_mut_ptr().cast::<u8>().copy_from_nonoverlapping(output, OUTPUT_LEN);
        }
        true
    }

    /// Makes the decoder ready, afresh after sleep, and says whether it is.
    fn start(&mut self) -> bool {
        let record = SHARED.start().cast::<u32>();
        system::wait_until_awake();
        let wakings = system::wakings();
        // SAFETY: the calls use nothing but the record, which nothing else does.
        let is_ready = unsafe {
            match *self {
                Self::Absent => return false,
                Self::Ready(then) if then == wakings => return true,
                Self::Ready(_) => {
                    sceAudiocodecReleaseEDRAM(record);
                    record.cast::<u8>().write_bytes(0, RECORD_LEN);
                }
                Self::Unstarted => {}
            }
            sceAudiocodecCheckNeedMem(record, MP3) >= 0
                && sceAudiocodecGetEDRAM(record, MP3) >= 0
                && sceAudiocodecInit(record, MP3) >= 0
        };
        *self = if is_ready { Self::Ready(wakings) } else { Self::Absent };
        is_ready
    }
}
