//! What is done to the device during a run, and when.

use std::str::FromStr;

use crate::Button;

/// When something is done.
#[derive(Clone, Debug, PartialEq)]
pub enum Moment {
    /// After so many of the screen's frames, of which there are 59.94 in a second awake.
    Frame(u32),
    /// So many frames after the program has printed some text.
    AfterPrinting(String, u32),
    /// While the stick first writes to a file whose path has this in it.
    Writing(String),
    /// Again and again, after so many frames.
    EveryFrames(u32),
    /// Again and again, while the stick serves the last of so many requests that it was ready for.
    EveryRequests(u32),
}

impl Moment {
    fn recurs(&self) -> bool {
        matches!(self, Self::EveryFrames(_) | Self::EveryRequests(_))
    }
}

/// Something that a player, or chance, does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Incident {
    /// A button goes down, or comes up.
    Button(Button, bool),
    /// An axis of the stick, 0 across or 1 down, is tilted from −1 to 1.
    Tilt(usize, f32),
    /// The power switch is pushed, and pushed again an hour later.
    Sleep,
    /// HOME is pressed, and its menu takes the pad.
    OpenHome,
    /// The player answers No to that menu.
    CloseHome,
    /// The player answers Yes.
    QuitFromHome,
    /// The battery becomes low.
    LowBattery,
    /// The Memory Stick is pulled out.
    PullStick,
    /// It is put back.
    InsertStick,
    /// From now on the stick takes writes, and only says at the close that it lost half of them.
    FailAtClose,
    /// Other files take all the room on the stick, so that only removing one makes any.
    FillStick,
    /// Plugins open so many files that the program can have no more than this many.
    LimitOpenFiles(usize),
    /// The WLAN switch is slid on, or off.
    Wlan(bool),
    /// The radio loses its group or its access point.
    LoseSignal,
    /// What the screen shows goes into the record.
    Shoot,
    /// The battery is taken out.
    PowerOff,
}

impl FromStr for Incident {
    type Err = String;

    /// Reads a name such as `sleep`, or a change to the pad such as `cross=1` or `lx=-0.5`.
    fn from_str(text: &str) -> Result<Self, String> {
        let change =
            text.split_once('=').and_then(|(name, value)| Some((name, value.parse().ok()?)));
        let incident = match (text, change) {
            (_, Some(("lx", amount))) => Some(Self::Tilt(0, amount)),
            (_, Some(("ly", amount))) => Some(Self::Tilt(1, amount)),
            (_, Some(("wlan", value))) => Some(Self::Wlan(value != 0.0)),
            ("nosignal", _) => Some(Self::LoseSignal),
            (_, Some((name, value))) => {
                Button::named(name).map(|it| Self::Button(it, value != 0.0))
            }
            ("sleep", _) => Some(Self::Sleep),
            ("home", _) => Some(Self::OpenHome),
            ("back", _) => Some(Self::CloseHome),
            ("quit", _) => Some(Self::QuitFromHome),
            ("battery", _) => Some(Self::LowBattery),
            ("full", _) => Some(Self::FillStick),
            ("pull", _) => Some(Self::PullStick),
            ("insert", _) => Some(Self::InsertStick),
            ("shot", _) => Some(Self::Shoot),
            ("off", _) => Some(Self::PowerOff),
            _ => None,
        };
        incident.ok_or_else(|| format!("`{text}` is nothing that can be done to a PSP"))
    }
}

/// The incidents that have yet to happen.
pub(crate) struct Script(Vec<(Moment, Incident)>);

impl Script {
    pub(crate) fn new(incidents: Vec<(Moment, Incident)>) -> Self {
        Self(incidents)
    }

    /// Gives a frame to the incidents that were waiting for some of this text.
    pub(crate) fn note_printed(&mut self, printed: &str, frame: u32) {
        for (moment, _) in &mut self.0 {
            if let Moment::AfterPrinting(text, delay) = moment
                && printed.contains(text.as_str())
            {
                *moment = Moment::Frame(frame + *delay);
            }
        }
    }

    pub(crate) fn take_at_frame(&mut self, frame: u32) -> Vec<Incident> {
        self.take(|moment| match *moment {
            Moment::Frame(due) => due <= frame,
            Moment::EveryFrames(period) => frame.is_multiple_of(period),
            _ => false,
        })
    }

    /// `written` is the path, if the request is a write.
    pub(crate) fn take_at_request(&mut self, number: u32, written: Option<&str>) -> Vec<Incident> {
        self.take(|moment| match moment {
            &Moment::EveryRequests(period) => number.is_multiple_of(period),
            Moment::Writing(part) => written.is_some_and(|path| path.contains(part.as_str())),
            _ => false,
        })
    }

    fn take(&mut self, is_due: impl Fn(&Moment) -> bool) -> Vec<Incident> {
        let due = self.0.iter().filter(|(moment, _)| is_due(moment));
        let incidents = due.map(|&(_, incident)| incident).collect();
        self.0.retain(|(moment, _)| moment.recurs() || !is_due(moment));
        incidents
    }

    /// How many of those that happen once are still to come.
    pub(crate) fn pending(&self) -> usize {
        self.0.iter().filter(|(moment, _)| !moment.recurs()).count()
    }
}
