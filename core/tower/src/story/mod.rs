//! The story: how far the player has got through `chapters`, and what moves it on.
//!
//! A beat whose neighbour is dead becomes a note, or is passed over.

mod chapters;
mod consequences;
mod oddities;
mod passage;

use bytemuck::{Pod, Zeroable};

pub(crate) use self::chapters::{Beat, CHAPTERS, Goal, LONE_ENDING, QUIET_ENDING, Setting};
pub(crate) use self::consequences::Consequence;
pub(crate) use self::passage::{Passage, Question};
use crate::actors::{Activity, ActorId, Role};
use crate::art::{Prop, Sound};
use crate::dice::{Dice, Topic};
use crate::generate::{FLOORS, floor_of};
use crate::people::{NEIGHBOURS, Neighbour};
use crate::place::PlotId;
use crate::play::{Encounter, Line, Target, line};
use crate::script::key;
use crate::systems::{Guide, Quests};
use crate::world::State;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Story {
    pub(crate) encounter: Encounter,
    /// Where each neighbour was last put in the table of actors.
    actors: [ActorId; NEIGHBOURS.len()],
    chapter: u8,
    beat: u8,
    /// From 1, or 0 until there is one.
    pub(crate) ending: u8,
    /// A bit for each neighbour whose trouble has been seen to.
    pub(crate) helped: u8,
    /// What the beat has counted: contracts, or its siren.
    pub(crate) count: u8,
    /// How many have happened.
    oddities: u8,
    spare: [u8; 2],
}

impl Story {
    pub(crate) fn chapter(&self) -> u8 {
        self.chapter.min(CHAPTERS.len() as u8 - 1)
    }

    fn beats(&self) -> &'static [Beat] {
        CHAPTERS[usize::from(self.chapter())].beats
    }

    /// There is none during the first contract, or after the end.
    pub(crate) fn beat(&self) -> Option<&'static Beat> {
        self.beats().get(usize::from(self.beat))
    }

    /// The chapter's beats that are over.
    fn past(&self) -> impl Iterator<Item = &'static Beat> + use<> {
        self.beats().iter().take(self.beat.into())
    }

    /// How many floors from home the lift goes.
    pub(crate) fn range(&self) -> u32 {
        let is_earned = self.past().any(|beat| matches!(beat.goal, Goal::Work(_)));
        CHAPTERS[usize::from(self.chapter().saturating_sub((!is_earned).into()))].range.into()
    }

    /// The half landings whose buttons are in the lift.
    pub(crate) fn landings(&self) -> core::ops::Range<u32> {
        let is_open = self.past().chain(self.beat()).any(|beat| beat.setting == Setting::Annex);
        FLOORS..FLOORS + u32::from(self.chapter().saturating_sub((!is_open).into()))
    }

    pub(crate) fn has_helped(&self, neighbour: Neighbour) -> bool {
        self.helped >> neighbour as u8 & 1 != 0
    }

    pub(crate) fn go_to(&mut self, chapter: u8, beat: u8) {
        (self.chapter, self.beat, self.count, self.encounter) =
            (chapter, beat, 0, Encounter::zeroed());
    }
}

impl Beat {
    pub(crate) fn plot(&self) -> PlotId {
        PlotId::new(self.plot[0].into(), self.plot[1].into())
    }

    fn neighbour(&self) -> Option<Neighbour> {
        match self.goal {
            Goal::Talk(it) | Goal::Chat(it) | Goal::Lead(it) | Goal::Guard(it, ..) => Some(it),
            _ => None,
        }
    }
}

impl State {
    pub(crate) fn chapter(&self) -> u8 {
        self.story.chapter()
    }
}

impl Guide<'_> {
    pub(crate) fn floor_of_beat(&self, beat: &Beat) -> u32 {
        match beat.setting {
            Setting::Home => 0,
            Setting::Number(floor) => floor.into(),
            Setting::Annex => FLOORS - 1 + u32::from(self.state.chapter()),
            Setting::Ring(round, kind) => {
                floor_of(self.floor.record.seed, round.into(), kind.into())
            }
        }
    }

    /// The beat, if it is played on this floor.
    pub(crate) fn beat_here(&self) -> Option<&'static Beat> {
        self.state.story.beat().filter(|beat| self.floor_of_beat(beat) == self.floor.record.number)
    }

    /// Whether the beat's words are in a note, since whoever would have said them is dead.
    fn is_posthumous(&self, beat: &Beat) -> bool {
        beat.neighbour().is_some_and(|neighbour| !self.census.is_alive(neighbour))
    }

    /// Whether the beat has a neighbour on another floor.
    pub(crate) fn is_elsewhere(&self, neighbour: Neighbour) -> bool {
        self.beat_here().is_none()
            && self.state.story.beat().is_some_and(|beat| beat.neighbour() == Some(neighbour))
    }

    /// A neighbour who is alive on this floor.
    pub(crate) fn actor_of(&self, neighbour: Neighbour) -> Option<ActorId> {
        Some(self.state.story.actors[neighbour as usize])
            .filter(|&id| self.actors[id].is_person(neighbour.id()))
    }

    /// The neighbour whom the player is to go to.
    pub(crate) fn story_seeks(&self) -> Option<Neighbour> {
        let beat = self.state.story.beat().filter(|beat| !self.is_posthumous(beat))?;
        match beat.goal {
            Goal::Talk(it) | Goal::Chat(it) => Some(it),
            Goal::Lead(it)
                if self.actor_of(it).is_some_and(|id| self.actors[id].role() != Role::Follower) =>
            {
                Some(it)
            }
            _ => None,
        }
    }

    /// What the beat has standing on this floor, and whether that is to be used.
    pub(crate) fn story_prop(&self) -> Option<(PlotId, Prop, bool)> {
        let story = &self.state.story;
        if let Some(last) = story.beats().last().filter(|&last| {
            story.ending != 0 && self.floor_of_beat(last) == self.floor.record.number
        }) {
            return Some((last.plot(), Prop::Window, false));
        }
        let beat = self.beat_here()?;
        match beat.goal {
            Goal::Talk(_) if self.is_posthumous(beat) => Some((beat.plot(), Prop::Papers, true)),
            Goal::Use(prop) => Some((beat.plot(), prop, true)),
            Goal::Hold(prop, ..) => Some((beat.plot(), prop, false)),
            Goal::Guard(..) => Some((beat.plot(), Prop::Console, false)),
            _ => None,
        }
    }

    /// What using that is called.
    pub(crate) fn story_prompt(&self) -> &str {
        match self.state.story.beat() {
            Some(beat) if self.is_posthumous(beat) => self.script.line(beat.key.and(b".dead"), 0),
            Some(beat) => self.script.line(beat.key, 1),
            None => "",
        }
    }

    pub(crate) fn story_objective(&self) -> Line {
        let story = &self.state.story;
        let Some(beat) = story.beat() else { return line("Ask a steward for work") };
        let text = self.script.line(beat.key, 0);
        match beat.goal {
            _ if self.is_posthumous(beat) => line(format_args!("Find: {}", self.story_prompt())),
            Goal::Work(jobs) => {
                line(format_args!("{text}: job {} of {jobs}", story.count.saturating_add(1)))
            }
            _ => line(text),
        }
    }
}

impl Quests<'_> {
    pub(crate) fn follow_story(&mut self) {
        let story = self.state.story;
        if story.chapter == 0 && !self.state.contract.is_first() {
            return self.begin_chapter(1);
        }
        let Some(beat) = story.beat() else { return };
        if self.guide().is_posthumous(beat) && !matches!(beat.goal, Goal::Talk(_)) {
            // The story goes on as if they had been refused.
            let skips = beat
                .outcomes
                .last()
                .into_iter()
                .copied()
                .flatten()
                .filter(|it| matches!(it, Consequence::Skip(_)));
            self.end_beat();
            return skips.for_each(|skip| self.bring_about(core::slice::from_ref(skip)));
        }
        let is_here = self.guide().beat_here().is_some();
        let companion = beat.neighbour().filter(|_| is_here).and_then(|it| self.call(it, beat));
        let (mut encounter, plot) = (story.encounter, beat.plot());
        let is_done = match beat.goal {
            Goal::Work(jobs) => story.count >= jobs,
            _ if !is_here => false,
            Goal::Lead(_) => companion.is_some_and(|id| self.lead(id, plot)),
            Goal::Slay(leader, others, count) => {
                self.slay(&mut encounter, plot, [leader, others], count)
            }
            Goal::Hold(_, breed, seconds) | Goal::Guard(_, breed, seconds) => {
                self.hold(&mut encounter, plot, breed, seconds)
            }
            Goal::Shelter if story.count == 0 => {
                self.state.sound_siren(self.floor, self.actors, Some(35));
                self.state.story.count = 1;
                false
            }
            Goal::Shelter => self.state.shift.is_calm(),
            Goal::Use(Prop::Window) => {
                Neighbour::all()
                    .filter(|&it| story.has_helped(it))
                    .for_each(|it| _ = self.call(it, beat));
                false
            }
            Goal::Talk(_) | Goal::Chat(_) | Goal::Use(_) => false,
        };
        self.state.story.encounter = encounter;
        if is_done {
            self.state.note(self.script.line(beat.key, 1));
            self.finish_beat(beat, 0);
        }
    }

    /// Has a neighbour be where a beat needs them. They only move there while the player is far from both places.
    fn call(&mut self, neighbour: Neighbour, beat: &Beat) -> Option<ActorId> {
        let (is_led, player) = (matches!(beat.goal, Goal::Lead(_)), self.actors.player_at());
        let Some(id) = self.guide().actor_of(neighbour) else {
            return self
                .place_neighbour(neighbour, if is_led { player.plot() } else { beat.plot() });
        };
        if !is_led
            && core::mem::replace(&mut self.actors[id].home, beat.plot()) != beat.plot()
            && !player.is_within(24.0, self.actors[id].at())
        {
            self.actors.put(id, self.floor.middle_of(beat.plot()));
        }
        Some(id)
    }

    /// Puts a neighbour on this floor, if they are alive.
    pub(crate) fn place_neighbour(
        &mut self,
        neighbour: Neighbour,
        plot: PlotId,
    ) -> Option<ActorId> {
        let health = &mut self.census[neighbour.id()].health;
        *health = Some(100).filter(|_| *health > 0)?;
        let mut dice = Dice::new(self.state.tick, Topic::Spawn).with(neighbour as u32);
        let room = if self.floor.record.number == 0 && plot == PlotId::LANDING {
            neighbour.row().room
        } else {
            0
        };
        let at = self.floor.spot(plot, room.into(), &mut dice);
        let id = self.migration().spawn_person(neighbour.id(), at, plot, &mut dice)?;
        self.actors[id].begin(Activity::Idle, 0, 20);
        self.state.story.actors[neighbour as usize] = id;
        Some(id)
    }

    /// Plays the beat's scene, since the player has gone up to its neighbour or its prop.
    pub(crate) fn play_beat(&mut self, target: Target) {
        let Some(beat) = self.state.story.beat() else { return };
        let question = if beat.outcomes.len() > 1 { Question::Beat } else { Question::None };
        let title = line(self.guide().story_prompt());
        match target {
            Target::Person(id) => self.state.hear(self.script, id, beat.key, 1, question),
            _ if self.guide().is_posthumous(beat) => {
                self.state.read(self.script, &title, beat.key.and(b".dead"), 1, question)
            }
            _ => self.state.read(self.script, &title, beat.key, 2, question),
        }
        if let (Target::Prop(..), Some((_, prop, _))) = (target, self.guide().story_prop()) {
            self.state.passage.prop = prop as u8 + 1;
        }
        if question == Question::None {
            self.finish_beat(beat, 0);
        }
    }

    fn finish_beat(&mut self, beat: &Beat, outcome: usize) {
        if !matches!(beat.goal, Goal::Work(_)) {
            self.state.discover("scene", &self.script.line(beat.key, 0));
        }
        self.effects.congratulate(self.actors, Sound::Coins);
        self.state.learn(self.effects, self.actors, 10 + 4 * u32::from(self.state.chapter()));
        self.end_beat();
        self.bring_about(beat.outcomes.get(outcome).copied().unwrap_or_default());
    }

    fn end_beat(&mut self) {
        let Story { chapter, beat, .. } = self.state.story;
        self.state.story.go_to(chapter, beat.saturating_add(1));
        if self.state.story.beat().is_none() && usize::from(chapter) + 1 < CHAPTERS.len() {
            self.begin_chapter(chapter + 1);
        }
    }

    fn begin_chapter(&mut self, chapter: u8) {
        self.state.story.go_to(chapter, 0);
        self.state.note(format_args!(
            "Chapter {chapter}: {}",
            self.script.line(key!("chapters"), chapter.into())
        ));
        self.effects.sound_here(self.actors, Sound::Reward);
    }
}
