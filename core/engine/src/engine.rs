//! The engine's frame.

use temblor_base::{Input, Path};

use crate::machine::{Frame, FrameCost, Machine, Picture, Status};
use crate::options::Options;
use crate::report::{FrameSample, Report};
use crate::screenshot;

/// The longest path that the command line can name.
const MAX_PATH_LEN: usize = 1024;
/// The bytes set aside for each of the two display lists.
const LIST_LEN: usize = 256;

/// The whole of the engine's state, apart from what is in the machine's memory. It is too big for
/// a small stack: keep it in a static, or in a box made on a big one.
pub struct Engine {
    frame: u32,
    frame_limit: Option<u32>,
    headless: bool,
    report_path: Option<heapless::String<MAX_PATH_LEN>>,
    screenshot_path: Option<heapless::String<MAX_PATH_LEN>>,
    report: Report,
    last_picture: Option<Picture>,
    frame_began: u64,
    frame_micros: u32,
    failure: Option<&'static str>,
}

impl Engine {
    /// An engine that has not started.
    pub const fn new() -> Self {
        Self {
            frame: 0,
            frame_limit: None,
            headless: false,
            report_path: None,
            screenshot_path: None,
            report: Report::new(),
            last_picture: None,
            frame_began: 0,
            frame_micros: 0,
            failure: None,
        }
    }

    /// Starts the game. A failure becomes [`Status::Failed`] on the next step.
    pub fn start(&mut self, machine: &mut Machine<'_>, options: &Options<'_>) {
        self.frame_limit = options.frames;
        self.headless = options.headless;
        match [options.report, options.screenshot]
            .map(|path| path.map(TryInto::try_into).transpose())
        {
            [Ok(report), Ok(screenshot)] => {
                (self.report_path, self.screenshot_path) = (report, screenshot);
            }
            _ => self.failure = Some("A path on the command line is too long."),
        }
        self.report.memory_budget = machine.block.len() as u32;
        self.report.restart_timing();
        self.frame_began = machine.platform.now_micros();
    }

    /// Makes one frame.
    pub fn step(&mut self, machine: &mut Machine<'_>, _input: &Input) -> Frame<'_> {
        let now = machine.platform.now_micros();
        self.frame_micros = (now - core::mem::replace(&mut self.frame_began, now)) as u32;
        let side = self.frame & 1;
        self.frame += 1;
        self.last_picture = Some(clear_screen(machine, side));
        let status = match self.frame_limit {
            _ if self.failure.is_some() => Status::Failed,
            Some(limit) if self.frame >= limit => Status::Quit,
            _ => Status::Running,
        };
        let paced = !self.headless;
        Frame { picture: self.last_picture, samples: &[], paced, wants_mouse: true, status }
    }

    /// Takes the cost of the last step's frame, once that has been submitted.
    pub fn frame_done(&mut self, cost: FrameCost) {
        let FrameCost { idle_micros, ge } = cost;
        let elapsed_micros = self.frame_micros;
        self.report.add_frame(FrameSample {
            elapsed_micros,
            idle_micros,
            draws: 1,
            vertices: 2,
            ge,
        });
        if let Some(ge) = ge {
            self.report.add_faults(ge.faults);
        }
    }

    /// Why the status is [`Status::Failed`], in words for the player.
    pub fn failure(&self) -> Option<&str> {
        self.failure
    }

    /// Writes what the run leaves behind, and returns its exit status. The GE must have finished.
    pub fn finish(&mut self, machine: &mut Machine<'_>) -> u8 {
        if let (Some(path), Some(picture)) = (&self.screenshot_path, self.last_picture) {
            let path = Path::Argument(path);
            if screenshot::write(machine.platform, path, machine.vram, picture.framebuffer).is_err()
            {
                self.failure = Some("The screenshot could not be written.");
            }
        }
        if let Some(failure) = self.failure {
            self.report.add_error(failure);
        }
        if let Some(path) = &self.report_path
            && self.report.write(machine.platform, Path::Argument(path)).is_err()
        {
            self.failure = Some("The report could not be written.");
        }
        self.failure.is_some().into()
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

/// Writes a list that fills one of the two frame buffers with a dithered brown.
fn clear_screen(machine: &mut Machine<'_>, side: u32) -> Picture {
    let list = machine.block_address + side * LIST_LEN as u32;
    let (framebuffer, vertices) = (side * 0x44000, list + LIST_LEN as u32 - 24);
    let commands = [
        0xd200_0000,
        0x9c00_0000 | framebuffer,
        0x9d00_0200,
        0x9e08_8000,
        0x9f00_0200,
        0x1500_0000,
        0x1600_0000 | 271 << 10 | 479,
        0xd400_0000,
        0xd500_0000 | 271 << 10 | 479,
        0x4c00_0000,
        0x4d00_0000,
        0xe200_1d0c,
        0xe300_f3e2,
        0xe400_0c1d,
        0xe500_e2f3,
        0x2000_0001,
        0xe800_0000,
        0xd300_0701,
        0x1280_011c,
        0x1000_0000 | (vertices >> 24) << 16,
        0x0100_0000 | vertices & 0xff_ffff,
        0x0406_0002,
        0xd300_0000,
        0x0f00_0000,
        0x0c00_0000,
    ];
    let corners = [0xff23_4567, 0, 0, 0xff23_4567, 272 << 16 | 480, 0];
    let words: &mut [u32] =
        bytemuck::cast_slice_mut(&mut machine.block[side as usize * LIST_LEN..][..LIST_LEN]);
    words[..commands.len()].copy_from_slice(&commands);
    words[LIST_LEN / 4 - corners.len()..].copy_from_slice(&corners);
    Picture { list, framebuffer }
}
