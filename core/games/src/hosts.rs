//! The hosts that the player has lately joined.

use temblor_base::{Name, Platform};
use temblor_console::Command;
use temblor_storage::Destination;

use crate::own_file::{Fault, Format};

const FILE: &[u8] = b"temblor.hosts";
const FORMAT: Format = Format("// Temblor's recent hosts, version");

/// The most recent first, as the player named them.
pub type Hosts = heapless::Vec<Name, 5>;

/// Reads them.
pub fn read(platform: &mut dyn Platform) -> Result<Hosts, Fault> {
    FORMAT.read(platform, FILE, |text| {
        let lines = text.split(|byte| b"\r\n".contains(byte)).map(Command::parse);
        let names = lines.filter_map(|line| Name::new(line.name()).filter(|name| !name.is_empty()));
        names.take(Hosts::new().capacity()).collect()
    })
}

/// Notes that one has been joined.
pub fn note(platform: &mut dyn Platform, newest: Name) -> Result<(), Fault> {
    let older = read(platform)?;
    if older.first() == Some(&newest) {
        return Ok(());
    }
    let others = older.iter().filter(|&&name| name != newest).take(older.capacity() - 1);
    FORMAT.write(platform, Destination::new(FILE), |file| {
        for name in [&newest].into_iter().chain(others) {
            file.put(name.as_bytes());
            file.put(b"\n");
        }
    })
}
