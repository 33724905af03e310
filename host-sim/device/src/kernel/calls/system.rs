//! Memory, the data cache, the calendar, the system's settings, and the program's end.

use super::{Call, Caller, Outcome, Reply, answer, give};
use crate::Problem;
use crate::costs::MODULE_LOAD;
use crate::kernel::{End, Wait, error};
use crate::machine::Hardware;
use crate::timeline::Event;

/// 6.61, the last firmware.
const FIRMWARE: u32 = 0x0606_0110;
/// The calendar counts microseconds from the year 1, and every run starts with 2010.
const BOOT_TICK: u64 = 733_772 * 86_400 * 1_000_000;
const USER_PARTITION: u32 = 2;
/// The system's setting for the button that says yes, and its value for cross.
const CONFIRM_BUTTON: u32 = 9;
const CROSS: u32 = 1;
const LANGUAGE: u32 = 8;
const ENGLISH: u32 = 1;
const AV_CODEC_MODULE: u32 = 0;

pub(super) const MEMORY: &[Call] = &[
    Call::new(0x237d_bd4f, "sceKernelAllocPartitionMemory", allocate),
    Call::new(0x9d9a_5ba1, "sceKernelGetBlockHeadAddr", |psp, Caller { arguments, .. }| {
        answer(
            psp.partition.has_block(arguments[0]).then_some(arguments[0]).ok_or(error::UNKNOWN_ID),
        )
    }),
    Call::new(0xb6d6_1d02, "sceKernelFreePartitionMemory", |psp, caller| {
        let is_freed = psp.partition.free(caller.arguments[0], &mut psp.memory.physical);
        answer(is_freed.then_some(0).ok_or(error::UNKNOWN_ID))
    }),
    Call::new(0xa291_f107, "sceKernelMaxFreeMemSize", |psp, _| give(psp.partition.longest_gap())),
    Call::new(0xf919_f628, "sceKernelTotalFreeMemSize", |psp, _| give(psp.partition.free_len())),
    Call::new(0x3fc9_ae6a, "sceKernelDevkitVersion", |_, _| give(FIRMWARE)),
];

pub(super) const CACHE: &[Call] = &[
    Call::new(0x79d1_c3fa, "sceKernelDcacheWritebackAll", |psp, _| {
        psp.stall += psp.memory.flush_all(false);
        give(0)
    }),
    Call::new(0xb435_dec5, "sceKernelDcacheWritebackInvalidateAll", |psp, _| {
        psp.stall += psp.memory.flush_all(true);
        give(0)
    }),
    Call::new(0x3ee3_0821, "sceKernelDcacheWritebackRange", |psp, caller| {
        let [start, len, ..] = caller.arguments;
        psp.stall += psp.memory.flush(start..start + len, false);
        give(0)
    }),
    Call::new(0x34b9_fa9e, "sceKernelDcacheWritebackInvalidateRange", |psp, caller| {
        let [start, len, ..] = caller.arguments;
        psp.stall += psp.memory.flush(start..start + len, true);
        give(0)
    }),
];

pub(super) const CALENDAR: &[Call] = &[
    Call::new(0xc41c_2853, "sceRtcGetTickResolution", |_, _| give(1_000_000)),
    Call::new(0x3f7a_d767, "sceRtcGetCurrentTick", |psp, caller| {
        let tick = BOOT_TICK + psp.system_micros();
        psp.memory
            .write_words(caller.arguments[0], &[tick as u32, (tick >> 32) as u32])
            .and(give(0))
    }),
];

pub(super) const LOAD_EXEC: &[Call] = &[
    Call::new(0x0557_2a5f, "sceKernelExitGame", |_, _| Ok(Reply::Exit)),
    Call::new(0x4ac5_7943, "sceKernelRegisterExitCallback", |psp, caller| {
        psp.power.exit_callback = Some(caller.arguments[0]);
        give(0)
    }),
];

pub(super) const UTILITY: &[Call] = &[
    Call::new(0xa5da_2406, "sceUtilityGetSystemParamInt", |psp, caller| match caller.arguments {
        [CONFIRM_BUTTON, into, ..] => psp.memory.write_words(into, &[CROSS]).and(give(0)),
        [LANGUAGE, into, ..] => psp.memory.write_words(into, &[ENGLISH]).and(give(0)),
        _ => Err(Problem::Unmodelled("that setting of the system's")),
    }),
    Call::new(0xc629_af26, "sceUtilityLoadAvModule", |psp, caller| {
        if caller.arguments[0] != AV_CODEC_MODULE {
            return Err(Problem::Unmodelled("that module"));
        }
        psp.codec.is_loaded = true;
        psp.timeline.after(MODULE_LOAD, Event::Alarm(caller.thread));
        Ok(Reply::ReturnAfter(Wait::Alarm, 0))
    }),
];

fn allocate(psp: &mut Hardware, caller: Caller) -> Outcome {
    let [partition, name, kind, len, address, ..] = caller.arguments;
    psp.memory.read_text(name)?;
    let end = match (partition, kind) {
        (USER_PARTITION, 0) => End::Low,
        (USER_PARTITION, 1) => End::High,
        (USER_PARTITION, 2) => End::At(address),
        _ => return Err(Problem::Unmodelled("that kind of block")),
    };
    let block = psp.partition.take(len, end, &mut psp.memory.physical);
    answer(block.map(|block| block.start).ok_or(error::NO_MEMORY))
}
