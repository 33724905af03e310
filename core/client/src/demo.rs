//! Playing a `.dem` file, which is read a piece at a time.

use heapless::VecView;
use temblor_base::{Angles, Name};
use temblor_formats::FormatError;
use temblor_formats::demo::{BlockHeader, Header, MAX_BLOCK_BYTES};
use temblor_resources::Assets;
use temblor_storage::{Cause, LoadError, Source};

use crate::{Client, ClientError, Feed, Host, SignonPhase};

/// The least that is read at once: a few seconds of play, and 2 ms of a Memory Stick's time.
const CHUNK_LEN: usize = 16 * 1024;

/// A demo that is being played. Each call is lent the same `inbox`, which holds what has been read of it.
/// That must have room for [`Demo::INBOX_LEN`] bytes.
pub struct Demo {
    name: Name,
    source: Option<Source>,
    /// How much of the file has been read.
    offset: u32,
    /// How much of the inbox has been played.
    played: usize,
}

/// What a demo has for the client beside a server's messages.
pub(crate) struct Playback {
    /// Where its player looked in its last block but one, and in its last.
    pub(crate) aim: [Angles; 2],
    /// The music that it asks for, in place of its levels' own.
    pub(crate) forced_track: Option<u8>,
}

impl Playback {
    pub(crate) const NONE: Self = Self { aim: [Angles::ZERO; 2], forced_track: None };
}

impl Demo {
    /// The longest block of messages.
    pub const INBOX_LEN: usize = MAX_BLOCK_BYTES;

    /// No demo.
    pub const fn new() -> Self {
        Self { name: Name::EMPTY, source: None, offset: 0, played: 0 }
    }

    /// Ends any other demo, and connects the client to the one called `name`, with or without its
    /// `.dem`. `feed` is [`Feed::Demo`] or [`Feed::Timedemo`].
    pub fn open(
        &mut self,
        name: &[u8],
        feed: Feed,
        inbox: &mut VecView<u8>,
        client: &mut Client,
        host: &mut Host<'_, '_>,
    ) -> Result<(), ClientError> {
        self.close(host.assets);
        client.disconnect(host.mixer);
        let header = self.begin(name, inbox, host.assets)?;
        client.listen_to(self.name, feed, host.mixer);
        client.playback.forced_track = header.forced_track;
        Ok(())
    }

    /// Says what would keep a demo from opening, without disturbing the client. It ends any other.
    pub fn check(&mut self, name: &[u8], assets: &mut Assets<'_>) -> Result<(), ClientError> {
        self.close(assets);
        self.begin(name, &mut heapless::Vec::<u8, { Header::MAX_LEN }>::new(), assets)
            .map(|_| self.close(assets))
    }

    fn begin(
        &mut self,
        name: &[u8],
        inbox: &mut VecView<u8>,
        assets: &mut Assets<'_>,
    ) -> Result<Header, ClientError> {
        let too_long = Cause::TableFull("bytes in a name", Name::CAPACITY).of(name);
        let given = Name::new(name).ok_or(too_long)?;
        let file = name.rsplit(|&byte| byte == b'/').next().unwrap_or_default();
        // A dot need not start an extension, as in `e1m1.run2`.
        let completed = Name::join(&[name, b".dem"]);
        self.name = match file.contains(&b'.') {
            true if name.last_chunk::<4>().is_some_and(|end| end.eq_ignore_ascii_case(b".dem")) => {
                given
            }
            true => completed.filter(|it| assets.files().exists(it.as_bytes())).unwrap_or(given),
            false => completed.ok_or(too_long)?,
        };
        self.source = Some(assets.files().open_written(self.name.as_bytes())?);
        (self.offset, self.played) = (0, 0);
        inbox.clear();
        self.take_header(inbox, assets).inspect_err(|_| self.close(assets))
    }

    /// Whether a demo is open. It closes itself at its end, and after an error.
    pub fn is_playing(&self) -> bool {
        self.source.is_some()
    }

    /// Closes the file, if one is open.
    pub fn close(&mut self, assets: &mut Assets<'_>) {
        if let Some(source) = self.source.take() {
            source.close(assets.platform);
        }
    }

    /// Gives the client the messages for a frame that comes `seconds` after the last. It stops
    /// short while a level loads. The demo's end, or an error, disconnects the client.
    pub fn feed(
        &mut self,
        inbox: &mut VecView<u8>,
        client: &mut Client,
        seconds: f32,
        host: &mut Host<'_, '_>,
    ) -> Result<(), ClientError> {
        if !self.is_playing() {
            return Ok(());
        }
        let result = self.play_frame(inbox, client, seconds, host);
        if result.is_err() || client.link.phase == SignonPhase::Disconnected {
            self.close(host.assets);
            client.disconnect(host.mixer);
        }
        result
    }

    fn play_frame(
        &mut self,
        inbox: &mut VecView<u8>,
        client: &mut Client,
        seconds: f32,
        host: &mut Host<'_, '_>,
    ) -> Result<(), ClientError> {
        if client.link.is_playing() && client.link.feed == Feed::Demo {
            client.clock.pass(seconds);
        }
        while matches!(client.link.phase, SignonPhase::Connecting | SignonPhase::Joining) {
            self.play_block(inbox, client, host)?;
        }
        if client.link.feed == Feed::Timedemo && client.link.is_playing() {
            return self.play_block(inbox, client, host);
        }
        while client.link.is_playing() && client.clock.wants_tick() {
            self.play_block(inbox, client, host)?;
        }
        Ok(())
    }

    fn play_block(
        &mut self,
        inbox: &mut VecView<u8>,
        client: &mut Client,
        host: &mut Host<'_, '_>,
    ) -> Result<(), ClientError> {
        self.fill(inbox, BlockHeader::LEN, host.assets)?;
        if self.played == inbox.len() && client.link.is_playing() {
            client.disconnect(host.mixer);
            return Ok(());
        }
        let header =
            self.take(inbox, BlockHeader::LEN)?.first_chunk().unwrap_or(&[0; BlockHeader::LEN]);
        let header = BlockHeader::parse(header).map_err(|why| ClientError::Demo(self.name, why))?;
        let was_playing = client.link.is_playing();
        let last = if was_playing { client.playback.aim[1] } else { header.view_angles };
        client.playback.aim = [last, header.view_angles];
        self.fill(inbox, header.len, host.assets)?;
        client.receive(self.take(inbox, header.len)?, host)
    }

    fn take_header(
        &mut self,
        inbox: &mut VecView<u8>,
        assets: &mut Assets<'_>,
    ) -> Result<Header, ClientError> {
        self.fill(inbox, Header::MAX_LEN, assets)?;
        let header = Header::parse(inbox);
        let header = header.map_err(|why| ClientError::Demo(self.name, why))?;
        self.played = header.len;
        Ok(header)
    }

    /// Reads until `len` bytes are unplayed, or the file ends.
    fn fill(
        &mut self,
        inbox: &mut VecView<u8>,
        len: usize,
        assets: &mut Assets<'_>,
    ) -> Result<(), LoadError> {
        let kept = inbox.len() - self.played;
        if let Some(source) = self.source.as_ref().filter(|_| kept < len) {
            inbox.copy_within(core::mem::take(&mut self.played).., 0);
            inbox.resize(len.max(CHUNK_LEN).min(inbox.capacity()), 0).ok();
            let read = assets.read_up_to(source, self.offset, &mut inbox[kept..]);
            let read = read.map_err(|cause| cause.of(self.name.as_bytes()))?.len();
            inbox.truncate(kept + read);
            self.offset += read as u32;
        }
        Ok(())
    }

    fn take<'i>(&mut self, inbox: &'i [u8], len: usize) -> Result<&'i [u8], LoadError> {
        let end = self.offset - (inbox.len() - self.played) as u32;
        FormatError::within("messages", end, len as u32, self.offset)
            .map_err(|error| Cause::from(error).of(self.name.as_bytes()))?;
        self.played += len;
        Ok(&inbox[self.played - len..self.played])
    }
}

impl Default for Demo {
    fn default() -> Self {
        Self::new()
    }
}
