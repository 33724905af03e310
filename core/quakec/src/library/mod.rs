//! The built-ins that only reckon, which a game and its HUD both have.

mod format;
mod maths;
mod text;

use temblor_base::Vec3;

pub use maths::axes_along;

use crate::strings::MAX_STRING_BYTES;
use crate::{Fault, Vm};

type Text = heapless::Vec<u8, MAX_STRING_BYTES>;

/// Whether these make up all of an extension that `checkextension` asks about.
pub fn is_library_extension(name: &[u8]) -> bool {
    const EXTENSIONS: [&str; 8] = [
        "DP_QC_ASINACOSATANATAN2TAN",
        "DP_QC_ETOS",
        "DP_QC_LOG",
        "DP_QC_MINMAXBOUND",
        "DP_QC_MULTIPLETEMPSTRINGS",
        "DP_QC_SINCOSSQRTPOW",
        "DP_QC_STRING_CASE_FUNCTIONS",
        "EXT_BITSHIFT",
    ];
    EXTENSIONS.iter().any(|known| known.as_bytes().eq_ignore_ascii_case(name))
}

impl Vm<'_> {
    /// Runs a built-in if it is one of these, and says whether it was.
    #[inline]
    pub fn call_library(&mut self, number: u32) -> Result<bool, Fault> {
        match number {
            9 => self.set_result(self.argument::<Vec3>(0).normalized()),
            12 => self.set_result(self.argument::<Vec3>(0).length()),
            13 => self.set_result(maths::yaw_of(self.argument(0))),
            26 => maths::number_to_text(self),
            27 => maths::vector_to_text(self),
            36 => self.set_result(maths::nearest_whole(self.argument(0))),
            37 => self.set_result(libm::floorf(self.argument(0))),
            38 => self.set_result(libm::ceilf(self.argument(0))),
            43 => self.set_result(self.argument::<f32>(0).abs()),
            51 => self.set_result(maths::angles_of(self.argument(0))),
            _ => return self.call_later_library(number),
        }
        Ok(true)
    }

    #[inline(never)] // This keeps the original's built-ins close together.
    fn call_later_library(&mut self, number: u32) -> Result<bool, Fault> {
        match number {
            _ if let Some(result) = maths::calculate(self, number) => self.set_result(result),
            65 => {
                let number = self.resolve(self.argument(0)).0;
                let text = self.temporary_string(format_args!("entity {number}"));
                self.set_result(text);
            }
            900 => self.set_result(self.argument::<f32>(0) as i32),
            901 => self.set_result(self.argument::<i32>(0) as f32),
            118 => text::keep(self).map(|kept| self.set_result(kept))?,
            119 => self.release_string(self.argument(0)),
            _ => return Ok(text::run(self, number)),
        }
        Ok(true)
    }
}
