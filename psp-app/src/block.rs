//! The engine's block: as much of the user partition as can safely be had.

use core::ops::Range;
use core::sync::atomic::Ordering::Relaxed;
use core::{ptr, slice};

use psp::sys::{self, SceSysMemBlockTypes, SceUid};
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

/// The kernel's blocks start and end at multiples of this.
const PAGE_LEN: usize = 256;

/// What the program has from the kernel.
struct Owned {
    /// The kernel's number for it, or for its start while a part is lent.
    id: SceUid,
    bytes: Range<usize>,
    /// The part that is lent, and the kernel's number for the rest after that.
    lent: Option<(Range<usize>, Option<SceUid>)>,
}

/// Only the main thread uses it.
static mut OWNED: Owned = Owned { id: SceUid(0), bytes: 0..0, lent: None };

/// Asks the kernel for as many bytes as a range has, and with `Addr` for those very ones.
fn allocate(kind: SceSysMemBlockTypes, bytes: Range<usize>) -> Option<SceUid> {
    let partition = sys::SceSysMemPartitionId::SceKernelPrimaryUserPartition;
    let (name, start) = (c"block".as_ptr().cast(), ptr::without_provenance_mut(bytes.start));
    // SAFETY: the kernel copies the name.
    let id = unsafe {
        sys::sceKernelAllocPartitionMemory(partition, name, kind, bytes.len() as u32, start)
    };
    (id.0 >= 0).then_some(id)
}

/// Gives the kernel a part of the block, until [`take_back`]. It can only free the whole, which leaves the
/// bytes as they are, so the rest is then taken again.
pub(crate) fn lend(part: &mut [u8]) {
    let Range { start, end } = part.as_ptr_range();
    let hole = start.addr().next_multiple_of(PAGE_LEN)..end.addr() / PAGE_LEN * PAGE_LEN;
    if hole.is_empty() {
        return;
    }
    crate::display::flush_cache();
    let owned = &raw mut OWNED;
    // SAFETY: this is the main thread, and no other of the program's takes memory.
    let owned = unsafe {
        sys::sceKernelFreePartitionMemory((*owned).id);
        &mut *owned
    };
    let [before, after] = [owned.bytes.start..hole.start, hole.end..owned.bytes.end].map(|rest| {
        allocate(SceSysMemBlockTypes::Addr, rest.clone()).or_else(|| {
            assert!(rest.is_empty(), "another program has taken the engine's memory");
            None
        })
    });
    (owned.id, owned.lent) = (before.unwrap_or(owned.id), Some((hole, after)));
}

/// Takes back what was lent, and says whether the kernel let it. If not, the block ends there from now on.
pub(crate) fn take_back() -> bool {
    let owned = &raw mut OWNED;
    // SAFETY: this is the main thread.
    let owned = unsafe { &mut *owned };
    let Some((hole, after)) = owned.lent.take() else { return true };
    let Some(middle) = allocate(SceSysMemBlockTypes::Addr, hole.clone()) else {
        owned.bytes.end = hole.start;
        return false;
    };
    for id in [owned.id, middle].into_iter().chain(after) {
        // SAFETY: all three are taken again at once, as one.
        unsafe { sys::sceKernelFreePartitionMemory(id) };
    }
    let whole = allocate(SceSysMemBlockTypes::Addr, owned.bytes.clone());
    owned.id = whole.expect("no other program takes the engine's memory");
    true
}

/// Takes the block, with anything in it. Every thread must have its stack by now.
pub(crate) fn take() -> Option<&'static mut [u8]> {
    let free = system::free_memory();
    // Whole mebibytes, of which a PSP-1000 has none to add.
    let wanted = DEFAULT_BLOCK_LEN.max(free.saturating_sub(LEFT_FREE_LEN) >> 20 << 20);
    let len = wanted.min(free.saturating_sub(STEP_LEN) / STEP_LEN * STEP_LEN);
    system::HAS_EXTRA_RAM.store(len > DEFAULT_BLOCK_LEN, Relaxed);
    if len < LEAST_LEN {
        return None;
    }
    // SAFETY: the kernel gives the memory to this program alone, and only [`lend`] frees any of it.
    unsafe {
        allocate(SceSysMemBlockTypes::Low, 0..len + BLOCK_ALIGN).map(|id| {
            let head = sys::sceKernelGetBlockHeadAddr(id).cast::<u8>();
            OWNED = Owned { id, bytes: head.addr()..head.addr() + len + BLOCK_ALIGN, lent: None };
            let start = head.add(head.align_offset(BLOCK_ALIGN));
            let len = below_flash_image(start, len).unwrap_or(len);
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
