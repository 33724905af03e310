use temblor_base::Random;

/// Words that make a count or an offset extreme.
const WILD_WORDS: [u32; 10] =
    [0, 1, 2, 0xff, 0x7fff, 0xffff, 0x1_0000, 0x7fff_ffff, 0x8000_0000, 0xffff_ffff];
/// Numbers at the edges of what a float, a coordinate or a conversion can hold.
pub const WILD_NUMBERS: [f32; 16] = [
    0.0,
    -1.0,
    1e-30,
    255.0,
    4096.0,
    32_767.0,
    -32_767.0,
    999_999.0,
    -9e8,
    3e9,
    1e20,
    f32::MAX,
    f32::MIN,
    f32::INFINITY,
    f32::NEG_INFINITY,
    f32::NAN,
];

/// One of some things.
pub fn pick<'a, T>(things: &'a [T], random: &mut Random) -> &'a T {
    &things[random.below(things.len() as u32) as usize]
}

/// Cuts a file short, or gives it a few wrong bytes or words, most often near the start, where the
/// headers are.
pub fn damage(file: &mut Vec<u8>, random: &mut Random) {
    for _ in 0..=random.below(3) {
        let within = *pick(&[128, 4096, u32::MAX], random);
        let at = random.below(within.min(file.len() as u32)) as usize;
        match (random.below(16), file[at & !3..].first_chunk_mut()) {
            (1..5, Some(word)) => *word = pick(&WILD_WORDS, random).to_le_bytes(),
            (5..9, Some(word)) => *word = pick(&WILD_NUMBERS, random).to_le_bytes(),
            (9..12, Some(_)) => {
                file[at] = file[at].wrapping_add(random.below(7) as u8).wrapping_sub(3)
            }
            (1.., Some(_)) => file[at] = random.bits() as u8,
            _ => return file.truncate(at),
        }
    }
}

/// Puts extreme numbers in place of a few of a text's.
pub fn damage_text(text: &mut Vec<u8>, random: &mut Random) {
    for _ in 0..=random.below(3) {
        let from = random.below(text.len() as u32) as usize;
        let Some(start) = (from..text.len()).find(|&at| text[at].is_ascii_digit()) else { return };
        let len = text[start..].iter().take_while(|byte| b"0123456789.".contains(byte)).count();
        let number = match *pick(&WILD_NUMBERS, random) {
            number if number.is_nan() => random.below(300).to_string(),
            number if number.is_infinite() => format!("{}e99", number.signum()),
            number => number.to_string(),
        };
        text.splice(start..start + len, number.bytes());
    }
}

/// Damaged copies of a file without end, the same on every run.
pub fn damaged_copies(file: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let mut random = Random::new(file.len() as u32);
    std::iter::repeat_with(move || {
        let mut copy = file.to_vec();
        damage(&mut copy, &mut random);
        copy
    })
}
