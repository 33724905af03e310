//! The marks that have been made: a ring of pieces, in which the newest take the oldest's places.

use bytemuck::{Pod, Zeroable};
use temblor_base::{Random, Vec3, math};

use super::art::Picture;
use super::projector::Patch;
use super::{Body, Ground, Projector};
use crate::{Mark, Stain};

/// The most pieces of marks. A mark has one on each face that it covers.
pub(crate) const MAX_PIECES: usize = 256;
/// The most that are laid in a frame. So many places are always out of use, since the GE may still
/// be reading the last frame's.
const MAX_NEW_PIECES: usize = 48;
/// How many of the oldest are fading or gone, and how long that takes.
const FADING_PIECES: usize = 32;
const FADE_SECONDS: f32 = 1.0;
/// The most corners of a piece. A patch with more becomes several.
const MAX_PIECE_CORNERS: usize = 8;
/// The most doors and lifts that one mark lies on.
const MAX_BODIES: usize = 8;
/// A mark that is within this part of its radius of a like one adds nothing, and is not made. That
/// bounds how many layers a pixel can have.
const CROWDING: f32 = 0.5;

/// A piece's corners as the GE reads them: two texture coordinates, and a position.
pub(crate) type Outline = [[f32; 5]; MAX_PIECE_CORNERS];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Piece {
    /// A sphere around its whole mark, in its body's space.
    pub(crate) centre: Vec3,
    pub(crate) radius: f32,
    /// The time at which it is gone.
    end: f32,
    strength: f32,
    pub(crate) face: u32,
    pub(crate) submodel: u16,
    pub(crate) corners: u8,
    stain: u8,
}

impl Piece {
    /// How much of it shows at a time, up to 1.
    #[inline]
    pub(crate) fn strength(&self, time: f32) -> f32 {
        self.strength * math::min((self.end - time) * (1.0 / FADE_SECONDS), 1.0)
    }
}

/// How far round the ring a level's marks have got.
pub(crate) struct Tally {
    laid: usize,
    random: Random,
}

impl Tally {
    pub(crate) const NONE: Self = Self { laid: 0, random: Random::new(0) };
}

pub(crate) struct Pool<'a> {
    pub(crate) tally: &'a mut Tally,
    pub(crate) pieces: &'a mut [Piece; MAX_PIECES],
    pub(crate) outlines: &'a mut [Outline; MAX_PIECES],
}

/// How far from a surface something can leave its mark, and the least and greatest radius of that.
fn extent(stain: Stain) -> (f32, [f32; 2]) {
    match stain {
        // QuakeC reports a bullet four units short of the wall.
        Stain::Hole => (6.0, [3.8, 4.8]),
        Stain::Blood => (56.0, [10.0, 18.0]),
        Stain::Scorch => (32.0, [36.0, 46.0]),
    }
}

impl Pool<'_> {
    /// The places of the pieces that may show, oldest first.
    pub(crate) fn places(&self) -> impl Iterator<Item = usize> + use<> {
        let laid = self.tally.laid;
        (laid.saturating_sub(MAX_PIECES - MAX_NEW_PIECES)..laid).map(|count| count % MAX_PIECES)
    }

    /// Lays a frame's marks on the world and on `bodies`.
    pub(crate) fn lay(
        &mut self,
        marks: &[Mark],
        ground: &Ground<'_>,
        bodies: impl Iterator<Item = Body> + Clone,
        time: f32,
    ) {
        let most = self.tally.laid + MAX_NEW_PIECES;
        for &Mark { origin, stain } in marks {
            let (reach, [least, greatest]) = extent(stain);
            let is_near = |body: &Body| body.is_near(origin, reach + greatest);
            let mut near = heapless::Vec::<_, { MAX_BODIES + 1 }>::from_array([Body::WORLD]);
            near.extend(bodies.clone().filter(is_near).take(MAX_BODIES));
            let Some(hit) = ground.hit(&near, origin, reach) else { continue };

            let random = &mut self.tally.random;
            let radius = least + (greatest - least) * random.fraction();
            // The further off it was, the less of it arrives.
            let radius = radius * (1.0 - 0.3 * hit.distance / reach);
            let turn = 360.0 * random.fraction();
            let projector =
                Projector::mark(Picture::from(stain), hit.point, hit.normal, radius, turn);
            let blank = |body: &Body| Piece {
                centre: body.placement.to_model(hit.point),
                radius: projector.sphere().1,
                end: f32::MAX,
                submodel: body.submodel,
                stain: stain as u8,
                ..Piece::zeroed()
            };
            if !near.iter().any(|body| self.is_crowded(&blank(body), CROWDING * radius)) {
                for body in &near {
                    let blank = blank(body);
                    projector.cast(ground, body, &mut |patch| self.keep(blank, &patch, most, time));
                }
            }
        }
    }

    fn is_crowded(&self, new: &Piece, room: f32) -> bool {
        let kind = |piece: &Piece| (piece.stain, piece.submodel);
        self.places().map(|place| &self.pieces[place]).any(|old| {
            let apart = || old.centre - new.centre;
            kind(old) == kind(new) && apart().dot(apart()) < room * room && old.end == f32::MAX
        })
    }

    /// Adds a patch as fans that share its first corner, until `most` pieces have been laid.
    fn keep(&mut self, blank: Piece, patch: &Patch<'_>, most: usize, time: f32) {
        let corners = &patch.corners[..];
        let starts = (1..corners.len() - 1).step_by(MAX_PIECE_CORNERS - 2);
        for start in starts.take(most - self.tally.laid) {
            let rim = &corners[start..corners.len().min(start + MAX_PIECE_CORNERS - 1)];
            let place = self.tally.laid % MAX_PIECES;
            for (stored, corner) in
                self.outlines[place].iter_mut().zip(corners[..1].iter().chain(rim))
            {
                let ([across, down], Vec3 { x, y, z }) = (corner.values, corner.position);
                *stored = [across, down, x, y, z];
            }
            let (face, corners) = (patch.face as u32, rim.len() as u8 + 1);
            self.pieces[place] = Piece { face, corners, strength: patch.strength, ..blank };
            self.tally.laid += 1;
            self.fade_oldest(time);
        }
    }

    /// Has the mark that has just become one of the oldest begin to fade, all of it at once.
    fn fade_oldest(&mut self, time: f32) {
        let laid = self.tally.laid;
        let Some(first) = laid.checked_sub(MAX_PIECES - MAX_NEW_PIECES - FADING_PIECES) else {
            return;
        };
        let centre = self.pieces[first % MAX_PIECES].centre;
        for count in first..laid {
            let piece = &mut self.pieces[count % MAX_PIECES];
            if piece.centre != centre {
                break;
            }
            piece.end = math::min(piece.end, time + FADE_SECONDS);
        }
    }
}
