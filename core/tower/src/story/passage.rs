//! A passage of the text, read a page at a time, and the question that it may end in.

use bytemuck::{Pod, Zeroable};
use temblor_base::text::until_nul;

use super::Consequence;
use crate::actors::ActorId;
use crate::floor::stored;
use crate::people::Faction;
use crate::play::{Item, Page};
use crate::script::{Key, Script, fill};
use crate::systems::Quests;
use crate::world::State;

stored! {
    /// What the last page asks. From `Stranger` to `Nobody` it is whether to open the hatch to one.
    Question { None, Beat, Stranger, Thing, Neighbour, Nobody, War, Caravan, Arrears, Anomaly, Epilogue, }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Passage {
    pub(crate) key: Key,
    /// What is being read, unless someone is speaking.
    title: [u8; 40],
    /// The prop that it is read from, which stays in sight although its beat is over: a [`Prop`](crate::art::Prop) plus 1, or 0.
    pub(crate) prop: u8,
    /// The line of the entry that is showing.
    line: u8,
    question: u8,
    spare: u8,
}

impl Passage {
    pub(crate) fn title(&self) -> &[u8] {
        until_nul(&self.title)
    }

    pub(crate) fn is_on_last_page(&self, script: &Script) -> bool {
        script.line(self.key, usize::from(self.line) + 1).is_empty()
    }

    /// Whether it cannot be shut early: an ending, or a knock that waits for its answer.
    pub(crate) fn must_be_read(&self) -> bool {
        use Question::*;
        matches!(self.question.into(), Epilogue | Stranger | Thing | Neighbour | Nobody)
    }

    /// Whether it tells how the story ends.
    pub(crate) fn is_epilogue(&self) -> bool {
        Question::from(self.question) == Question::Epilogue
    }
}

impl State {
    /// Opens an entry at one of its lines, as something that is read.
    pub(crate) fn read(
        &mut self,
        script: &Script,
        title: &str,
        key: Key,
        first: u8,
        question: Question,
    ) {
        self.hear(script, ActorId::PLAYER, key, first, question);
        self.passage.title.iter_mut().zip(title.bytes()).for_each(|(to, from)| *to = from);
    }

    /// The same, as something that is said.
    pub(crate) fn hear(
        &mut self,
        script: &Script,
        speaker: ActorId,
        key: Key,
        first: u8,
        question: Question,
    ) {
        self.passage = Passage { key, line: first, question: question as u8, ..Passage::zeroed() };
        self.panel.open(Page::Passage, speaker);
        self.show_page(script);
    }

    /// Shows one page that is in no entry.
    pub(crate) fn show(&mut self, script: &Script, title: &str, words: &str) {
        self.read(script, title, Key::zeroed(), 0, Question::None);
        self.panel.say(words);
    }

    fn show_page(&mut self, script: &Script) {
        let page = script.line(self.passage.key, self.passage.line.into());
        let name = match self.passage.question.into() {
            Question::War => Faction(self.event.addressed).row().name,
            _ => self.scene.neighbour().row().name,
        };
        self.panel.say(&fill(page, &[&name]));
        self.panel.cursor = 0;
        match (page, self.passage.is_epilogue()) {
            ("", true) => self.panel.open(Page::Ending, ActorId::PLAYER),
            ("", false) if self.passage.key != Key::zeroed() => self.panel.close(),
            _ => {}
        }
    }

    pub(crate) fn turn_page(&mut self, script: &Script) {
        self.passage.line = self.passage.line.saturating_add(1);
        if self.passage.key == Key::zeroed() { self.panel.close() } else { self.show_page(script) }
    }

    /// What follows from each answer to the passage.
    #[rustfmt::skip]
    pub(crate) fn answers(&self) -> &'static [&'static [Consequence]] {
        use Consequence::*;
        match self.passage.question.into() {
            Question::None | Question::Epilogue => &[],
            Question::Beat => self.story.beat().map_or(&[], |beat| beat.outcomes),
            Question::Stranger => &[&[AdmitStranger, Karma(8), Regard(0, 6), Regard(1, -3), Gift(Item::Valve), Gift(Item::Tea)], &[Karma(-6), Regard(1, 4)]],
            Question::Thing => &[&[AdmitIntruder, Regard(1, -6)], &[Regard(1, 5), Gift(Item::Photograph)]],
            Question::Neighbour => &[&[AdmitNeighbour, Karma(8), Gift(Item::Salve)], &[LoseNeighbour, Karma(-15), Regard(1, 8)]],
            Question::Nobody => &[&[Gift(Item::Glass)], &[]],
            Question::War => &[&[JoinWar], &[]],
            Question::Caravan => &[&[GuardCaravan], &[RobCaravan, Karma(-15), Coupons(90), Gift(Item::Stew), Gift(Item::Valve), Gift(Item::Salve)], &[]],
            Question::Arrears => &[&[Collect, Karma(-8)], &[Forgive, Karma(10), Gift(Item::Tea)]],
            Question::Anomaly => &[&[Experience(80), Gift(Item::Glass), LeaveAnomaly]],
        }
    }
}

impl Quests<'_> {
    /// Gives an answer, if the player has what it needs, and goes on to the reply.
    pub(crate) fn answer(&mut self, index: u8) {
        let Some(&consequences) =
            self.state.answers().get(usize::from(index)).filter(|it| self.guide().can_afford(it))
        else {
            return;
        };
        let (ending, speaker) = (self.state.story.ending, self.state.panel.with);
        match (self.state.passage.question.into(), self.state.story.beat()) {
            (Question::Beat, Some(beat)) => self.finish_beat(beat, index.into()),
            _ => self.bring_about(consequences),
        }
        let question =
            if self.state.story.ending == ending { Question::None } else { Question::Epilogue };
        let passage = &mut self.state.passage;
        (passage.key, passage.line, passage.question) =
            (passage.key.answer(index), 1, question as u8);
        if !self.actors[speaker].is_alive() {
            self.state.panel.with = ActorId::PLAYER;
        }
        self.state.show_page(self.script);
    }
}
