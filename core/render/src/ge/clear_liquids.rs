//! Liquids, which wait until all that is behind them has been drawn if they can be seen through.

use temblor_base::{Vec3, math};
use temblor_protocol::BlendMode;

use super::batch::Chain;
use super::list::List;
use super::passes::Passes;
use super::state::Depth;

/// The most textures of one model that can be seen through in a frame. Any more are opaque.
const MAX_CLEAR: usize = 8;
/// The most pages of light on one model's liquids in a frame. Any more are left unlit.
const MAX_PAGES: usize = 16;

/// What is left to draw of a batch's liquids.
#[derive(Default)]
pub(super) struct ClearLiquids {
    /// Each with its opacity.
    chains: heapless::Vec<(Chain, u8), MAX_CLEAR>,
    pages: heapless::Vec<Chain, MAX_PAGES>,
}

impl ClearLiquids {
    /// Sorts a batch's liquids, and shows `opaque` those that need not wait.
    pub(super) fn of(passes: &Passes<'_>, mut opaque: impl FnMut(Chain)) -> Self {
        let mut clear = Self::default();
        for (chain, material) in passes.liquids() {
            let opacity = math::round(passes.frame.liquids[material.header.liquid()] * 255.0) as u8;
            if opacity == u8::MAX || clear.chains.push((chain, opacity)).is_err() {
                opaque(chain);
            }
        }
        clear.pages.extend(passes.batch.liquid_pages().take(if passes.frame.look.unlit {
            0
        } else {
            MAX_PAGES
        }));
        clear
    }

    pub(super) fn is_empty(&self) -> bool {
        self.chains.is_empty()
    }

    /// Draws them, and then the light on all of the batch's liquids.
    pub(super) fn draw(&self, list: &mut List<'_>, passes: &Passes<'_>, atlas: (u32, usize)) {
        for &(chain, opacity) in &self.chains {
            list.with_blend_mode(
                BlendMode { opacity, ..BlendMode::SOLID },
                Vec3::splat(1.0),
                |list| passes.liquid(list, chain, Depth::Test),
            );
        }
        passes.light_liquids(list, atlas, &self.pages);
    }
}
