//! The level's own decals, marks and shadows. They come straight after the faces, and are multiplied into them.

use temblor_base::{OutOfMemory, Region, Span, Vec3, View, math};
use temblor_level::visibility::ClipFlags;
use temblor_resources::{Assets, Models};

use super::Frame;
use super::batch::FloatVertex;
use super::command::{self, Primitive};
use super::guard::Guard;
use super::list::List;
use super::palettes::Table;
use super::sprites::draw_polygon;
use super::state::{Blend, Depth, Sampling, Texel};
use crate::cook::Texture;
use crate::decals::{
    Body, DecalTexture, Ground, MAX_PIECES, Outline, Piece, Pool, Projector, StaticDecals, Tally,
    art,
};
use crate::polygon::{Corner, Polygon};
use crate::sight::{EntitiesInView, Form};

/// A decal's depth is as if it were this part of the way to the eye, and so many steps nearer still.
/// Its corners are not its face's, so it could not share that one's depths.
const LIFT: f32 = 1.0 / 64.0;
const LIFT_STEPS: f32 = 2.0;
/// A mark is not drawn from further off than so many of its radii, where it is about a pixel.
const MARK_SIGHT: f32 = 160.0;

/// The most doors and lifts in view that show decals.
const MAX_BODIES_IN_VIEW: usize = 64;
/// The most shadows in a frame, which go to the nearest.
const MAX_SHADOWS: usize = 10;
/// Shadows fade away between these distances from the eye.
const SHADOW_SIGHT: [f32; 2] = [420.0, 560.0];
/// And between these heights of an origin over the floor. One who stands has it at 24.
const SHADOW_HEIGHTS: [f32; 2] = [32.0, 80.0];
/// How far above its origin a shadow starts, since an item's is on the floor.
const SHADOW_RISE: f32 = 4.0;
/// A shadow's least and greatest radius, and the part of its model's width that it grows by. That
/// is the width of all its poses, lying down too.
const SHADOW_RADII: [f32; 2] = [12.0, 36.0];
const SHADOW_SPREAD: f32 = 0.15;
/// A narrower model, such as a nail, has no shadow.
const LEAST_CASTER: f32 = 16.0;

/// Where decals are kept. The GE reads the pieces' outlines in place.
pub(super) struct Store {
    palette: Span<Table>,
    texels: Span<u8>,
    pieces: Span<[Piece; MAX_PIECES]>,
    outlines: Span<[Outline; MAX_PIECES]>,
    pub(super) tally: Tally,
}

impl Store {
    pub(super) const NONE: Self = Self {
        palette: Span::EMPTY,
        texels: Span::EMPTY,
        pieces: Span::EMPTY,
        outlines: Span::EMPTY,
        tally: Tally::NONE,
    };

    pub(super) fn alloc(assets: &mut Assets<'_>) -> Result<Self, OutOfMemory> {
        const PURPOSE: &str = "decals";
        let store = Self {
            palette: assets.alloc(1, PURPOSE)?,
            texels: assets.alloc(art::WIDTH * art::SIDE, PURPOSE)?,
            pieces: assets.alloc(1, PURPOSE)?,
            outlines: assets.alloc(1, PURPOSE)?,
            tally: Tally::NONE,
        };
        let (palette, texels) = assets.region.pair(store.palette, store.texels);
        art::paint(texels, &mut palette[0]);
        Ok(store)
    }

    /// Takes its part of the block.
    pub(super) fn open<'a, 'm: 'a>(&'a mut self, memory: &mut Region<'m>) -> Decals<'a> {
        let (pieces, outlines) = (memory.take(self.pieces), memory.take(self.outlines));
        Decals {
            palette: self.palette,
            texture: Texture {
                offset: self.texels.offset(),
                ..Texture::holding(art::WIDTH, art::SIDE)
            },
            outlines: self.outlines.cast(),
            pool: Pool {
                tally: &mut self.tally,
                pieces: &mut pieces[0],
                outlines: &mut outlines[0],
            },
        }
    }
}

/// A [`Store`] during a frame.
pub(super) struct Decals<'a> {
    palette: Span<Table>,
    texture: Texture,
    outlines: Span<Outline>,
    pool: Pool<'a>,
}

impl Decals<'_> {
    /// `marked` has a nonzero byte for each of the world's faces that may be visible.
    #[inline(never)]
    pub(super) fn draw(
        &mut self,
        list: &mut List<'_>,
        frame: &Frame<'_>,
        (ground, marked): (&Ground<'_>, &[u8]),
        (in_view, models): (&EntitiesInView, &Models<'_>),
        own: (&StaticDecals, View<'_>),
    ) {
        let scene = frame.scene;
        let mut bodies = heapless::Vec::<_, MAX_BODIES_IN_VIEW>::from_array([Body::WORLD]);
        // Each with its depth, nearest first.
        let mut shadows = heapless::Vec::<(f32, Vec3, f32), MAX_SHADOWS>::new();
        for (entity, form) in in_view.iter(scene) {
            match form {
                Form::Brush => {
                    _ = Body::of(entity, models, ground.level).map(|body| bodies.push(body))
                }
                Form::Alias(figure) if entity.has_shadow => {
                    let (depth, size) = (frame.eye.depth(entity.origin), figure.bounds.size());
                    let width = math::max(size.x, size.y);
                    let place = shadows.partition_point(|&(other, ..)| other <= depth);
                    if depth < SHADOW_SIGHT[1] && width >= LEAST_CASTER && place < MAX_SHADOWS {
                        shadows.truncate(MAX_SHADOWS - 1);
                        shadows.insert(place, (depth, entity.origin, width)).ok();
                    }
                }
                _ => {}
            }
        }
        let mut pen = Pen { frame, body: None, guard: frame.eye.guard };
        begin(list);
        draw_statics(list, &mut pen, own, &bodies, marked);
        // Fog would add its colour to a mark, which must fade instead.
        list.set_fog(None, frame.gamma);
        list.blend(Blend::Stain);
        list.palette(list.address(self.palette));
        list.texture(self.texture);
        if let Some(marks) = scene.extras.marks {
            let all =
                scene.entities.iter().filter_map(|entity| Body::of(entity, models, ground.level));
            self.pool.lay(marks, ground, all, scene.time);
            self.draw_marks(list, &mut pen, &bodies, marked);
        }
        for &shadow in &shadows {
            draw_shadow(list, &mut pen, (ground, &bodies), shadow);
        }
        list.push([command::CULLING.set(false)]);
        list.set_fog(frame.fog, frame.gamma);
        list.holes(false);
        list.least_alpha(None);
        list.depth_range(1.0, 0.0);
        list.colour([u8::MAX; 4]);
    }

    fn draw_marks(&self, list: &mut List<'_>, pen: &mut Pen<'_>, bodies: &[Body], marked: &[u8]) {
        let time = pen.frame.scene.time;
        for place in self.pool.places() {
            let piece = &self.pool.pieces[place];
            if let Some((body, depth)) = pen.find(piece, bodies, marked)
                && pen.dip(list, body, piece.strength(time) * pen.clarity(depth))
            {
                pen.draw(list, piece, (self.outlines, &self.pool.outlines[..]), place);
            }
        }
    }
}

fn begin(list: &mut List<'_>) {
    list.depth(Depth::Test);
    list.depth_range(1.0 + LIFT, 65_535.0 * LIFT + LIFT_STEPS);
    // A clear texel is left out, since blending it would dither its pixel a second time.
    list.least_alpha(Some(4));
    list.holes(true);
    list.textured(Sampling::Clamped, Texel::Tinted);
    list.texture_scale([1.0; 2]);
    list.push([command::CULLING.set(true)]);
}

#[inline(never)]
fn draw_statics(
    list: &mut List<'_>,
    pen: &mut Pen<'_>,
    (own, fixed): (&StaticDecals, View<'_>),
    bodies: &[Body],
    marked: &[u8],
) {
    let mut shown = None;
    for (place, piece) in fixed.get(own.pieces).iter().enumerate() {
        let Some((body, _)) = pen.find(piece, bodies, marked) else { continue };
        if shown.replace(piece.picture) != Some(piece.picture) {
            let DecalTexture { texture, palette, .. } =
                fixed.get(own.pictures)[usize::from(piece.picture)];
            list.blend(Blend::Double);
            list.palette(list.address(Span::<u32>::new(palette, 0)));
            list.texture(texture);
        }
        pen.dip(list, body, 1.0);
        pen.draw(list, piece, (own.outlines, fixed.get(own.outlines)), place);
    }
}

/// What is set for the next piece.
struct Pen<'a> {
    frame: &'a Frame<'a>,
    /// The submodel whose space the GE's matrix and `guard` are for.
    body: Option<u16>,
    guard: Guard,
}

impl Pen<'_> {
    /// The body that a piece is on and how far ahead it is, if it may be seen.
    #[inline]
    fn find<'b>(
        &self,
        piece: &Piece,
        bodies: &'b [Body],
        marked: &[u8],
    ) -> Option<(&'b Body, f32)> {
        let (body, centre) = match piece.submodel {
            0 if marked[piece.face as usize] == 0 => return None,
            0 => (&Body::WORLD, piece.centre),
            submodel => {
                let body = bodies.iter().find(|body| body.submodel == submodel)?;
                (body, body.placement.to_world(piece.centre))
            }
        };
        let (eye, radius) = (self.frame.eye, piece.radius);
        let depth =
            Some(eye.depth(centre)).filter(|it| (-radius..radius * MARK_SIGHT).contains(it))?;
        eye.frustum.clip_sphere(centre, radius, ClipFlags::ALL).map(|_| (body, depth))
    }

    /// Draws a piece that has a place among some outlines.
    #[inline]
    fn draw(
        &self,
        list: &mut List<'_>,
        piece: &Piece,
        (span, outlines): (Span<Outline>, &[Outline]),
        place: usize,
    ) {
        if self.guard.holds_sphere(piece.centre, piece.radius) {
            let address = list.address(span) + (place * size_of::<Outline>()) as u32;
            list.draw_at(Primitive::Fan, FloatVertex::FIELDS, address, piece.corners.into());
        } else {
            self.draw_clipped(list, &outlines[place][..piece.corners.into()]);
        }
    }

    /// How much shows through the fog, so far ahead.
    #[inline]
    fn clarity(&self, depth: f32) -> f32 {
        self.frame.fog.map_or(1.0, |fog| art::within(depth, fog.reach))
    }

    /// Gets ready to draw on a body, unless nothing would show at that strength.
    #[inline]
    fn dip(&mut self, list: &mut List<'_>, body: &Body, strength: f32) -> bool {
        if strength > 0.0 {
            if self.body != Some(body.submodel) {
                self.enter(list, body);
            }
            list.colour([math::round(strength * 255.0) as u8; 4]);
        }
        strength > 0.0
    }

    #[inline(never)]
    fn enter(&mut self, list: &mut List<'_>, body: &Body) {
        self.frame.eye.place(list, &body.placement, Vec3::splat(1.0));
        self.guard = self.frame.eye.guard.in_model(&body.placement);
        self.body = Some(body.submodel);
    }

    #[inline(never)]
    fn draw_clipped(&self, list: &mut List<'_>, outline: &[[f32; 5]]) {
        let mut polygon = Polygon::new();
        polygon.extend(outline.iter().map(|&[across, down, x, y, z]| Corner {
            position: Vec3::new(x, y, z),
            values: [across, down],
        }));
        self.guard.clip(&mut polygon);
        draw_polygon(list, &polygon);
    }
}

/// The shadow of a model that is so far ahead, has its origin there, and is so wide.
fn draw_shadow(
    list: &mut List<'_>,
    pen: &mut Pen<'_>,
    (ground, bodies): (&Ground<'_>, &[Body]),
    (depth, origin, width): (f32, Vec3, f32),
) {
    let radius = math::min(SHADOW_RADII[0] + width * SHADOW_SPREAD, SHADOW_RADII[1]);
    let top = origin + Vec3::UP * SHADOW_RISE;
    let projector = Projector::shadow(top, radius, SHADOW_RISE + SHADOW_HEIGHTS[1]);
    let (centre, reach) = projector.sphere();
    let nearness = art::within(depth, SHADOW_SIGHT) * pen.clarity(depth);
    let is_safe = pen.frame.eye.guard.holds_sphere(centre, reach);
    for body in bodies.iter().filter(|body| body.is_near(centre, reach)) {
        projector.cast(ground, body, &mut |patch| {
            let floor = body.placement.to_world(patch.corners[0].position).z;
            if pen.dip(list, body, nearness * art::within(origin.z - floor, SHADOW_HEIGHTS)) {
                if !is_safe {
                    pen.guard.clip(patch.corners);
                }
                draw_polygon(list, patch.corners);
            }
        });
    }
}
