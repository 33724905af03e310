use core::fmt;
use core::ops::Range;
use core::task::Poll;

use crate::paths::{REPLACED, UNFINISHED, sibling};
use crate::{Batches, Digest, Network};

/// The most bytes in one [`Platform::poll_read`].
pub const MAX_POLLED_LEN: usize = 16 << 10;
/// The most bytes in one [`Platform::poll_refill`].
pub const MAX_REFILL_LEN: usize = 32 << 10;
/// The stereo samples in a frame of MPEG-1 Layer III.
pub const MP3_FRAME_SAMPLES: usize = 1152;

/// The most frames that [`Platform::decode_mp3_ahead`] has been given and [`Platform::decode_mp3`] has not.
pub const MP3_FRAMES_AHEAD: usize = 3;

/// Takes the next piece of a file that is being written.
pub type Sink<'a> = &'a mut dyn FnMut(&[u8]) -> Result<(), IoError>;

/// The machine's files, clock and log.
///
/// File names ignore case, as they do on a Memory Stick, and use `/` between folders. A platform
/// on real files refuses a [`Path::Data`] that is not [`leads_down`](crate::paths::leads_down), and any change that is
/// not [`Path::may_change`].
pub trait Platform {
    /// Opens a file to read. The engine holds at most 32 open at once.
    fn open(&mut self, path: Path<'_>) -> Result<File, IoError>;

    /// As [`Platform::open`], though the storage need not be asked until the file is read. With the
    /// file comes a stamp that changes whenever it does, or 0 if that is no quicker than reading it.
    fn find(&mut self, path: Path<'_>) -> Result<(File, u32), IoError> {
        self.open(path).map(|file| (file, 0))
    }

    /// Fills all of `into` from `offset` bytes into a file.
    fn read(&mut self, file: File, offset: u32, into: &mut [u8]) -> Result<(), IoError>;

    /// As [`Platform::read`], and adds the bytes to a digest, which can be done as they arrive.
    fn read_digesting(
        &mut self,
        file: File,
        offset: u32,
        into: &mut [u8],
        digest: Digest,
    ) -> Result<Digest, IoError> {
        self.read(file, offset, into).map(|()| digest.bytes(into))
    }

    /// Says that some bytes will be read next, after some work, so that slow storage can fetch the
    /// first of them meanwhile. The file may be closed and found again in between.
    fn read_ahead(&mut self, _file: File, _bytes: Range<u32>) {}

    /// As [`Platform::read`], without waiting for the storage. The first call starts the read, and
    /// one that repeats it, once that is done, fills `into`. Asking for other bytes, or closing
    /// the file, gives it up.
    fn poll_read(&mut self, file: File, offset: u32, into: &mut [u8]) -> Poll<Result<(), IoError>> {
        Poll::Ready(self.read(file, offset, into))
    }

    /// As [`Platform::poll_read`], and at the same time as one. Any other use of the file gives it up.
    fn poll_refill(
        &mut self,
        file: File,
        offset: u32,
        into: &mut [u8],
    ) -> Poll<Result<(), IoError>> {
        Poll::Ready(self.read(file, offset, into))
    }

    /// Decodes the next frame of a 44,100 Hz stereo MP3, and says whether hardware could do that.
    fn decode_mp3(&mut self, _frame: &[u8], _into: &mut [[i16; 2]; MP3_FRAME_SAMPLES]) -> bool {
        false
    }

    /// Says that [`Platform::decode_mp3`] will be given this frame after the last `before` that were
    /// announced, and no others, so that hardware can decode it meanwhile. Says whether it will.
    fn decode_mp3_ahead(&mut self, _before: usize, _frame: &[u8]) -> bool {
        false
    }

    /// Starts to decode the Ogg Vorbis or FLAC music that is in some bytes of a file, in place of any
    /// other, and gives its samples a second.
    fn open_track(&mut self, _file: File, _bytes: Range<u32>) -> Result<u32, TrackError> {
        Err(TrackError::NoDecoder)
    }

    /// Gives some more of that music, and says how much. None means its end, after which it starts again.
    fn decode_track(&mut self, _into: &mut [[i16; 2]]) -> Result<usize, TrackError> {
        Err(TrackError::NoDecoder)
    }

    /// The machine's quickest ways to do the picture's batches.
    fn batches(&self) -> Batches {
        Batches::PORTABLE
    }

    /// Returns once the GE has drawn the last picture. The engine asks for this before it changes
    /// what that may be drawn from: when a table grows, and in each frame of a level that barely fits.
    fn wait_for_ge(&mut self) {}

    /// Whether cooking a file takes long enough for a player to see, and writing the result longer.
    fn is_slow(&self) -> bool {
        false
    }

    /// Closes a file from [`Platform::open`].
    fn close(&mut self, file: File);

    /// Shows `visit` each entry of a folder in the base directory, in any order. The empty name is
    /// the base directory itself.
    fn list(
        &mut self,
        folder: &[u8],
        visit: &mut dyn FnMut(&[u8], EntryKind),
    ) -> Result<(), IoError>;

    /// Writes all of `bytes`, making the file and its folder if need be.
    fn write(&mut self, path: Path<'_>, mode: WriteMode, bytes: &[u8]) -> Result<(), IoError>;

    /// Writes a file afresh from the pieces that `fill` gives, of which there is at least one. It is
    /// called once, and returns the first error. Success means that all of it is on the storage.
    fn write_pieces(
        &mut self,
        path: Path<'_>,
        fill: &mut dyn FnMut(Sink<'_>) -> Result<(), IoError>,
    ) -> Result<(), IoError> {
        let mut mode = WriteMode::Replace;
        fill(&mut |bytes| self.write(path, core::mem::replace(&mut mode, WriteMode::Append), bytes))
    }

    /// As [`Platform::write_pieces`] in the base directory, but whole or not at all. Where a rename
    /// cannot replace a file, a cut in the power may leave the old one with `.replaced` on its name,
    /// and the engine looks for it there.
    fn replace(
        &mut self,
        path: &[u8],
        fill: &mut dyn FnMut(Sink<'_>) -> Result<(), IoError>,
    ) -> Result<(), IoError> {
        let (new, old) = (sibling(path, UNFINISHED)?, sibling(path, REPLACED)?);
        let [path, new, old] = [path, &new, &old].map(Path::Data);
        let result = self.write_pieces(new, fill).and_then(|()| {
            // Without the file itself, its backup is all there is, and must stay for now.
            if self.rename(path, old).is_err_and(|error| error != IoError::NotFound)
                && let Ok(file) = self.open(path)
            {
                self.close(file);
                self.remove(old).ok();
                self.rename(path, old)?;
            }
            self.rename(new, path).inspect_err(|_| _ = self.rename(old, path))
        });
        self.remove(if result.is_ok() { old } else { new }).ok();
        result
    }

    /// As [`Platform::replace`], but it may return `Ok` once it has the bytes, and write them while the
    /// game goes on. Whatever then opens, lists or changes a file waits for that. It gives
    /// [`IoError::TooLong`] for more bytes than it can hold.
    fn begin_replacing(
        &mut self,
        path: &[u8],
        fill: &mut dyn FnMut(Sink<'_>) -> Result<(), IoError>,
    ) -> Result<(), IoError> {
        self.replace(path, fill)
    }

    /// How the writing of those bytes has ended, once it has or at once if this `waits`. It is `Ok` if
    /// there were none. If the storage is full, they are tried again after a call of `make_room`.
    fn poll_replacing(
        &mut self,
        _waits: bool,
        _make_room: &mut dyn FnMut(&mut dyn Platform),
    ) -> Poll<Result<(), IoError>> {
        Poll::Ready(Ok(()))
    }

    /// Adds to the end of an open file, which is at `path`. The bytes can be read at once, but need
    /// not be on the storage until the file is closed.
    fn append(&mut self, file: &mut File, path: Path<'_>, bytes: &[u8]) -> Result<(), IoError> {
        self.write(path, WriteMode::Append, bytes).map(|()| file.len += bytes.len() as u32)
    }

    /// Gives a file another name in its folder. No file may have that name yet.
    fn rename(&mut self, from: Path<'_>, to: Path<'_>) -> Result<(), IoError>;

    /// Deletes a file that is not open.
    fn remove(&mut self, path: Path<'_>) -> Result<(), IoError>;

    /// Keeps any other program that has the same base directory waiting at this call, until
    /// [`Platform::unlock`]. The engine holds it from reading a shared file until it has replaced it.
    fn lock(&mut self) {}

    /// Lets the next such program go on.
    fn unlock(&mut self) {}

    /// Whether a write returns at once, and reaches the storage later. The engine then writes a
    /// setting as it changes, instead of waiting for a pause.
    fn writes_in_background(&self) -> bool {
        false
    }

    /// Microseconds since some moment in the past.
    fn now_micros(&mut self) -> u64;

    /// Whether the machine runs on a battery that is nearly empty. The engine asks in every tick, and
    /// saves the game while it is so.
    fn is_battery_low(&mut self) -> bool {
        false
    }

    /// The way to other machines, if there is one.
    fn network(&mut self) -> Option<&mut dyn Network> {
        None
    }

    /// Writes what is known of the machine, for a benchmark's report, as lines of `name: value`.
    fn describe(&mut self, _into: &mut dyn fmt::Write) -> fmt::Result {
        Ok(())
    }

    /// Times its hardware for that report, and writes more such lines. The GE is idle, and `scratch` is
    /// a mebibyte of the block.
    fn measure(&mut self, _scratch: &mut [u8], _into: &mut dyn fmt::Write) -> fmt::Result {
        Ok(())
    }

    /// Takes a copy of the console's output, as printable ASCII and newlines.
    fn log(&mut self, text: &str);
}

/// Where a file is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Path<'a> {
    /// In the base directory, such as `id1/pak0.pak`.
    Data(&'a [u8]),
    /// As the user named it on the command line.
    Argument(&'a str),
    /// The PAK of the built-in game, which is only ever read.
    BuiltIn,
}

/// An open file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct File {
    /// The platform's own number for it.
    pub handle: u32,
    /// Its length in bytes.
    pub len: u32,
}

/// What an entry of a folder is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryKind {
    /// A file.
    File,
    /// A folder.
    Folder,
}

/// What becomes of a file's old contents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WriteMode {
    /// They are dropped.
    Replace,
    /// They stay, and the new bytes follow them.
    Append,
}

/// Why a platform does not decode some music.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TrackError {
    /// It decodes none.
    NoDecoder,
    /// The file is damaged, or is of another kind.
    Damaged,
    /// The file is longer than the platform holds.
    TooLong {
        /// Its mebibytes, rounded up.
        mib: u32,
        /// The most that it may have.
        limit: u32,
    },
    /// The file cannot be read.
    Io(IoError),
}

/// Why a file operation failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IoError {
    /// There is no such file or folder.
    NotFound,
    /// The file ends before the bytes asked for.
    CutShort,
    /// The storage is locked, or the file is not the user's to use.
    Denied,
    /// The storage has no room.
    Full,
    /// The file would be longer than one of its kind may be.
    TooLong,
    /// Anything else.
    Failed,
}

impl fmt::Display for IoError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotFound => "is missing",
            Self::CutShort => "is cut short. Copy it again",
            Self::Denied => "is locked or off limits",
            Self::Full => "does not fit: the storage is full",
            Self::TooLong => "would be too long",
            Self::Failed => "could not be read or written",
        })
    }
}
