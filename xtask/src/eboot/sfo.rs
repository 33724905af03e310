//! `PARAM.SFO`, which tells the PSP what a program is. `mksfo` refuses the key `MEMSIZE`.

enum Value {
    Number(u32),
    Text(&'static str),
}

/// In order of their keys, as the format asks.
const ENTRIES: [(&str, Value); 9] = [
    ("BOOTABLE", Value::Number(1)),
    // A game on the Memory Stick.
    ("CATEGORY", Value::Text("MG")),
    ("DISC_ID", Value::Text("UCJS10041")),
    ("DISC_VERSION", Value::Text("1.00")),
    // Asks for the extra RAM of the models that have it. A PSP-1000 ignores this.
    ("MEMSIZE", Value::Number(1)),
    ("PARENTAL_LEVEL", Value::Number(1)),
    ("PSP_SYSTEM_VER", Value::Text("1.00")),
    ("REGION", Value::Number(0x8000)),
    ("TITLE", Value::Text("Temblor")),
];

/// The file: a header, a record for each entry, their keys, and their values.
pub(super) fn bytes() -> Vec<u8> {
    let (mut records, mut keys, mut values) = (Vec::new(), Vec::new(), Vec::new());
    for (key, value) in ENTRIES {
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
    let header = words(&[0x0101, keys_start, keys_start + keys.len(), ENTRIES.len()]);
    [b"\0PSF".to_vec(), header, records, keys, values].concat()
}

fn words(numbers: &[usize]) -> Vec<u8> {
    numbers.iter().flat_map(|&number| (number as u32).to_le_bytes()).collect()
}
