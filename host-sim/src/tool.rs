//! What the subcommands share: their command lines, and how they end.

use std::ffi::{OsStr, OsString};
use std::fmt::Display;
use std::fs;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use lexopt::Arg;

use crate::BAD_USAGE;
use crate::new_file::NewFile;

/// A subcommand.
pub(crate) struct Tool {
    pub(crate) name: &'static str,
    pub(crate) usage: &'static str,
    /// The names of its options that take no value, and of those that take one.
    pub(crate) flags: &'static [&'static str],
    pub(crate) settings: &'static [&'static str],
}

/// A subcommand's arguments.
#[derive(Default)]
pub(crate) struct Arguments {
    words: Vec<OsString>,
    options: Vec<(String, OsString)>,
}

impl Arguments {
    /// Those that are not options.
    pub(crate) fn words(&self) -> Vec<&OsStr> {
        self.words.iter().map(AsRef::as_ref).collect()
    }

    /// An option's last value, which is empty if it takes none.
    pub(crate) fn option(&self, name: &str) -> Option<&OsStr> {
        self.options.iter().rfind(|option| option.0 == name).map(|option| &*option.1)
    }
}

impl Tool {
    /// Shows the usage if that is asked for, and otherwise has `work` done. Its outer error is one of
    /// usage. Returns the exit status.
    pub(crate) fn run(
        &self,
        arguments: &[&OsStr],
        work: impl FnOnce(&Arguments) -> Result<Result<()>>,
    ) -> u8 {
        if arguments.iter().any(|it| matches!(it.to_str(), Some("--help" | "-help" | "-h"))) {
            return u8::from(writeln!(io::stdout(), "{}", self.usage).is_err());
        }
        let parsed = self.parse(arguments).map_err(|error| anyhow::anyhow!("{error}."));
        let (complaint, status) = match parsed.and_then(|arguments| work(&arguments)) {
            Ok(Ok(())) => return 0,
            Ok(Err(error)) => (format!("{error:#}"), 1),
            Err(error) => (format!("{error} See temblor {} --help.", self.name), BAD_USAGE),
        };
        complain(complaint);
        status
    }

    fn parse(&self, arguments: &[&OsStr]) -> Result<Arguments, lexopt::Error> {
        // One dash works as well as two, as it does for the game.
        let doubled = arguments.iter().map(|&argument| {
            let name = argument
                .as_encoded_bytes()
                .strip_prefix(b"-")
                .and_then(|rest| rest.split(|&it| it == b'=').next());
            let is_option =
                self.flags.iter().chain(self.settings).any(|it| Some(it.as_bytes()) == name);
            OsString::from_iter([OsStr::new(if is_option { "-" } else { "" }), argument])
        });
        let (mut parser, mut parsed) = (lexopt::Parser::from_args(doubled), Arguments::default());
        while let Some(argument) = parser.next()? {
            match argument {
                Arg::Value(word) => parsed.words.push(word),
                Arg::Long(name) if self.flags.contains(&name) => {
                    parsed.options.push((name.into(), "".into()))
                }
                Arg::Long(name) if self.settings.contains(&name) => {
                    parsed.options.push((name.into(), parser.value()?))
                }
                _ => return Err(argument.unexpected()),
            }
        }
        Ok(parsed)
    }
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

/// At most so many names between commas, and then how many more there are.
pub(crate) fn first_few(names: impl ExactSizeIterator<Item = String>, most: usize) -> String {
    let more = names.len().saturating_sub(most);
    let named = Vec::from_iter(names.take(most)).join(", ");
    if more > 0 { format!("{named} and {more} more") } else { named }
}
