//! A server with the least of an engine and a client around it.

use std::path::Path;
use std::sync::LazyLock;

use temblor_base::{Angles, Vec3};
use temblor_console::Console;
use temblor_protocol::{ClientMessage, Move, Protocol, Reader, ServerMessage};
use temblor_quakec::{Entity, Fields, Vm};
use temblor_resources::{Assets, Library};
use temblor_server::{Arrival, ClientId, LocalLink, Progress, Server, ServerError};
use temblor_testkit::{Block, MemoryPlatform, files_under, shared_data};

pub(crate) const PLAYER: Entity = Entity(1);
pub(crate) const TEST_PROGS: &[u8] = include_bytes!("../../../../tests/progs/progs.dat");

static BUILT_IN: LazyLock<Vec<temblor_assets::File>> = LazyLock::new(temblor_assets::files);

pub(crate) fn built_in_file(name: &str) -> &'static [u8] {
    &BUILT_IN.iter().find(|file| file.0 == name).unwrap().1
}

/// The built-in level with other entities in its text.
pub(crate) fn hall_with(entities: &str) -> Vec<u8> {
    let mut level = built_in_file("maps/start.bsp").to_vec();
    let text = format!("{{ classname worldspawn }}\n{entities}");
    let lump = [level.len() as u32, text.len() as u32].map(u32::to_le_bytes);
    level[4..12].copy_from_slice(lump.as_flattened());
    [level, text.into_bytes()].concat()
}

pub(crate) struct Rig {
    block: Block,
    library: Box<Library>,
    pub(crate) platform: MemoryPlatform,
    pub(crate) console: Box<Console>,
    pub(crate) server: Box<Server>,
    /// What the client asks for in each tick.
    pub(crate) wish: Move,
    pub(crate) frozen: bool,
    /// All that the server has sent since [`Rig::forget`].
    heard: Vec<u8>,
    replies: heapless::Vec<u8, 256>,
    link: Option<Box<LocalLink>>,
}

impl Rig {
    pub(crate) fn with_memory(bytes: usize) -> Self {
        let mut rig = Self {
            block: Block::new(bytes),
            library: Box::default(),
            platform: MemoryPlatform::default(),
            console: Box::new(Console::new(&[
                temblor_shared::SharedVar::TABLE,
                temblor_server::Var::TABLE,
            ])),
            server: Box::default(),
            wish: Move::default(),
            frozen: false,
            heard: Vec::new(),
            replies: heapless::Vec::new(),
            link: Some(Box::default()),
        };
        rig.platform.put("id1/progs.dat", TEST_PROGS);
        // That is all that the rig's client speaks.
        rig.console.vars.set_number(temblor_server::Var::SvProtocol, 15.0);
        rig.with(|_, assets, _| {
            assets.reset();
            assets.mount_folder(b"id1").unwrap();
        });
        rig
    }

    /// The test game, with the built-in level as `start` and one model for all that it names.
    pub(crate) fn new() -> Self {
        let mut rig = Self::with_memory(20 << 20);
        rig.stock();
        rig
    }

    pub(crate) fn stock(&mut self) {
        self.platform.put("id1/maps/start.bsp", built_in_file("maps/start.bsp"));
        let model = &BUILT_IN.iter().find(|file| file.0.ends_with(".mdl")).unwrap().1;
        for name in TEST_PROGS.split(|&byte| byte == 0).filter_map(|s| str::from_utf8(s).ok()) {
            if name.starts_with("progs/") || name.starts_with("maps/b_") {
                self.platform.put(&format!("id1/{name}"), model.clone());
            }
        }
    }

    /// The test game in the built-in level's walls, with a player and `entities`.
    pub(crate) fn hall(start: &str, entities: &str) -> Self {
        let mut rig = Self::new();
        rig.enter_hall(start, entities).unwrap();
        rig
    }

    pub(crate) fn enter_hall(&mut self, start: &str, entities: &str) -> Result<(), ServerError> {
        let start = format!("{{ classname info_player_start origin \"{start}\" }} {entities}");
        self.platform.put("id1/maps/hall.bsp", hall_with(&start));
        self.enter("hall", Arrival::NewGame)
    }

    /// The test game over the shared levels and models, unless the test has to be skipped.
    pub(crate) fn shared() -> Option<Self> {
        let (id1, mut rig) = (shared_data()?.join("id1"), Self::with_memory(20 << 20));
        for path in ["bsp", "mdl", "spr"].into_iter().flat_map(|kind| files_under(&id1, kind)) {
            let name = Path::new("id1").join(path.strip_prefix(&id1).unwrap());
            rig.platform.put(name.to_str().unwrap(), std::fs::read(&path).unwrap());
        }
        Some(rig)
    }

    pub(crate) fn with<T>(
        &mut self,
        work: impl FnOnce(&mut Server, &mut Assets<'_>, &mut Console) -> T,
    ) -> T {
        let mut assets = Assets::new(self.block.bytes(), &mut self.library, &mut self.platform);
        assets.library.memory.next_frame();
        work(&mut self.server, &mut assets, &mut self.console)
    }

    /// Loads a level, and gives the progress after each step.
    pub(crate) fn load(&mut self, level: &str, arrival: Arrival) -> Result<Vec<f32>, ServerError> {
        self.with(|server, assets, console| {
            server.begin_level(assets, console, level.as_bytes(), arrival)
        })?;
        self.finish_loading()
    }

    pub(crate) fn finish_loading(&mut self) -> Result<Vec<f32>, ServerError> {
        let mut steps = Vec::new();
        while let Progress::Partial(part) = self.with(|server, a, c| server.load_step(a, c))? {
            steps.push(part);
        }
        self.replies.clear();
        self.forget();
        Ok(steps)
    }

    /// Loads a level and runs it until the player has had a tick in it.
    pub(crate) fn enter(&mut self, level: &str, arrival: Arrival) -> Result<(), ServerError> {
        self.load(level, arrival)?;
        (0..4).try_for_each(|_| self.try_tick())
    }

    pub(crate) fn try_tick(&mut self) -> Result<(), ServerError> {
        let (mut said, frozen) = (std::mem::take(&mut self.replies), self.frozen);
        ClientMessage::Move(self.wish).write(&mut said, Protocol::EXTENDED).unwrap();
        self.wish.impulse = 0;
        let mut link = self.link.take().unwrap();
        let ticked = self.with(|server, assets, console| {
            server.receive(assets, console, ClientId::LOCAL, &said)?;
            server.tick(assets, console, frozen, Some(&mut *link))
        });
        let bytes = self.link.insert(link).receive(<[u8]>::to_vec);
        ticked?;
        for message in Reader::new(&bytes, Protocol::EXTENDED).flatten() {
            match message {
                ServerMessage::Signon(stage @ 1..=3) => {
                    self.say(["prespawn", "spawn", "begin"][usize::from(stage) - 1]);
                }
                ServerMessage::SetAngles(angles) => self.wish.angles = angles,
                _ => {}
            }
        }
        self.heard.extend(bytes);
        Ok(())
    }

    pub(crate) fn run(&mut self, ticks: usize) {
        for _ in 0..ticks {
            if let Err(error) = self.try_tick() {
                panic!("{error}\n{}", self.log());
            }
        }
    }

    /// Has the client send a command with its next move.
    pub(crate) fn say(&mut self, line: &str) {
        ClientMessage::Command(line.as_bytes())
            .write(&mut self.replies, Protocol::EXTENDED)
            .unwrap();
    }

    /// Queues text in the console and runs all that is there, as an engine would.
    pub(crate) fn exec(&mut self, text: &str) {
        if let Some(level) = self.server.take_next_level() {
            self.enter(&level.to_string(), Arrival::NextLevel).unwrap();
        }
        self.console.append(format!("{text}\n").as_bytes());
        while let Some(command) = self.console.next_command() {
            if command.is("changelevel") {
                self.enter(str::from_utf8(command.word(1)).unwrap(), Arrival::NextLevel).unwrap();
            } else if command.is("restart") {
                self.enter(&self.server.level_name().to_string(), Arrival::Again).unwrap();
            } else if !self.with(|server, a, c| server.command(a, c, &command)).unwrap() {
                self.console.run(&command);
            }
        }
    }

    /// Stands the player somewhere, facing a yaw.
    pub(crate) fn place(&mut self, Vec3 { x, y, z }: Vec3, yaw: f32) {
        self.exec(&format!("setpos {x} {y} {z}; noclip 0"));
        self.wish = Move { angles: Angles::new(0.0, yaw, 0.0), ..Move::default() };
    }

    pub(crate) fn vm<T>(&mut self, look: impl FnOnce(&mut Vm<'_>) -> T) -> T {
        self.with(|server, assets, console| server.inspect(assets, console, look)).unwrap()
    }

    pub(crate) fn fields(&mut self, entity: Entity) -> Fields {
        self.vm(|vm| vm[entity])
    }

    pub(crate) fn player(&mut self) -> Fields {
        self.fields(PLAYER)
    }

    /// The entities of a class that have not been removed.
    pub(crate) fn all(&mut self, class: &str) -> Vec<Entity> {
        self.vm(|vm| {
            let is_wanted = |&entity: &Entity| {
                vm.string(vm[entity].classname) == class.as_bytes() && vm[entity].nextthink != -1.0
            };
            (0..vm.entity_count() as u16).map(Entity).filter(is_wanted).collect()
        })
    }

    pub(crate) fn first(&mut self, class: &str) -> Fields {
        let entity = self.all(class)[0];
        self.fields(entity)
    }

    pub(crate) fn hash(&mut self) -> u64 {
        self.with(|server, assets, console| server.state_hash(assets, console)).unwrap()
    }

    pub(crate) fn heard(&self) -> Vec<ServerMessage<'_>> {
        Reader::new(&self.heard, Protocol::EXTENDED).map(Result::unwrap).collect()
    }

    /// All that the client has been told to print.
    pub(crate) fn printed(&self) -> String {
        let text = |message| match message {
            ServerMessage::Print(text) => String::from_utf8_lossy(text),
            _ => "".into(),
        };
        self.heard().into_iter().map(text).collect()
    }

    pub(crate) fn forget(&mut self) {
        self.heard.clear();
    }

    /// What the console has printed since the last call.
    pub(crate) fn log(&mut self) -> String {
        let mut log = String::new();
        self.console.drain_log(|text| log.push_str(text));
        log
    }
}
