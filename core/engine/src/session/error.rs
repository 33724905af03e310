//! Why a session cannot go on.

use core::fmt;

use temblor_base::Name;
use temblor_client::ClientError;
use temblor_multiplayer::{JoinError, JoinFailure, SocketError};
use temblor_server::{SaveFault, ServerError};
use temblor_storage::LoadError;
use temblor_tower::TowerError;

use crate::fit::Shortfall;

/// Why a level or a demo cannot go on.
#[derive(Clone, Copy, Debug)]
pub(crate) enum PlayError {
    Server(ServerError),
    Client(ClientError),
    Renderer(LoadError),
    Tower(TowerError),
    Memory(Shortfall),
    Socket(SocketError),
    Join(JoinFailure),
}

impl PlayError {
    pub(crate) fn load_error(&self) -> Option<LoadError> {
        match *self {
            Self::Server(ServerError::Load(error))
            | Self::Client(ClientError::Load(error))
            | Self::Renderer(error)
            | Self::Tower(TowerError::Load(error)) => Some(error),
            _ => None,
        }
    }

    /// Whether a save is sound, but of a level or of code that has changed since.
    pub(crate) fn is_outdated_save(&self) -> bool {
        matches!(
            self,
            Self::Server(ServerError::Save(_, SaveFault::OtherMap | SaveFault::OtherGame(_)))
        )
    }

    /// Whether it is about a save, and names that.
    pub(crate) fn names_save(&self) -> bool {
        matches!(self, Self::Server(ServerError::Save(..)) | Self::Tower(_))
    }

    /// Whether the only trouble is that there is no such file.
    pub(crate) fn is_missing(&self) -> bool {
        matches!(self, Self::Server(ServerError::Load(error)) | Self::Client(ClientError::Load(error)) if error.is_missing())
    }
}

impl From<ServerError> for PlayError {
    fn from(error: ServerError) -> Self {
        Self::Server(error)
    }
}

impl From<ClientError> for PlayError {
    fn from(error: ClientError) -> Self {
        Self::Client(error)
    }
}

impl fmt::Display for PlayError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Server(error) => error.fmt(f),
            Self::Client(error) => error.fmt(f),
            Self::Renderer(error) => error.fmt(f),
            Self::Tower(error) => error.fmt(f),
            Self::Memory(error) => error.fmt(f),
            Self::Socket(error) => error.fmt(f),
            &Self::Join(failure) => {
                JoinError { host: Name::truncated(b"The host"), failure }.fmt(f)
            }
        }
    }
}
