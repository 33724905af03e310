//! The clock, threads, and what the system says of itself.

use core::ffi::{CStr, c_void};
use core::ptr;
use core::sync::atomic::Ordering::Relaxed;
use core::sync::atomic::{AtomicBool, AtomicI32};

use psp::sys::{self, SceUid};

use crate::budget::SMALL_STACK_LEN;

/// The clock until the player asks for another.
pub(crate) const FULL_SPEED_MHZ: u32 = 333;
/// Above the main thread, which never waits in a timedemo.
const HELPER_PRIORITY: i32 = 17;

static MAIN_THREAD: AtomicI32 = AtomicI32::new(0);
/// Whether there was more RAM than a PSP-1000's. Only the kernel may ask for the model itself.
pub(crate) static HAS_EXTRA_RAM: AtomicBool = AtomicBool::new(false);

/// Sets the clock to full speed. The main thread calls this.
pub(crate) fn start() {
    set_clock(FULL_SPEED_MHZ);
    MAIN_THREAD.store(this_thread().0, Relaxed);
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

pub(crate) fn this_thread() -> SceUid {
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
pub(crate) fn spawn(name: &CStr, mut work: fn()) -> SceUid {
    unsafe extern "C" fn enter(_len: usize, work: *mut c_void) -> i32 {
        mask_float_traps();
        // SAFETY: this is the kernel's copy of `work`.
        let work = unsafe { work.cast::<fn()>().read() };
        work();
        0
    }
    // SAFETY: the kernel copies the name and `work` before these calls return.
    let (thread, started) = unsafe {
        let thread = sys::sceKernelCreateThread(
            name.as_ptr().cast(),
            enter,
            HELPER_PRIORITY,
            SMALL_STACK_LEN as i32,
            sys::ThreadAttributes::USER,
            ptr::null_mut(),
        );
        (thread, sys::sceKernelStartThread(thread, size_of_val(&work), (&raw mut work).cast()))
    };
    assert!(started >= 0, "the thread {name:?} did not start: {started:#x}");
    thread
}

/// Stops this thread until it is woken, unless it has been since the last time.
pub(crate) fn rest() {
    // SAFETY: no memory is involved.
    unsafe { sys::sceKernelSleepThread() };
}

pub(crate) fn wake(thread: SceUid) {
    // SAFETY: no memory is involved.
    unsafe { sys::sceKernelWakeupThread(thread) };
}

pub(crate) fn now_micros() -> u64 {
    // SAFETY: no memory is involved.
    unsafe { sys::sceKernelGetSystemTimeWide() as u64 }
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
