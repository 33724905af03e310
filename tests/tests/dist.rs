//! The zip for a Memory Stick.

use std::process::Command;

use temblor_engine::VERSION;
use temblor_testkit::checkout;
use temblor_tests::{Emulator, Image, TestDir, Tolerance, xtask};

const FOLDER: &str = "PSP/GAME/Temblor";

fn word(bytes: &[u8], at: usize) -> usize {
    u32::from_le_bytes(*bytes[at..].first_chunk().unwrap()) as usize
}

/// A text in a `PARAM.SFO`.
fn parameter<'a>(sfo: &'a [u8], key: &str) -> &'a str {
    let text = |at: usize| std::ffi::CStr::from_bytes_until_nul(&sfo[at..]).unwrap().to_str();
    let mut records = (0..word(sfo, 16)).map(|index| 20 + 16 * index);
    let record = records.find(|&at| text(word(sfo, 8) + (word(sfo, at) & 0xffff)) == Ok(key));
    text(word(sfo, 12) + word(sfo, record.unwrap() + 12)).unwrap()
}

#[test]
fn the_zip_unpacks_onto_a_stick_with_its_pictures_and_boots() {
    let Some(emulator) = Emulator::find() else { return };
    xtask(&["dist"]);
    let (stick, zip) = (TestDir::new(), checkout().join(format!("dist/temblor-{VERSION}-psp.zip")));
    let unpacked = Command::new("bsdtar").arg("-xf").arg(zip).current_dir(stick.path("")).status();
    assert!(unpacked.unwrap().success());
    assert_eq!(std::fs::read_dir(stick.path("")).unwrap().count(), 1);
    let text = |name: &str| stick.read_text(&format!("{FOLDER}/{name}")).unwrap();
    assert!(text("README.TXT").starts_with(&format!("Temblor {VERSION}")));
    assert!(text("README.TXT").contains("EBOOT.PBP\r\n    id1/pak0.pak"));
    assert!(text("LICENSE.TXT").contains("GNU GENERAL PUBLIC LICENSE"));

    let eboot = stick.read(&format!("{FOLDER}/EBOOT.PBP")).unwrap();
    let part = |index: usize| &eboot[word(&eboot, 8 + 4 * index)..word(&eboot, 12 + 4 * index)];
    assert_eq!(parameter(part(0), "TITLE"), "Temblor");
    let numbers = |version: &str| -> Vec<u8> { version.split('.').flat_map(str::parse).collect() };
    assert_eq!(numbers(parameter(part(0), "APP_VER")), numbers(VERSION)[..2]);
    let size = |image: Image| [image.width, image.pixels.len() / image.width];
    assert_eq!([1, 4].map(|index| size(Image::from_png(part(index)))), [[144, 80], [480, 272]]);

    // A player's first visit: the launcher, and from it a match of the first game.
    let game = TestDir::new();
    game.copy(&stick.path(FOLDER), "");
    let press = |emulator: Emulator, at| emulator.pad(at, "cross=1").pad(at + 5, "cross=0");
    let emulator = [60, 100, 120, 140].into_iter().fold(emulator.shoot(50), press);
    let outcome = emulator.stop_at(260).emulate(&game);
    let launcher = TestDir::new().sit("", |seat| seat.screen());
    outcome.shots[0].assert_is_near(&launcher, Tolerance::GE_MODEL, "dist-launcher");
    assert!(outcome.log.contains("Kasbah"), "{}", outcome.log);
    assert_eq!(game.read_text("temblor.log"), None);
}
