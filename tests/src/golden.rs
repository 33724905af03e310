//! Comparing pictures, with each other and with the goldens in `tests/goldens`.

use std::fs;
use std::path::Path;

use temblor_testkit::checkout;

use crate::Image;

/// A pixel is an outlier if a channel differs by more than this: two steps of a 565 buffer's red.
const OUTLYING: u8 = 17;

/// How far apart two pictures are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    /// The mean difference of a channel, out of 255.
    pub mean: f64,
    /// The share of pixels with a channel that is more than two 5-bit steps out.
    pub outliers: f64,
}

/// The most that two pictures may differ.
#[derive(Clone, Copy, Debug)]
pub struct Tolerance(pub Difference);

impl Tolerance {
    /// Not at all.
    pub const EXACT: Self = Self(Difference { mean: 0.0, outliers: 0.0 });
    /// As much as the GE model may differ from PPSSPP.
    pub const GE_MODEL: Self = Self(Difference { mean: 0.5, outliers: 0.002 });
    /// As much as a GPU may, whose colours have more bits and no dither.
    pub const GPU: Self = Self(Difference { mean: 5.0, outliers: 0.05 });
    /// The same for its large picture once that is reduced, which has finer mip levels and smoother edges.
    pub const GPU_REDUCED: Self = Self(Difference { mean: 6.0, outliers: 0.1 });
}

impl Image {
    /// How far this is from another picture of the same size.
    pub fn difference(&self, other: &Self) -> Difference {
        let sum: u64 = self.gaps(other).flatten().map(u64::from).sum();
        let outliers = self.gaps(other).filter(|gaps| gaps.iter().any(|&gap| gap > OUTLYING));
        let len = self.pixels.len() as f64;
        Difference { mean: sum as f64 / (3.0 * len), outliers: outliers.count() as f64 / len }
    }

    fn gaps(&self, other: &Self) -> impl Iterator<Item = [u8; 3]> {
        let size = |image: &Self| (image.width, image.pixels.len() / image.width);
        assert_eq!(size(self), size(other), "the pictures' sizes differ");
        let pairs = self.pixels.iter().zip(&other.pixels);
        pairs.map(|(ours, theirs)| [0, 1, 2].map(|channel| ours[channel].abs_diff(theirs[channel])))
    }

    /// Asserts that this is within a tolerance of `wanted`. If it is not, both and a picture of
    /// their difference are left in `target/pictures`.
    #[track_caller]
    pub fn assert_is_near(&self, wanted: &Self, Tolerance(most): Tolerance, name: &str) {
        let found = self.difference(wanted);
        println!("{name} has a {found:?}");
        if found.mean <= most.mean && found.outliers <= most.outliers {
            return;
        }
        let path = |suffix| checkout().join(format!("target/pictures/{name}.{suffix}.png"));
        let pixels = self.gaps(wanted).map(|gaps| gaps.map(|gap| gap.saturating_mul(8))).collect();
        Self { width: self.width, pixels }.save(&path("difference"));
        self.save(&path("found"));
        wanted.save(&path("wanted"));
        panic!("{name} has a {found:?}, over {most:?}. See {}", path("*").display());
    }

    /// Asserts that this frame from PPSSPP is exactly `tests/goldens/NAME.png`. A golden that is
    /// missing is written, and the test fails so that someone looks at it before it is committed.
    #[track_caller]
    pub fn assert_is_golden(&self, name: &str) {
        self.assert_is_golden_in(&checkout().join("tests/goldens"), name);
    }

    #[track_caller]
    fn assert_is_golden_in(&self, folder: &Path, name: &str) {
        let path = folder.join(format!("{name}.png"));
        let Ok(golden) = fs::read(&path) else {
            self.save(&path);
            panic!("{} is new. Look at it, and commit it if it is right.", path.display());
        };
        self.assert_is_near(&Self::from_png(&golden), Tolerance::EXACT, name);
    }

    /// Asserts that this is within a tolerance of a golden, which only PPSSPP's frames may write.
    #[track_caller]
    pub fn assert_is_near_golden(&self, name: &str, tolerance: Tolerance) {
        let Ok(golden) = fs::read(checkout().join(format!("tests/goldens/{name}.png"))) else {
            panic!("there is no golden {name} yet: its test in PPSSPP writes it");
        };
        self.assert_is_near(&Self::from_png(&golden), tolerance, &format!("{name}.model"));
    }
}

#[cfg(test)]
mod tests {
    use std::panic::catch_unwind;

    use super::*;

    fn grey(levels: [u8; 4]) -> Image {
        Image { width: 2, pixels: levels.map(|level| [level; 3]).into() }
    }

    #[test]
    fn an_outlier_is_more_than_two_steps_out() {
        let difference = grey([0, 17, 18, 5]).difference(&grey([0, 0, 0, 10]));
        assert_eq!(difference, Difference { mean: 10.0, outliers: 0.25 });
    }

    #[test]
    fn a_new_golden_fails_once_and_then_allows_no_change() {
        let folder = tempfile::tempdir().unwrap();
        let passes = |levels| {
            catch_unwind(|| grey(levels).assert_is_golden_in(folder.path(), "self-test")).is_ok()
        };
        assert_eq!([[1, 2, 3, 4], [1, 2, 3, 4], [1, 2, 3, 5]].map(passes), [false, true, false]);
        let difference = fs::read(checkout().join("target/pictures/self-test.difference.png"));
        assert!(Image::from_png(&difference.unwrap()) == grey([0, 0, 0, 8]));
    }
}
