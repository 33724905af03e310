//! The engine's block: as much of the user partition as can safely be had.

use core::ops::Range;
use core::sync::atomic::Ordering::Relaxed;
use core::{ptr, slice};

use psp::sys;
use temblor_engine::{BLOCK_ALIGN, DEFAULT_BLOCK_LEN};

use crate::system;

/// What the block leaves of a later model's RAM, for plugins.
const LEFT_FREE_LEN: usize = 2 << 20;
/// What a block that has had to shrink leaves, and the steps in which it does.
const STEP_LEN: usize = 64 << 10;
/// No game would start in less.
const LEAST_LEN: usize = 8 << 20;

/// Where Adrenaline keeps a Vita's image of flash0, within the partition that it offers.
const FLASH_IMAGE: usize = 0x0b00_0000;
/// The same memory as the kernel names it.
const FLASH_IMAGE_FOR_KERNEL: Range<usize> = 0x8b00_0000..0x8c00_0000;

/// Takes the block, zeroed. Every thread must have its stack by now.
pub(crate) fn take() -> Option<&'static mut [u8]> {
    let free = system::free_memory();
    // Whole mebibytes, of which a PSP-1000 has none to add.
    let wanted = DEFAULT_BLOCK_LEN.max(free.saturating_sub(LEFT_FREE_LEN) >> 20 << 20);
    let len = wanted.min(free.saturating_sub(STEP_LEN) / STEP_LEN * STEP_LEN);
    system::HAS_EXTRA_RAM.store(len > DEFAULT_BLOCK_LEN, Relaxed);
    if len < LEAST_LEN {
        return None;
    }
    // SAFETY: the kernel gives the memory to this program alone, and it is never freed.
    unsafe {
        let id = sys::sceKernelAllocPartitionMemory(
            sys::SceSysMemPartitionId::SceKernelPrimaryUserPartition,
            c"block".as_ptr().cast(),
            sys::SceSysMemBlockTypes::Low,
            (len + BLOCK_ALIGN) as u32,
            ptr::null_mut(),
        );
        (id.0 >= 0).then(|| {
            let head = sys::sceKernelGetBlockHeadAddr(id).cast::<u8>();
            let start = head.add(head.align_offset(BLOCK_ALIGN));
            let len = below_flash_image(start, len).unwrap_or(len);
            start.write_bytes(0, len);
            slice::from_raw_parts_mut(start, len)
        })
    }
}

/// The whole mebibytes of some memory that come before a Vita's image of flash0, if that is in it.
/// No call tells a Vita from a PSP, but the image starts with the addresses of its first file's name
/// and bytes.
///
/// # Safety
///
/// The memory must be this program's to read.
unsafe fn below_flash_image(start: *const u8, len: usize) -> Option<usize> {
    let offset = FLASH_IMAGE.checked_sub(start.addr()).filter(|&offset| offset + 8 <= len)?;
    // SAFETY: the two words are aligned, and within the memory.
    let addresses = unsafe { start.add(offset).cast::<[usize; 2]>().read_volatile() };
    addresses.iter().all(|it| FLASH_IMAGE_FOR_KERNEL.contains(it)).then_some(offset >> 20 << 20)
}
