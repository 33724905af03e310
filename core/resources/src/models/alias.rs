//! The geometry of MDL models, which lives in the cache.

use bytemuck::{Pod, Zeroable};
use temblor_base::{ALIGN, Arena, Bounds, OutOfMemory, Region, Span, Untrusted, View};
use temblor_formats::FormatError;
use temblor_formats::animation::are_end_times;
use temblor_formats::mdl::{Geometry, Header, MAX_POSES, PoseVertex, SkinVertex, Triangle};
use temblor_storage::{Cause, Form, LoadError, Source};

use super::{Model, ModelId, Shape};
use crate::{Assets, Cached, CookJob, TimeSlice};

/// How many of a model's vertices are copied or measured in a step.
const VERTICES_A_STEP: usize = 12_000;

/// What stays known of an MDL when its geometry is evicted.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Alias {
    /// The start of its file.
    pub header: Header,
    pub(super) geometry: Cached,
    /// The bytes of that.
    pub(crate) len: u32,
    poses: u32,
}

/// The start of an MDL's geometry in the cache.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Outline {
    header: Header,
    poses: u32,
    bounds: Bounds,
}

impl Outline {
    /// That of an entry, if all of it is such as a file could have given.
    fn checked(entry: Untrusted<'_>) -> Option<&Self> {
        let outline @ Self { header, bounds, .. } = entry.head()?;
        let poses = FormatError::limit("poses", outline.poses, MAX_POSES).ok()?;
        Header::parse(bytemuck::bytes_of(header)).ok()?;
        let parts = AliasModel::lay_out(header, poses, 0).ok()?;
        let is_run = |run: &PoseRun| {
            run.count > 0 && usize::from(run.first) + usize::from(run.count) <= poses
        };
        let is_triangle = |it: &Triangle| it.vertices.iter().all(|&at| at < header.vertices);
        let grid = [0, u8::MAX].map(|step| header.position([step; 3]));
        let grid = grid.into_iter().fold(Bounds::EMPTY, Bounds::including);
        let is_ordered =
            |axis| [grid.min[axis], bounds.min[axis], bounds.max[axis], grid.max[axis]].is_sorted();
        let is_sound = parts.poses.end() as usize == entry.bytes().len()
            && (0..3).all(is_ordered)
            && entry.get(parts.frames)?.iter().all(is_run)
            && are_end_times(entry.get(parts.end_times)?)
            && entry.get(parts.triangles)?.iter().all(is_triangle);
        is_sound.then_some(outline)
    }
}

/// The poses of one frame.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct PoseRun {
    /// The first.
    pub first: u16,
    /// How many; more than one for a group.
    pub count: u16,
}

/// Where the parts of an MDL's geometry are in the cache, for this frame and the next.
#[derive(Clone, Copy)]
pub struct AliasModel {
    /// The poses of each frame.
    pub frames: Span<PoseRun>,
    /// When each pose gives way to its group's next.
    pub end_times: Span<f32>,
    /// Each vertex's place on the skin.
    pub skin_vertices: Span<SkinVertex>,
    /// The triangles.
    pub triangles: Span<Triangle>,
    poses: Span<PoseVertex>,
}

impl AliasModel {
    /// The vertices of a pose.
    #[inline]
    pub fn pose<'a>(&self, view: View<'a>, pose: usize) -> &'a [PoseVertex] {
        let len = self.skin_vertices.len();
        view.get(self.poses.slice(pose * len..(pose + 1) * len))
    }

    fn lay_out(header: &Header, poses: usize, start: u32) -> Result<Self, OutOfMemory> {
        const PURPOSE: &str = "a model";
        let mut arena = Arena::new(start + size_of::<Outline>() as u32..u32::MAX - ALIGN);
        Ok(Self {
            frames: arena.alloc(header.frames as usize, PURPOSE)?,
            end_times: arena.alloc(poses, PURPOSE)?,
            skin_vertices: arena.alloc(header.vertices as usize, PURPOSE)?,
            triangles: arena.alloc(header.triangles as usize, PURPOSE)?,
            poses: arena.alloc(poses * header.vertices as usize, PURPOSE)?,
        })
    }

    /// Copies a file's geometry in, and works out its bounds.
    fn fill(
        &self,
        mut region: Region<'_>,
        (header, geometry): (&Header, &Geometry<'_>),
        slice: &mut TimeSlice<'_>,
    ) -> Result<(), Cause> {
        let outline = &mut region.take(Span::<Outline>::new(region.range().start, 1))[0];
        let (frames, end_times) = (region.take(self.frames), region.take(self.end_times));
        let (places, triangles) = (region.take(self.skin_vertices), region.take(self.triangles));
        let (poses, vertices) = (region.take(self.poses), places.len());
        slice.once(&mut || {
            *outline =
                Outline { header: *header, poses: geometry.poses as u32, bounds: Bounds::EMPTY };
            places.iter_mut().zip(geometry.skin_vertices()).for_each(|(to, from)| *to = from);
            triangles.iter_mut().zip(geometry.triangles()).for_each(|(to, from)| *to = from);
        })?;
        slice.run(geometry.poses, VERTICES_A_STEP / vertices, &mut |some| {
            let mut index = 0;
            geometry.for_each_pose(|pose| {
                if some.contains(&index) {
                    let run = &mut frames[pose.frame];
                    *run = PoseRun { first: index as u16 - run.count, count: run.count + 1 };
                    end_times[index] = pose.end_time;
                    poses[index * vertices..][..vertices].copy_from_slice(pose.vertices);
                }
                index += 1;
            });
            let [low, high] = extremes(&poses[some.start * vertices..some.end * vertices]);
            outline.bounds =
                outline.bounds.including(header.position(low)).including(header.position(high));
        })
    }
}

/// The lowest and highest steps of any vertex.
fn extremes(vertices: &[PoseVertex]) -> [[u8; 3]; 2] {
    let mut is_used = [[false; 256]; 3];
    for PoseVertex { steps: [x, y, z], .. } in vertices {
        is_used[0][usize::from(*x)] = true;
        is_used[1][usize::from(*y)] = true;
        is_used[2][usize::from(*z)] = true;
    }
    [
        is_used.map(|steps| steps.iter().position(|&used| used).unwrap_or(0) as u8),
        is_used.map(|steps| steps.iter().rposition(|&used| used).unwrap_or(0) as u8),
    ]
}

impl Assets<'_> {
    /// An MDL's geometry, which is read again if the cache has evicted it.
    pub fn alias_model(&mut self, id: ModelId) -> Result<(Header, AliasModel), LoadError> {
        self.load_model(id)?;
        loop {
            let model = &self.region.get(self.slot_span::<Model>())[id.index()];
            let Shape::Alias(alias) = model.shape() else {
                return Err(
                    Cause::from(FormatError::NotA("an MDL model")).of(model.name.as_bytes())
                );
            };
            if let Some(span) = self.library.memory.touch(alias.geometry)
                && let Ok(model) =
                    AliasModel::lay_out(&alias.header, alias.poses as usize, span.offset())
            {
                return Ok((alias.header, model));
            }
            restore_geometry(self, id, alias)?;
        }
    }
}

#[cold]
fn restore_geometry(assets: &mut Assets<'_>, id: ModelId, alias: Alias) -> Result<(), LoadError> {
    let Model { name, key, .. } = assets.models()[id];
    let is_as_before = |outline: &Outline| {
        bytemuck::bytes_of(&outline.header) == bytemuck::bytes_of(&alias.header)
            && outline.poses == alias.poses
    };
    let fetched = assets.fetch(key.hash, &|it| Outline::checked(it).is_some_and(is_as_before));
    if let Some((geometry, _)) = fetched.map_err(|cause| cause.of(name.as_bytes()))? {
        assets.model_mut(id).alias.geometry = geometry;
        return Ok(());
    }
    super::reload_model(assets, id)
}

/// Describes a model, and gives its geometry.
pub(super) fn read_alias(
    assets: &mut Assets<'_>,
    job: &mut CookJob,
    source: &Source,
    model: &mut Model,
) -> Result<(Cached, Span<u8>), Cause> {
    model.key = assets.cache_key(source, model.name.as_bytes(), Form::Geometry);
    model.revision = assets.revision(source, model.name.as_bytes(), Form::Geometry, model.key);
    let (geometry, entry) =
        match assets.fetch(model.key.hash, &|it| Outline::checked(it).is_some())? {
            Some(fetched) => fetched,
            None => cook_alias(assets, job, source)
                .inspect(|&(_, entry)| assets.store(model.key, entry))?,
        };
    let Outline { header, poses, bounds } = assets.region.get(entry.head())[0];
    (model.bounds, model.flags) = (bounds, header.flags);
    model.random_phase = (header.random_phase != 0).into();
    let len = entry.len() as u32;
    model.set_shape(Shape::Alias(Alias { header, geometry, len, poses }));
    // A game's code reads all of a level's models in one step, which may be more than fit.
    if assets.is_loading() {
        assets.library.memory.unpin(geometry);
    }
    Ok((geometry, entry))
}

fn cook_alias(
    assets: &mut Assets<'_>,
    job: &mut CookJob,
    source: &Source,
) -> Result<(Cached, Span<u8>), Cause> {
    let header = Header::parse(assets.read_up_to(source, 0, &mut [0; size_of::<Header>()])?)?;
    let mut offset = size_of::<Header>() as u32;
    for _ in 0..header.skins {
        let mut prefix = [0; Header::SKIN_PREFIX];
        offset = header
            .skin(assets.read_up_to(source, offset, &mut prefix)?, offset, source.size())?
            .end;
    }
    // Reading only as far as plain frames would reach leaves trailing junk unread.
    let rest = source.size() - offset;
    let least = header.least_geometry_len().min(rest);
    match read_geometry(assets, job, source, &header, offset, least) {
        Err(Cause::Format(FormatError::CutShort { .. })) if least < rest => {
            read_geometry(assets, job, source, &header, offset, rest)
        }
        result => result,
    }
}

fn read_geometry(
    assets: &mut Assets<'_>,
    job: &mut CookJob,
    source: &Source,
    header: &Header,
    offset: u32,
    len: u32,
) -> Result<(Cached, Span<u8>), Cause> {
    assets.with_part(source, offset, len, |assets, bytes| {
        let poses = Geometry::parse(header, assets.region.get(bytes), offset)?.poses;
        let last = AliasModel::lay_out(header, poses, 0)?.poses;
        let (geometry, span) = job.entry(assets, last.end() as usize, "a model")?;
        job.clear(assets, span.slice(0..last.offset() as usize))?;
        let (file, entry) = assets.region.source_and_target(bytes, span);
        let parts = AliasModel::lay_out(header, poses, span.offset())?;
        let parsed = Geometry::parse(header, file, offset)?;
        parts.fill(entry, (header, &parsed), &mut job.time_slice(assets.platform))?;
        Ok((geometry, span))
    })
}
