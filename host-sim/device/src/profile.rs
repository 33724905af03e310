//! The kinds of device, and what sets each apart.

use std::ops::Range;

/// Where the user partition starts.
const USER_START: u32 = 0x0880_0000;
/// The start of it, which the system keeps.
pub(crate) const SYSTEM_RANGE: Range<u32> = USER_START..USER_START + (16 << 10);
/// Assumed: what a large plugin takes of the user partition.
const PLUGIN_LEN: u32 = 1536 << 10;
/// Where Adrenaline keeps its image of flash0, and how much of it ARK guards.
const VITA_FLASH: Range<u32> = 0x0b00_0000..0x0b20_0000;
/// The files that may be open at once. That is a Vita's limit, and is assumed of a PSP's driver.
const MAX_OPEN_FILES: usize = 10;
/// Assumed: those of them that plugins hold.
const PLUGIN_FILES: usize = 2;

/// A kind of device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Profile {
    /// The oldest PSP, with 24 MiB for a program.
    Psp1000,
    /// The same with a plugin, which has some of that RAM, two open files, and the first slot for
    /// a power callback.
    Psp1000WithPlugin,
    /// A PSP-2000 or later, which gives 52 MiB to a program that asks.
    Psp2000,
    /// A Vita under Adrenaline, with plugins' files open. It offers as much, but has an image of
    /// flash0 in the middle of it.
    Vita,
}

impl Profile {
    /// Every kind.
    pub const ALL: [Self; 4] = [Self::Psp1000, Self::Psp1000WithPlugin, Self::Psp2000, Self::Vita];

    /// The part of the user partition that is free before a program is loaded.
    pub(crate) fn free_ram(self, wants_extra_ram: bool) -> Range<u32> {
        let plugin = if self == Self::Psp1000WithPlugin { PLUGIN_LEN } else { 0 };
        let has_extra = wants_extra_ram && matches!(self, Self::Psp2000 | Self::Vita);
        SYSTEM_RANGE.end + plugin..USER_START + if has_extra { 52 << 20 } else { 24 << 20 }
    }

    pub(crate) fn flash_image(self) -> Option<Range<u32>> {
        (self == Self::Vita).then_some(VITA_FLASH)
    }

    pub(crate) fn has_plugins(self) -> bool {
        matches!(self, Self::Psp1000WithPlugin | Self::Vita)
    }

    /// The files and folders that a program can have open.
    pub(crate) fn max_open_files(self) -> usize {
        MAX_OPEN_FILES - if self.has_plugins() { PLUGIN_FILES } else { 0 }
    }
}
