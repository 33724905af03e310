//! What the subcommands share: their command lines, and how they end.

use std::fmt::Display;
use std::fs;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use indicatif::{ProgressBar, ProgressStyle};

use crate::BAD_USAGE;

/// A subcommand's arguments.
pub(crate) struct Arguments<'a> {
    /// Those that are not options.
    pub(crate) words: Vec<&'a str>,
    options: Vec<(&'a str, &'a str)>,
}

impl<'a> Arguments<'a> {
    /// Takes the options that are `known`. One that has a value ends with `=` there.
    pub(crate) fn parse(arguments: &[&'a str], known: &[&str]) -> Result<Self> {
        let (mut words, mut options) = (Vec::new(), Vec::new());
        let mut rest = arguments.iter().copied();
        while let Some(argument) = rest.next() {
            let Some(option) = argument.strip_prefix("--").or(argument.strip_prefix('-')) else {
                words.push(argument);
                continue;
            };
            let (name, value) =
                option.split_once('=').map_or((option, None), |(a, b)| (a, Some(b)));
            if known.contains(&&*format!("{name}=")) {
                let Some(value) = value.or_else(|| rest.next()) else {
                    bail!("--{name} needs a value.")
                };
                options.push((name, value));
            } else if known.contains(&option) {
                options.push((name, ""));
            } else {
                bail!("There is no option {argument}.");
            }
        }
        Ok(Self { words, options })
    }

    /// An option's last value, which is empty if it takes none.
    pub(crate) fn option(&self, name: &str) -> Option<&'a str> {
        self.options.iter().rfind(|option| option.0 == name).map(|option| option.1)
    }
}

/// Shows `usage` if it is asked for. Otherwise lets `parse` make sense of the arguments and `work`
/// carry that out. Returns the exit status.
pub(crate) fn run<'a, T>(
    (name, usage): (&str, &str),
    arguments: &[&'a str],
    parse: impl FnOnce(&[&'a str]) -> Result<T>,
    work: impl FnOnce(T) -> Result<()>,
) -> u8 {
    if arguments.iter().any(|argument| matches!(*argument, "--help" | "-help" | "-h")) {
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
    let folder = path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(".".as_ref());
    let create = |()| tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path));
    let mut file = fs::create_dir_all(folder).and_then(create).with_context(unwritten)?;
    // Any other complaint is about what was to go into it.
    let made = fill(file.as_file_mut()).map_err(|error| match error.is::<io::Error>() {
        true => error.context(unwritten()),
        false => error,
    })?;
    file.persist(path).map_err(|error| error.error).with_context(unwritten)?;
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
