//! Running an EBOOT on the device model.

use temblor_device::{Ending, Incident, Moment, Profile, Radio, Setup};

use crate::test_dir::{REPORT, command_line};
use crate::{Eboot, GAME, Image, Outcome, PROBE, TestDir};

/// The GE checks every list, and fills the pixels of one in so many.
const FILLS_ONE_IN: u32 = 16;

/// The device model, and what to do to it during a run. Its frames are the screen's sixty a second
/// since it booted, whatever the program is doing. Any number of these can run at once.
#[derive(Clone)]
pub struct Device(Setup);

impl Device {
    /// A PSP-1000, unless the test has to be skipped. `cargo xtask setup` installs what builds an
    /// EBOOT.
    pub fn find() -> Option<Self> {
        crate::eboot::is_at_hand("bin")?;
        Some(Self(Setup { fills_one_in: FILLS_ONE_IN, ..Setup::default() }))
    }

    /// Changes anything about it.
    pub fn with(mut self, change: impl FnOnce(&mut Setup)) -> Self {
        change(&mut self.0);
        self
    }

    /// Makes it another kind of device.
    pub fn model(self, profile: Profile) -> Self {
        self.with(|setup| setup.profile = profile)
    }

    /// Fills every pixel, which a picture that is looked at needs.
    pub fn drawing(self) -> Self {
        self.with(|setup| setup.fills_one_in = 1)
    }

    /// Does something to it at a moment.
    pub fn on(self, moment: Moment, incident: Incident) -> Self {
        self.with(|setup| setup.script.push((moment, incident)))
    }

    /// Does some things at a frame, as in `cross=1,lx=-0.5` or `sleep`: see [`Incident::from_str`].
    ///
    /// [`Incident::from_str`]: std::str::FromStr::from_str
    pub fn at(self, frame: u32, incidents: &str) -> Self {
        self.on_each(Moment::Frame(frame), incidents)
    }

    /// As [`Self::at`], so many frames after the program has printed some text.
    pub fn after(self, text: &str, frames: u32, incidents: &str) -> Self {
        self.on_each(Moment::AfterPrinting(text.into(), frames), incidents)
    }

    fn on_each(self, moment: Moment, incidents: &str) -> Self {
        let incidents = incidents.split(',').map(|name| name.parse().expect("it is an incident"));
        incidents.fold(self, |device, incident| device.on(moment.clone(), incident))
    }

    /// Makes one of the firmware's functions do nothing, as if the program had forgotten to call it.
    pub fn omitting(self, call: &'static str) -> Self {
        self.with(|setup| setup.omitted_calls.push(call))
    }

    /// Runs Temblor, freshly built, with these arguments in its `temblor.cmdline`. There is a
    /// screenshot only if it is [`drawing`](Self::drawing).
    #[track_caller]
    pub fn run(&self, test_dir: &TestDir, arguments: &str) -> Outcome {
        without_fault(self.try_run(test_dir, arguments))
    }

    /// As [`Self::run`], but a fault is in [`Outcome::record`], and does not fail the test.
    pub fn try_run(&self, test_dir: &TestDir, arguments: &str) -> Outcome {
        let line = match self.0.fills_one_in {
            1 => command_line(arguments),
            _ => format!("--report {REPORT} {arguments}"),
        };
        self.try_eboot(test_dir.write("temblor.cmdline", line), &GAME)
    }

    /// Runs Temblor as a player does: with no arguments, unless the test's folder has its own.
    #[track_caller]
    pub fn boot(&self, test_dir: &TestDir) -> Outcome {
        without_fault(self.try_eboot(test_dir, &GAME))
    }

    /// The same among other machines, whose turn it is at each frame.
    #[track_caller]
    pub fn boot_among(&self, test_dir: &TestDir, mut others: impl FnMut(&mut Radio)) -> Outcome {
        without_fault(self.try_among(test_dir, &GAME, &mut others))
    }

    /// Runs one of the drills in `psp-app/examples/probe`.
    #[track_caller]
    pub fn drill(&self, test_dir: &TestDir, name: &str) -> Outcome {
        without_fault(self.try_eboot(test_dir.write("drill.txt", name), &PROBE))
    }

    /// Runs any program, with the same leniency as [`Self::try_run`].
    pub fn try_eboot(&self, test_dir: &TestDir, eboot: &Eboot) -> Outcome {
        self.try_among(test_dir, eboot, &mut |radio| radio.sent.clear())
    }

    fn try_among(
        &self,
        test_dir: &TestDir,
        eboot: &Eboot,
        others: &mut dyn FnMut(&mut Radio),
    ) -> Outcome {
        let setup = Setup { symbols: eboot.symbols.clone(), ..self.0.clone() };
        let mut record = temblor_device::run_online(
            &eboot.bytes,
            eboot.install(test_dir).path(""),
            &setup,
            others,
        );
        let (printed, sound) = (record.printed.clone(), std::mem::take(&mut record.sound));
        let shots = record.shots.drain(..).map(Image::of_screen);
        let outcome = Outcome::of_eboot(test_dir, printed.lines().collect());
        Outcome { sound, shots: shots.collect(), record, ..outcome }
    }
}

/// Asserts that the model found nothing wrong, and did all that it was asked to.
#[track_caller]
fn without_fault(outcome: Outcome) -> Outcome {
    let Outcome { record, log, .. } = &outcome;
    match &record.ending {
        Ending::Fault(fault) => panic!("{fault}\n{log}"),
        Ending::TimedOut => panic!("the program never ended:\n{log}"),
        Ending::Exited | Ending::PoweredOff => {}
    }
    assert_eq!(record.incidents_left, 0, "the run ended before its script did:\n{log}");
    outcome
}
