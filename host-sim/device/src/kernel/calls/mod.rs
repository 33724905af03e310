//! The functions that a program may import. A row has the hash by which the loader knows one, its
//! name, and what it does.

mod io;
mod media;
mod network;
mod power;
mod system;
mod threads;

use super::{Status, ThreadId, Wait};
use crate::Problem;
use crate::loader::Import;
use crate::machine::Hardware;

/// Who makes a call, and the eight registers in which the firmware looks for its arguments.
#[derive(Clone, Copy)]
pub(crate) struct Caller {
    pub(crate) thread: ThreadId,
    pub(crate) arguments: [u32; 8],
}

/// What becomes of the thread that has made a call.
pub(crate) enum Reply {
    Return(u64),
    /// It gets a value once the wait is over, unless what ends the wait gives another.
    ReturnAfter(Wait, u32),
    /// It makes the call again once the wait is over.
    RetryAfter(Wait),
    /// It runs a callback, and then makes the call again.
    Callback(u32, [u32; 3]),
    /// The program is over.
    Exit,
}

type Outcome = Result<Reply, Problem>;

fn give(value: u32) -> Outcome {
    Ok(Reply::Return(value.into()))
}

fn answer(status: Status) -> Outcome {
    give(status.unwrap_or_else(|code| code))
}

pub(crate) struct Call {
    nid: u32,
    pub(crate) name: &'static str,
    run: fn(&mut Hardware, Caller) -> Outcome,
}

impl Call {
    const fn new(nid: u32, name: &'static str, run: fn(&mut Hardware, Caller) -> Outcome) -> Self {
        Self { nid, name, run }
    }

    pub(crate) fn make(
        &self,
        hardware: &mut Hardware,
        thread: ThreadId,
        arguments: [u32; 8],
    ) -> Outcome {
        (self.run)(hardware, Caller { thread, arguments })
    }
}

const LIBRARIES: &[(&str, &[Call])] = &[
    ("IoFileMgrForUser", io::FILES),
    ("LoadExecForUser", system::LOAD_EXEC),
    ("StdioForUser", io::STREAMS),
    ("SysMemUserForUser", system::MEMORY),
    ("ThreadManForUser", threads::THREADS),
    ("UtilsForUser", system::CACHE),
    ("sceAudio", media::AUDIO),
    ("sceAudiocodec", media::CODEC),
    ("sceCtrl", media::PAD),
    ("sceDisplay", media::DISPLAY),
    ("sceGe_user", media::GE),
    ("sceNet", network::NET),
    ("sceNetAdhoc", network::AD_HOC),
    ("sceNetAdhocctl", network::AD_HOC_CONTROL),
    ("sceNetApctl", network::ACCESS_POINT),
    ("sceNetInet", network::INET),
    ("sceNetResolver", network::RESOLVER),
    ("scePower", power::POWER),
    ("sceRtc", system::CALENDAR),
    ("sceSuspendForUser", power::VOLATILE_MEMORY),
    ("sceUtility", network::UTILITY),
    ("sceUtility", system::UTILITY),
    ("sceWlanDrv", network::WLAN),
];

pub(crate) fn find_call(import: &Import) -> Option<&'static Call> {
    let tables = LIBRARIES.iter().filter(|(name, _)| *name == import.library);
    tables.flat_map(|(_, calls)| *calls).find(|call| call.nid == import.nid)
}
