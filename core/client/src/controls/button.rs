//! The actions that last while a key is held, such as `+forward` (`kbutton_t`).

use temblor_base::Hasher;

/// What a `+` command holds down.
#[derive(Clone, Copy, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is named after its command")]
pub enum Action {
    Forward,
    Back,
    MoveLeft,
    MoveRight,
    MoveUp,
    MoveDown,
    Left,
    Right,
    LookUp,
    LookDown,
    Strafe,
    Speed,
    KeyLook,
    MouseLook,
    Attack,
    Jump,
    Use,
    Button3,
    Button4,
    Button5,
    Button6,
    ShowScores,
    WeaponWheel,
}

impl Action {
    pub(super) const COUNT: usize = Self::WeaponWheel as usize + 1;
}

/// The most keys that can hold one button down together.
const MAX_HOLDERS: usize = 2;

fn hash_of(key: &[u8]) -> u32 {
    let mut hasher = Hasher::new();
    hasher.bytes(key);
    hasher.finish() as u32
}

pub(super) struct Button {
    /// The keys that hold it, by a hash of the word that came after the command. Typing it gives no word.
    holders: heapless::Vec<u32, MAX_HOLDERS>,
    /// What has happened since the last tick.
    pub(super) pressed: bool,
    released: bool,
}

impl Button {
    pub(super) const fn new() -> Self {
        Self { holders: heapless::Vec::new(), pressed: false, released: false }
    }

    pub(super) fn is_down(&self) -> bool {
        !self.holders.is_empty()
    }

    pub(super) fn press(&mut self, key: &[u8]) {
        self.pressed |= !self.is_down();
        let key = hash_of(key);
        if !self.holders.contains(&key) {
            self.holders.push(key).ok();
        }
    }

    /// With no key named, every key lets go, which frees a button that is stuck.
    pub(super) fn release(&mut self, key: &[u8]) {
        let was_down = self.is_down();
        self.holders.retain(|holder| !key.is_empty() && *holder != hash_of(key));
        self.released |= was_down && !self.is_down();
    }

    /// The part of the tick for which it counts as held (`CL_KeyState`).
    pub(super) fn share(&self) -> f32 {
        match (self.pressed, self.released, self.is_down()) {
            (false, _, false) => 0.0,
            (true, _, false) => 0.25,
            (true, false, true) => 0.5,
            (true, true, true) => 0.75,
            (false, _, true) => 1.0,
        }
    }

    pub(super) fn end_tick(&mut self) {
        (self.pressed, self.released) = (false, false);
    }
}
