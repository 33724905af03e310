//! Why a game cannot be hosted, joined or gone on with.

use core::fmt;

use temblor_base::{Name, NetworkError};
use temblor_net::NetError;

/// What a host says as it refuses. Temblor's own clients know these by their words.
pub(crate) mod refusal {
    pub(crate) const FULL: &str = "Server is full.";
    pub(crate) const BANNED: &str = "You have been banned.";
    pub(crate) const OTHER_FORMAT: &str = "Incompatible version.";
    pub(crate) const NEEDS_PASSWORD: &str = "The game needs a password.";
    pub(crate) const WRONG_PASSWORD: &str = "Wrong password.";
    /// The name of the game, or the version, follows.
    pub(crate) const OTHER_GAME: &str = "The host plays another game: ";
    pub(crate) const OTHER_RELEASE: &str = "The host has another version of Temblor: ";
}

/// Why this machine cannot use the network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SocketError {
    /// The platform says why.
    Network(NetworkError),
    /// The level that is loaded leaves no room for the buffers.
    Memory,
}

impl From<NetworkError> for SocketError {
    fn from(error: NetworkError) -> Self {
        Self::Network(error)
    }
}

impl fmt::Display for SocketError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Network(error) => error.fmt(f),
            Self::Memory => {
                f.write_str("This level leaves no memory for the network. Leave it first.")
            }
        }
    }
}

/// Why another machine's game cannot be joined, or is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JoinError {
    /// That machine, as the player named it.
    pub host: Name,
    /// What went wrong.
    pub failure: JoinFailure,
}

/// What went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JoinFailure {
    /// Its name is neither `HOST` nor `HOST:PORT`.
    BadAddress,
    /// This machine's network has failed.
    Socket(SocketError),
    /// It has never answered.
    NoAnswer,
    /// It has refused, for this reason.
    Refused(Name),
    /// It no longer answers.
    Silent,
    /// Its datagrams make no sense.
    Channel(NetError),
    /// It has ended the game for this machine, perhaps with a reason.
    Dismissed(Name),
}

impl JoinError {
    fn reason(&self) -> &[u8] {
        if let JoinFailure::Refused(reason) = &self.failure { reason.as_bytes() } else { b"" }
    }

    /// Whether the right password would help.
    pub fn wants_password(&self) -> bool {
        [refusal::NEEDS_PASSWORD, refusal::WRONG_PASSWORD]
            .iter()
            .any(|it| it.as_bytes() == self.reason())
    }

    /// The folder of the host's game, if that is another.
    pub fn other_game(&self) -> Option<Name> {
        Name::new(self.reason().strip_prefix(refusal::OTHER_GAME.as_bytes())?)
    }
}

impl fmt::Display for JoinError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let host = self.host;
        match self.failure {
            JoinFailure::BadAddress => {
                write!(f, "\"{host}\" is no address. Give HOST, or HOST:PORT.")
            }
            JoinFailure::Socket(error) => write!(f, "{host} cannot be reached. {error}"),
            JoinFailure::NoAnswer => {
                write!(f, "There is no answer from {host}. Is a game hosted there?")
            }
            JoinFailure::Refused(reason) => write!(f, "{host} cannot be joined. {reason}"),
            JoinFailure::Silent => write!(f, "{host} has stopped answering."),
            JoinFailure::Channel(error) => write!(f, "{host} {error}."),
            JoinFailure::Dismissed(reason) if reason.is_empty() => {
                write!(f, "The host has ended the game.")
            }
            JoinFailure::Dismissed(reason) => reason.fmt(f),
        }
    }
}
