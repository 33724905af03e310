//! Writing a `.dem` file of what a live server says.

use temblor_base::{Angles, GamePath, IoError, Path, Platform, Vec3, WriteMode};
use temblor_formats::demo::MAX_BLOCK_BYTES;
use temblor_protocol::{Protocol, Reader, ServerMessage, stat};

use crate::Client;
use crate::link::LAST_SIGNON;
use crate::status::{Intermission, Player};

/// The bytes gathered for each write: a second or two of play.
const BUFFER_LEN: usize = 32 * 1024;

/// Passes `put` as many messages as fit in a demo's block, with extensions turned into comments, and
/// returns their length.
fn translate(messages: &mut Reader<'_>, mut put: impl FnMut(&[u8])) -> usize {
    use ServerMessage as M;
    let mut len = 0;
    while let (before, Some(message)) = (messages.clone(), messages.next()) {
        // Room for the longest text that a server sends as a stat.
        let mut comment = heapless::Vec::<u8, 160>::new();
        let bytes = match message {
            // A game may have written messages that its protocol lacks.
            Ok(message)
                if message.is_extension()
                    || matches!(message, M::Nop | M::SkyBox(_) | M::BonusFlash | M::Fog { .. }) =>
            {
                message
                    .write(
                        &mut comment,
                        Protocol { version: messages.protocol().version, ..Protocol::DEMO },
                    )
                    .ok();
                &comment
            }
            _ => &before.rest()[..before.rest().len() - messages.rest().len()],
        };
        if len > 0 && len + bytes.len() > MAX_BLOCK_BYTES {
            *messages = before;
            break;
        }
        len += bytes.len();
        put(bytes);
    }
    len
}

/// A demo that is being recorded. It is large, so it belongs in a static.
///
/// After a failure it takes nothing more, and [`Recorder::stop`] says what that was.
pub struct Recorder {
    /// The file, in the base directory.
    path: Option<GamePath>,
    buffer: heapless::Vec<u8, BUFFER_LEN>,
    /// Whether no block has been added yet.
    is_blank: bool,
    result: Result<(), IoError>,
}

impl Recorder {
    /// No recording.
    pub const fn new() -> Self {
        Self { path: None, buffer: heapless::Vec::new(), is_blank: true, result: Ok(()) }
    }

    /// Starts a file, in which `track` is the music whatever the levels ask for, or else −1.
    pub fn start(
        &mut self,
        platform: &mut dyn Platform,
        path: GamePath,
        track: i16,
    ) -> Result<(), IoError> {
        let line: heapless::String<8> = heapless::format!("{track}\n").unwrap_or_default();
        platform.write(Path::Data(&path), WriteMode::Replace, line.as_bytes())?;
        (self.path, self.is_blank) = (Some(path), true);
        Ok(())
    }

    /// Whether the storage has refused part of the recording.
    pub fn has_failed(&self) -> bool {
        self.result.is_err()
    }

    /// Adds a run of whole messages that the client has had, if anything is being recorded.
    #[inline]
    pub fn add(&mut self, platform: &mut dyn Platform, client: &Client, messages: &[u8]) {
        if self.path.is_some() && !messages.is_empty() {
            self.add_blocks(
                platform,
                client.controls.aim,
                Reader::new(messages, client.link.protocol),
            );
        }
    }

    /// Adds the scores, stats and light styles that a host would send to a guest who joined now.
    pub fn add_last_signon(&mut self, platform: &mut dyn Platform, client: &Client) {
        use ServerMessage as M;
        let status = &client.status;
        let mut add = |message| self.add_own(platform, client.controls.aim, &[message]);
        add(M::Time(client.clock.now()));
        for (player, Player { name, frags, colours, .. }) in (0..).zip(&status.players) {
            add(M::PlayerName { player, name: name.as_bytes() });
            add(M::PlayerFrags { player, frags: *frags });
            add(M::PlayerColors { player, colors: *colours });
        }
        let (secrets, monsters) = (status.secrets, status.monsters);
        for (index, value) in (stat::TOTAL_SECRETS..).zip([
            secrets.total,
            monsters.total,
            secrets.done,
            monsters.done,
        ]) {
            add(M::Stat { index, value });
        }
        client.styles.messages().chain(client.stats.messages()).for_each(&mut add);
        add(M::Signon(LAST_SIGNON));
    }

    /// Adds what a client that is in the middle of a level knows, and its server does not.
    pub fn add_client_state(&mut self, platform: &mut dyn Platform, client: &Client) {
        let status = &client.status;
        let intermission = match status.intermission {
            Some(Intermission::Tally) => ServerMessage::Intermission,
            Some(Intermission::Finale) => ServerMessage::Finale(client.hud.centre.text()),
            Some(Intermission::Cutscene) => ServerMessage::Cutscene(client.hud.centre.text()),
            None => ServerMessage::Nop,
        };
        let messages = [
            ServerMessage::SetView(status.view_entity),
            ServerMessage::Pause(status.paused),
            intermission,
        ];
        self.add_own(platform, client.controls.aim, &messages);
        client
            .sky_and_fog
            .changes()
            .for_each(|it| self.add_own(platform, client.controls.aim, &[it]));
    }

    /// Adds what id's engine must hear before another level's first message.
    pub fn change_level(&mut self, platform: &mut dyn Platform) {
        if !self.is_blank {
            self.add_own(platform, Angles::ZERO, &[ServerMessage::StuffText(b"reconnect\n")]);
        }
    }

    /// Ends the recording, if there is one, and gives its file and whether that is whole.
    pub fn stop(&mut self, platform: &mut dyn Platform) -> Option<(GamePath, Result<(), IoError>)> {
        self.add_own(platform, Angles::ZERO, &[ServerMessage::Disconnect]);
        self.flush(platform);
        Some((self.path.take()?, core::mem::replace(&mut self.result, Ok(()))))
    }

    fn add_own(
        &mut self,
        platform: &mut dyn Platform,
        aim: Angles,
        messages: &[ServerMessage<'_>],
    ) {
        if self.path.is_some() {
            let mut bytes = heapless::Vec::<u8, 2048>::new();
            // The longest is a finale's text, of which the client keeps half as much.
            messages
                .iter()
                .try_for_each(|message| message.write(&mut bytes, Protocol::EXTENDED))
                .ok();
            self.add_blocks(platform, aim, Reader::new(&bytes, Protocol::EXTENDED));
        }
    }

    /// Adds messages as one block, or as several if their comments make them too long for one.
    fn add_blocks(&mut self, platform: &mut dyn Platform, aim: Angles, mut messages: Reader<'_>) {
        self.is_blank = false;
        while !messages.rest().is_empty() {
            let len = translate(&mut messages.clone(), |_| {});
            self.put(platform, &(len as u32).to_le_bytes());
            self.put(platform, Vec3::from(aim).to_array().map(f32::to_le_bytes).as_flattened());
            translate(&mut messages, |bytes| self.put(platform, bytes));
        }
    }

    fn put(&mut self, platform: &mut dyn Platform, bytes: &[u8]) {
        for part in bytes.chunks(BUFFER_LEN) {
            while self.buffer.extend_from_slice(part).is_err() {
                self.flush(platform);
            }
        }
    }

    fn flush(&mut self, platform: &mut dyn Platform) {
        if let (Some(path), Ok(())) = (self.path, self.result) {
            self.result = platform.write(Path::Data(&path), WriteMode::Append, &self.buffer);
        }
        self.buffer.clear();
    }
}

impl Default for Recorder {
    fn default() -> Self {
        Self::new()
    }
}
