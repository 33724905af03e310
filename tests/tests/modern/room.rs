//! A room of the shared level `dev`, altered as a test likes, in which the player faces a wall.

use std::fs;

use temblor_testkit::{checkout, shared_data};
use temblor_tests::{Image, Outcome, TestDir, entity_text, set_word, word};

pub(super) const ENTITIES: usize = 0;
pub(super) const PLANES: usize = 1;
pub(super) const TEXTURES: usize = 2;
pub(super) const VERTICES: usize = 3;
pub(super) const NODES: usize = 5;
pub(super) const FACES: usize = 7;
pub(super) const TEXINFO: usize = 6;
pub(super) const LIGHT: usize = 8;
pub(super) const CLIP_NODES: usize = 9;
pub(super) const LEAVES: usize = 10;
pub(super) const LEAF_FACES: usize = 11;
pub(super) const EDGES: usize = 12;
pub(super) const SUBMODELS: usize = 14;

/// The texture of the wall ahead.
const WALL: u32 = 12;

pub(super) fn shared(name: &str) -> Vec<u8> {
    fs::read(shared_data().unwrap().join("id1").join(name)).unwrap()
}

/// A level, lump by lump.
pub(super) struct Lumps(pub(super) [Vec<u8>; 15]);

impl Lumps {
    pub(super) fn of(level: &str) -> Self {
        let file = shared(&format!("maps/{level}.bsp"));
        let lump = |at| file[word(&file, at)..][..word(&file, at + 4)].to_vec();
        Self(std::array::from_fn(|index| lump(4 + 8 * index)))
    }

    /// The room, with more keys for its world, and more entities.
    pub(super) fn room(world: &str, entities: &[&str]) -> Self {
        let (mut lumps, world) = (Self::of("dev"), format!("classname=worldspawn{world}"));
        let start = "classname=info_player_start,origin=-1024 -688 24";
        lumps.0[ENTITIES] = entity_text(&[&[&*world, start], entities].concat());
        lumps
    }

    /// Gives the wall ahead a texture of one colour, 64 texels high.
    pub(super) fn painted(mut self, name: &str, width: usize, colour: u8, is_lit: bool) -> Self {
        let textures = &mut self.0[TEXTURES];
        let (at, size) = (textures.len().next_multiple_of(4), width * 64);
        textures.resize(at + 40, 0);
        set_word(textures, 4 + 4 * WALL as usize, at);
        textures[at..][..name.len()].copy_from_slice(name.as_bytes());
        let mips = [0, 16, 20, 21].map(|part| 40 + size * part / 16);
        for (index, value) in [width, 64].into_iter().chain(mips).enumerate() {
            set_word(textures, at + 16 + 4 * index, value);
        }
        textures.resize(at + 40 + size * 85 / 64, colour);
        for texinfo in self.0[TEXINFO].chunks_mut(40).filter(|it| word(it, 32) == WALL as usize) {
            set_word(texinfo, 36, usize::from(!is_lit));
        }
        self
    }

    pub(super) fn file(&self, version: u32) -> Vec<u8> {
        let mut file = version.to_le_bytes().to_vec();
        file.resize(124, 0);
        for (index, lump) in self.0.iter().enumerate() {
            let at = file.len();
            set_word(&mut file, 4 + 8 * index, at);
            set_word(&mut file, 8 + 8 * index, lump.len());
            file.extend(lump);
            file.resize(file.len().next_multiple_of(4), 0);
        }
        file
    }
}

/// The shared pictures and models, under a mod called `t` that has the test game's code.
pub(super) struct Mod(pub(super) TestDir);

impl Mod {
    pub(super) fn new() -> Option<Self> {
        let (id1, test_dir) = (shared_data()?.join("id1"), TestDir::new());
        for part in ["gfx", "gfx.wad", "progs"] {
            test_dir.copy(&id1.join(part), &format!("id1/{part}"));
        }

        test_dir.copy(&checkout().join("tests/progs/progs.dat"), "t/progs.dat");
        test_dir.write("t/quake.rc", "");
        Some(Self(test_dir))
    }

    pub(super) fn put(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        self.0.write(&format!("t/{name}"), bytes);
        self
    }

    /// Makes a level the one called `t`.
    pub(super) fn with(&self, level: &Lumps) -> &Self {
        self.put("maps/t.bsp", level.file(29))
    }

    /// Runs a script, in which `w10` waits for ten ticks, with nothing over the view.
    pub(super) fn run(&self, flags: &str, script: &str) -> Outcome {
        let bare = "viewsize 120; r_drawviewmodel 0; con_notifytime 0; r_shadows 0";
        let waits = "wait;".repeat(10);
        self.put("script.cfg", format!("alias w10 \"{waits}\"\n{bare}\n{script}\nquit\n"));
        self.0.run_on_desktop(&format!("--game t {flags} +exec script.cfg"))
    }

    /// The picture of level `t`, ten ticks after some commands.
    pub(super) fn look(&self, flags: &str, commands: &str) -> Image {
        let script = format!("map t; w10; w10; w10\n{commands}\nw10");
        self.run(flags, &script).succeeded().screenshot().clone()
    }

    /// The text of a save.
    pub(super) fn saved(&self, name: &str) -> String {
        self.0.read_text(&format!("t/{name}.sav")).unwrap()
    }
}

/// The mean colour of the ten pixels square that has its corner at a point.
pub(super) fn mean(image: &Image, [x, y]: [usize; 2]) -> [u32; 3] {
    let square = || (0..100).map(|at| image.pixel(x + at % 10, y + at / 10));
    [0, 1, 2].map(|channel| square().map(|pixel| u32::from(pixel[channel])).sum::<u32>() / 100)
}

/// The sum of two pictures' differences.
pub(super) fn distance(a: &Image, b: &Image) -> f32 {
    let pixels = (0..480 * 272).map(|at| [a, b].map(|image| image.pixel(at % 480, at / 480)));
    pixels.map(|[a, b]| (0..3).map(|at| u32::from(a[at].abs_diff(b[at]))).sum::<u32>()).sum::<u32>()
        as f32
}
