//! The things that stand in the middle of a plot for a while, and are in no cell: the story's, a contract's,
//! the landmark, and what a Shift leaves.

use temblor_render::Tile;

use super::lift::BOOK_PLOT;
use crate::art::{self, Prop};
use crate::generate::{FIRST_ANOMALY, landmark_plot};
use crate::place::PlotId;
use crate::script::key;
use crate::systems::{Guide, Quests};

/// What using one does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PropUse {
    /// Nothing: it is there to be walked to, or stood by.
    Marker,
    Beat,
    Landmark,
    Prize,
    Book,
}

#[derive(Clone, Copy)]
pub(crate) struct Placed {
    pub(crate) plot: PlotId,
    pub(crate) tile: Tile,
    pub(crate) size: f32,
    pub(crate) usage: PropUse,
}

impl Guide<'_> {
    /// Those of this floor, the most pressing first. A plot shows only its first.
    pub(crate) fn props(&self) -> heapless::Vec<Placed, 6> {
        let (mut props, record) = (heapless::Vec::<Placed, 6>::new(), &self.floor.record);
        let mut add = |plot, prop: Option<Prop>, usage| {
            let (tile, size) = prop.map_or((art::PARCEL, 0.42), |prop| (prop.tile(), prop.size()));
            if props.iter().all(|other| other.plot != plot) {
                props.push(Placed { plot, tile, size, usage }).ok();
            }
        };
        if let Some(prop) = self
            .state
            .passage
            .prop
            .checked_sub(1)
            .filter(|_| self.state.panel.page() == super::Page::Passage)
        {
            add(self.actors.player_plot(), Some(prop.into()), PropUse::Marker);
        }
        if let Some((plot, prop, is_used)) = self.story_prop() {
            add(plot, Some(prop), if is_used { PropUse::Beat } else { PropUse::Marker });
        }
        if let Some((plot, prop)) = self.contract_prop() {
            add(plot, prop, PropUse::Marker);
        }
        match record.number {
            FIRST_ANOMALY.. => add(BOOK_PLOT, Some(Prop::Papers), PropUse::Book),
            _ => add(
                landmark_plot(record.seed, record.number),
                Some(self.landmark().prop),
                PropUse::Landmark,
            ),
        }
        self.state
            .prizes(record.number)
            .for_each(|plot| add(plot, Some(Prop::Glass), PropUse::Prize));
        props
    }

    pub(super) fn prop_name(&self, usage: PropUse) -> &str {
        match usage {
            PropUse::Beat => self.story_prompt(),
            PropUse::Landmark => self.landmark_name(),
            PropUse::Book => self.script.line(key!("anomaly.book"), 0),
            PropUse::Prize | PropUse::Marker => "Break off the glass",
        }
    }
}

impl Quests<'_> {
    pub(super) fn use_prop(&mut self, usage: PropUse, plot: PlotId) {
        match usage {
            PropUse::Beat => self.play_beat(super::Target::Prop(usage, plot)),
            PropUse::Landmark => self.visit_landmark(),
            PropUse::Prize => self.take_prize(plot),
            PropUse::Book => self.read_book(),
            PropUse::Marker => {}
        }
    }
}
