//! The HOME menu's exit, sleep, the battery and the idle timer.

use core::ffi::{CStr, c_void};
use core::ptr;
use core::sync::atomic::Ordering::Relaxed;
use core::sync::atomic::{AtomicBool, AtomicU32};

use psp::sys::{self, PowerInfo};

use crate::{log, stick, system};

/// Asks for whichever slot for a power callback is free, since a plugin may have any.
const ANY_SLOT: i32 = -1;
/// How long the main thread has to end a load, save and leave after HOME, in case it is stuck.
const EXIT_GRACE_MICROS: u32 = 20_000_000;
/// How often a waiting thread looks whether the PSP has woken.
const SLEEP_POLL_MICROS: u32 = 10_000;
/// How long the Memory Stick is given to answer after sleep.
const STICK_GRACE_MICROS: u64 = 2_000_000;

static EXIT_WANTED: AtomicBool = AtomicBool::new(false);
static ASLEEP: AtomicBool = AtomicBool::new(false);
static BATTERY_IS_LOW: AtomicBool = AtomicBool::new(false);
/// How many [`Awake`]s there are. With any, waiting for the end of sleep would be waiting for ever.
static HOLDS: AtomicU32 = AtomicU32::new(0);
/// Whether one of those is [`stay_awake_for_step`]'s.
static HOLDS_FOR_STEP: AtomicBool = AtomicBool::new(false);
static WAKINGS: AtomicU32 = AtomicU32::new(0);

/// Starts listening for HOME, sleep and the battery.
pub(crate) fn start() {
    system::spawn(c"callbacks", serve_callbacks);
}

fn serve_callbacks() {
    // SAFETY: the callbacks take no pointer, and this thread lasts as long as the program.
    unsafe {
        let callback = |name: &CStr, function| {
            sys::sceKernelCreateCallback(name.as_ptr().cast(), function, ptr::null_mut())
        };
        sys::sceKernelRegisterExitCallback(callback(c"exit", on_exit));
        if sys::scePowerRegisterCallback(ANY_SLOT, callback(c"power", on_power)) < 0 {
            // Files are still opened again when a read fails.
            log::save("Plugins leave no way to hear of sleep or a low battery. Turn some off.")
                .ok();
        }
        while !exit_wanted() {
            sys::sceKernelSleepThreadCB();
        }
        // Sleep may yet come, and must be heard of. It takes none of these steps.
        for _ in 0..EXIT_GRACE_MICROS / SLEEP_POLL_MICROS {
            sys::sceKernelDelayThreadCB(SLEEP_POLL_MICROS);
        }
    }
    system::exit()
}

extern "C" fn on_exit(_count: i32, _argument: i32, _common: *mut c_void) -> i32 {
    EXIT_WANTED.store(true, Relaxed);
    system::wake(system::this_thread());
    0
}

/// A notification replaces one that has yet to be heard. So waking is also known by the end of the
/// two states that lead up to it.
extern "C" fn on_power(_count: i32, news: i32, _common: *mut c_void) -> i32 {
    let news = PowerInfo::from_bits_retain(news as u32);
    let is_low = news.contains(PowerInfo::BATTERY_LOW) && !news.contains(PowerInfo::AC_POWER);
    BATTERY_IS_LOW.store(is_low, Relaxed);
    if news.intersects(PowerInfo::SUSPENDING | PowerInfo::RESUMING) {
        ASLEEP.store(true, Relaxed);
    } else if news.contains(PowerInfo::RESUME_COMPLETE) || ASLEEP.load(Relaxed) {
        ASLEEP.store(true, Relaxed);
        let deadline = system::now_micros() + STICK_GRACE_MICROS;
        while !stick::answers() && system::now_micros() < deadline {
            system::pause(SLEEP_POLL_MICROS);
        }
        WAKINGS.store(wakings().wrapping_add(1), Relaxed);
        ASLEEP.store(false, Relaxed);
    }
    0
}

/// Whether the player has chosen to leave through HOME.
pub(crate) fn exit_wanted() -> bool {
    EXIT_WANTED.load(Relaxed)
}

/// Whether the last news of the power was of a low battery and no charger.
pub(crate) fn is_battery_low() -> bool {
    BATTERY_IS_LOW.load(Relaxed)
}

/// How many times the PSP has woken. A file opened before the last time is no longer open.
pub(crate) fn wakings() -> u32 {
    WAKINGS.load(Relaxed)
}

/// This holds from when the PSP starts to fall asleep until it and its stick are awake.
pub(crate) fn is_asleep() -> bool {
    ASLEEP.load(Relaxed)
}

/// Whether there is an [`Awake`].
pub(crate) fn is_put_off() -> bool {
    HOLDS.load(Relaxed) > 0
}

pub(crate) fn wait_until_awake() {
    while is_asleep() && !is_put_off() {
        system::pause(SLEEP_POLL_MICROS);
    }
}

/// Puts off sleep until `work` is done.
pub(crate) fn staying_awake<T>(work: impl FnOnce() -> T) -> T {
    let _awake = Awake::new();
    work()
}

/// Puts off sleep until [`end_step`].
pub(crate) fn stay_awake_for_step() {
    if !HOLDS_FOR_STEP.swap(true, Relaxed) {
        core::mem::forget(Awake::new());
    }
}

/// Notes that a step of the engine is over.
pub(crate) fn end_step() {
    if HOLDS_FOR_STEP.swap(false, Relaxed) {
        drop(Awake(()));
    }
}

/// Puts off sleep until it is dropped. All of them share one of the kernel's locks.
pub(crate) struct Awake(());

impl Awake {
    pub(crate) fn new() -> Self {
        if !is_put_off() {
            lock();
        }
        HOLDS.fetch_add(1, Relaxed);
        Self(())
    }
}

impl Drop for Awake {
    fn drop(&mut self) {
        if HOLDS.fetch_sub(1, Relaxed) == 1 {
            unlock();
        }
    }
}

fn lock() {
    loop {
        wait_until_awake();
        // SAFETY: no memory is involved.
        unsafe { sys::scePowerLock(0) };
        // Sleep may have begun just before the lock was taken.
        if !ASLEEP.load(Relaxed) {
            return;
        }
        unlock();
    }
}

fn unlock() {
    // SAFETY: no memory is involved.
    unsafe { sys::scePowerUnlock(0) };
}

/// Keeps the screen from dimming and the PSP from falling asleep by itself, as a button does.
pub(crate) fn reset_idle_timer() {
    // SAFETY: no memory is involved.
    unsafe { sys::scePowerTick(sys::PowerTick::All) };
}
