//! `cargo xtask bench --write`: the manual's page of figures.
//!
//! Each of its blocks starts with the command that prints it, and is replaced by what that prints now.

use std::collections::BTreeMap;
use std::process::Stdio;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use temblor_testkit::checkout;

use super::table;
use crate::process::command;

const PAGE: &str = "docs/reference/benchmarks.md";
const BLOCK_START: &str = "```text\n$ cargo xtask bench ";

/// Writes the blocks of these parts again, or all of them.
pub(crate) fn write(parts: &[&str]) -> Result<()> {
    let read = || fs::read_to_string(checkout().join(PAGE));
    for line in read()?.split(BLOCK_START).skip(1).filter_map(|block| block.lines().next()) {
        if parts.is_empty() || line.split(' ').any(|word| parts.contains(&word)) {
            // The page may be edited in the minutes that this takes.
            let (figures, page) = (measure(line)?, read()?);
            let head = format!("{BLOCK_START}{line}\n");
            let (before, block) = page.split_once(&head).context("a block has gone")?;
            let (_, after) = block.split_once("```").context("a block has no end")?;
            fs::write(checkout().join(PAGE), format!("{before}{head}{figures}\n```{after}"))?;
        }
    }
    Ok(())
}

/// A missed target is no error here. The page names those, and leaves out their table, which repeats its figures.
fn measure(arguments: &str) -> Result<String> {
    let mut bench = command(env::current_exe()?);
    let output = bench.arg("bench").args(arguments.split(' ')).stderr(Stdio::inherit()).output()?;
    let printed = String::from_utf8(output.stdout)?;
    ensure!(output.status.success() || printed.contains("MISSED"), "bench {arguments} failed");
    let (figures, verdicts) = printed.split_once(table::FIRST_HEAD).unwrap_or((&printed, ""));
    let is_repeat =
        |line: &str| line.contains("EBOOT.PBP") || line.contains(", in milliseconds. The GE's");
    let figures: Vec<_> = figures.lines().filter(|line| !is_repeat(line)).map(narrowed).collect();
    Ok(format!("{}{}", figures.join("\n").trim_end(), misses(verdicts)))
}

/// A line for the table's missed targets: each kind, without its scene, and how often.
fn misses(verdicts: &str) -> String {
    let mut kinds = BTreeMap::<_, u32>::new();
    for row in verdicts.lines().filter(|row| row.ends_with("MISSED")) {
        let measure = row.split("  ").next().unwrap_or(row);
        *kinds.entry(measure.split_once(": ").map_or(measure, |it| it.1)).or_default() += 1;
    }
    let kinds = Vec::from_iter(kinds.iter().map(|(kind, count)| format!("{kind} ({count})")));
    if kinds.is_empty() { String::new() } else { format!("\nMISSED: {}", kinds.join("; ")) }
}

/// A row without its second and third groups of columns, if it has both: the stages of a frame.
fn narrowed(row: &str) -> String {
    match Vec::from_iter(row.split(" | "))[..] {
        [times, _, _, ref rest @ ..] => [&[times], rest].concat().join(" | "),
        _ => row.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn missed_targets_are_named_by_kind_and_those_that_are_met_are_not() {
        let rows = "a: p99  <= 8 ms  9.00  MISSED\nb: p99  <= 8 ms  9.50  MISSED\n\
                    a: worst  <= 16 ms  9.00  met\nLoad  <= 3 s  4.00  MISSED";
        assert_eq!(misses(rows), "\nMISSED: Load (1); p99 (2)");
        assert_eq!(misses("a: worst  <= 16 ms  9.00  met"), "");
    }
}
