//! The clock, the battery, the power lock, the idle timer and the volatile memory.

use std::ops::Range;

use super::{Call, Caller, Outcome, Reply, answer, give};
use crate::costs::CLOCK_CHANGE;
use crate::kernel::{Wait, error};
use crate::machine::Hardware;
use crate::memory::Access;
use crate::power::Clock;
use crate::timeline::Event;

pub(super) const POWER: &[Call] = &[
    Call::new(0x04b7_766e, "scePowerRegisterCallback", |psp, caller| {
        let [slot, callback, ..] = caller.arguments;
        answer(psp.power.register(slot as i32, callback, &mut psp.threads))
    }),
    Call::new(0xd6d0_16ef, "scePowerLock", |psp, _| {
        if psp.power.lock() { give(0) } else { Ok(Reply::RetryAfter(Wait::Power)) }
    }),
    Call::new(0xca3d_34c1, "scePowerUnlock", |psp, _| {
        psp.power.unlock();
        give(0)
    }),
    Call::new(0xefd3_c963, "scePowerTick", |psp, _| {
        psp.power.idle_frames = 0;
        give(0)
    }),
    Call::new(0x7374_86f2, "scePowerSetClockFrequency", set_clock),
    Call::new(0x843f_bf43, "scePowerSetCpuClockFrequency", |psp, caller| {
        let (clock, cpu) = (&mut psp.power.clock, caller.arguments[0]);
        let is_valid = (1..=clock.pll).contains(&cpu);
        answer(is_valid.then(|| clock.cpu = cpu).map(|()| 0).ok_or(error::INVALID_VALUE))
    }),
    Call::new(0xfdb5_bfe9, "scePowerGetCpuClockFrequencyInt", |psp, _| give(psp.power.clock.cpu)),
    Call::new(0xfee0_3a2f, "scePowerGetCpuClockFrequency", |psp, _| give(psp.power.clock.cpu)),
    Call::new(0x0afd_0d8b, "scePowerIsBatteryExist", |_, _| give(1)),
    Call::new(0xb443_2bc8, "scePowerGetBatteryChargingStatus", |_, _| give(0)),
    Call::new(0x2085_d15d, "scePowerGetBatteryLifePercent", |psp, _| give(psp.power.charge())),
    Call::new(0xbd68_1969, "scePowerGetBusClockFrequencyInt", |psp, _| give(psp.power.clock.bus)),
];

/// The RAM between the kernel's and the program's, which the system lends out.
const VOLATILE: Range<u32> = 0x0840_0000..0x0880_0000;

pub(super) const VOLATILE_MEMORY: &[Call] = &[
    Call::new(0xa14f_40b2, "sceKernelVolatileMemTryLock", |psp, caller| {
        let [_, start, len, ..] = caller.arguments;
        if std::mem::replace(&mut psp.power.has_lent_memory, true) {
            return give(error::MEMORY_IN_USE);
        }
        psp.memory.physical.allow(VOLATILE, Access::Data);
        psp.memory.write_words(start, &[VOLATILE.start])?;
        psp.memory.write_words(len, &[VOLATILE.end - VOLATILE.start]).and(give(0))
    }),
    Call::new(0xa569_e425, "sceKernelVolatileMemUnlock", |psp, _| {
        psp.power.has_lent_memory = false;
        psp.memory.physical.allow(VOLATILE, Access::None);
        give(0)
    }),
];

fn set_clock(psp: &mut Hardware, caller: Caller) -> Outcome {
    let [pll, cpu, bus, ..] = caller.arguments;
    if !(19..=333).contains(&pll) || !(1..=pll).contains(&cpu) || !(1..=pll / 2).contains(&bus) {
        return give(error::INVALID_VALUE);
    }
    if std::mem::replace(&mut psp.power.clock, Clock { pll, cpu, bus }).pll == pll {
        return give(0);
    }
    psp.check_radios_clock()?;
    psp.timeline.after(CLOCK_CHANGE, Event::Alarm(caller.thread));
    Ok(Reply::ReturnAfter(Wait::Alarm, 0))
}
