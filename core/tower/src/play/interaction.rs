//! What is in front of the player, and what the button that uses things does with it.

use super::fixtures::MEAL_PRICE;
use super::sights::TRUSTED;
use super::{Item, Line, Page, PropUse, Upgrade, line};
use crate::actors::{Activity, Actor, ActorId, Body, Layer, Role, flag};
use crate::art::Sound;
use crate::floor::{Feature, Kind};
use crate::generate::FIRST_ANOMALY;
use crate::place::{CellAt, Offset, PlotId, dot, heading, length, scaled};
use crate::systems::Reach;
use crate::world::World;

/// How far a hand reaches.
const REACH: f32 = 1.7;
/// The most actors of each layer that a blow or a hand looks at.
const MAX_CANDIDATES: usize = 192;
/// The harm of forcing a hatch that the player's enemies are holding shut.
const SCUFFLE: u8 = 12;

/// Something that can be used.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Target {
    Person(ActorId),
    Corpse(ActorId),
    Fixture(Feature, CellAt),
    Hatch(CellAt),
    Lift,
    Prop(PropUse, PlotId),
}

impl Reach<'_> {
    /// The first wanted actor within `width` of a line from the player, and its distance.
    pub(super) fn along(
        &self,
        direction: Offset,
        reach: f32,
        width: f32,
        is_wanted: &dyn Fn(ActorId, &Actor) -> bool,
    ) -> Option<(ActorId, f32)> {
        let (from, mut best) = (self.actors.player_at(), None);
        let middle = from.moved(scaled(direction, reach * 0.5));
        for layer in [Layer::Monsters, Layer::People] {
            self.actors.near(
                layer,
                (middle, reach * 0.5 + width),
                MAX_CANDIDATES,
                &mut |id, actor, _| {
                    let offset = from.to(actor.at());
                    let (distance, aside) =
                        (dot(offset, direction), dot(offset, [-direction[1], direction[0]]));
                    // The allowance grows with distance, since a stick cannot aim as a mouse does.
                    let is_in_line = aside.abs() < width + distance * 0.025 && distance > 0.0;
                    let is_nearer = distance < best.map_or(reach, |(_, least)| least);
                    if id != ActorId::PLAYER
                        && is_in_line
                        && is_nearer
                        && is_wanted(id, actor)
                        && self.floor.sees(from, actor.at())
                    {
                        best = Some((id, distance));
                    }
                },
            );
        }
        best
    }

    /// The nearest enemy that is in sight, and does not pass for something else.
    pub(crate) fn nearest_foe(&self) -> Option<ActorId> {
        let at = self.actors.player_at();
        let is_foe = |_, actor: &Actor| {
            self.state.is_enemy(actor) && !actor.is_lurking() && self.floor.sees(at, actor.at())
        };
        [Layer::Monsters, Layer::People]
            .into_iter()
            .find_map(|layer| self.actors.nearest(layer, (at, 9.0), MAX_CANDIDATES, is_foe))
    }

    /// What the player would use.
    pub(crate) fn target(&self) -> Option<Target> {
        let (from, direction) = (self.actors.player_at(), heading(self.state.player.bearing));
        if self.floor.cell(from.cell()).kind() == Kind::Lift {
            return Some(Target::Lift);
        }
        let guide = self.guide();
        for prop in guide.props().iter().filter(|prop| prop.usage != PropUse::Marker) {
            let offset = from.to(self.floor.middle_of(prop.plot));
            if length(offset) < REACH && dot(offset, direction) > 0.7 * length(offset) - 0.3 {
                return Some(Target::Prop(prop.usage, prop.plot));
            }
        }
        if let Some((hatch, _)) = guide.hatch().filter(|_| self.state.scene.is_knocking())
            && from.is_within(2.0, hatch.centre())
        {
            return Some(Target::Hatch(hatch));
        }
        let mut fixture = None;
        for distance in [0.4, 0.8, 1.2] {
            let at = from.moved(scaled(direction, distance)).cell();
            let (cell, feature) = (self.floor.cell(at), self.floor.cell(at).feature());
            let is_usable =
                feature != Feature::Table && (feature.is_furniture() || feature == Feature::Fungus);
            if self.floor.hatch_bit(at).is_some() && !self.state.shift.is_calm() {
                return Some(Target::Hatch(at));
            } else if is_usable && !(feature == Feature::Fungus && self.floor.is_looted(at)) {
                fixture = Some((Target::Fixture(feature, at), distance));
            }
            if fixture.is_some() || cell.is_wall() {
                break;
            }
        }
        let is_of_use = |_, actor: &Actor| match actor.body() {
            Body::Person => !matches!(actor.activity(), Activity::Fight | Activity::Follow),
            Body::DeadPerson | Body::DeadMonster => !actor.is(flag::SPENT),
            _ => false,
        };
        // Whoever is wanted comes before the crowd around them, and so does furniture.
        let is_sought = |id, actor: &Actor| actor.role() != Role::Follower && guide.is_wanted(id);
        let other = || self.along(direction, REACH, 0.35, &is_of_use).filter(|_| fixture.is_none());
        let actor = self.along(direction, REACH, 0.5, &is_sought).or_else(other).map(|(id, _)| id);
        let actor = actor.map(|id| {
            if self.actors[id].is_alive() { Target::Person(id) } else { Target::Corpse(id) }
        });
        actor.or(fixture.map(|(target, _)| target))
    }

    /// What using a target is called.
    pub(crate) fn prompt(&self, target: Target) -> Line {
        line(match target {
            Target::Person(id) => {
                let (actor, name) =
                    (&self.actors[id], self.census.name(self.actors[id].person_id()));
                return match actor.role() {
                    Role::Straggler => line(format_args!("Take {name} by the sleeve")),
                    _ if actor.neighbour().is_some() => line(name),
                    Role::Porter => line(format_args!("{name}, porter")),
                    _ => line(format_args!("{name}, {}", actor.trade().name())),
                };
            }
            Target::Prop(usage, _) => return line(self.guide().prop_name(usage)),
            Target::Hatch(_) if self.state.scene.is_knocking() => "Ask who is there",
            Target::Corpse(_) => "Search the body",
            Target::Hatch(at) if !self.floor.is_sealed(at) => "Seal the hatch",
            Target::Hatch(_) if self.floor.is_shelter(self.actors.player_at()) => {
                "Unseal the hatch"
            }
            Target::Hatch(_) => "Force the hatch",
            Target::Lift => "Choose a floor",
            Target::Fixture(feature, at) => match feature {
                Feature::Bed => "Sleep",
                Feature::Sink => "Drink",
                Feature::Stove if self.state.player.count(Item::Fungus) >= 2 => "Cook two fungus",
                Feature::Stove
                    if self.floor.is_in_flat(at) && self.state.gear.owns(Upgrade::Pot) =>
                {
                    "Eat from your pot"
                }
                Feature::Stove => {
                    return line(format_args!("Eat from the pot ({MEAL_PRICE} coupons)"));
                }
                Feature::Screen if self.floor.is_in_flat(at) => "Look through the catalogue",
                Feature::Screen => "Read the terminal",
                Feature::Locker if self.floor.is_looted(at) => "Open the locker",
                Feature::Locker => "Search the locker",
                Feature::Bench => "Work at the bench",
                Feature::Fungus => "Pick the fungus",
                _ => "Flush",
            },
        })
    }
}

impl World {
    pub(crate) fn use_target(&mut self, target: Target) {
        match target {
            Target::Person(id) => self.quests().greet(id),
            Target::Corpse(id) => self.inventory().search_body(id),
            Target::Prop(usage, plot) => self.quests().use_prop(usage, plot),
            Target::Fixture(Feature::Screen, at) if self.floor.is_in_flat(at) => {
                self.state.panel.open(Page::Catalogue, ActorId::PLAYER)
            }
            Target::Fixture(Feature::Screen, at) => self.quests().use_terminal(at),
            Target::Fixture(Feature::Bench, _) => {
                self.state.panel.open(Page::Bench, ActorId::PLAYER)
            }
            Target::Fixture(feature, at) => self.inventory().use_fixture(feature, at),
            Target::Lift if self.floor.record.number >= FIRST_ANOMALY => {
                self.state.note("The lift will not move until the book is signed.")
            }
            Target::Lift if self.state.shift.is_calm() => self.call_lift(),
            Target::Lift => self.state.note("The lift is dead until the Shift is over."),
            Target::Hatch(_) if self.state.scene.is_knocking() => self.quests().answer_knock(),
            Target::Hatch(at) => {
                let bit = self.floor.hatch_bit(at).unwrap_or(0);
                self.floor.record.sealed[at.plot().index()] ^= bit;
                // Those inside would seal it again before anyone could walk in.
                let room = self.floor.plot(at.plot()).rooms[bit.trailing_zeros() as usize % 16];
                if !self.floor.is_sealed(at) && !self.floor.is_shelter(self.actors.player_at()) {
                    self.actors
                        .put(ActorId::PLAYER, at.plot().cell(room.nearest(at.local())).centre());
                    let holders = self.floor.owner(at.plot());
                    match self.state.regard_of(holders) {
                        TRUSTED.. => self.state.note("They know your voice, and pull you in."),
                        ..0 => {
                            self.actors.wound(ActorId::PLAYER, ActorId::PLAYER, SCUFFLE);
                            self.state.note("They hold it shut. You get in, less some skin.");
                        }
                        _ => {
                            self.state.relations.please(holders, -4);
                            self.state.note("You force your way in. Nobody thanks you.");
                        }
                    }
                }
                self.effects.sound(&self.actors, Sound::Seal, at.centre());
            }
        }
    }
}
