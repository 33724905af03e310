//! Temblor's build, test and benchmark tasks: `cargo xtask help` lists them.

mod assets;

use anyhow::{Result, bail};

const HELP: &str = "\
Usage: cargo xtask TASK

  assets   recompile the built-in level and the QuakeC; --extract DIR writes the game out
  help     list the tasks
";

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    match arguments[..] {
        [] | ["help" | "--help" | "-h"] => print!("{HELP}"),
        ["assets", ref rest @ ..] => assets::run(rest)?,
        _ => bail!("there is no task `{}`\n\n{HELP}", arguments.join(" ")),
    }
    Ok(())
}
