//! The marks that have been made: a ring of pieces, in which the newest take the oldest's places.

use bytemuck::{Pod, Zeroable};
use temblor_base::{Random, Vec3, math};

use super::art::Picture;
use super::projector::Patch;
use super::{Body, Ground, Projector};
use crate::polygon::Corner;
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
    pub(super) end: f32,
    pub(super) strength: f32,
    pub(crate) face: u32,
    pub(crate) submodel: u16,
    pub(crate) corners: u8,
    /// A mark's [`Stain`], or which of the level's own pictures it shows.
    pub(crate) picture: u8,
}

impl Piece {
    /// One that stays, as yet with no corners.
    pub(super) fn new(body: &Body, projector: &Projector, face: usize, strength: f32) -> Self {
        let (centre, radius) = projector.sphere();
        let (centre, submodel) = (body.placement.to_model(centre), body.submodel);
        let face = face as u32;
        Self { centre, radius, end: f32::MAX, strength, face, submodel, corners: 0, picture: 0 }
    }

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

/// A polygon as fans that share its first corner, each with its number of corners.
pub(super) fn outlines(corners: &[Corner<2>]) -> impl Iterator<Item = (u8, Outline)> {
    (1..corners.len() - 1).step_by(MAX_PIECE_CORNERS - 2).map(|start| {
        let rest = &corners[start..corners.len().min(start + MAX_PIECE_CORNERS - 1)];
        let mut outline = Outline::zeroed();
        for (stored, corner) in outline.iter_mut().zip(corners[..1].iter().chain(rest)) {
            let ([across, down], Vec3 { x, y, z }) = (corner.values, corner.position);
            *stored = [across, down, x, y, z];
        }
        (rest.len() as u8 + 1, outline)
    })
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
                picture: stain as u8,
                ..Piece::new(body, &projector, 0, 0.0)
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
        let kind = |piece: &Piece| (piece.picture, piece.submodel);
        self.places().map(|place| &self.pieces[place]).any(|old| {
            let apart = || old.centre - new.centre;
            kind(old) == kind(new) && apart().dot(apart()) < room * room && old.end == f32::MAX
        })
    }

    /// Adds a patch, until `most` pieces have been laid.
    fn keep(&mut self, blank: Piece, patch: &Patch<'_>, most: usize, time: f32) {
        for (corners, outline) in outlines(patch.corners).take(most - self.tally.laid) {
            let (place, face) = (self.tally.laid % MAX_PIECES, patch.face as u32);
            self.outlines[place] = outline;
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
