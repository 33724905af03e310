//! Running host-sim with a GPU, which on a machine without one is Mesa's in software.

use temblor::gpu::Gpu;

use crate::{Image, Outcome, TestDir, Tolerance};

/// How many times a PSP's screen the large picture is.
const ENLARGEMENT: usize = 4;

impl TestDir {
    /// As [`TestDir::draw_on_desktop`] with a GPU's picture of some size, unless the test has to be skipped.
    pub fn draw_on_gpu(&self, arguments: &str, size: [u32; 2]) -> Option<Outcome> {
        let gpu = Gpu::open(None, None, size).inspect_err(|why| println!("There is no GPU: {why}"));
        let mut gpu =
            gpu.ok().or_else(|| temblor_testkit::required("a Vulkan driver".into()).and(None))?;
        // A driver in software has it only if the test names it.
        gpu.has_anisotropy |= arguments.contains("anisotropy");
        Some(self.run_session(arguments, false, Some(gpu), |_, _| {}))
    }

    /// Asserts that a GPU's last frame is near a golden: at a PSP's size, and at 1920 by 1088 once reduced.
    #[track_caller]
    pub fn assert_gpu_is_near_golden(&self, arguments: &str, name: &str) {
        for (scale, tolerance) in [(1, Tolerance::GPU), (ENLARGEMENT, Tolerance::GPU_REDUCED)] {
            let size = [480, 272].map(|side| side * scale as u32);
            let Some(outcome) = self.draw_on_gpu(arguments, size) else { return };
            outcome.succeeded().screenshot().reduced(scale).assert_is_near_golden(name, tolerance);
        }
    }
}

impl Image {
    /// The mean of each square of some pixels a side.
    pub fn reduced(&self, side: usize) -> Self {
        let (width, height) = (self.width / side, self.pixels.len() / self.width / side);
        let mean = |at: usize| {
            let square = (0..side * side).map(|part| {
                self.pixel(at % width * side + part % side, at / width * side + part / side)
            });
            let sums = square
                .fold([0; 3], |sums, pixel| [0, 1, 2].map(|it| sums[it] + usize::from(pixel[it])));
            sums.map(|sum| ((sum + side * side / 2) / (side * side)) as u8)
        };
        Self { width, pixels: (0..width * height).map(mean).collect() }
    }
}
