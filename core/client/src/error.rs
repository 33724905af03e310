use core::fmt;

use temblor_base::Name;
use temblor_formats::demo::DemoError;
use temblor_formats::progs::ProgsError;
use temblor_protocol::ProtocolError;
use temblor_quakec::{Fault, FunctionName};
use temblor_storage::LoadError;

/// Why a game or a demo cannot go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClientError {
    /// A demo, or a model that the level needs, could not be read.
    Load(LoadError),
    /// The messages of this demo, or of "The server", make no sense.
    Protocol(Name, ProtocolError),
    /// This demo's framing makes no sense.
    Demo(Name, DemoError),
    /// `csprogs.dat` cannot be run.
    Script(ProgsError),
    /// Its code went wrong in this function.
    Code(FunctionName, ScriptFault),
}

/// What a HUD's code did wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScriptFault {
    /// It broke a rule of the machine.
    Machine(Fault),
    /// It called `error` with text that starts like this.
    GaveUp(Name),
    /// It called a built-in of this name and number, which a HUD does not have.
    NoSuchBuiltin(FunctionName, u32),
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
            Self::Script(error) => write!(f, "csprogs.dat {error}."),
            Self::Code(function, fault) => {
                write!(f, "csprogs.dat: {function} ")?;
                match fault {
                    ScriptFault::Machine(fault) => write!(f, "{fault}."),
                    ScriptFault::GaveUp(text) => write!(f, "stops with \"{text}\"."),
                    ScriptFault::NoSuchBuiltin(name, number) => {
                        write!(f, "calls {name}, built-in {number}, which a HUD lacks.")
                    }
                }
            }
        }
    }
}
