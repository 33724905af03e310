//! The numbered values that a script reads.

use temblor_base::Angles;
use temblor_protocol::{ServerMessage, stat};

use crate::blend;
use crate::status::Status;

/// The most texts that are kept, and the length of each.
const MAX_TEXTS: usize = 64;
const MAX_TEXT_BYTES: usize = 127;
/// Its bits are more than a number can hold.
const ITEMS: usize = 15;

/// Those that the game has set.
pub(crate) struct Stats {
    numbers: [f32; stat::COUNT],
    /// How the game turned a guest's view in the tick before the last.
    last_turn: Option<Angles>,
    texts: heapless::LinearMap<u8, heapless::Vec<u8, MAX_TEXT_BYTES>, MAX_TEXTS>,
}

impl Stats {
    pub(crate) const fn new() -> Self {
        Self { numbers: [0.0; stat::COUNT], last_turn: None, texts: heapless::LinearMap::new() }
    }

    pub(crate) fn set(&mut self, index: u8, value: f32) {
        self.numbers[usize::from(index)] = value;
    }

    /// Says whether there was room.
    pub(crate) fn set_text(&mut self, index: u8, text: &[u8]) -> bool {
        self.texts.insert(index, text.iter().copied().take(MAX_TEXT_BYTES).collect()).is_ok()
    }

    /// What the game multiplies the field of view by.
    pub(crate) fn zoom(&self) -> f32 {
        let zoom = self.numbers[usize::from(stat::VIEW_ZOOM)] / 255.0;
        if (0.01..=1.5).contains(&zoom) { zoom } else { 1.0 }
    }

    /// The messages that would set them all.
    pub(crate) fn messages(&self) -> impl Iterator<Item = ServerMessage<'_>> {
        let numbers = (0..=u8::MAX).zip(self.numbers).filter(|&(_, value)| value != 0.0);
        let texts = self.texts.iter().map(|(&index, text)| ServerMessage::TextStat { index, text });
        numbers.map(|(index, value)| ServerMessage::NumberStat { index, value }).chain(texts)
    }

    /// Has the view's turn blended from what it is now.
    pub(crate) fn begin_tick(&mut self) {
        self.last_turn = Some(self.latest_turn());
    }

    fn latest_turn(&self) -> Angles {
        let [pitch, yaw] = stat::VIEW_TURN.map(|index| self.numbers[usize::from(index)]);
        if pitch.abs() + yaw.abs() < 1e4 { Angles::new(pitch, yaw, 0.0) } else { Angles::ZERO }
    }

    /// An aim, once the game has turned the view from it, some `fraction` of the way to the last tick.
    pub(crate) fn turn(&self, aim: Angles, fraction: f32) -> Angles {
        let latest = self.latest_turn();
        let turn = self.last_turn.map_or(latest, |last| blend::turn(last, latest, fraction));
        Angles { pitch: aim.pitch + turn.pitch, yaw: aim.yaw + turn.yaw, ..aim }
    }

    /// The part of a stick's turning that the game holds back.
    pub(crate) fn drag(&self) -> f32 {
        Some(self.numbers[usize::from(stat::AIM_DRAG)])
            .filter(|drag| (0.0..1.0).contains(drag))
            .unwrap_or(0.0)
    }

    pub(super) fn text(&self, index: usize) -> &[u8] {
        u8::try_from(index).ok().and_then(|index| self.texts.get(&index)).map_or(&[], |text| text)
    }

    /// Quake's own come first.
    pub(super) fn number(&self, index: usize, status: &Status) -> f32 {
        let data = &status.data;
        match index {
            0 => data.health.into(),
            1 => status
                .players
                .get(usize::from(status.view_entity).wrapping_sub(1))
                .map_or(0.0, |it| it.frags.into()),
            2 => data.weapon_model.into(),
            3 => data.ammo.into(),
            4 => data.armor.into(),
            5 => data.weapon_frame.into(),
            6..=9 => data.ammo_counts[index - 6].into(),
            10 => data.active_weapon.into(),
            11 => status.secrets.total as f32,
            12 => status.monsters.total as f32,
            13 => status.secrets.done as f32,
            14 => status.monsters.done as f32,
            ITEMS => data.items as f32,
            16 => data.view_height.into(),
            _ => self.numbers.get(index).copied().unwrap_or(0.0),
        }
    }

    pub(super) fn bits(&self, index: usize, status: &Status) -> u32 {
        if index == ITEMS { status.data.items } else { self.number(index, status) as i32 as u32 }
    }
}
