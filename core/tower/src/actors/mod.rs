//! Everything that lives on the player's floor, in one flat table.
//!
//! Each actor has a turn every [`TURN_TICKS`] ticks, and thinks on every eighth, wherever the player is. Its
//! luck depends on who it is and when, and a blow only lands on its victim's next turn, so being early
//! in the table is worth nothing.

mod combat;
mod crowd;
mod missiles;
mod monsters;
mod people;
mod table;
mod turn;

use bytemuck::{Pod, Zeroable};

pub(crate) use self::missiles::{MissileKind, Missiles};
pub(crate) use self::monsters::{Breed, Tactic};
pub(crate) use self::people::BEATEN;
pub(crate) use self::table::{ActorId, Actors, Layer, MAX_ACTORS};
pub(crate) use self::turn::{TURN_TICKS, WADING};
use crate::dice::Dice;
use crate::floor::{Purpose, stored};
use crate::people::{Faction, Identity, Neighbour, PersonId, Trade};
use crate::place::{Offset, PlotId, Point};

stored! {
    Body { Free, Player, Person, Monster, DeadPerson, DeadMonster, }
}

stored! {
    Activity {
        /// Standing, until `timer` runs out.
        Idle,
        /// On the way to a room whose purpose is `aim`.
        Seek,
        /// Eating, washing, working or sleeping there.
        Use,
        /// On the way to the room `aim` of this plot, or from 16 up out by a gate.
        Roam,
        Fight,
        Flee,
        /// In a shelter.
        Hide,
        /// Running in a straight line, come what may.
        Charge,
        /// Keeping up with the player.
        Follow,
    }
}

stored! {
    /// The part that an actor has in a contract, an event or the story.
    Role {
        None,
        /// A monster that is bigger than its kind, and takes a third of the harm or less.
        Elite,
        /// A monster that has been let into a shelter.
        Intruder,
        /// Someone who stands about through the siren, until the player leads them off.
        Straggler,
        Follower,
        /// One of a war's two bands.
        Fighter,
        /// One of a caravan.
        Porter,
    }
}

/// The bits of [`Actor::flags`].
pub(crate) mod flag {
    /// It is walking to `goal`.
    pub(crate) const WALKING: u8 = 1;
    /// That is the journey's end.
    pub(crate) const ARRIVING: u8 = 2;
    pub(crate) const SEES_FOE: u8 = 4;
    /// It has struck a blow in this fight.
    pub(crate) const BLOODED: u8 = 8;
    /// It has reached a shelter since the siren began.
    pub(crate) const SHELTERED: u8 = 16;
    /// A corpse has been searched, or a person has been given something today.
    pub(crate) const SPENT: u8 = 32;
    /// It was hurt on its last turn.
    pub(crate) const REELING: u8 = 64;
}

/// The parts of a cell in [`Actor::stride`].
const STRIDE_STEPS: f32 = 4096.0;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Actor {
    /// Only [`Actors::put`] changes this, since the buckets follow it.
    at: Point,
    pub(crate) goal: Point,
    /// A person's identity, or a monster's serial number.
    pub(crate) who: u32,
    /// How far its last turn took it.
    stride: [i16; 2],
    /// Its neighbours in its bucket, each plus 1.
    links: [u16; 2],
    pub(crate) foe: ActorId,
    /// Who dealt the last of `wounds`. Its own id blames nobody.
    pub(crate) blame: ActorId,
    pub(crate) home: PlotId,
    /// The way that it faces, in 127ths.
    pub(crate) facing: [i8; 2],
    /// Hunger, thirst and tiredness.
    pub(crate) needs: [u8; 3],
    body: u8,
    /// A person's faction or a monster's breed.
    side: u8,
    trade: u8,
    activity: u8,
    pub(crate) aim: u8,
    /// Counts down as it thinks.
    pub(crate) timer: u8,
    /// The turns until it can strike again.
    pub(crate) recovery: u8,
    pub(crate) health: u8,
    /// The harm that its next turn will do it.
    pub(crate) wounds: u8,
    pub(crate) flags: u8,
    /// How many turns it has had, modulo 256.
    pub(crate) turns: u8,
    role: u8,
    /// The turns until a blow can make it flinch again.
    poise: u8,
}

impl Actor {
    pub(crate) fn new(body: Body, at: Point) -> Self {
        Self { at, body: body as u8, facing: [127, 0], ..Self::zeroed() }
    }

    pub(crate) fn person(
        id: PersonId,
        person: &Identity,
        at: Point,
        home: PlotId,
        dice: &mut Dice,
    ) -> Self {
        let [hunger, thirst, tiredness, timer] = dice.bits().to_le_bytes();
        Self {
            who: id.0,
            home,
            needs: [hunger, thirst, tiredness].map(|need| need / 3 * 2 + 10),
            side: person.faction().0,
            trade: person.trade() as u8,
            timer: timer / 32,
            health: person.health,
            ..Self::new(Body::Person, at)
        }
    }

    /// A monster is tougher the deeper its floor is.
    pub(crate) fn monster(breed: Breed, serial: u32, at: Point, depth: u32) -> Self {
        let (home, health) = (at.plot(), breed.health_at(depth));
        Self { who: serial, home, side: breed as u8, health, ..Self::new(Body::Monster, at) }
    }

    #[inline]
    pub(crate) fn at(&self) -> Point {
        self.at
    }

    #[inline]
    pub(crate) fn body(&self) -> Body {
        self.body.into()
    }

    #[inline]
    pub(crate) fn is_or_was_monster(&self) -> bool {
        matches!(self.body(), Body::Monster | Body::DeadMonster)
    }

    #[inline]
    pub(crate) fn is_alive(&self) -> bool {
        matches!(self.body(), Body::Player | Body::Person | Body::Monster)
    }

    #[inline]
    pub(crate) fn activity(&self) -> Activity {
        self.activity.into()
    }

    #[inline]
    pub(crate) fn is_asleep(&self) -> bool {
        self.activity() == Activity::Use && self.aim == Purpose::Bed as u8
    }

    /// Drops whatever it was doing.
    pub(crate) fn begin(&mut self, activity: Activity, aim: u8, timer: u8) {
        (self.activity, self.aim, self.timer) = (activity as u8, aim, timer);
        self.flags &= !(flag::WALKING | flag::ARRIVING);
    }

    #[inline]
    pub(crate) fn is(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    #[inline]
    pub(crate) fn role(&self) -> Role {
        self.role.into()
    }

    pub(crate) fn cast_as(&mut self, role: Role) {
        self.role = role as u8;
    }

    /// Whether it is a living person, and that one.
    pub(crate) fn is_person(&self, id: PersonId) -> bool {
        self.body() == Body::Person && self.person_id() == id
    }

    #[inline]
    pub(crate) fn neighbour(&self) -> Option<Neighbour> {
        Neighbour::of(self.person_id())
            .filter(|_| matches!(self.body(), Body::Person | Body::DeadPerson))
    }

    pub(crate) fn person_id(&self) -> PersonId {
        PersonId(self.who)
    }

    pub(crate) fn faction(&self) -> Faction {
        Faction(self.side)
    }

    pub(crate) fn trade(&self) -> Trade {
        self.trade.into()
    }

    pub(crate) fn breed(&self) -> Breed {
        self.side.into()
    }

    pub(crate) fn stride(&self) -> Offset {
        self.stride.map(|part| f32::from(part) * (1.0 / STRIDE_STEPS))
    }

    /// Turns towards a unit vector.
    #[inline]
    pub(crate) fn face(&mut self, direction: Offset) {
        self.facing = direction.map(|part| temblor_base::math::round(part * 126.0) as i8);
    }

    pub(crate) fn forwards(&self) -> Offset {
        self.facing.map(|part| f32::from(part) * (1.0 / 126.0))
    }
}
