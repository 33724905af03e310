//! Clips a model's long triangles to the guard band, on the rare frames when it is right by the
//! eye and reaches far to the side.

use bytemuck::{Pod, Zeroable};
use temblor_base::{Vec3, math};

use super::alias::{BYTE_UNIT, Posed, Vertex};
use super::batch::SHORT_UNIT;
use super::command::{Primitive, vertex};
use super::guard::{Clipping, Guard, Outcode};
use super::list::List;
use crate::cook::triangles;
use crate::polygon::{Corner, Polygon};

/// The most triangles that clipping makes of one.
const MOST_PIECES: usize = 5;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct CutVertex {
    texel: [f32; 2],
    shade: [u8; 4],
    position: Vec3,
}

/// What is drawn in place of part of a strip.
#[derive(Clone, Copy)]
pub(super) struct Pieces {
    /// The address and number of the indices of the triangles that are whole.
    whole: (u32, usize),
    /// The address and number of the vertices of what is left of the others.
    cut: (u32, usize),
}

impl Pieces {
    /// `None` if the strip can be drawn as it is. `guard` is in the steps of `posed`.
    pub(super) fn cut(
        list: &mut List<'_>,
        guard: &Guard,
        posed: &Posed<'_>,
        strip: &[u16],
    ) -> Option<Self> {
        let poses = 1 + usize::from(posed.blend.is_some());
        let (sides, _) = list.alloc::<u8>(posed.vertices.len() / poses)?;
        let blend = posed.blend.unwrap_or(0.0);
        let position = |vertex: &[Vertex]| steps(vertex[0]).lerp(steps(vertex[poses - 1]), blend);
        // Most vertices are in no long triangle. One that really is beyond every side is only
        // looked at twice.
        const UNKNOWN: u8 = u8::MAX;
        sides.fill(UNKNOWN);
        let mut any = Outcode(0);
        for corner in strip.iter().copied().map(usize::from) {
            if sides[corner] == UNKNOWN {
                sides[corner] =
                    guard.beyond(position(&posed.vertices[corner * poses..][..poses])).0;
                any.0 |= sides[corner];
            }
        }
        if Outcode::clipping([any]) == Clipping::Safe {
            return None;
        }
        let judged = || {
            triangles(strip).map(|corners| {
                (
                    corners,
                    Outcode::clipping(corners.map(|corner| Outcode(sides[usize::from(corner)]))),
                )
            })
        };
        let (safe, clipped) = judged().fold((0, 0), |(safe, clipped), (_, clipping)| {
            (
                safe + usize::from(clipping == Clipping::Safe),
                clipped + usize::from(clipping == Clipping::Clip),
            )
        });
        if clipped == 0 {
            return None;
        }

        let (indices, whole_address) = list.alloc::<[u16; 3]>(safe)?;
        let (pieces, cut_address) =
            list.alloc::<[CutVertex; 3]>((clipped * MOST_PIECES).min(usize::from(u16::MAX) / 3))?;
        let (mut indices, mut made, mut polygon) = (indices.iter_mut(), 0, Polygon::new());
        for (corners, clipping) in judged() {
            match clipping {
                Clipping::Safe => indices.next().into_iter().for_each(|slot| *slot = corners),
                Clipping::Unseen => {}
                Clipping::Clip => {
                    polygon.clear();
                    polygon.extend(corners.map(|corner| {
                        let vertex = &posed.vertices[usize::from(corner) * poses..];
                        let [s, t] =
                            [vertex[0].texel as u16, (vertex[0].texel >> 16) as u16].map(f32::from);
                        Corner {
                            position: position(vertex),
                            values: [s, t, f32::from(vertex[0].shade as u8)],
                        }
                    }));
                    guard.clip(&mut polygon);
                    for (slot, edge) in pieces[made..].iter_mut().zip(polygon.windows(2).skip(1)) {
                        *slot = [polygon[0], edge[0], edge[1]].map(cut_vertex);
                        made += 1;
                    }
                }
            }
        }
        Some(Self { whole: (whole_address, 3 * safe), cut: (cut_address, 3 * made) })
    }

    pub(super) fn draw(&self, list: &mut List<'_>, posed: &Posed<'_>) {
        posed.draw(list, Primitive::Triangles, self.whole.0, self.whole.1);
        list.draw_at(
            Primitive::Triangles,
            vertex::FLOAT_TEXEL | vertex::COLOUR | vertex::FLOAT_POSITION,
            self.cut.0,
            self.cut.1,
        );
    }
}

#[inline]
fn steps(vertex: Vertex) -> Vec3 {
    let [x, y, z, _] = vertex.position.to_le_bytes().map(|byte| f32::from(byte as i8));
    Vec3::new(x, y, z)
}

fn cut_vertex(Corner { position, values: [s, t, shade] }: Corner<3>) -> CutVertex {
    let grey = math::round(shade) as u8;
    CutVertex {
        texel: [s / SHORT_UNIT, t / SHORT_UNIT],
        shade: [grey, grey, grey, u8::MAX],
        position: position * (1.0 / BYTE_UNIT),
    }
}
