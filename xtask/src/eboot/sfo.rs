//! `PARAM.SFO`, which tells the PSP what a program is. `mksfo` refuses the key `MEMSIZE`.

enum Value<'a> {
    Number(u32),
    Text(&'a str),
}

/// In order of their keys, as the format asks.
fn entries(version: &str) -> [(&str, Value<'_>); 10] {
    [
        ("APP_VER", Value::Text(version)),
        ("BOOTABLE", Value::Number(1)),
        // A game on the Memory Stick.
        ("CATEGORY", Value::Text("MG")),
        ("DISC_ID", Value::Text("UCJS10041")),
        ("DISC_VERSION", Value::Text(version.strip_prefix('0').unwrap_or(version))),
        // Asks for the extra RAM of the models that have it. A PSP-1000 ignores this.
        ("MEMSIZE", Value::Number(1)),
        ("PARENTAL_LEVEL", Value::Number(1)),
        ("PSP_SYSTEM_VER", Value::Text("1.00")),
        ("REGION", Value::Number(0x8000)),
        ("TITLE", Value::Text("Temblor")),
    ]
}

/// The file: a header, a record for each entry, their keys, and their values.
pub(super) fn bytes() -> Vec<u8> {
    let (mut records, mut keys, mut values) = (Vec::new(), Vec::new(), Vec::new());
    // The PSP's versions have two parts of two digits.
    let version =
        format!("{:0>2}.{:0>2}", env!("CARGO_PKG_VERSION_MAJOR"), env!("CARGO_PKG_VERSION_MINOR"));
    let entries = entries(&version);
    let count = entries.len();
    for (key, value) in entries {
        let (format, value): (u16, _) = match value {
            Value::Number(number) => (0x0404, number.to_le_bytes().to_vec()),
            Value::Text(text) => (0x0204, [text.as_bytes(), b"\0"].concat()),
        };
        let (start, room) = (values.len(), value.len().next_multiple_of(4));
        records.extend([keys.len() as u16, format].map(u16::to_le_bytes).as_flattened());
        records.extend(words(&[value.len(), room, start]));
        keys.extend(key.bytes().chain([0]));
        values.extend(value);
        values.resize(start + room, 0);
    }
    keys.resize(keys.len().next_multiple_of(4), 0);
    let keys_start = 20 + records.len();
    let header = words(&[0x0101, keys_start, keys_start + keys.len(), count]);
    [b"\0PSF".to_vec(), header, records, keys, values].concat()
}

fn words(numbers: &[usize]) -> Vec<u8> {
    numbers.iter().flat_map(|&number| (number as u32).to_le_bytes()).collect()
}
