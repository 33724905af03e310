//! Small things that happen once each, when the player has come across nothing new for a while.

use super::Consequence;
use crate::actors::Breed;
use crate::play::Item;
use crate::script::key;
use crate::systems::Quests;
use crate::world::SECOND;

const LULL: u32 = 6 * 60 * SECOND;

/// Each has two lines of the text's `oddities`.
#[rustfmt::skip]
const ODDITIES: [Consequence; 20] = {
    use Consequence::*;
    [
        Gift(Item::Salve), Delay(3), Ambush(Breed::Coat), Gift(Item::Tea), Coupons(120), Ambush(Breed::Knocker), Experience(200),
        Ambush(Breed::Skitter), Gift(Item::Stew), Regard(u8::MAX, 15), Ambush(Breed::Moth), Restore, Ambush(Breed::Boiler), Coupons(200),
        Ambush(Breed::Doorman), Gift(Item::Glass), Delay(4), Ambush(Breed::Bather), Ambush(Breed::Usher), Restore,
    ]
};

impl Quests<'_> {
    pub(crate) fn break_lull(&mut self) {
        let index = usize::from(self.state.story.oddities);
        let is_dull = self.state.tick.wrapping_sub(self.state.discoveries.latest) > LULL
            && self.state.chapter() > 0;
        if let Some(oddity) = ODDITIES.get(index..=index).filter(|_| is_dull)
            && self.state.shift.is_calm()
            && !self.floor.is_safe(self.actors.player_at())
        {
            let lines = [0, 1].map(|row| self.script.line(key!("oddities"), 2 * index + row));
            lines.iter().for_each(|line| self.state.note(line));
            self.state.story.oddities += 1;
            self.state.discover("oddity", &lines[0]);
            self.bring_about(oddity);
        }
    }
}
