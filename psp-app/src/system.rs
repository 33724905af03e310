//! The clock, threads, the HOME button and sleep.

use core::ffi::{CStr, c_void};
use core::ptr;
use core::sync::atomic::Ordering::Relaxed;
use core::sync::atomic::{AtomicBool, AtomicI32, AtomicU32};

use psp::sys::{self, PowerInfo, SceUid};

use crate::budget::SMALL_STACK_LEN;

/// The name of the callback that the system runs when the player leaves through HOME.
pub const EXIT_CALLBACK: &CStr = c"exit";
/// The name of the callback that the system runs around sleep.
pub const POWER_CALLBACK: &CStr = c"power";

/// The clock until the player asks for another.
pub(crate) const FULL_SPEED_MHZ: u32 = 333;
/// Above the main thread, which never waits in a timedemo.
const HELPER_PRIORITY: i32 = 17;
/// How long the main thread has to end a load, save and leave after HOME, in case it is stuck.
const EXIT_GRACE_MICROS: u32 = 20_000_000;
/// How often a waiting thread looks whether the PSP has woken.
const SLEEP_POLL_MICROS: u32 = 10_000;

static MAIN_THREAD: AtomicI32 = AtomicI32::new(0);
static EXIT_WANTED: AtomicBool = AtomicBool::new(false);
static ASLEEP: AtomicBool = AtomicBool::new(false);
/// Whether there was more RAM than a PSP-1000's. Only the kernel may ask for the model itself.
pub(crate) static HAS_EXTRA_RAM: AtomicBool = AtomicBool::new(false);
static BATTERY_IS_LOW: AtomicBool = AtomicBool::new(false);
/// Whether sleep is being put off, when waiting for its end would be waiting for ever.
static STAYS_AWAKE: AtomicBool = AtomicBool::new(false);
static WAKINGS: AtomicU32 = AtomicU32::new(0);

/// Sets the clock to full speed, and starts listening for HOME and sleep.
pub(crate) fn start() {
    set_clock(FULL_SPEED_MHZ);
    MAIN_THREAD.store(this_thread().0, Relaxed);
    spawn(c"callbacks", serve_callbacks);
}

/// Sets the CPU's speed, and that of the bus, which the GE follows, to half of it.
pub(crate) fn set_clock(mhz: u32) {
    // SAFETY: no memory is involved.
    unsafe { sys::scePowerSetClockFrequency(mhz as i32, mhz as i32, mhz as i32 / 2) };
}

/// Sets the CPU's speed alone, to no more than [`set_clock`] allows. That takes no time, whereas
/// [`set_clock`] stops everything until the new clock is steady.
pub(crate) fn throttle(mhz: u32) {
    // SAFETY: no memory is involved.
    unsafe { sys::scePowerSetCpuClockFrequency(mhz as i32) };
}

/// Writes the model as far as its RAM shows that, the firmware's version and the clocks.
pub(crate) fn describe(into: &mut dyn core::fmt::Write) -> core::fmt::Result {
    let model = match HAS_EXTRA_RAM.load(Relaxed) {
        true => "PSP-2000 or later",
        false => "PSP-1000, or a later one without its extra RAM",
    };
    // SAFETY: no memory is involved.
    let ([major, minor, patch, _], cpu, bus) = unsafe {
        let firmware = sys::sceKernelDevkitVersion().to_be_bytes();
        (firmware, sys::scePowerGetCpuClockFrequencyInt(), sys::scePowerGetBusClockFrequencyInt())
    };
    writeln!(
        into,
        "machine: {model}\nfirmware: {major}.{minor}{patch}\nclock: {cpu} MHz, bus {bus} MHz"
    )
}

/// Whether the system's own menus say yes with circle.
pub(crate) fn circle_confirms() -> bool {
    const CIRCLE: i32 = 0;
    let mut button = !CIRCLE;
    // SAFETY: the call writes one integer. The crate has no name for the setting.
    unsafe { sys::sceUtilityGetSystemParamInt(sys::SystemParamId::Unknown, &mut button) };
    button == CIRCLE
}

fn this_thread() -> SceUid {
    // SAFETY: no memory is involved.
    SceUid(unsafe { sys::sceKernelGetThreadId() })
}

/// Stops the main thread for good, unless it is this one.
pub(crate) fn stop_main_thread() {
    let main = MAIN_THREAD.load(Relaxed);
    if main != this_thread().0 {
        // SAFETY: a suspended thread keeps its stack.
        unsafe { sys::sceKernelSuspendThread(SceUid(main)) };
    }
}

/// Makes this thread's floating point give infinities and NaNs, as the desktop's does. Every new
/// thread starts with traps on instead.
pub(crate) fn mask_float_traps() {
    // SAFETY: zero in FCR31 is the state that Rust assumes: no traps, and rounding to nearest.
    unsafe { core::arch::asm!("ctc1 $0, $31", options(nomem, nostack)) };
}

/// Runs `work` on a new thread with a small stack, ahead of the main one.
pub fn spawn(name: &CStr, mut work: fn()) {
    unsafe extern "C" fn enter(_len: usize, work: *mut c_void) -> i32 {
        mask_float_traps();
        // SAFETY: this is the kernel's copy of `work`.
        let work = unsafe { work.cast::<fn()>().read() };
        work();
        0
    }
    // SAFETY: the kernel copies the name and `work` before these calls return.
    let started = unsafe {
        let thread = sys::sceKernelCreateThread(
            name.as_ptr().cast(),
            enter,
            HELPER_PRIORITY,
            SMALL_STACK_LEN as i32,
            sys::ThreadAttributes::USER,
            ptr::null_mut(),
        );
        sys::sceKernelStartThread(thread, size_of_val(&work), (&raw mut work).cast())
    };
    assert!(started >= 0, "the thread {name:?} did not start: {started:#x}");
}

fn serve_callbacks() {
    // SAFETY: the callbacks take no pointer, and this thread lasts as long as the program.
    unsafe {
        let callback = |name: &CStr, function| {
            sys::sceKernelCreateCallback(name.as_ptr().cast(), function, ptr::null_mut())
        };
        sys::sceKernelRegisterExitCallback(callback(EXIT_CALLBACK, on_exit));
        sys::scePowerRegisterCallback(0, callback(POWER_CALLBACK, on_power));
        loop {
            sys::sceKernelSleepThreadCB();
        }
    }
}

extern "C" fn on_exit(_count: i32, _argument: i32, _common: *mut c_void) -> i32 {
    EXIT_WANTED.store(true, Relaxed);
    pause(EXIT_GRACE_MICROS);
    exit()
}

extern "C" fn on_power(_count: i32, news: i32, _common: *mut c_void) -> i32 {
    let news = PowerInfo::from_bits_retain(news as u32);
    let is_low = news.contains(PowerInfo::BATTERY_LOW) && !news.contains(PowerInfo::AC_POWER);
    BATTERY_IS_LOW.store(is_low, Relaxed);
    if news.contains(PowerInfo::RESUME_COMPLETE) {
        WAKINGS.store(wakings().wrapping_add(1), Relaxed);
        ASLEEP.store(false, Relaxed);
    } else if news.contains(PowerInfo::SUSPENDING) {
        ASLEEP.store(true, Relaxed);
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

/// Holds this thread from when the PSP starts to fall asleep until it is wide awake.
pub(crate) fn wait_until_awake() {
    while ASLEEP.load(Relaxed) && !STAYS_AWAKE.load(Relaxed) {
        pause(SLEEP_POLL_MICROS);
    }
}

/// Puts off sleep until `work` is done.
pub(crate) fn staying_awake<T>(work: impl FnOnce() -> T) -> T {
    if STAYS_AWAKE.load(Relaxed) {
        return work();
    }
    wait_until_awake();
    // SAFETY: no memory is involved.
    unsafe { sys::scePowerLock(0) };
    STAYS_AWAKE.store(true, Relaxed);
    let result = work();
    STAYS_AWAKE.store(false, Relaxed);
    // SAFETY: as above.
    unsafe { sys::scePowerUnlock(0) };
    result
}

pub(crate) fn now_micros() -> u64 {
    // SAFETY: no memory is involved.
    unsafe { sys::sceKernelGetSystemTimeWide() as u64 }
}

/// Lets any thread that is ready, and not below this one, run first.
pub(crate) fn give_way() {
    // SAFETY: no memory is involved.
    unsafe { sys::sceKernelRotateThreadReadyQueue(0) };
}

pub(crate) fn pause(micros: u32) {
    // SAFETY: no memory is involved.
    unsafe { sys::sceKernelDelayThread(micros) };
}

/// The bytes of this thread's stack that it has never touched.
pub(crate) fn untouched_stack() -> i32 {
    // SAFETY: no memory is involved.
    unsafe { sys::sceKernelGetThreadStackFreeSize(this_thread()) }
}

/// The bytes of the longest stretch of RAM that nothing has taken.
pub(crate) fn free_memory() -> usize {
    // SAFETY: no memory is involved.
    unsafe { sys::sceKernelMaxFreeMemSize() }
}

/// Returns to the PSP's menu.
pub(crate) fn exit() -> ! {
    // SAFETY: no memory is involved.
    unsafe { sys::sceKernelExitGame() };
    loop {
        pause(u32::MAX);
    }
}
