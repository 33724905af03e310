//! A client with all that it needs around it.

use std::sync::OnceLock;

use temblor_assets::Image;
use temblor_assets::write::{Lump, wad, wav};
use temblor_base::{Angles, Vec3};
use temblor_client::{BUTTONS, COMMANDS, Client, ClientError, Demo, Feed, Host, SignonPhase};
use temblor_console::{Command, Console, Row, Source};
use temblor_protocol::{
    ClientData, EntityState, EntityUpdate, MAX_MESSAGE_BYTES, Names, Protocol, ServerInfo,
    ServerMessage,
};
use temblor_render::{Canvas, LevelScene, Look, Renderer};
use temblor_resources::{Assets, Library};
use temblor_sound::Mixer;
use temblor_testkit::{Block, MemoryPlatform};

/// The numbers of the models in [`LEVEL`].
pub(crate) mod model {
    pub(crate) const WALKER: u16 = 2;
    pub(crate) const WEAPON: u16 = 3;
    pub(crate) const PICKUP: u16 = 4;
    pub(crate) const ROCKET: u16 = 5;
}

/// The built-in level. Its one sound is a loop that stays at 10,000.
pub(crate) const LEVEL: ServerInfo<'static> = ServerInfo {
    max_clients: 1,
    deathmatch: false,
    title: b"The Hall",
    models: Names(
        b"maps/start.bsp\0progs/walker.mdl\0progs/v_gun.mdl\0progs/gun.mdl\0rocket.mdl\0*1\0",
    ),
    sounds: Names(b"steady.wav\0"),
};
/// A place in the air of the built-in level.
pub(crate) const HALL: Vec3 = Vec3::new(-384.0, 0.0, 24.0);
pub(crate) const STANDING: ClientData = ClientData {
    view_height: 22,
    health: 100,
    on_ground: true,
    weapon_model: model::WEAPON,
    ..ClientData::NONE
};

pub(crate) fn bytes(messages: &[ServerMessage<'_>]) -> Vec<u8> {
    let mut buffer = heapless::Vec::<u8, MAX_MESSAGE_BYTES>::new();
    messages.iter().for_each(|message| message.write(&mut buffer, Protocol::DEMO).unwrap());
    buffer.to_vec()
}

/// A demo of these blocks, each with where the player looks.
pub(crate) fn demo_file(blocks: &[(Angles, Vec<ServerMessage<'_>>)]) -> Vec<u8> {
    let mut file = b"-1\n".to_vec();
    for (aim, messages) in blocks {
        let bytes = bytes(messages);
        file.extend((bytes.len() as u32).to_le_bytes());
        file.extend(Vec3::from(*aim).to_array().into_iter().flat_map(f32::to_le_bytes));
        file.extend(bytes);
    }
    file
}

pub(crate) fn state(model: u16, origin: Vec3) -> EntityState {
    EntityState { model, origin, ..EntityState::default() }
}

/// An update for an entity with no baseline.
pub(crate) fn update(
    entity: u16,
    state: EntityState,
    effects: u8,
    steps: bool,
) -> ServerMessage<'static> {
    ServerMessage::Entity(EntityUpdate::between(
        entity,
        &EntityState::default(),
        &state,
        effects,
        steps,
    ))
}

/// A tick in which the player stands in the hall, unless `more` says otherwise.
pub(crate) fn tick<'a>(time: f32, more: &[ServerMessage<'a>]) -> Vec<ServerMessage<'a>> {
    let player = update(1, state(model::WALKER, HALL), 0, false);
    let data = ServerMessage::ClientData(STANDING);
    [&[ServerMessage::Time(time), data, player], more].concat()
}

#[track_caller]
pub(crate) fn assert_close(found: impl Into<Vec3>, wanted: impl Into<Vec3>) {
    let (found, wanted) = (found.into(), wanted.into());
    assert!((found - wanted).length() < 0.01, "{found:?} is not {wanted:?}");
}

pub(crate) struct Rig {
    block: Block,
    pub(crate) library: Box<Library>,
    pub(crate) platform: MemoryPlatform,
    pub(crate) console: Box<Console>,
    mixer: Box<Mixer>,
    pub(crate) client: Box<Client>,
    pub(crate) demo: Demo,
    inbox: Box<heapless::Vec<u8, { Demo::INBOX_LEN }>>,
    canvas: Box<Canvas>,
    renderer: Box<Renderer>,
}

impl Rig {
    /// A client of the game in `id1`, with its pictures loaded, whose player walks.
    pub(crate) fn of(platform: MemoryPlatform) -> Self {
        let mut rig = Self {
            block: Block::new(20 << 20),
            library: Box::default(),
            platform,
            console: Box::new(Console::new(&[
                temblor_shared::SharedVar::TABLE,
                temblor_sound::Var::TABLE,
                temblor_client::Var::TABLE,
                temblor_server::Var::TABLE,
            ])),
            mixer: Box::default(),
            client: Box::default(),
            demo: Demo::new(),
            inbox: Box::default(),
            canvas: Box::default(),
            renderer: Box::default(),
        };
        let mut renderer = Box::<Renderer>::default();
        rig.with(|client, _, host| {
            host.assets.reset();
            host.assets.mount_folder(b"id1").unwrap();
            renderer.start(host.assets, 0, [480, 272]).unwrap();
            client.load_pictures(&mut renderer, host);
            host.assets.library.memory.keep_permanently();
        });
        rig.run("cl_alwaysrun 0");
        Self { renderer, ..rig }
    }

    /// A client of the built-in game, with a few files added.
    pub(crate) fn built_in() -> Self {
        Self::of(Self::built_in_files())
    }

    fn built_in_files() -> MemoryPlatform {
        static FILES: OnceLock<Vec<temblor_assets::File>> = OnceLock::new();
        let mut platform = MemoryPlatform::default();
        for (name, bytes) in FILES.get_or_init(temblor_assets::files) {
            platform.put(&format!("id1/{name}"), bytes.clone());
        }
        let mut rocket = platform.get("id1/progs/gun.mdl").unwrap().to_vec();
        platform.put("id1/progs/bolt2.mdl", rocket.clone());
        const FLAGS: usize = 76;
        rocket[FLAGS] = 1;
        platform.put("id1/rocket.mdl", rocket);
        platform.put("id1/sound/steady.wav", wav(11_025, &[10_000; 64], Some(0)));
        platform
    }

    /// A live client at time 1 of [`LEVEL`], which has had `signon` before its first tick.
    pub(crate) fn playing(signon: &[ServerMessage<'_>]) -> Self {
        Self::playing_in(Self::built_in_files(), signon)
    }

    /// The same, in a game whose `gfx.wad` has the font and one picture.
    pub(crate) fn playing_with_only(picture: &str) -> Self {
        let (mut files, image) = (Self::built_in_files(), Image::filled(128, 128, 1));
        files.put(
            "id1/gfx.wad",
            wad(&[Lump::bare("conchars", &image), Lump::picture(picture, &image)]),
        );
        Self::playing_in(files, &[])
    }

    fn playing_in(files: MemoryPlatform, signon: &[ServerMessage<'_>]) -> Self {
        let mut rig = Self::of(files);
        rig.join(LEVEL).unwrap();
        rig.receive(signon).unwrap();
        rig.tick(1.0, &[]);
        rig.log();
        rig
    }

    pub(crate) fn with<T>(
        &mut self,
        work: impl FnOnce(&mut Client, &mut Demo, &mut Host<'_, '_>) -> T,
    ) -> T {
        self.library.memory.next_frame();
        let assets = &mut Assets::new(self.block.bytes(), &mut self.library, &mut self.platform);
        let mut host = Host { assets, console: &mut self.console, mixer: &mut self.mixer };
        work(&mut self.client, &mut self.demo, &mut host)
    }

    pub(crate) fn join(&mut self, level: ServerInfo<'_>) -> Result<(), ClientError> {
        self.with(|client, _, host| {
            host.assets.begin_level();
            client.connect(host.mixer);
        });
        self.receive(&[ServerMessage::ServerInfo(level), ServerMessage::SetView(1)])?;
        self.load()
    }

    pub(crate) fn load(&mut self) -> Result<(), ClientError> {
        while self.client.signon_phase() == SignonPhase::Loading {
            self.with(|client, _, host| client.load_step(host))?;
            if self.client.signon_phase() != SignonPhase::Loading {
                while self.with(|client, _, host| client.load_sounds(host)) < 1.0 {}
            }
        }
        Ok(())
    }

    pub(crate) fn receive(&mut self, messages: &[ServerMessage<'_>]) -> Result<(), ClientError> {
        self.with(|client, _, host| client.receive(&bytes(messages), host))
    }

    /// Shows `look` what the client sends next.
    pub(crate) fn sent<T>(&mut self, look: impl FnOnce(&[u8]) -> T) -> T {
        let mut link = temblor_net::Loopback::<4096>::new();
        self.client.send(&mut link);
        link.receive(look)
    }

    /// Receives a [`tick`], and makes a frame of it in no real time.
    pub(crate) fn tick(&mut self, time: f32, more: &[ServerMessage<'_>]) -> LevelScene<'_> {
        self.receive(&tick(time, more)).unwrap();
        self.frame(0.0);
        self.scene()
    }

    pub(crate) fn frame(&mut self, seconds: f32) {
        self.with(|client, _, host| client.advance(seconds, Default::default(), host));
        self.canvas.erase();
        let mut canvas = std::mem::take(&mut self.canvas);
        self.with(|client, _, host| client.draw_hud(&mut canvas, host, false));
        self.canvas = canvas;
    }

    /// How many pictures and characters the last frame has over its view. Each has two vertices.
    pub(crate) fn things_drawn(&mut self) -> u32 {
        let look = Look {
            gamma: 1.0,
            unlit: false,
            blends_groups: false,
            smooth: true,
            keeps_height: true,
            fog: false,
            sky_boxes: false,
            blends_entities: false,
            liquids: None,
        };
        let assets = &mut Assets::new(self.block.bytes(), &mut self.library, &mut self.platform);
        let mut count = |canvas| self.renderer.draw(assets, None, canvas, look).unwrap().vertices;
        let blank = Box::default();
        (count(&self.canvas) - count(&*blank)) / 2
    }

    pub(crate) fn scene(&self) -> LevelScene<'_> {
        self.client.scene(&self.console.vars).unwrap()
    }

    pub(crate) fn open(&mut self, name: &str, feed: Feed) -> Result<(), ClientError> {
        let mut inbox = std::mem::take(&mut self.inbox);
        let opened = self
            .with(|client, demo, host| demo.open(name.as_bytes(), feed, &mut *inbox, client, host));
        self.inbox = inbox;
        opened
    }

    /// Makes a demo's next frame, and says whether there was one.
    pub(crate) fn play(&mut self, seconds: f32) -> Result<bool, ClientError> {
        while self.demo.is_playing() {
            self.load()?;
            let mut inbox = std::mem::take(&mut self.inbox);
            self.with(|client, demo, host| demo.feed(&mut *inbox, client, seconds, host))?;
            self.inbox = inbox;
            if self.client.signon_phase() == SignonPhase::Playing {
                self.frame(seconds);
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(crate) fn mix(&mut self, len: usize) -> Vec<[i16; 2]> {
        let mut frames = vec![[0; 2]; len];
        self.with(|_, _, host| host.mixer.mix(&mut frames, host.assets, host.console));
        frames
    }

    /// Runs commands that are parted by semicolons.
    pub(crate) fn run(&mut self, line: &str) {
        for command in line.split(';').map(|it| Command::parse(it.as_bytes()).by(Source::Player)) {
            if let Some(row) = Row::find(BUTTONS, command.name()) {
                self.client.hold(row.handler, &command, &self.console);
                continue;
            }
            match Row::find(COMMANDS, command.name()) {
                Some(row) => (row.handler)(&mut self.client, &command, &mut self.console),
                None => self.console.run(&command),
            }
        }
    }

    pub(crate) fn log(&mut self) -> String {
        let mut log = String::new();
        self.console.drain_log(|text| log.push_str(text));
        log
    }
}
