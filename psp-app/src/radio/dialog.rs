//! The system's dialog for choosing a Wi-Fi connection. It draws into the program's frame buffers.

use core::mem::zeroed;

use psp::sys::{
    self, SystemParamId, UtilityDialogButtonAccept, UtilityDialogCommon, UtilityNetconfData,
};
use temblor_engine::{SCREEN_HEIGHT, SCREEN_STRIDE, SCREEN_WIDTH, VRAM_ADDRESS};

use crate::{display, power, system};

/// The engine's two frame buffers are at the start of VRAM.
const BUFFER_LEN: usize = 2 * SCREEN_STRIDE * SCREEN_HEIGHT;
/// The dialog's states.
const GONE: i32 = 0;
const VISIBLE: i32 = 2;
const ENDING: i32 = 3;

/// A display list that only has the GE draw into the frame buffer at an offset, and all of it.
fn aiming_list(offset: u32) -> [u32; 12] {
    let [width, height] = [SCREEN_WIDTH, SCREEN_HEIGHT].map(|side| side as u32);
    let corner = (height - 1) << 10 | (width - 1);
    let commands = [
        (0xd2, 0), // The pixels are 565.
        (0x9c, offset),
        (0x9d, SCREEN_STRIDE as u32),
        (0x15, 0), // The region, and then the scissor.
        (0x16, corner),
        (0xd4, 0),
        (0xd5, corner),
        (0x4c, (2048 - width / 2) << 4), // Where the screen is in the GE's space.
        (0x4d, (2048 - height / 2) << 4),
        (0x23, 0), // No depth test.
        (0x0f, 0), // Finish, and end.
        (0x0c, 0),
    ];
    commands.map(|(command, operand): (u32, u32)| command << 24 | operand)
}

/// Shows the dialog until it is over. Gives the system's error if it cannot start.
pub(super) fn run() -> i32 {
    // The system keeps a pointer to this, even if the program is left through HOME.
    // SAFETY: zeros are a value of each field, and ask for a connection to an access point.
    static mut DATA: UtilityNetconfData = unsafe { zeroed() };
    let data = &raw mut DATA;
    // SAFETY: only this thread has the data, and VRAM is plain bytes that the GE has finished with.
    unsafe {
        let accept = match system::circle_confirms() {
            true => UtilityDialogButtonAccept::Circle,
            false => UtilityDialogButtonAccept::Cross,
        };
        (*data).base = UtilityDialogCommon {
            size: size_of::<UtilityNetconfData>() as u32,
            button_accept: accept,
            graphics_thread: 17,
            access_thread: 19,
            font_thread: 18,
            sound_thread: 16,
            ..zeroed()
        };
        sys::sceUtilityGetSystemParamInt(
            SystemParamId::Language,
            (&raw mut (*data).base.language).cast(),
        );
        let started = sys::sceUtilityNetconfInitStart(data);
        for offset in [0, BUFFER_LEN]
            .into_iter()
            .cycle()
            .take_while(|_| started >= 0 && !power::exit_wanted())
        {
            (VRAM_ADDRESS as *mut u8).add(offset).write_bytes(0, BUFFER_LEN);
            let list = psp::Align16(aiming_list(offset as u32));
            display::start_list(list.0.as_ptr() as u32);
            display::wait_for_ge();
            match sys::sceUtilityNetconfGetStatus() {
                VISIBLE => _ = sys::sceUtilityNetconfUpdate(1),
                ENDING => _ = sys::sceUtilityNetconfShutdownStart(),
                ..=GONE => break,
                _ => {}
            }
            display::set_framebuffer(offset as u32, true);
            display::wait_for_vblank();
        }
        started
    }
}
