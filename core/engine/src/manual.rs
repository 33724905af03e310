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
mod tests {
    extern crate std;

    use std::string::String;
    use std::vec::Vec;
    use std::{format, fs};

    use temblor_console::{Declaration, Persistence};

    use super::*;

    /// The line of the page after which all is generated.
    const MARK: &str = "<!-- Generated from here on: cargo test -p temblor-engine manual -->\n";

    /// How the page names the least trusted source that may use something. Most are open to QuakeC.
    fn mark(source: Source) -> &'static str {
        match source {
            Source::Remote => " (Demo)",
            Source::QuakeC => "",
            Source::Config => " (Config)",
            Source::Shortcut => " (Shortcut)",
            Source::Script => " (Script)",
            Source::Player => " (Player)",
        }
    }

    /// A table in which names that have the same help share a row, at the place of the first.
    fn table(head: &str, entries: impl Iterator<Item = (String, &'static str)>) -> String {
        let mut rows = Vec::<(String, &str)>::new();
        for (name, help) in entries {
            match rows.iter_mut().find(|row| row.1 == help) {
                Some((names, _)) => *names += &format!(", {name}"),
                None => rows.push((name, help)),
            }
        }
        let rows = rows.iter().map(|(names, help)| format!("| {names} | {help} |\n"));
        format!("| {head} |\n| --- | --- |\n{}", String::from_iter(rows))
    }

    fn commands() -> String {
        let sections = dispatch::TABLES.map(|(heading, row_at)| {
            let entries = (0..).map_while(row_at).map(|Row { usage, help, open_to, .. }| {
                (format!("`{}`{}", usage.replace('|', "\\|"), mark(open_to)), help)
            });
            format!("\n### {heading}\n\n{}", table("Command | What it does", entries))
        });
        sections.concat()
    }

    fn settings() -> String {
        let mut all =
            Vec::from_iter(crate::variables::VARIABLES.iter().flat_map(|table| table.rows));
        all.sort_by_key(|var| var.name);
        let entries =
            all.into_iter().map(|&Declaration { name, default, persistence, open_to, help }| {
                let kept = if persistence == Persistence::Temp { "" } else { "\\*" };
                let default = if default.is_empty() { "\"\"" } else { default };
                (format!("`{name} {default}`{kept}{}", mark(open_to)), help)
            });
        format!("\n## Settings\n\n{}", table("Setting, with its default | What it is", entries))
    }

    #[test]
    fn the_manuals_page_has_the_commands_and_settings_as_they_are_defined() {
        let tables = [commands(), settings()];
        let path = temblor_testkit::checkout().join("docs/reference/console.md");
        let page = fs::read_to_string(&path).unwrap();
        let (prose, old) = page.split_once(MARK).expect("the page has its mark");
        if old != tables.concat() {
            fs::write(&path, format!("{prose}{MARK}{}", tables.concat())).unwrap();
            panic!(
                "docs/reference/console.md was out of date, and has been written again: commit it"
            );
        }
    }
}
