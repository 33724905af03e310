//! What the engine writes and reads back: saves.

use std::sync::LazyLock;

use temblor_base::{Hasher, Random};
use temblor_testkit::WILD_NUMBERS;

use super::on_both_renderers;
use crate::samples::bytes;
use crate::{Played, Trial};

/// The bytes of one edit: four that say where, one that says how, and a value.
pub(super) const EDIT_LEN: usize = 6;
/// The bytes before the tables of one of Tower's saves, and after them.
const TOWER_HEADER: usize = 80;
const TOWER_SUM: usize = 8;

fn written(trial: Trial, arguments: &str, name: &str) -> Vec<u8> {
    let played = trial.play(arguments);
    played.platform.get(name).unwrap_or_else(|| panic!("{}", played.text())).to_vec()
}

pub(super) fn save_seeds() -> Vec<Vec<u8>> {
    let saved = |level| {
        let arguments =
            format!("--game strike --frames 9 +bots 1 +map {level} +wait +wait +save a");
        written(Trial::new(), &arguments, "strike/a.sav")
    };
    ["start", "room"].map(saved).to_vec()
}

pub(super) fn save(input: &[u8]) -> Played {
    let commands = "+load a ++attack ++forward +menu_load +togglemenu +togglemenu +save b";
    let trial = Trial::new().scripted().with("strike/a.sav", input);
    trial.play(&on_both_renderers(input, "strike", commands))
}

pub(super) fn edit_seeds() -> Vec<Vec<u8>> {
    vec![vec![0], vec![1]]
}

pub(super) fn add_edit(edits: &mut Vec<u8>, random: &mut Random) {
    edits.resize(edits.len().saturating_sub(1) / EDIT_LEN * EDIT_LEN + 1, 0);
    edits.extend((0..(1 + random.below(16)) * EDIT_LEN as u32).map(|_| random.below(256) as u8));
}

/// Changes bytes near some of `places`, and most often near the first of those.
pub(super) fn edit(file: &mut [u8], places: &[usize], edits: &[u8]) {
    for &[low, high, scale, near, how, value] in edits.as_chunks::<EDIT_LEN>().0 {
        let place = (usize::from(u16::from_le_bytes([low, high])) * places.len()) >> 16;
        let at = (places[place >> (scale % 10)] + usize::from(near % 32)).min(file.len() - 4);
        let word = &mut file[at & !3..][..4];
        match how % 4 {
            // A run of Tower takes long, so some edits change many fields at once.
            _ if how >= 224 => {
                let (mut random, stretch) = (Random::new(low.into()), file[at..].iter_mut());
                stretch.take(4 * usize::from(value)).for_each(|it| *it = random.bits() as u8);
            }
            0 => word.copy_from_slice(&WILD_NUMBERS[usize::from(value) % 16].to_le_bytes()),
            1 => word.fill([0, 0x7f, 0x80, 0xff][usize::from(value) % 4]),
            _ => file[at] = value,
        }
    }
}

/// One of Tower's saves, with its runs laid out.
struct Unpacked {
    header: Vec<u8>,
    words: Vec<u32>,
    run_lens: Vec<usize>,
    /// The offsets of the words that are not zero.
    places: Vec<usize>,
}

impl Unpacked {
    fn after(commands: &str) -> Self {
        let arguments =
            format!("--game tower --no-draw --frames 30 +tower_new 1 {commands} +wait +save a");
        let file = written(Trial::new(), &arguments, "tower/a.sav");
        let runs = bytemuck::pod_collect_to_vec(&file[TOWER_HEADER..file.len() - TOWER_SUM]);
        let (mut rest, mut words, mut run_lens) = (&runs[..], Vec::<u32>::new(), Vec::new());
        while let Some(&counts) = rest.split_off_first() {
            let [zeros, others] = bytemuck::cast::<u32, [u16; 2]>(counts).map(usize::from);
            words.resize(words.len() + zeros, 0);
            words.extend(rest.split_off(..others).expect("the run is whole"));
            run_lens.push(zeros + others);
        }
        let places = (0..words.len()).filter(|&at| words[at] != 0).map(|at| 4 * at).collect();
        Self { header: file[..TOWER_HEADER].to_vec(), words, run_lens, places }
    }

    fn edited(&self, edits: &[u8]) -> Vec<u8> {
        let (mut words, mut file) = (self.words.clone(), self.header.clone());
        edit(bytemuck::cast_slice_mut(&mut words), &self.places, edits);
        let mut rest = &words[..];
        for &len in &self.run_lens {
            for run in rest.split_off(..len).expect("the run is whole").chunks(u16::MAX.into()) {
                let zeros = run.iter().take_while(|&&word| word == 0).count();
                file.extend(bytes(&[zeros as u16, (run.len() - zeros) as u16]));
                file.extend(bytes(&run[zeros..]));
            }
        }
        let mut hasher = Hasher::new();
        file.as_chunks().0.iter().for_each(|&word| hasher.word(u32::from_le_bytes(word)));
        [file, bytes(&[hasher.finish()])].concat()
    }
}

/// The input is edits to a save, whose checksum is then put right.
pub(super) fn tower(input: &[u8]) -> Played {
    static SAVES: LazyLock<[Unpacked; 2]> = LazyLock::new(|| {
        ["", "+tower_floor 3 +wait +wait +tower_floor 5 +wait +wait +tower_chapter 6 10 +wait +wait +tower_shift"]
            .map(Unpacked::after)
    });
    let (&first, edits) = input.split_first().unwrap_or((&0, &[]));
    let then = [
        "++attack ++forward",
        "++use +tower_status",
        "+tower_bag",
        "+tower_map",
        "+tower_floor 3",
        "+save b",
    ];
    let commands = format!("+load a {}", then[usize::from(first / 2) % then.len()]);
    let trial = Trial::new().with("tower/a.sav", SAVES[usize::from(first % 2)].edited(edits));
    trial.play(&format!("{} --frames 12", on_both_renderers(input, "tower", &commands)))
}
