//! Faults that are put into the programs, each of which the model must end the run at, by name.

use temblor_device::{Ending, LoadError, Problem};
use temblor_tests::{Device, Eboot, GAME, Outcome, PROBE, TestDir, set_word, word};

/// Where a PBP's header has the offsets of the PRX and of what follows it.
const PRX_AT: usize = 0x20;
const PSAR_AT: usize = 0x24;
/// Where an ELF header has the offset of the section table.
const SECTIONS_AT: usize = 0x20;

/// The problem that ended a run, and the whole message.
#[track_caller]
fn fault(outcome: Outcome) -> (Problem, String) {
    match outcome.record.ending {
        Ending::Fault(fault) => (fault.problem.clone(), fault.to_string()),
        other => panic!("the run ended with {other:?}:\n{}", outcome.log),
    }
}

/// A copy of a program with the only word that has some bits changed to others.
fn patched(eboot: &Eboot, old: u32, new: u32) -> Eboot {
    let mut eboot = eboot.clone();
    let prx = word(&eboot.bytes, PRX_AT)..word(&eboot.bytes, PSAR_AT);
    let places: Vec<_> =
        prx.step_by(4).filter(|&at| word(&eboot.bytes, at) == old as usize).collect();
    let [at] = places[..] else { panic!("{old:#x} is there {} times", places.len()) };
    set_word(&mut eboot.bytes, at, new as usize);
    eboot
}

#[test]
fn a_section_table_that_is_not_aligned_does_not_load() {
    let Some(device) = Device::find() else { return };
    let mut eboot = GAME.clone();
    let (bytes, prx) = (&mut eboot.bytes, word(&GAME.bytes, PRX_AT));
    let (table, psar) = (word(bytes, prx + SECTIONS_AT), word(bytes, PSAR_AT));
    bytes.splice(prx + table..prx + table, [0; 2]);
    set_word(bytes, prx + SECTIONS_AT, table + 2);
    set_word(bytes, PSAR_AT, psar + 2);

    let error = LoadError::Misaligned("table of sections", table as u32 + 2);
    assert_eq!(temblor_device::check(&eboot.bytes, &eboot.symbols), Err(error.clone()));
    assert_eq!(fault(device.try_eboot(&TestDir::new(), &eboot)).0, error.into());
}

#[test]
fn an_import_that_the_firmware_lacks_is_named() {
    let Some(device) = Device::find() else { return };
    let eboot = patched(&GAME, 0x109f_50bc, 0x109f_50bd);
    let (_, message) = fault(device.try_eboot(&TestDir::new(), &eboot));
    assert!(message.contains("sceIoOpen") && message.contains("0x109f50bd"), "{message}");
}

#[test]
fn an_instruction_that_the_allegrex_lacks_is_found_in_its_function() {
    let Some(device) = Device::find() else { return };
    // The drill's `ori $0, $0, 0x5a5a` becomes `teq $0, $0`, which compilers put after divisions.
    let eboot = patched(&PROBE, 0x3400_5a5a, 0x0000_0034);
    let test_dir = TestDir::new();
    let (problem, message) = fault(device.try_eboot(test_dir.write("drill.txt", "stray"), &eboot));
    assert_eq!(problem, Problem::ReservedInstruction(0x34));
    assert!(message.contains("drills::read_word"), "{message}");
}

#[test]
fn a_misaligned_load_a_stray_one_and_a_stack_overrun_are_found_in_their_functions() {
    let Some(device) = Device::find() else { return };
    for (drill, problem, function) in [
        ("misaligned", "is misaligned", "drills::read_word"),
        ("stray", "is not the program's", "drills::read_word"),
        ("overrun", "stack is overrun", "drills::descend"),
    ] {
        let test_dir = TestDir::new();
        let (_, message) = fault(device.try_eboot(test_dir.write("drill.txt", drill), &PROBE));
        assert!(message.contains(problem) && message.contains(function), "{message}");
    }
}

#[test]
fn the_ge_does_not_see_what_has_not_been_written_back() {
    let Some(device) = Device::find() else { return };
    let device = device.omitting("sceKernelDcacheWritebackAll");
    let (problem, _) = fault(device.try_run(&TestDir::new(), "--game strike --frames 5"));
    assert!(matches!(problem, Problem::NotWrittenBack(_) | Problem::Ge(_)), "{problem}");
}

#[test]
fn the_decoder_cannot_be_called_before_its_module_is_loaded() {
    let Some(device) = Device::find() else { return };
    let test_dir = TestDir::new();
    test_dir.write("strike/music/track00.mp3", crate::device::TONES);
    let device = device.omitting("sceUtilityLoadAvModule");
    let (problem, _) = fault(device.try_run(&test_dir, "--game strike --frames 30 +map start"));
    assert_eq!(problem, Problem::LibraryNotLoaded("sceAudiocodec"));
}

#[test]
fn a_sound_thread_that_must_wait_for_the_games_runs_dry() {
    let Some(device) = Device::find() else { return };
    let underruns = |device: Device| {
        device.run(&TestDir::new(), "--game strike --frames 5 +map start").record.underruns
    };
    assert_eq!(underruns(device.clone()), 0);
    assert!(underruns(device.with(|setup| setup.demoted_thread = Some("sound"))) > 0);
}
