//! What can follow from a beat, an answer or a landmark.

use crate::actors::{ActorId, Breed, Role};
use crate::dice::{Dice, Topic};
use crate::people::{FACTIONS, Faction, Neighbour};
use crate::play::Item;
use crate::systems::{Guide, Quests};
use crate::world::SECOND;

/// What an answer cannot be given without.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Need {
    /// So many neighbours who have been helped, and are alive.
    Friends(u8),
    Either(Neighbour, Neighbour),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Consequence {
    Needs(Need),
    /// A payment is a need too.
    Coupons(i16),
    Karma(i8),
    /// A faction's, or beyond the last every faction's.
    Regard(u8, i8),
    Gift(Item),
    Experience(u8),
    /// Health, food, water and sleep are all full.
    Restore,
    /// The Shift is so many minutes later.
    Delay(u8),
    Ambush(Breed),
    Helped(Neighbour),
    Dies(Neighbour),
    /// So many beats are left out.
    Skip(u8),
    End(u8),
    /// Who was knocking comes into the shelter: a stranger, a monster or the neighbour. Or the neighbour is lost.
    AdmitStranger,
    AdmitIntruder,
    AdmitNeighbour,
    LoseNeighbour,
    JoinWar,
    GuardCaravan,
    RobCaravan,
    /// The contract ends, with its pay or without.
    Collect,
    Forgive,
    LeaveAnomaly,
}

impl Guide<'_> {
    pub(crate) fn is_friend(&self, neighbour: Neighbour) -> bool {
        self.state.story.has_helped(neighbour) && self.census.is_alive(neighbour)
    }

    pub(crate) fn friends(&self) -> usize {
        Neighbour::all().filter(|&it| self.is_friend(it)).count()
    }

    /// Whether the player has all that some consequences need.
    pub(crate) fn can_afford(&self, consequences: &[Consequence]) -> bool {
        consequences.iter().all(|consequence| match *consequence {
            Consequence::Needs(Need::Friends(least)) => self.friends() >= least.into(),
            Consequence::Needs(Need::Either(a, b)) => self.is_friend(a) || self.is_friend(b),
            Consequence::Coupons(sum) => {
                self.state.player.money.checked_add_signed(sum.min(0)).is_some()
            }
            _ => true,
        })
    }
}

impl Quests<'_> {
    pub(crate) fn bring_about(&mut self, consequences: &[Consequence]) {
        use Consequence::*;
        let (mut items, mut money) = (heapless::Vec::<Item, 8>::new(), 0);
        let (here, mut dice) = (self.actors.player_at(), Dice::new(self.state.tick, Topic::Event));
        for &consequence in consequences {
            match consequence {
                Needs(_) => {}
                Coupons(sum @ 0..) => money = u16::saturating_add(money, sum as u16),
                Coupons(sum) => {
                    self.state.player.money = self.state.player.money.saturating_add_signed(sum)
                }
                Karma(amount) => self.state.life.add_karma(amount),
                Regard(which, amount) => {
                    let all = 0..FACTIONS.len() as u8;
                    all.clone()
                        .filter(|&it| it == which || !all.contains(&which))
                        .for_each(|it| self.state.relations.please(Faction(it), amount));
                }
                Gift(item) => _ = items.push(item),
                Experience(amount) => self.state.learn(self.effects, self.actors, amount.into()),
                Restore => self.inventory().nourish([100; 3], u8::MAX),
                Delay(minutes) => self.state.shift.delay(u32::from(minutes) * 60 * SECOND),
                Ambush(breed) => self.ambush(here.plot(), breed, 2),
                Helped(neighbour) => {
                    self.state.story.helped |= 1 << neighbour as u8;
                    self.census[neighbour.id()].attitude = 90;
                    self.state.life.add_karma(10);
                    self.state.note(format_args!("{} will not forget this.", neighbour.row().name));
                }
                Dies(neighbour) => self.lose(neighbour),
                LoseNeighbour => self.lose(self.state.scene.neighbour()),
                Skip(beats) => (0..beats).for_each(|_| self.end_beat()),
                End(ending) => self.state.story.ending = ending,
                AdmitStranger => {
                    self.migration()
                        .summon(here.cell().centre(), &mut dice, &|it| it.faction().0 == 0);
                    self.state.life.count_rescue();
                }
                AdmitIntruder => {
                    let at = self.guide().hatch().map_or(here, |(_, inside)| inside);
                    if let Some(id) =
                        self.actors.spawn_monster(self.floor, self.state, Breed::Knocker, at)
                    {
                        self.actors[id].cast_as(Role::Intruder);
                        self.actors.engage(id, ActorId::PLAYER);
                    }
                }
                AdmitNeighbour => {
                    let neighbour = self.state.scene.neighbour();
                    self.place_neighbour(neighbour, here.plot())
                        .inspect(|&id| self.actors.put(id, here.cell().centre()));
                    self.state.life.count_rescue();
                }
                JoinWar => self.join_war(),
                GuardCaravan => self.state.event.guard_caravan(),
                RobCaravan => self.rob_caravan(),
                Collect => self.complete_contract(),
                Forgive => {
                    self.state.contract.reward = 0;
                    self.complete_contract();
                }
                LeaveAnomaly => self.state.leave_anomaly(),
            }
        }
        if money > 0 || !items.is_empty() {
            self.inventory().receive_reward(&items, money);
        }
    }

    fn lose(&mut self, neighbour: Neighbour) {
        if let Some(id) = self.guide().actor_of(neighbour) {
            self.actors.remove(id);
        }
        self.census[neighbour.id()].health = 0;
        self.state.note(format_args!("{} is gone.", neighbour.row().name));
    }
}
