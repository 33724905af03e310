//! What `help` says of each command.

use temblor_base::Printable;
use temblor_console::{Command, Console, Row, Source};
use temblor_games::{Listing, starts_with};

use crate::dispatch;

/// Prints what is known of a command, an alias or a variable.
pub(crate) fn explain(name: &[u8], console: &mut Console) {
    let alias = console.aliases().find(|(known, _)| known.eq_ignore_ascii_case(name));
    let alias = alias.map(|(_, text)| temblor_ui::message(Printable(text)));
    if let Some(Row { usage, help, .. }) = dispatch::find(name) {
        writeln!(console, "{usage}: {help}.");
    } else if let Some(text) = alias {
        writeln!(console, "{} is an alias for: {text}", Printable(name));
    } else if console.vars.text_named(name).is_some() {
        console.run(&Command::parse(name).by(Source::Player));
    } else {
        writeln!(console, "There is no command or variable \"{}\".", Printable(name));
    }
}

/// Prints the names of the commands that start with `prefix`.
pub(crate) fn list(prefix: &[u8], console: &mut Console) {
    let mut names = Listing::new();
    dispatch::rows().for_each(|row| names.add(row.name()));
    names.retain(|name| starts_with(name, prefix));
    names.iter().for_each(|name| write!(console, "{} ", Printable(name)));
    writeln!(
        console,
        "\n\"help NAME\" explains a command or a variable. \"cvarlist\" lists the variables."
    );
}

#[cfg(test)]
mod page;
