//! Memory that another processor fills.

use core::cell::UnsafeCell;

/// The bytes in a line of the data cache.
pub(crate) const LINE_LEN: usize = 64;

/// `LEN` bytes, a multiple of a cache line, that share no line with anything else. They are aligned
/// at run time, because `prxgen` cannot be trusted with a section that is.
#[repr(C)]
pub(crate) struct Lines<const LEN: usize>(UnsafeCell<[u8; LEN]>, UnsafeCell<[u8; LINE_LEN]>);

// SAFETY: it gives out only a raw pointer.
unsafe impl<const LEN: usize> Sync for Lines<LEN> {}

impl<const LEN: usize> Lines<LEN> {
    pub(crate) const fn new() -> Self {
        assert!(LEN.is_multiple_of(LINE_LEN));
        Self(UnsafeCell::new([0; LEN]), UnsafeCell::new([0; LINE_LEN]))
    }

    pub(crate) fn start(&self) -> *mut u8 {
        let first = core::ptr::from_ref(self).cast::<u8>().cast_mut();
        first.map_addr(|address| address.next_multiple_of(LINE_LEN))
    }
}
