use core::fmt;

use temblor_base::Name;
use temblor_formats::demo::DemoError;
use temblor_formats::protocol::ProtocolError;
use temblor_world::LoadError;

/// Why a game or a demo cannot go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClientError {
    /// A demo, or a model that the level needs, could not be read.
    Load(LoadError),
    /// The messages of this demo, or of "The server", make no sense.
    Protocol(Name, ProtocolError),
    /// This demo's framing makes no sense.
    Demo(Name, DemoError),
}

impl From<LoadError> for ClientError {
    fn from(error: LoadError) -> Self {
        Self::Load(error)
    }
}

impl fmt::Display for ClientError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Load(error) => error.fmt(f),
            Self::Protocol(name, error) => write!(f, "{name} {error}."),
            Self::Demo(name, error) => write!(f, "{name} {error}."),
        }
    }
}
