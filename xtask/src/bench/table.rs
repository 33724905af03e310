//! The targets, and how the measurements compare with them.

use anyhow::{Result, ensure};

/// How the table starts.
pub(super) const FIRST_HEAD: &str = "Measure ";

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

    pub(super) fn between(measure: String, [low, high]: [f64; 2], result: f64, unit: &str) -> Self {
        let (target, is_met) = (format!("{low} to {high} {unit}"), (low..=high).contains(&result));
        Self { measure, target, result: format!("{result:.2}"), is_met }
    }
}

/// Prints the rows, and fails if any has missed its target.
pub(super) fn judge(rows: &[Row]) -> Result<()> {
    let width = rows.iter().map(|row| row.measure.len()).max().unwrap_or(0);
    println!("{:width$}  {:14} {:>9}", FIRST_HEAD, "Target", "Result");
    for Row { measure, target, result, is_met } in rows {
        let verdict = if *is_met { "met" } else { "MISSED" };
        println!("{measure:width$}  {target:14} {result:>9}  {verdict}");
    }
    let missed = rows.iter().filter(|row| !row.is_met).count();
    ensure!(missed == 0, "{missed} of {} targets were missed", rows.len());
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_missed_target_fails_the_benchmark() {
        let rows = |ms| {
            [Row::at_least("Rate".into(), 60.0, 60.0, ""), Row::at_most("Time".into(), 8.0, ms, "")]
        };
        assert!(judge(&rows(8.0)).is_ok());
        assert!(judge(&rows(8.1)).is_err() && judge(&rows(f64::NAN)).is_err());
    }
}
