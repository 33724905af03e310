//! What happens around the player in a Shift: someone who has not heard the siren, and a knock at the hatch.

use bytemuck::{Pod, Zeroable};

use super::Phase;
use crate::actors::{ActorId, Actors, Body, Role};
use crate::art::Sound;
use crate::dice::{Dice, Topic};
use crate::floor::{DoorKind, Zone};
use crate::people::{Neighbour, Trade};
use crate::place::{CellAt, Point};
use crate::play::{Item, Upgrade};
use crate::script::key;
use crate::story::{Consequence, Question};
use crate::systems::{Guide, Quests};
use crate::world::SECOND;

/// The title of what is heard there.
pub(crate) const AT_THE_HATCH: &str = "At the hatch";
/// How far into the wave the knocking starts, and how long it goes on.
const KNOCK_AFTER: u32 = 4 * SECOND;
const KNOCK_TICKS: u16 = 15 * SECOND as u16;
/// The second answer to any knock.
const KEEP_SHUT: u8 = 1;
/// Who knocks in each wave in turn, from the first.
const CALLERS: [Question; 9] = {
    use Question::*;
    [Stranger, Thing, None, Nobody, Stranger, None, Neighbour, Thing, None]
};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ShiftScene {
    /// Who is lost or being led, or the player for nobody.
    straggler: ActorId,
    /// The ticks that are left of the knocking.
    knocking: u16,
    caller: u8,
    neighbour: u8,
    /// Whether this Shift has had its siren dealt with, and its knock.
    has_begun: u8,
    has_knocked: u8,
}

impl ShiftScene {
    pub(crate) fn is_knocking(&self) -> bool {
        self.knocking > 0
    }

    /// The one who knocks, if it is a neighbour.
    pub(crate) fn neighbour(&self) -> Neighbour {
        self.neighbour.into()
    }

    pub(crate) fn is_straggler(&self, actors: &Actors, id: ActorId) -> bool {
        id == self.straggler && actors[id].role() == Role::Straggler
    }

    /// Someone who is waiting to be led to a shelter.
    pub(crate) fn straggler(&self, actors: &Actors) -> Option<ActorId> {
        Some(self.straggler).filter(|&id| self.is_straggler(actors, id) && actors[id].is_alive())
    }
}

impl Guide<'_> {
    /// The hatch of the shelter that the player is in, and the place just inside it.
    pub(crate) fn hatch(&self) -> Option<(CellAt, Point)> {
        let at = Some(self.actors.player_at().cell())
            .filter(|&at| self.floor.cell(at).zone() == Zone::Shelter)?;
        let (plot, room) = (self.floor.plot(at.plot()), self.floor.room_at(at));
        let door = plot
            .doors
            .iter()
            .find(|door| door.kind() == DoorKind::Hatch && door.rooms.contains(&(room as u8)))?;
        let hatch = door.at.map(i32::from);
        Some((at.plot().cell(hatch), at.plot().cell(plot.rooms[room].nearest(hatch)).centre()))
    }
}

impl Quests<'_> {
    pub(crate) fn follow_shift(&mut self) {
        let scene = self.state.scene;
        match self.state.shift.phase() {
            Phase::Calm if scene.has_begun == 0 => return,
            Phase::Calm => return self.end_scene(),
            _ if scene.has_begun == 0 => self.begin_scene(),
            Phase::Wave if scene.has_knocked == 0 && self.state.shift.elapsed() > KNOCK_AFTER => {
                self.begin_knocking()
            }
            _ => {}
        }
        if scene.is_knocking() {
            self.state.scene.knocking -= 1;
            // A person's knocks are uneven, and the other thing's are not.
            let beats: &[u16] = if scene.caller == Question::Thing as u8 {
                &[0, 30, 60]
            } else {
                &[0, 9, 25, 33, 64]
            };
            match self.guide().hatch() {
                Some((hatch, _)) if beats.contains(&(149 - scene.knocking % 150)) => {
                    self.effects.sound(self.actors, Sound::Knock, hatch.centre())
                }
                Some(_) => {}
                None => self.state.scene.knocking = 0,
            }
            // Saying nothing is keeping it shut.
            if scene.knocking == 1 && self.guide().hatch().is_some() && !self.state.panel.is_open()
            {
                self.answer_knock();
                self.answer(KEEP_SHUT);
                self.state.panel.close();
                self.state.note("You let it knock. The hatch stays shut.");
            }
        }
        let led = self.actors[scene.straggler];
        if led.body() == Body::Person
            && led.role() == Role::Follower
            && self.floor.is_shelter(led.at())
        {
            self.release(scene.straggler);
            self.state.scene.straggler = ActorId::PLAYER;
            self.state.life.count_rescue();
            self.state.discover("event", &"A rescue");
            self.state.note(format_args!(
                "{} is safe, thanks to you.",
                self.census.name(led.person_id())
            ));
            self.census[led.person_id()].attitude = 80;
            self.bring_about(&[
                Consequence::Karma(5),
                Consequence::Regard(led.faction().0, 6),
                Consequence::Experience(25),
                Consequence::Coupons(15),
            ]);
        }
    }

    /// In two Shifts of three, someone near the player has not understood the siren.
    fn begin_scene(&mut self) {
        self.state.scene.has_begun = 1;
        let (player, mut dice) =
            (self.actors.player_at(), Dice::new(self.state.tick, Topic::Shift));
        let spots = [(); 4]
            .map(|()| self.floor.spot(player.plot(), self.floor.room_at(player.cell()), &mut dice));
        let at = spots.into_iter().find(|at| !at.is_within(2.5, player)).unwrap_or(spots[0]);
        if self.state.chapter() > 0
            && !self.state.aftermath.waves.is_multiple_of(3)
            && !self.floor.is_safe(player)
            && let Some(id) =
                self.migration().summon(at, &mut dice, &|it| it.trade() != Trade::Guard)
        {
            self.actors[id].cast_as(Role::Straggler);
            self.state.scene.straggler = id;
            self.state.note(format_args!(
                "{} is just standing there.",
                self.census.name(self.actors[id].person_id())
            ));
        }
    }

    /// Takes someone by the sleeve, if the player is leading nobody else. Says whether they come.
    pub(crate) fn take_along(&mut self, id: ActorId) -> bool {
        let is_busy = self.actors[self.state.scene.straggler].role() == Role::Follower;
        let is_free = matches!(self.actors[id].role(), Role::None | Role::Straggler);
        if is_busy || !is_free {
            return false;
        }
        let other = core::mem::replace(&mut self.state.scene.straggler, id);
        self.release(other);
        self.enlist(id);
        self.effects.toast(&"\"Which way? I'm right behind you!\"");
        true
    }

    fn begin_knocking(&mut self) {
        let Some((hatch, _)) = self.guide().hatch() else { return };
        let waves = usize::from(self.state.aftermath.waves.wrapping_sub(1));
        let is_out =
            |&it: &Neighbour| self.census.is_alive(it) && self.guide().actor_of(it).is_none();
        let neighbour = Neighbour::all().cycle().skip(waves % 7).take(6).find(is_out);
        let caller = match CALLERS[waves % CALLERS.len()] {
            Question::Neighbour if neighbour.is_none() => Question::Stranger,
            caller => caller,
        };
        let scene = &mut self.state.scene;
        (scene.has_knocked, scene.caller, scene.neighbour) =
            (1, caller as u8, neighbour.map_or(0, |it| it as u8));
        if caller != Question::None {
            scene.knocking = KNOCK_TICKS;
            self.floor.record.sealed[hatch.plot().index()] |=
                self.floor.hatch_bit(hatch).unwrap_or(0);
        }
    }

    pub(crate) fn answer_knock(&mut self) {
        let (key, name) = match self.state.scene.caller.into() {
            Question::Thing => (key!("knock.thing"), "Something knocks"),
            Question::Neighbour => (key!("knock.neighbour"), "A neighbour knocks"),
            Question::Nobody => (key!("knock.nobody"), "Nobody knocks"),
            _ => (key!("knock.stranger"), "A stranger knocks"),
        };
        self.state.scene.knocking = 0;
        self.state.discover("event", &name);
        self.state.read(self.script, AT_THE_HATCH, key, 0, self.state.scene.caller.into());
    }

    /// A Shift also mends what wars, robbers and broken truces have done.
    fn end_scene(&mut self) {
        let straggler = core::mem::replace(&mut self.state.scene, ShiftScene::zeroed()).straggler;
        self.release(straggler);
        self.state.floors.iter_mut().for_each(|notes| notes.scarcity -= notes.scarcity / 3);
        self.state.hazards.is_truce_broken = 0;
        if self.state.gear.owns(Upgrade::Tube) {
            self.inventory().receive(&[Item::Stew, Item::Water, Item::Bandage, Item::Rounds], 0);
        }
    }
}
