//! Shared games, on a simulated network. `tests/tests/network/figures.rs` plays them.

use anyhow::{Result, bail, ensure};

use super::table::Row;

pub(super) fn run() -> Result<Vec<Row>> {
    let log = super::output_of_tests("network::figures")?;
    let mut lines: Vec<_> =
        log.lines().filter_map(|line| Some(line.split_once("figure ")?.1)).collect();
    ensure!(!lines.is_empty(), "the games gave no figures");
    lines.sort_unstable();
    let rows: Vec<_> = lines.into_iter().map(row).collect::<Result<_>>()?;
    for Row { measure, result, target, .. } in &rows {
        println!("{measure}: {result} ({target})");
    }
    Ok(rows)
}

fn row(line: &str) -> Result<Row> {
    let [kind, game, number] = line.split(' ').collect::<Vec<_>>()[..] else {
        bail!("a game said: {line}")
    };
    let (name, number) = (|what| format!("{game}: {what}"), number.parse()?);
    Ok(match kind {
        "small" => Row::at_least(
            name("corrections under 2 units, at 150 ms and 5% loss"),
            99.0,
            number,
            "%",
        ),
        "traffic" => Row::at_most(name("most sent to one of eight players"), 8.0, number, "KB/s"),
        "host" => {
            Row::at_most(name("p99 of a PSP-1000 that hosts four, modelled"), 16.7, number, "ms")
        }
        "growth" => {
            Row::at_most(name("growth of a server of 16 from 5 to 60 minutes"), 0.0, number, "KiB")
        }
        _ => bail!("a game said: {line}"),
    })
}
