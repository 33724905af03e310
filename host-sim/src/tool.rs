//! What the subcommands share: their command lines, and how they end.

use std::ffi::OsStr;
use std::fmt::Display;
use std::fs;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use clap_lex::OsStrExt;
use indicatif::{ProgressBar, ProgressStyle};

use crate::BAD_USAGE;
use crate::new_file::NewFile;

/// A subcommand's arguments.
pub(crate) struct Arguments<'a> {
    /// Those that are not options.
    pub(crate) words: Vec<&'a OsStr>,
    options: Vec<(&'a str, &'a OsStr)>,
}

impl<'a> Arguments<'a> {
    /// Takes the options that are `known`. One that has a value ends with `=` there.
    pub(crate) fn parse(arguments: &[&'a OsStr], known: &[&str]) -> Result<Self> {
        let (mut words, mut options) = (Vec::new(), Vec::new());
        let mut rest = arguments.iter().copied();
        while let Some(argument) = rest.next() {
            let Some(option) = argument.strip_prefix("--").or(argument.strip_prefix("-")) else {
                words.push(argument);
                continue;
            };
            let (name, value) =
                option.split_once("=").map_or((option, None), |(a, b)| (a, Some(b)));
            let name = name.to_str().unwrap_or_default();
            if known.contains(&&*format!("{name}=")) {
                let Some(value) = value.or_else(|| rest.next()) else {
                    bail!("--{name} needs a value.")
                };
                options.push((name, value));
            } else if known.contains(&name) && value.is_none() {
                options.push((name, "".as_ref()));
            } else {
                bail!("There is no option {}.", argument.display());
            }
        }
        Ok(Self { words, options })
    }

    /// An option's last value, which is empty if it takes none.
    pub(crate) fn option(&self, name: &str) -> Option<&'a OsStr> {
        self.options.iter().rfind(|option| option.0 == name).map(|option| option.1)
    }
}

/// Shows `usage` if it is asked for. Otherwise lets `parse` make sense of the arguments and `work`
/// carry that out. Returns the exit status.
pub(crate) fn run<'a, T>(
    (name, usage): (&str, &str),
    arguments: &[&'a OsStr],
    parse: impl FnOnce(&[&'a OsStr]) -> Result<T>,
    work: impl FnOnce(T) -> Result<()>,
) -> u8 {
    if arguments.iter().any(|argument| matches!(argument.to_str(), Some("--help" | "-help" | "-h")))
    {
        return u8::from(writeln!(io::stdout(), "{usage}").is_err());
    }
    let (complaint, status) = match parse(arguments).map(work) {
        Ok(Ok(())) => return 0,
        Ok(Err(error)) => (format!("{error:#}"), 1),
        Err(error) => (format!("{error} See temblor {name} --help."), BAD_USAGE),
    };
    complain(complaint);
    status
}

/// Makes a file, which takes its name only once it is whole. A link of that name is not followed.
pub(crate) fn replace<T>(path: &Path, fill: impl FnOnce(&mut fs::File) -> Result<T>) -> Result<T> {
    let unwritten = || format!("{} cannot be written", path.display());
    let mut file = NewFile::create(path).with_context(unwritten)?;
    // Any other complaint is about what was to go into it.
    let made = fill(file.contents()).map_err(|error| match error.is::<io::Error>() {
        true => error.context(unwritten()),
        false => error,
    })?;
    file.persist().with_context(unwritten)?;
    Ok(made)
}

/// A bar for a terminal. `count` is indicatif's template of how far it is.
pub(crate) fn progress_bar(label: &str, count: &str, len: u64) -> Result<ProgressBar> {
    let style =
        ProgressStyle::with_template(&format!("{{prefix}} [{{bar:30}}] {count} {{wide_msg}}"))?;
    Ok(ProgressBar::new(len)
        .with_style(style.progress_chars("=> "))
        .with_prefix(printable(label.as_bytes())))
}

/// Prints a line. That nobody reads it is no reason to stop.
pub(crate) fn say(line: impl Display) {
    writeln!(io::stdout(), "{}", printable(line.to_string().as_bytes())).ok();
}

/// The same on standard error.
pub(crate) fn complain(line: impl Display) {
    writeln!(io::stderr(), "temblor: {}", printable(line.to_string().as_bytes())).ok();
}

/// A name from a file, with nothing in it that a terminal would obey.
pub(crate) fn printable(name: &[u8]) -> String {
    String::from_utf8_lossy(name).replace(char::is_control, "?")
}
