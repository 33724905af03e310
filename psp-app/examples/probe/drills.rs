//! The drills.

use core::fmt::Write;
use core::hint::black_box;

use psp::sys;
use temblor_engine::{
    Batches, Input, LightLayers, Path, Picture, Platform, SAMPLE_RATE, WriteMode,
};
use temblor_psp::{Psp, Stick};

/// Where each `N.list` is loaded and run from.
const LIST_ADDRESS: usize = 0x0900_0000;
/// The bytes of the first frame buffer.
const PICTURE_LEN: usize = 0x44000;

macro_rules! say {
    ($stick:expr, $($format:tt)*) => {{
        let mut line = heapless::String::<256>::new();
        writeln!(line, $($format)*).unwrap();
        $stick.log(&line);
    }};
}

pub(crate) fn run(mut psp: Psp) -> u8 {
    let mut name = [0; 32];
    let name = read(&mut psp.stick, "drill.txt", &mut name).expect("drill.txt names a drill");
    match name {
        b"machine" => machine(&mut psp.stick),
        b"memory" => memory(&mut psp),
        b"batches" => batches(&mut psp),
        b"panic" => {
            say!(psp.stick, "All is well so far.");
            return psp.block[black_box(usize::MAX / 2)];
        }
        b"pad" => pad(&mut psp),
        b"sound" => sound(&mut psp),
        b"files" => files(&mut psp.stick),
        b"lists" => lists(&mut psp),
        b"overrun" => return descend(black_box(0)),
        b"misaligned" => return read_word(psp.block.as_ptr().wrapping_add(black_box(1))),
        b"stray" => return read_word(psp.block.as_ptr_range().end.wrapping_add(4096)),
        _ => panic!("there is no such drill"),
    }
    0
}

fn pause(micros: u32) {
    // SAFETY: no memory is involved.
    unsafe { sys::sceKernelDelayThread(micros) };
}

fn read<'a>(stick: &mut Stick, name: &str, buffer: &'a mut [u8]) -> Option<&'a [u8]> {
    let file = stick.open(Path::Argument(name)).ok()?;
    let bytes = &mut buffer[..file.len as usize];
    stick.read(file, 0, bytes).unwrap();
    stick.close(file);
    Some(bytes)
}

/// Compares the VFPU's batches with the portable ones, and times both.
fn batches(Psp { stick, block, .. }: &mut Psp) {
    let (ways, samples) = ([stick.batches(), Batches::PORTABLE], &mut block[..4096]);
    // Every byte, and then noise.
    for (index, sample) in (0u32..).zip(samples.iter_mut()) {
        *sample =
            if index < 512 { index } else { (index * index).wrapping_mul(0x9e37_79b1) >> 24 } as u8;
    }
    let mut cases = 0;
    for case in 0..2400usize {
        let all =
            [case / 4, case * 22 % 572, case * 7 % 300, case * case % 65_536].map(|it| it as u16);
        let brightness = &all[..if case % 100 == 99 { 0 } else { 1 + case % 4 }];
        let start = if case % 4 == 0 { case % 7 } else { case * 37 % samples.len() };
        let layers = LightLayers { samples: &samples[start..], stride: case % 331, brightness };
        let [vector, portable] = ways.map(|way| {
            let mut words = [u32::MAX; 82];
            (way.mix_light)(&layers, &mut words[1..81 - case % 81 / 4 * (case % 4)]);
            words
        });
        cases += usize::from(vector == portable);
    }
    say!(stick, "{cases} cases agree");
    for way in ways {
        let (began, layers) =
            (stick.now_micros(), LightLayers { samples, stride: 100, brightness: &[264, 198] });
        (0..1000).for_each(|_| (way.mix_light)(&layers, black_box(&mut [0; 25])));
        let micros = stick.now_micros() - began;
        say!(stick, "{micros}");
    }
}

fn machine(stick: &mut Stick) {
    // SAFETY: no memory is involved.
    let (cpu, bus) =
        unsafe { (sys::scePowerGetCpuClockFrequencyInt(), sys::scePowerGetBusClockFrequencyInt()) };
    say!(stick, "{cpu} MHz, {bus} MHz");
    say!(stick, "{} {}", black_box(1.0_f32) / black_box(0.0), black_box(0.0_f32) / black_box(0.0));
}

/// Compares `memcpy` and its kin with byte loops, at every alignment and around every loop's limit.
fn memory(psp: &mut Psp) {
    const LEN: usize = 128;
    let fresh = || psp::Align16(core::array::from_fn::<u8, LEN, _>(|index| 2 * index as u8 + 1));
    let (old, mut cases) = (fresh().0, 0);
    for (to, from, len) in
        (0..9).flat_map(|to| (0..9).flat_map(move |from| (0..72).map(move |len| (to, from, len))))
    {
        let (to, from, len) = black_box((to, from, len));
        let check = |name, bytes: &[u8], inside: &dyn Fn(usize) -> u8| {
            for (at, &byte) in bytes.iter().enumerate() {
                let wanted = if (to..to + len).contains(&at) { inside(at - to) } else { old[at] };
                assert_eq!(byte, wanted, "{name} of {len} bytes from {from} to {to}, at {at}");
            }
        };
        let (mut moved, mut copied, mut set, source) = (fresh(), fresh(), fresh(), fresh());
        moved.0.copy_within(from..from + len, to);
        check("memmove", &moved.0, &|at| old[from + at]);
        set.0[to..to + len].fill(black_box(0x84));
        check("memset", &set.0, &|_| 0x84);
        copied.0[to..to + len].copy_from_slice(&source.0[from + 40..][..len]);
        check("memcpy", &copied.0, &|at| old[from + 40 + at]);

        let (copy, original) = (&mut copied.0[to..to + len], &source.0[from + 40..][..len]);
        assert!(*black_box(&*copy) == *original && black_box(&*copy).cmp(original).is_eq());
        if let Some(last) = len.checked_sub(1) {
            // The first difference decides, though a later one is the other way.
            copy[last] = 255;
            copy[last * from / 8] = 0;
            assert!(black_box(&*copy).cmp(original).is_lt() && original.cmp(copy).is_gt());
        }
        cases += 1;
    }
    say!(psp.stick, "{cases} cases agree");

    let (from, to) = psp.block.split_at_mut(1 << 20);
    let began = psp.stick.now_micros();
    black_box(&mut to[..1 << 20]).copy_from_slice(from);
    let micros = psp.stick.now_micros() - began;
    say!(psp.stick, "{micros}");
}

/// Reads the pad twice in a row after every half second, as slow and then quick frames would.
fn pad(psp: &mut Psp) {
    let mut input = Input::default();
    for _ in 0..5 {
        pause(500_000);
        psp.pad.read(&mut input);
        say!(psp.stick, "{:?} {:.1?}", input.events, input.stick);
        let began = psp.stick.now_micros();
        psp.pad.read(&mut input);
        assert!(input.events.is_empty() && psp.stick.now_micros() - began < 1000);
    }
}

/// Plays a second of a 100 Hz sawtooth on the left and a steady level on the right.
fn sound(psp: &mut Psp) {
    let period: [_; SAMPLE_RATE as usize / 100] =
        core::array::from_fn(|index| [(index as i16 - 220) * 50, 8000]);
    let began = psp.stick.now_micros();
    for count in 0..100 {
        while psp.stick.now_micros() - began + 50_000 < count * 10_000 {
            pause(1000);
        }
        psp.audio.play(&period);
    }
    pause(300_000);
}

fn files(stick: &mut Stick) {
    let mut entries = heapless::Vec::<_, 8>::new();
    let listed = stick.list(b"id1", &mut |name, kind| {
        let name = heapless::String::<32>::try_from(str::from_utf8(name).unwrap()).unwrap();
        entries.push((name, kind)).unwrap();
    });
    entries.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    say!(stick, "{listed:?} {entries:?}");
    say!(stick, "{:?}", stick.list(b"id2", &mut |_, _| {}));
    for name in ["id1/nothing", "id1/Maps", "../X/drill.txt", "ms0:/PSP/GAME/X/drill.txt"] {
        say!(stick, "{name}: {:?}", stick.open(Path::Data(name.as_bytes())).map(|file| file.len));
    }

    // Far more files than the kernel is asked to keep open.
    let files: [_; 32] = core::array::from_fn(|_| stick.open(Path::Data(b"ID1/Pak0.PAK")).unwrap());
    let mut bytes = [0; 32];
    for (at, file) in files.into_iter().enumerate() {
        stick.read(file, at as u32 % 8, &mut bytes[at..=at]).unwrap();
    }
    say!(stick, "{} {:?}", str::from_utf8(&bytes).unwrap(), stick.read(files[0], 7, &mut [0; 2]));
    files.into_iter().for_each(|file| stick.close(file));

    for (mode, text) in
        [(WriteMode::Replace, "long"), (WriteMode::Replace, "a"), (WriteMode::Append, "b")]
    {
        stick.write(Path::Data(b"id1/new/folder/a.log"), mode, text.as_bytes()).unwrap();
    }
    let (built_in, mut tag) = (stick.open(Path::BuiltIn).unwrap(), [0; 4]);
    stick.read(built_in, 0, &mut tag).unwrap();
    say!(stick, "{} {}", str::from_utf8(&tag).unwrap(), built_in.len);
}

/// Calls itself until the stack runs out.
#[inline(never)]
fn descend(depth: u32) -> u8 {
    let frame = black_box([depth as u8; 1000]);
    if depth == u32::MAX { 0 } else { descend(depth + 1) ^ black_box(&frame)[1] }
}

/// Makes a mistake that only the device model is meant to see.
#[inline(never)]
fn read_word(at: *const u8) -> u8 {
    let word: u32;
    // SAFETY: it only reads. The `ori` does nothing, and is there for a test to find and to change.
    unsafe { core::arch::asm!("ori $0, $0, 0x5a5a", "lw {}, 0({})", out(reg) word, in(reg) at) };
    word as u8
}

/// Draws `0.list`, `1.list` and so on, and saves each one's picture as `N.565`.
fn lists(psp: &mut Psp) {
    psp.vram.fill(0);
    let memory = LIST_ADDRESS - psp.block.as_ptr() as usize;
    for number in 0.. {
        let name = |extension| heapless::format!(16; "{number}.{extension}").unwrap();
        if read(&mut psp.stick, &name("list"), &mut psp.block[memory..]).is_none() {
            break;
        }
        psp.display.draw(Picture::of_list(LIST_ADDRESS as u32, 0));
        psp.display.settle();
        let picture = &psp.vram[..PICTURE_LEN];
        psp.stick.write(Path::Argument(&name("565")), WriteMode::Replace, picture).unwrap();
    }
}
