//! An MDL's skins and mesh, as one entry of the cache. Its poses stay as the model table has them.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};
use temblor_base::{ALIGN, Arena, Region, Span, Untrusted, View};
use temblor_formats::FormatError;
use temblor_formats::animation::{are_end_times, member_at};
use temblor_formats::mdl::HOLEY;
use temblor_formats::mdl::{Header, MAX_SKINS, SkinVertex};
use temblor_formats::picture::CLEAR;
use temblor_resources::{AliasModel, Assets, Cached, CookJob, ModelId, Quality};
use temblor_storage::{Cause, Form, LoadError, Source};

use super::entry::load_cooked;
use super::resample::{Usage, has_fullbright};
use super::skin::{Bleed, bleed_into_backdrop};
use super::strips::{Facet, MOST_INDICES, Stripper};
use super::texture::{Recipe, halvings_for};
use super::{Colours, Texture};

/// Triangles with no edge longer than this seldom need clipping on the CPU.
pub(crate) const SHORT_EDGE: f32 = 16.0;
/// How many poses are looked at to find the long triangles.
const POSES_MEASURED: usize = 12;
/// Where a skin glows is noted on a grid of this many cells each way.
const GLOW_GRID: usize = 32;

/// How many triangles are measured or joined in a step, and how many texels are looked at.
const TRIANGLES_A_STEP: usize = 64;
const TEXELS_A_STEP: usize = 16 << 10;

/// One picture of a skin.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct SkinPicture {
    pub(crate) texture: Texture,
    skin: u32,
}

/// A model's triangles as one strip: the short plain ones, the short ones with fullbright texels,
/// the long ones with such texels, then the long plain ones.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Mesh {
    /// Each vertex's place on the skin, as two 16-bit fractions of 32,768.
    pub(crate) texels: Span<u32>,
    /// Vertices on the seam are there twice. This has the originals of those that follow the
    /// pose's own.
    pub(crate) twins: Span<u16>,
    pub(crate) strip: Span<u16>,
    group_ends: [u32; 4],
    /// The longest edge in the poses that were measured.
    pub(crate) longest_edge: f32,
}

impl Mesh {
    /// The part of the strip with the short triangles.
    pub(crate) fn short(&self) -> Range<usize> {
        0..self.group_ends[1] as usize
    }

    /// The part of the strip that needs a second pass for its fullbright texels.
    pub(crate) fn glowing(&self) -> Range<usize> {
        self.group_ends[0] as usize..self.group_ends[2] as usize
    }
}

/// The start of a cooked MDL. In the cache its offsets count from there.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct CookedAlias {
    pub(crate) mesh: Mesh,
    pictures: Span<SkinPicture>,
    end_times: Span<f32>,
    /// Where its pictures' offsets count from.
    start: u32,
}

/// A picture of a skin, in the file.
struct StoredSkin {
    skin: u32,
    end_time: f32,
    pixels: u32,
}

type StoredSkins = heapless::Vec<StoredSkin, MAX_SKINS>;
type GlowGrid = [u32; GLOW_GRID];

/// What one step of a model's cooking leaves for the next.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Notes {
    glow: GlowGrid,
    bleed: Bleed,
    mesh: Mesh,
    strip_len: u32,
    attempts: [u16; 2],
}

impl CookedAlias {
    /// A model's geometry and its cooked form, which are read and cooked if they are not cached.
    pub(crate) fn get(
        assets: &mut Assets<'_>,
        id: ModelId,
        colours: &Colours,
    ) -> Result<(Header, AliasModel, Self), LoadError> {
        let (header, geometry) = assets.alias_model(id)?;
        let cooked = assets.models()[id].cooked;
        let entry = match assets.library.memory.touch(cooked) {
            Some(entry) => entry,
            None => Self::load(assets, id, (&header, &geometry), colours)?,
        };
        Ok((header, geometry, assets.region.get::<Self>(entry.head())[0].moved(entry.offset())))
    }

    /// The fewest bytes that a model's entry can have.
    pub(crate) fn least_len(header: &Header, quality: Quality) -> u32 {
        header.skins.saturating_mul(skin_texture(header, quality).len() as u32)
    }

    #[cold]
    fn load(
        assets: &mut Assets<'_>,
        id: ModelId,
        geometry: (&Header, &AliasModel),
        colours: &Colours,
    ) -> Result<Span<u8>, LoadError> {
        let [first, second] = colours.digest;
        let others = [first, second ^ u32::from(assets.library.quality.halvings())];
        let twins = count_twins(assets.region.get(geometry.1.skin_vertices));
        let is_sound = |entry: Untrusted<'_>| Self::check(entry, geometry.0, twins).is_some();
        load_cooked(assets, id, (Form::Skins, &others), &is_sound, |assets, job, source| {
            Self::cook(assets, job, source, geometry, colours)
        })
    }

    /// Checks an entry against its model, of whose vertices `twins` are on the seam.
    fn check(entry: Untrusted<'_>, header: &Header, twins: usize) -> Option<()> {
        let &Self { mesh, pictures, end_times, start } = entry.head()?;
        let (pictures, end_times) = (entry.get(pictures)?, entry.get(end_times)?);
        let (vertices, strip) = (header.vertices as usize, entry.get(mesh.strip)?);
        let all_below =
            |indices: &[u16], len: usize| indices.iter().all(|&at| usize::from(at) < len);
        let is_sound = start == 0
            && entry.get(mesh.texels)?.len() == vertices + twins
            && mesh.twins.len() == twins
            && all_below(entry.get(mesh.twins)?, vertices)
            && strip.len() <= MOST_INDICES * header.triangles as usize
            && all_below(strip, vertices + twins)
            && mesh.group_ends.is_sorted()
            && mesh.group_ends[3] as usize == strip.len()
            && !pictures.is_empty()
            && pictures.iter().all(|it| it.texture.is_sound(entry.bytes().len(), &(0..0)))
            && end_times.len() == pictures.len()
            && are_end_times(end_times);
        is_sound.then_some(())
    }

    fn moved(self, distance: u32) -> Self {
        let Mesh { texels, twins, strip, .. } = self.mesh;
        let (texels, twins, strip) =
            (texels.moved(distance), twins.moved(distance), strip.moved(distance));
        Self {
            mesh: Mesh { texels, twins, strip, ..self.mesh },
            pictures: self.pictures.moved(distance),
            end_times: self.end_times.moved(distance),
            start: self.start.wrapping_add(distance),
        }
    }

    /// The picture that a skin shows at a time. A skin that does not exist is skin 0.
    pub(crate) fn picture(&self, view: View<'_>, skin: u8, time: f32) -> SkinPicture {
        let pictures = view.get(self.pictures);
        let first = pictures.iter().position(|picture| picture.skin == skin.into()).unwrap_or(0);
        let count = pictures[first..]
            .iter()
            .take_while(|picture| picture.skin == pictures[first].skin)
            .count();
        let picture =
            pictures[first + member_at(&view.get(self.end_times)[first..first + count], time).0];
        SkinPicture { texture: picture.texture.moved(self.start), ..picture }
    }

    fn cook(
        assets: &mut Assets<'_>,
        job: &mut CookJob,
        source: &Source,
        (header, geometry): (&Header, &AliasModel),
        colours: &Colours,
    ) -> Result<(Cached, Span<u8>), Cause> {
        const PURPOSE: &str = "a model";
        let skins = find_skins(assets, source, header)?;
        let size = [header.skin_width as usize, header.skin_height as usize];
        let texture = skin_texture(header, assets.library.quality);
        let twins = count_twins(assets.region.get(geometry.skin_vertices));
        let lay_out = |start: u32| -> Result<_, Cause> {
            let mut arena = Arena::new(start..u32::MAX - ALIGN);
            let place = arena.alloc::<Self>(1, PURPOSE)?;
            let cooked = Self {
                start,
                pictures: arena.alloc(skins.len(), PURPOSE)?,
                end_times: arena.alloc(skins.len(), PURPOSE)?,
                mesh: Mesh {
                    texels: arena.alloc(header.vertices as usize + twins, PURPOSE)?,
                    twins: arena.alloc(twins, PURPOSE)?,
                    strip: arena.alloc(MOST_INDICES * header.triangles as usize, PURPOSE)?,
                    ..Mesh::zeroed()
                },
            };
            Ok((place, cooked, arena.alloc::<u8>(skins.len() * texture.len(), PURPOSE)?))
        };
        let (.., last) = lay_out(0)?;
        let (claim, entry) = job.entry(assets, last.end() as usize, PURPOSE)?;
        job.clear(assets, entry.slice(0..last.offset() as usize))?;
        let (place, mut cooked, texels) = lay_out(entry.offset())?;
        let back = entry.offset().wrapping_neg();

        let is_holey = header.flags & HOLEY != 0;
        let mut recipe = Recipe {
            size,
            usage: if is_holey { Usage::Keyed(CLEAR) } else { Usage::Skin },
            texture,
        };
        let mesh_len = geometry.triangles.len() * size_of::<Facet>()
            + cooked.mesh.texels.len() * size_of::<u16>();
        let start = size_of::<Notes>().next_multiple_of(ALIGN as usize);
        let scratch = job.scratch(assets, start + recipe.work_len().max(mesh_len))?;
        let [work, facets] =
            [recipe.work_len(), mesh_len].map(|it| scratch.slice(start..start + it));
        let notes = scratch.head::<Notes>();
        job.time_slice(assets.platform).once(&mut || {
            assets.region.get_mut(notes)[0] = Notes { mesh: cooked.mesh, ..Notes::zeroed() };
        })?;
        for (index, stored) in skins.iter().enumerate() {
            recipe.texture.offset = texels.offset() + (index * texture.len()) as u32;
            let [pixels, spare] = recipe.picture_in(work);
            job.read(assets, source, stored.pixels, pixels)?;
            match skins.get(index + 1) {
                Some(next) => source.read_ahead(assets.platform, next.pixels, header.skin_len()),
                None => assets.read_next_file_ahead(),
            }
            let (mut region, slice) =
                (assets.region.reborrow(), &mut job.time_slice(assets.platform));
            let Notes { glow, bleed, .. } = &mut region.take(notes)[0];
            let (pixels, spare) = (region.take(pixels), region.take(spare));
            if !is_holey {
                bleed_into_backdrop([pixels, spare], size[0], &colours.palette, (bleed, slice))?;
            }
            slice.run(size[1], TEXELS_A_STEP / size[0], &mut |rows| {
                note_glow(pixels, size, rows, glow)
            })?;
            recipe.finish(assets, job, &mut [], colours, work)?;
            assets.region.get_mut(cooked.pictures)[index] =
                SkinPicture { texture: recipe.texture.moved(back), skin: stored.skin };
            assets.region.get_mut(cooked.end_times)[index] = stored.end_time;
        }
        cooked.mesh = cooked.mesh.build(assets, job, (header, geometry), (notes, facets.cast()))?;
        assets.region.get_mut(place)[0] = cooked.moved(back);
        Ok((claim, entry))
    }
}

fn skin_texture(header: &Header, quality: Quality) -> Texture {
    let size = [header.skin_width as usize, header.skin_height as usize];
    let halvings = halvings_for(size, quality);
    Texture::nearest(size[0] >> halvings, size[1] >> halvings)
}

fn count_twins(vertices: &[SkinVertex]) -> usize {
    vertices.iter().filter(|vertex| vertex.on_seam != 0).count()
}

fn find_skins(
    assets: &mut Assets<'_>,
    source: &Source,
    header: &Header,
) -> Result<StoredSkins, Cause> {
    let (mut skins, mut offset) = (StoredSkins::new(), size_of::<Header>() as u32);
    for skin in 0..header.skins {
        let mut prefix = [0; Header::SKIN_PREFIX];
        let stored =
            header.skin(assets.read_up_to(source, offset, &mut prefix)?, offset, source.size())?;
        FormatError::limit("skins", (skins.len() + stored.times.count()) as u32, MAX_SKINS)?;
        let starts = (0..).map(|picture| stored.pixels + picture * header.skin_len());
        skins.extend(stored.times.iter().zip(starts).map(|(end_time, pixels)| StoredSkin {
            skin,
            end_time,
            pixels,
        }));
        offset = stored.end;
    }
    Ok(skins)
}

fn note_glow(pixels: &[u8], [width, height]: [usize; 2], rows: Range<usize>, glow: &mut GlowGrid) {
    let rows = rows.map(|y| (y, &pixels[y * width..][..width]));
    for (y, row) in rows.filter(|(_, row)| has_fullbright(row)) {
        let cells = &mut glow[y * GLOW_GRID / height];
        let start = |cell: usize| (cell * width).div_ceil(GLOW_GRID);
        for cell in 0..GLOW_GRID {
            if *cells >> cell & 1 == 0 && has_fullbright(&row[start(cell)..start(cell + 1)]) {
                *cells |= 1 << cell;
            }
        }
    }
}

impl Mesh {
    /// Fills in a mesh that has its places. `scratch` has room for its facets and an item for each
    /// vertex, and follows the notes.
    fn build(
        self,
        assets: &mut Assets<'_>,
        job: &mut CookJob,
        (header, geometry): (&Header, &AliasModel),
        (notes, scratch): (Span<Notes>, Span<u16>),
    ) -> Result<Self, Cause> {
        let (region, slice) = (&mut assets.region, &mut job.time_slice(assets.platform));
        let facet_words = scratch.len() - self.texels.len();
        let facets = scratch.slice(0..facet_words).cast::<Facet>();
        let by_vertex = scratch.slice(facet_words..scratch.len());
        slice.once(&mut || self.split_seam(region, header, geometry, by_vertex))?;
        slice.run(facets.len(), TRIANGLES_A_STEP, &mut |some| {
            let Notes { glow, mut mesh, .. } = region.get(notes)[0];
            for index in some {
                let view = region.view();
                let triangle = view.get(geometry.triangles)[index];
                let originals = triangle.vertices.map(|vertex| vertex as usize);
                let corners = originals.map(|vertex| {
                    if triangle.front == 0 { view.get(by_vertex)[vertex] } else { vertex as u16 }
                });
                let longest = longest_edge(view, header, geometry, originals);
                mesh.longest_edge = temblor_base::math::max(mesh.longest_edge, longest);
                let glows = may_glow(
                    corners.map(|corner| view.get(self.texels)[usize::from(corner)]),
                    &glow,
                );
                let group =
                    if longest > SHORT_EDGE { 3 - u16::from(glows) } else { u16::from(glows) };
                region.get_mut(facets)[index] = Facet::new(corners, group);
            }
            region.get_mut(notes)[0].mesh = mesh;
        })?;
        let whole = Span::new(notes.offset(), (scratch.end() - notes.offset()) as usize);
        let (strip, rest) = region.pair::<u16, u8>(self.strip, whole);
        let (head, words) = rest.split_at_mut((scratch.offset() - notes.offset()) as usize);
        let Notes { mesh, strip_len, attempts: [attempts, _], .. } =
            bytemuck::from_bytes_mut(&mut head[..size_of::<Notes>()]);
        let (facets, first_on_vertex) = bytemuck::cast_slice_mut(words).split_at_mut(facet_words);
        let facets: &mut [Facet] = bytemuck::cast_slice_mut(facets);
        let (count, mut stripper) = (facets.len(), Stripper { facets, first_on_vertex, attempts });
        slice.once(&mut || stripper.link())?;
        for (group, end) in (0..).zip(&mut mesh.group_ends) {
            slice.run(count, 4 * TRIANGLES_A_STEP, &mut |starts| {
                *strip_len = stripper.add_group((group, starts), strip, *strip_len as usize) as u32;
                *end = *strip_len;
            })?;
        }
        Ok(Self { strip: self.strip.slice(0..*strip_len as usize), ..*mesh })
    }

    /// Fills in `texels` and `twins`, and `backs` with the vertex that back-facing triangles use
    /// in place of each of the pose's.
    fn split_seam(
        &self,
        region: &mut Region<'_>,
        header: &Header,
        geometry: &AliasModel,
        backs: Span<u16>,
    ) {
        let fraction = |texel: i32, side: u32| {
            ((2 * texel.clamp(0, 2 * side as i32 - 1) + 1) as u32 * 16_384 / side).min(0xffff)
        };
        let place =
            |s: i32, t: i32| fraction(s, header.skin_width) | fraction(t, header.skin_height) << 16;
        let vertices = geometry.skin_vertices.len();
        let mut twins = 0;
        for vertex in 0..vertices {
            let SkinVertex { on_seam, s, t } = region.get(geometry.skin_vertices)[vertex];
            region.get_mut(self.texels)[vertex] = place(s, t);
            region.get_mut(backs)[vertex] =
                if on_seam != 0 { vertices + twins } else { vertex } as u16;
            if on_seam != 0 {
                region.get_mut(self.texels)[vertices + twins] = place(header.back_column(s), t);
                region.get_mut(self.twins)[twins] = vertex as u16;
                twins += 1;
            }
        }
    }
}

fn longest_edge(
    view: View<'_>,
    header: &Header,
    geometry: &AliasModel,
    vertices: [usize; 3],
) -> f32 {
    let poses = geometry.end_times.len();
    let mut longest = 0.0;
    for pose in (0..poses).step_by(poses.div_ceil(POSES_MEASURED)) {
        let pose = geometry.pose(view, pose);
        let [a, b, c] = vertices.map(|vertex| header.position(pose[vertex].steps));
        longest = [a - b, b - c, c - a]
            .into_iter()
            .map(|edge| edge.dot(edge))
            .fold(longest, temblor_base::math::max);
    }
    temblor_base::math::sqrt(longest)
}

/// Whether there are fullbright texels in the box around a triangle's part of the skin.
fn may_glow(texels: [u32; 3], glow: &GlowGrid) -> bool {
    /// Filtering reaches this far, in 32,768ths of the skin.
    const MARGIN: u32 = 256;
    let cells = |shift: u32| {
        let [a, b, c] = texels.map(|texel| texel >> shift & 0xffff);
        let cell = |fraction: u32| (fraction as usize * GLOW_GRID / 32_768).min(GLOW_GRID - 1);
        cell(a.min(b).min(c).saturating_sub(MARGIN))..=cell(a.max(b).max(c) + MARGIN)
    };
    let columns = cells(0).fold(0, |columns, cell| columns | 1 << cell);
    glow[cells(16)].iter().any(|row| row & columns != 0)
}
