use temblor_base::Random;

/// Words that make a count, an offset or a float extreme.
const WILD_WORDS: [u32; 6] = [0, 1, 0xffff, 0x7fff_ffff, 0x8000_0000, 0xffff_ffff];

/// Copies of a file without end, the same on every run. Some are cut short, and the rest have
/// a few wrong bytes or words, most often near the start, where the headers are.
pub fn damaged_copies(file: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let mut random = Random::new(file.len() as u32);
    std::iter::repeat_with(move || {
        let mut copy = file.to_vec();
        for _ in 0..=random.below(3) {
            let within = [128, u32::MAX, u32::MAX][random.below(3) as usize];
            let at = random.below(within.min(file.len() as u32)) as usize;
            match (random.below(8), copy[at & !3..].first_chunk_mut()) {
                (0, _) => return copy[..at].to_vec(),
                (1..4, Some(word)) => *word = WILD_WORDS[random.below(6) as usize].to_le_bytes(),
                _ => copy[at] = random.bits() as u8,
            }
        }
        copy
    })
}
