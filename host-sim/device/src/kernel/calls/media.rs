//! The screen, the GE, the pad, the speakers and the MP3 decoder.

use super::{Call, Caller, Outcome, Reply, answer, give};
use crate::Problem;
use crate::costs::MP3_FRAME;
use crate::kernel::{Wait, error};
use crate::machine::Hardware;
use crate::memory::VRAM;
use crate::timeline::Event;

const MP3: u32 = 0x1002;
const STEREO: u32 = 0;

pub(super) const DISPLAY: &[Call] = &[
    Call::new(0x0e20_f177, "sceDisplaySetMode", |_, caller| match caller.arguments {
        [0, 480, 272, ..] => give(0),
        _ => give(error::INVALID_VALUE),
    }),
    Call::new(0x289d_82fe, "sceDisplaySetFrameBuf", |psp, caller| {
        let [address, stride, format, when, ..] = caller.arguments;
        let is_taken = psp.screen.show([address, stride, format], when == 1);
        answer(is_taken.then_some(0).ok_or(error::INVALID_VALUE))
    }),
    Call::new(0x9c6e_aad7, "sceDisplayGetVcount", |psp, _| give(psp.screen.vblanks)),
    Call::new(0x984c_27e7, "sceDisplayWaitVblankStart", |_, _| {
        Ok(Reply::ReturnAfter(Wait::Vblank, 0))
    }),
];

pub(super) const GE: &[Call] = &[
    Call::new(0xe47e_40e4, "sceGeEdramGetAddr", |_, _| give(VRAM.start)),
    Call::new(0x1f67_52ad, "sceGeEdramGetSize", |_, _| give(VRAM.len() as u32)),
    Call::new(0xa4fc_06a4, "sceGeSetCallback", |psp, caller| {
        // The record starts with the handler for signals, which the GE model lacks.
        let mut word = |index: u32| psp.memory.read_word(caller.arguments[0] + 4 * index);
        psp.graphics.handlers.push((word(2)?, word(3)?));
        give(psp.graphics.handlers.len() as u32 - 1)
    }),
    Call::new(0xab49_e76a, "sceGeListEnQueue", |psp, caller| {
        let ([list, stall, handler, ..], id) = (caller.arguments, psp.threads.new_id());
        psp.graphics.enqueue(id, [list, stall, handler], psp.timeline.now);
        psp.begin_list().and(give(id))
    }),
    Call::new(0xe0d6_8148, "sceGeListUpdateStallAddr", |psp, caller| {
        let [id, stall, ..] = caller.arguments;
        let is_known = psp.graphics.move_stall(id, stall, psp.timeline.now);
        psp.begin_list().and(answer(is_known.then_some(0).ok_or(error::INVALID_ID)))
    }),
    Call::new(0x0344_4eb4, "sceGeListSync", |psp, caller| sync(psp, caller.arguments[1])),
    Call::new(0xb287_bd61, "sceGeDrawSync", |psp, caller| sync(psp, caller.arguments[0])),
];

pub(super) const PAD: &[Call] = &[
    Call::new(0x6a27_74f3, "sceCtrlSetSamplingCycle", |_, caller| match caller.arguments[0] {
        0 => give(0),
        _ => Err(Problem::Unmodelled("sampling the pad between vblanks")),
    }),
    Call::new(0x1f40_11e6, "sceCtrlSetSamplingMode", |psp, caller| {
        give(std::mem::replace(&mut psp.pad.samples_stick, caller.arguments[0] == 1).into())
    }),
    Call::new(0x3a62_2550, "sceCtrlPeekBufferPositive", |psp, caller| {
        let ([buttons, stick], time) = (psp.pad.peek(), psp.system_micros() as u32);
        psp.memory.write_words(caller.arguments[0], &[time, buttons, stick, 0]).and(give(1))
    }),
    Call::new(0x0b58_8501, "sceCtrlReadLatch", |psp, caller| {
        let (latch, samples) = psp.pad.take_latch();
        psp.memory.write_words(caller.arguments[0], &latch).and(give(samples))
    }),
];

pub(super) const AUDIO: &[Call] = &[
    Call::new(0x5ec8_1c55, "sceAudioChReserve", |psp, caller| match caller.arguments {
        [channel, len, STEREO, ..] => answer(psp.audio.reserve(channel as i32, len)),
        _ => Err(Problem::Unmodelled("a mono channel")),
    }),
    Call::new(0x136c_af51, "sceAudioOutputBlocking", |psp, caller| {
        let [channel, volume, samples, ..] = caller.arguments;
        play(psp, channel as usize, [volume; 2], samples)
    }),
    Call::new(0x13f5_92bc, "sceAudioOutputPannedBlocking", |psp, caller| {
        let [channel, left, right, samples, ..] = caller.arguments;
        play(psp, channel as usize, [left, right], samples)
    }),
];

/// The Media Engine's own memory is not modelled, so the calls that take and free it only check.
pub(super) const CODEC: &[Call] = &[
    Call::new(0x9d3f_790c, "sceAudiocodecCheckNeedMem", check_codec),
    Call::new(0x3a20_a200, "sceAudiocodecGetEDRAM", check_codec),
    Call::new(0x2968_1260, "sceAudiocodecReleaseEDRAM", |psp, Caller { thread, mut arguments }| {
        arguments[1] = MP3;
        check_codec(psp, Caller { thread, arguments })
    }),
    Call::new(0x5b37_eb1d, "sceAudiocodecInit", |psp, caller| {
        check_codec(psp, caller).inspect(|_| psp.codec.start())
    }),
    Call::new(0x70a7_03f8, "sceAudiocodecDecode", |psp, caller| {
        check_codec(psp, caller)?;
        psp.stall += psp.codec.begin(caller.arguments[0], &mut psp.memory)?;
        psp.timeline.after(MP3_FRAME, Event::Decoded(caller.thread));
        Ok(Reply::ReturnAfter(Wait::Codec, 0))
    }),
];

fn play(psp: &mut Hardware, channel: usize, volumes: [u32; 2], samples: u32) -> Outcome {
    match psp.audio.output(channel, volumes, samples, psp.timeline.now) {
        Ok(Some((len, end))) => {
            psp.timeline.at(end, Event::BufferPlayed(channel));
            give(len)
        }
        Ok(None) => Ok(Reply::RetryAfter(Wait::Channel(channel))),
        Err(code) => give(code),
    }
}

/// Mode 0 waits until the whole queue is drawn.
fn sync(psp: &mut Hardware, mode: u32) -> Outcome {
    if mode == 0 {
        psp.graphics.close_lists();
        psp.begin_list()?;
    }
    match (mode, psp.graphics.is_busy()) {
        (0, true) => Ok(Reply::RetryAfter(Wait::Ge)),
        (_, true) => give(2),
        (_, false) => give(0),
    }
}

fn check_codec(psp: &mut Hardware, caller: Caller) -> Outcome {
    match caller.arguments {
        _ if !psp.codec.is_loaded => Err(Problem::LibraryNotLoaded("sceAudiocodec")),
        [record, MP3, ..] => psp.memory.read_word(record).and(give(0)),
        _ => Err(Problem::Unmodelled("codecs other than MP3")),
    }
}
