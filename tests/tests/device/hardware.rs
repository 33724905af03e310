//! The model's CPU against what `hrydgard/pspautotests` recorded on a device. `PSPAUTOTESTS` names a
//! checkout of that.

use std::fs;
use std::path::PathBuf;

use temblor_device::{Ending, Setup};
use temblor_testkit::skip;
use temblor_tests::TestDir;

/// The programs in `tests/cpu` that use only instructions which the model has.
const PROGRAMS: [&str; 8] = [
    "cpu_alu/cpu_alu",
    "cpu_alu/cpu_branch",
    "cpu_alu/cpu_branch2",
    "fpu/fcr",
    "fpu/fpu",
    "lsu/lsu",
    "vfpu/convert",
    "vfpu/matrix",
];

#[test]
fn the_cpu_the_fpu_and_the_vfpu_give_the_results_that_hardware_did() {
    let Some(checkout) = std::env::var_os("PSPAUTOTESTS").map(PathBuf::from) else {
        return skip("PSPAUTOTESTS does not name a checkout of hrydgard/pspautotests");
    };
    for name in PROGRAMS {
        let file = |kind| fs::read(checkout.join(format!("tests/cpu/{name}.{kind}"))).unwrap();
        let (test_dir, setup) = (TestDir::new(), Setup { is_foreign: true, ..Setup::default() });
        let record = temblor_device::run(&file("prx"), test_dir.path(""), &setup);
        assert_eq!(record.ending, Ending::Exited, "{name}");
        let found = test_dir.read_text("__testoutput.txt").unwrap();
        let wanted = String::from_utf8(file("expected")).unwrap();
        let [found, wanted] = [&found, &wanted].map(|it| it.trim_end().lines().collect::<Vec<_>>());
        for (number, lines) in found.iter().zip(&wanted).enumerate() {
            assert_eq!(lines.0, lines.1, "{name}, line {}", number + 1);
        }
        assert_eq!(found.len(), wanted.len(), "{name}");
    }
}

#[test]
fn the_benchmarks_report_gives_back_the_models_own_costs() {
    let Some(device) = temblor_tests::Device::find() else { return };
    let test_dir = temblor_tests::TestDir::new();
    test_dir.run_on_desktop("--no-draw --game strike --frames 5 +record demo1 start").succeeded();
    test_dir.write("temblor.cmdline", "--game strike +benchmark");
    device.drawing().after("The report is", 5, "quit").boot(&test_dir);
    let report = test_dir.read_text("temblor-benchmark.txt").expect("there is a report");
    for (name, cost) in [
        ("miss", 70.0),
        ("write-back", 70.0),
        ("mult and mflo", 8.0),
        ("div, mfhi and ori", 23.0),
        ("mul.s", 5.0),
        ("div.s", 29.0),
        ("plain pixel", 3.0),
        ("vertex", 60.0),
        ("indexed vertex of a level", 60.0),
        ("vertex with two morph targets", 93.0),
        ("system call", 250.0),
        ("stick's request", 100.0),
        ("stick's writing", 1880.0),
        ("stick's reading", 10_000.0),
    ] {
        let line = report.lines().find_map(|line| line.strip_prefix(&format!("{name}: ")));
        let found: f64 = line.and_then(|it| it.split(' ').next()?.parse().ok()).expect(name);
        assert!((found / cost - 1.0).abs() < 0.15, "{name} is {found}");
    }
    assert_eq!(test_dir.read("temblor-benchmark.txt.unfinished"), None);
}

#[test]
fn the_screen_names_a_step_in_every_frame_of_start_up() {
    let Some(device) = temblor_tests::Device::find() else { return };
    let device = (1..30).fold(device.drawing(), |device, frame| device.at(frame, "shot"));
    let shots = device.at(30, "off").boot(&temblor_tests::TestDir::new()).shots;
    let lit = Vec::from_iter(
        shots.iter().map(|it| it.pixels.iter().filter(|&&pixel| pixel != [0; 3]).count()),
    );
    // A line of text lights some hundreds of pixels, and the launcher most of them.
    let mut steps =
        Vec::from_iter(lit.iter().skip_while(|&&it| it == 0).take_while(|&&it| it < 5000));
    assert!(steps.iter().filter(|&&&it| it == 0).count() <= 1, "{lit:?}");
    steps.dedup();
    assert!(steps.len() >= 4, "{lit:?}");
}
