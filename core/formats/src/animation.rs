//! Groups of poses, skins or sprite frames that play by themselves.

use crate::FormatError;
use crate::cursor::{Cursor, records};

/// When each member of a group ends, in seconds from the group's start.
#[derive(Clone, Copy)]
pub struct EndTimes<'a>(&'a [u8]);

impl<'a> EndTimes<'a> {
    /// The times of something that is no group: one member that stays.
    pub(crate) const SINGLE: Self = Self(&1f32.to_le_bytes());

    pub(crate) fn read(cursor: &mut Cursor<'a>, count: u32) -> Result<Self, FormatError> {
        FormatError::unless(count > 0, "a group is empty")?;
        cursor.array::<f32>(count, "group timings").map(Self)
    }

    /// The number of members, at least 1.
    pub fn count(self) -> usize {
        self.0.len() / size_of::<f32>()
    }

    /// Rising times. Some tools write each member's duration instead, or nothing of use; a time
    /// that does not rise counts as a duration, and an unusable one as a tenth of a second.
    pub fn iter(self) -> impl Iterator<Item = f32> {
        records::<f32>(self.0).scan(0.0, |end: &mut f32, time| {
            let time = if (0.001..3600.0).contains(&time) { time } else { 0.1 };
            *end = if time > *end { time } else { *end + time };
            Some(*end)
        })
    }
}

/// Whether each of some numbers could have come from [`EndTimes::iter`].
pub fn are_end_times(ends: &[f32]) -> bool {
    ends.iter().all(|end| (0.001..1e7).contains(end))
}

/// Which member shows at `time`, and how far through its turn it is, given their rising end times.
pub fn member_at(ends: &[f32], time: f32) -> (usize, f32) {
    let [.., _, period] = *ends else { return (0, 0.0) };
    let phase = time - (time / period) as i32 as f32 * period;
    let member = ends.iter().position(|&end| phase < end).unwrap_or(0);
    let start = member.checked_sub(1).map_or(0.0, |previous| ends[previous]);
    (member, temblor_base::math::clamp((phase - start) / (ends[member] - start), 0.0, 1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_end_time_is_the_period() {
        let ends = [0.25, 0.5, 1.0];
        assert_eq!(member_at(&ends, 0.125), (0, 0.5));
        assert_eq!(member_at(&ends, 7.25), (1, 0.0));
        assert_eq!(member_at(&ends, 2.875), (2, 0.75));
    }

    #[test]
    fn times_that_do_not_rise_are_durations() {
        let times = [0.25, 0.25, f32::NAN];
        assert!(EndTimes(bytemuck::cast_slice(&times)).iter().eq([0.25, 0.5, 0.6]));
    }
}
