//! HOME, the battery and sleep, none of which the emulator has.

use core::ffi::CStr;
use core::sync::atomic::Ordering::Relaxed;
use core::sync::atomic::{AtomicI32, AtomicU32};
use core::task::Poll;

use psp::sys::{self, IoOpenFlags, PowerInfo, SceUid};
use temblor_engine::{
    Batches, Digest, EntryKind, File, IoError, MP3_FRAME_SAMPLES, Path, Platform, WriteMode,
};
use temblor_psp::{EXIT_CALLBACK, POWER_CALLBACK, Psp, Stick};

/// The numbers that the kernel gives to open files, as far as the program uses them.
const DESCRIPTORS: core::ops::Range<i32> = 3..20;
/// An empty file, which the test provides.
const DEAD_FILE: &CStr = c"ms0:/PSP/GAME/X/dead";

static MAIN_THREAD: AtomicI32 = AtomicI32::new(0);
static SLEEPS: AtomicU32 = AtomicU32::new(0);
/// How many of those found the program's clock, and not the one that the last left.
static AT_FULL_SPEED: AtomicU32 = AtomicU32::new(0);

pub(crate) fn note_main_thread() {
    // SAFETY: no memory is involved.
    MAIN_THREAD.store(unsafe { sys::sceKernelGetThreadId() }, Relaxed);
}

pub(crate) fn pause(micros: u32) {
    // SAFETY: no memory is involved.
    unsafe { sys::sceKernelDelayThread(micros) };
}

/// Has the system run one of the program's callbacks, as HOME or the power switch would.
fn notify(name: &CStr, news: u32) {
    let (mut ids, mut count) = ([SceUid(0); 8], 0);
    // SAFETY: each call fills no more than it is told that there is room for.
    unsafe {
        let kind = sys::SceKernelIdListType::Callback;
        sys::sceKernelGetThreadmanIdList(kind, ids.as_mut_ptr(), ids.len() as i32, &mut count);
        for &id in &ids[..count as usize] {
            // The record starts with its size and then the name.
            let mut record = psp::Align16([0; 56]);
            record.0[0] = 56;
            sys::sceKernelReferCallbackStatus(id, record.0.as_mut_ptr().cast());
            if CStr::from_bytes_until_nul(&record.0[4..]) == Ok(name) {
                sys::sceKernelNotifyCallback(id, news as i32);
            }
        }
    }
}

/// Gives the program some time to end what it is doing, and then sleeps and wakes.
pub(crate) fn sleep(warning_micros: u32) {
    notify(POWER_CALLBACK, PowerInfo::SUSPENDING.bits());
    pause(warning_micros);
    spoil();
    SLEEPS.store(SLEEPS.load(Relaxed) + 1, Relaxed);
    notify(POWER_CALLBACK, PowerInfo::RESUME_COMPLETE.bits());
}

/// Does what sleep does: files keep their numbers and can be neither read nor written, and the clock
/// is the firmware's.
fn spoil() {
    let main = SceUid(MAIN_THREAD.load(Relaxed));
    // SAFETY: the path ends with a zero. A thread cannot suspend itself, and need not.
    unsafe {
        sys::sceKernelSuspendThread(main);
        // A new file gets the lowest free number, so the free ones below it are held meanwhile.
        let mut held = heapless::Vec::<_, 32>::new();
        for id in
            DESCRIPTORS.filter(|&id| sys::sceIoLseek32(SceUid(id), 0, sys::IoWhence::Cur) >= 0)
        {
            let open = || sys::sceIoOpen(DEAD_FILE.as_ptr().cast(), IoOpenFlags::RD_ONLY, 0).0;
            if sys::sceIoClose(SceUid(id)) == 0 {
                held.extend(core::iter::repeat_with(open).take_while(|&new| new != id));
            }
        }
        held.into_iter().for_each(|id| _ = sys::sceIoClose(SceUid(id)));
        let is_full = sys::scePowerGetCpuClockFrequencyInt() > 222;
        AT_FULL_SPEED.store(AT_FULL_SPEED.load(Relaxed) + u32::from(is_full), Relaxed);
        sys::scePowerSetClockFrequency(222, 222, 111);
        sys::sceKernelResumeThread(main);
    }
}

pub(crate) fn play_until_home(psp: Psp) -> u8 {
    temblor_psp::spawn(c"player", || {
        pause(3_000_000);
        notify(EXIT_CALLBACK, 0);
    });
    temblor_psp::play(psp)
}

pub(crate) fn play_on_low_battery(psp: Psp) -> u8 {
    temblor_psp::spawn(c"battery", || {
        pause(3_000_000);
        notify(POWER_CALLBACK, PowerInfo::BATTERY_LOW.bits());
    });
    temblor_psp::play(psp)
}

/// Sleeps whatever the program is in the middle of, every eighth of a second or so.
pub(crate) fn play_sleeping_at_any_time(psp: Psp) -> u8 {
    temblor_psp::spawn(c"switch", || {
        for count in 0.. {
            pause(50_000 + count * 7919 % 150_000);
            // The system waits for a program that puts sleep off. No such work takes this long.
            sleep(400_000);
        }
    });
    report_sleeps(temblor_psp::play(psp))
}

pub(crate) fn play_sleeping_at_every_operation(psp: Psp) -> u8 {
    // SAFETY: `Drowsy` is a `Stick` and nothing else.
    report_sleeps(temblor_psp::play_through(psp, |it| unsafe {
        &mut *(&raw mut *it).cast::<Drowsy>()
    }))
}

fn report_sleeps(status: u8) -> u8 {
    let [sleeps, full] = [&SLEEPS, &AT_FULL_SPEED].map(|count| count.load(Relaxed));
    let line = heapless::format!(64; "{sleeps} sleeps, {full} at full speed\n").unwrap();
    // SAFETY: the kernel reads no more than the line's length.
    unsafe { sys::sceIoWrite(sys::sceKernelStdout(), line.as_ptr().cast(), line.len()) };
    status
}

/// A stick on a PSP that sleeps before each operation on a file.
#[repr(transparent)]
struct Drowsy(Stick);

/// Passes some of [`Platform`]'s methods on to the stick, after doing something.
macro_rules! pass_on {
    ($first:expr; $(fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {$(
        fn $name(&mut self, $($argument: $type),*) -> $result {
            $first;
            self.0.$name($($argument),*)
        }
    )*};
}

type Done = Result<(), IoError>;

impl Platform for Drowsy {
    pass_on! { sleep(0);
        fn open(path: Path<'_>) -> Result<File, IoError>;
        fn find(path: Path<'_>) -> Result<(File, u32), IoError>;
        fn open_ahead(file: File) -> ();
        fn read_digesting(file: File, at: u32, into: &mut [u8], digest: Digest) -> Result<Digest, IoError>;
        fn poll_read(file: File, offset: u32, into: &mut [u8]) -> Poll<Done>;
        fn poll_refill(file: File, offset: u32, into: &mut [u8]) -> Poll<Done>;
        fn poll_digest(file: File, at: u32, len: usize, digest: Digest) -> Poll<Result<Digest, IoError>>;
        fn close(file: File) -> ();
        fn list(folder: &[u8], visit: &mut dyn FnMut(&[u8], EntryKind)) -> Done;
        fn write(path: Path<'_>, mode: WriteMode, bytes: &[u8]) -> Done;
        fn append(file: &mut File, path: Path<'_>, bytes: &[u8]) -> Done;
        fn rename(from: Path<'_>, to: Path<'_>) -> Done;
        fn remove(path: Path<'_>) -> Done;
    }

    pass_on! { {};
        fn decode_mp3(frame: &[u8], into: &mut [[i16; 2]; MP3_FRAME_SAMPLES]) -> bool;
        fn now_micros() -> u64;
        fn is_battery_low() -> bool;
        fn log(text: &str) -> ();
    }

    /// Here the file dies first, as it does when sleep comes in the middle of a read.
    fn read(&mut self, file: File, offset: u32, into: &mut [u8]) -> Done {
        spoil();
        let done = self.0.read(file, offset, into);
        sleep(0);
        done
    }

    fn is_slow(&self) -> bool {
        self.0.is_slow()
    }

    fn batches(&self) -> Batches {
        self.0.batches()
    }
}
