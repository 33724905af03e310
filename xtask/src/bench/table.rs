//! The targets, and how the measurements compare with them.

use temblor_tests::{Report, StageMs};

/// A measurement beside its target.
pub(super) struct Row {
    pub(super) measure: String,
    pub(super) target: String,
    pub(super) result: String,
    pub(super) is_met: bool,
}

impl Row {
    pub(super) fn at_most(measure: String, limit: f64, result: f64, unit: &str) -> Self {
        let (target, is_met) = (format!("<= {limit} {unit}"), result <= limit);
        Self { measure, target, result: format!("{result:.2}"), is_met }
    }

    pub(super) fn at_least(measure: String, limit: f64, result: f64, unit: &str) -> Self {
        let (target, is_met) = (format!(">= {limit} {unit}"), result >= limit);
        Self { measure, target, result: format!("{result:.2}"), is_met }
    }
}

pub(super) fn print(rows: &[Row]) {
    let width = rows.iter().map(|row| row.measure.len()).max().unwrap_or(0);
    println!("{:width$}  {:14} {:>9}", "Measure", "Target", "Result");
    for Row { measure, target, result, is_met } in rows {
        let verdict = if *is_met { "met" } else { "MISSED" };
        println!("{measure:width$}  {target:14} {result:>9}  {verdict}");
    }
}

/// The heads of the columns of [`frame_times`].
pub(crate) const FRAME_TIMES: &str =
    "  mean    p99    max | server client   draw  sound system | slowest frame's, in that order";

/// The milliseconds of a run's frames, and of their stages.
pub(crate) fn frame_times(report: &Report) -> String {
    let stages = |StageMs { server, client, draw, sound, system }| {
        format!("{server:6.2} {client:6.2} {draw:6.2} {sound:6.2} {system:6.2}")
    };
    let (whole, mean, slowest) = (report.frame_ms, report.stage_ms, report.slowest_ms);
    let whole = format!("{:6.2} {:6.2} {:6.2}", whole.mean, whole.p99, whole.max);
    format!("{whole} | {} | {}", stages(mean), stages(slowest))
}
