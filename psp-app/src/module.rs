//! What the PSP's loader looks for, and the way from there to a program's `main`.

use core::ffi::{CStr, c_void};
use core::{ptr, slice};

use psp::Align16;
use psp::sys::{self, SceLibAttr, SceLibraryEntry, SceModuleInfo};
use temblor_engine::{VRAM_ADDRESS, VRAM_LEN};

use crate::budget::{MAIN_STACK_LEN, SMALL_STACK_LEN};
use crate::{Audio, Display, Pad, Stick, block, failure, log, path, power, system};

/// Below the sound and callback threads: a smaller number runs first.
const MAIN_PRIORITY: i32 = 32;

/// The machine. There is only ever one.
pub struct Psp {
    /// The screen and the GE.
    pub display: Display,
    /// The buttons and the analogue stick.
    pub pad: Pad,
    /// The speakers.
    pub audio: Audio,
    /// The Memory Stick.
    pub stick: Stick,
    /// The engine's memory. The GE sees it at the same address as the CPU.
    pub block: &'static mut [u8],
    /// All of VRAM, through the data cache.
    pub vram: &'static mut [u8],
}

/// Names the program's `fn(Psp) -> u8`, which returns the exit status.
#[macro_export]
macro_rules! program {
    ($main:path) => {
        #[unsafe(no_mangle)]
        fn temblor_main(psp: $crate::Psp) -> u8 {
            $main(psp)
        }
    };
}

unsafe extern "Rust" {
    safe fn temblor_main(psp: Psp) -> u8;
}

// The linker script puts the tables of exports and imports between these labels.
core::arch::global_asm!(
    r#"
    .section .lib.ent.top, "a", @progbits
    .align 2
    .word 0
    .global exports_start
exports_start:
    .section .lib.ent.btm, "a", @progbits
    .align 2
    .global exports_end
exports_end:
    .word 0

    .section .lib.stub.top, "a", @progbits
    .align 2
    .word 0
    .global imports_start
imports_start:
    .section .lib.stub.btm, "a", @progbits
    .align 2
    .global imports_end
imports_end:
    .word 0
    "#
);

unsafe extern "C" {
    static _gp: u8;
    static exports_start: u8;
    static exports_end: u8;
    static imports_start: u8;
    static imports_end: u8;
}

#[used]
#[unsafe(link_section = ".rodata.sceModuleInfo")]
static MODULE: Align16<SceModuleInfo> = Align16(SceModuleInfo {
    mod_attribute: sys::ModuleInfoAttr::User as u16,
    mod_version: [1, 0],
    mod_name: SceModuleInfo::name("Temblor"),
    terminal: 0,
    gp_value: &raw const _gp,
    ent_top: &raw const exports_start,
    ent_end: &raw const exports_end,
    stub_top: &raw const imports_start,
    stub_end: &raw const imports_end,
});

#[used]
#[unsafe(link_section = ".lib.ent")]
static EXPORTS: SceLibraryEntry = SceLibraryEntry {
    name: ptr::null(),
    version: (0, 0),
    attribute: SceLibAttr::SCE_LIB_IS_SYSLIB,
    entry_len: 4,
    var_count: 2,
    func_count: 1,
    entry_table: (&raw const EXPORTED).cast(),
};

/// The hashes of the exports' names, and then the exports in the same order.
#[repr(C)]
struct Exported {
    numbers: [u32; 3],
    module_start: unsafe extern "C" fn(usize, *mut c_void) -> isize,
    module_info: &'static Align16<SceModuleInfo>,
    /// How many words follow, and the priority, stack and attributes of the thread that calls
    /// `module_start`. Its stack is otherwise 256 KiB, and leaves a hole that the block can't use.
    module_start_thread_parameter: &'static [u32; 4],
}

#[unsafe(link_section = ".rodata.sceResident")]
static EXPORTED: Exported = Exported {
    numbers: [0xd632_acdb, 0xf01d_73a7, 0x0f7c_276c],
    module_start,
    module_info: &MODULE,
    module_start_thread_parameter: &[3, MAIN_PRIORITY as u32, SMALL_STACK_LEN as u32, 0],
};

/// The loader calls this once, with the EBOOT's path, and waits for it to return.
#[unsafe(no_mangle)]
unsafe extern "C" fn module_start(len: usize, arguments: *mut c_void) -> isize {
    // SAFETY: the kernel copies the loader's arguments to the new thread's stack. The `psp` crate's
    // `fminf` and `fmaxf` use the VFPU.
    unsafe {
        let kind = sys::ThreadAttributes::USER | sys::ThreadAttributes::VFPU;
        let (name, stack) = (c"main".as_ptr().cast(), MAIN_STACK_LEN as i32);
        let thread =
            sys::sceKernelCreateThread(name, main, MAIN_PRIORITY, stack, kind, ptr::null_mut());
        sys::sceKernelStartThread(thread, len, arguments) as isize
    }
}

unsafe extern "C" fn main(len: usize, arguments: *mut c_void) -> i32 {
    system::mask_float_traps();
    if len > 0 {
        // SAFETY: the arguments are at the top of this thread's stack, and it never returns.
        let arguments = unsafe { slice::from_raw_parts(arguments.cast(), len) };
        path::set_eboot(CStr::from_bytes_until_nul(arguments).map_or(arguments, CStr::to_bytes));
    }
    let display = Display::new();
    failure::show_step("Temblor 1/5: the clock and the power switch");
    system::start();
    power::start();
    failure::show_step("Temblor 2/5: the pad, the sound and the Memory Stick");
    let pad = Pad::new();
    // SAFETY: this function runs once.
    let (audio, stick) = (Audio::new(), unsafe { Stick::new() });
    failure::show_step("Temblor 3/5: memory");
    let Some(block) = block::take() else {
        failure::stop("There is not enough free memory. Turn off some plugins and try again.");
    };
    // SAFETY: VRAM is always mapped, and this function runs once.
    let vram = unsafe { slice::from_raw_parts_mut(VRAM_ADDRESS as *mut u8, VRAM_LEN) };
    let status = temblor_main(Psp { display, pad, audio, stick, block, vram });
    log::exit(status)
}
