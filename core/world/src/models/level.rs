//! The tables of BSP files, which live in the level's arena.

use core::ops::Deref;

use bytemuck::{Pod, Zeroable};
use temblor_base::text::until_nul;
use temblor_base::{Name, Span, Vec3, View};
use temblor_formats::FormatError;
use temblor_formats::bsp::light::goldsrc_greys;
use temblor_formats::bsp::{
    Bsp, Child, ClipNode, Face, Header, Layout, Leaf, Lump, LumpKind, MAX_FACE_CORNERS,
    MAX_LIGHTMAP_SIDE, Mapping, Node, Plane, Submodel,
};
use temblor_formats::entities::Entities;

use crate::{Assets, Cause, Form, Source, Ticket, Untrusted};

/// The parent of a node or leaf that has none.
pub(crate) const NO_PARENT: u32 = u32::MAX;

/// Where a checked BSP file's tables are.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct LevelFile {
    /// The file.
    pub name: Name,
    /// That of the tables, from which a renderer derives those of what it makes.
    pub ticket: Ticket,
    /// The offset and length of [`LevelFile::textures`].
    textures: [u32; 2],
    /// The same for [`LevelFile::colours`].
    colours: [u32; 2],
    is_goldsrc: u32,
    /// [`Bsp::planes`].
    pub planes: Span<Plane>,
    /// [`Bsp::clip_nodes`].
    pub clip_nodes: Span<ClipNode>,
    /// [`Level::point_hull`].
    pub point_hull: Span<ClipNode>,
    /// [`Bsp::submodels`].
    pub submodels: Span<Submodel>,
    nodes: Span<Node>,
    leaves: Span<Leaf>,
    faces: Span<Face>,
    leaf_faces: Span<u32>,
    corners: Span<u32>,
    vertices: Span<Vec3>,
    mappings: Span<Mapping>,
    light: Span<u8>,
    visibility: Span<u8>,
    entities: Span<u8>,
    parents: Span<u32>,
}

/// A checked BSP file's tables, and some more that follow from them.
#[derive(Clone, Copy)]
pub struct Level<'a> {
    bsp: Bsp<'a>,
    /// The nodes again, in the same order, as a collision hull. See [`Level::point_hull_child`].
    pub point_hull: &'a [ClipNode],
    /// The text that describes the entities.
    pub entities: &'a [u8],
    /// Whether it is a BSP30, whose hulls are centred and whose textures have their own palettes.
    pub is_goldsrc: bool,
    /// The parent of each node, then of each leaf.
    pub(crate) parents: &'a [u32],
}

impl<'a> Deref for Level<'a> {
    type Target = Bsp<'a>;

    #[inline]
    fn deref(&self) -> &Bsp<'a> {
        &self.bsp
    }
}

impl<'a> Level<'a> {
    /// The value of one of the first entity's keys, which may have a `_` before it.
    pub fn key(&self, name: &str) -> Option<&'a [u8]> {
        let pairs = Entities::new(self.entities).next()?.ok()?.pairs();
        let is_named = |key: &[u8]| key.strip_prefix(b"_").unwrap_or(key) == name.as_bytes();
        pairs.filter(|(key, _)| is_named(key)).last().map(|(_, value)| value)
    }

    /// What a node or leaf is in [`Level::point_hull`], such as a submodel's root.
    #[inline]
    pub(crate) fn point_hull_child(&self, child: Child) -> i32 {
        point_hull_child(self.leaves, child)
    }
}

impl Level<'_> {
    /// Whether what [`Assets::derive_tables`] adds is safe to follow, given that the rest is. Measuring
    /// the lightmaps again would take long, and nothing relies on more than their bounds.
    fn has_sound_derivations(&self) -> bool {
        /// No lightmap starts further than this from a texture's corner.
        const MAX_ORIGIN: u32 = 1 << 22;
        let is_measured = |face: &Face| {
            let ([width, height], [s, t]) = (face.light_size.map(usize::from), face.light_origin);
            face.corners().len() <= MAX_FACE_CORNERS
                && width.max(height) <= MAX_LIGHTMAP_SIDE
                && (width == 0) == (height == 0)
                && s.unsigned_abs().max(t.unsigned_abs()) <= MAX_ORIGIN
        };
        let is_twin = |(node, twin): (&Node, &ClipNode)| {
            let [front, back] = node.children;
            twin.plane == node.plane
                && twin.children[0] == self.point_hull_child(front)
                && twin.children[1] == self.point_hull_child(back)
        };
        let nodes = self.nodes.len();
        self.point_hull.len() == nodes
            && self.parents.len() == nodes + self.leaves.len()
            && self.parents.iter().all(|&parent| parent == NO_PARENT || (parent as usize) < nodes)
            && self.nodes.iter().zip(self.point_hull).all(is_twin)
            && self.planes.iter().all(|plane| plane.axis == axis_of(plane))
            && self.faces.iter().all(is_measured)
    }
}

fn axis_of(plane: &Plane) -> u32 {
    plane.normal.to_array().iter().position(|&component| component == 1.0).unwrap_or(3) as u32
}

fn point_hull_child(leaves: &[Leaf], child: Child) -> i32 {
    if child.node().is_some() { child.0 } else { leaves[child.leaf()].contents.0 }
}

impl LevelFile {
    /// Where in the file the textures are. A renderer reads those for itself.
    pub fn textures(&self) -> Lump {
        let [offset, len] = self.textures;
        Lump { offset, len, count: len as usize }
    }

    /// Where in a GoldSrc file the light is, in colour. The tables have only its brightness.
    pub fn colours(&self) -> Lump {
        let [offset, len] = self.colours;
        Lump { offset, len, count: len as usize / 3 }
    }

    /// [`Level::is_goldsrc`].
    #[inline]
    pub fn is_goldsrc(&self) -> bool {
        self.is_goldsrc != 0
    }

    /// Whether its tables lie within an entry, and its lumps within a file of `len` bytes.
    fn fits(&self, entry: Untrusted<'_>, len: u32) -> bool {
        let is_in_file =
            |[offset, size]: [u32; 2]| FormatError::within("", offset, size, len).is_ok();
        let tables = || {
            entry
                .get(self.planes)
                .and(entry.get(self.clip_nodes))
                .and(entry.get(self.point_hull))?;
            entry.get(self.submodels).and(entry.get(self.nodes)).and(entry.get(self.leaves))?;
            entry.get(self.faces).and(entry.get(self.leaf_faces)).and(entry.get(self.corners))?;
            entry.get(self.vertices).and(entry.get(self.mappings)).and(entry.get(self.light))?;
            entry.get(self.visibility).and(entry.get(self.parents)).and(entry.get(self.entities))
        };
        is_in_file(self.textures)
            && is_in_file(self.colours)
            && tables().is_some_and(|text| !text.contains(&0))
    }

    /// The same tables under another name and ticket, once they are `distance` further on.
    fn moved(self, name: Name, ticket: Ticket, distance: u32) -> Self {
        Self {
            name,
            ticket,
            textures: self.textures,
            colours: self.colours,
            is_goldsrc: self.is_goldsrc,
            planes: self.planes.moved(distance),
            clip_nodes: self.clip_nodes.moved(distance),
            point_hull: self.point_hull.moved(distance),
            submodels: self.submodels.moved(distance),
            nodes: self.nodes.moved(distance),
            leaves: self.leaves.moved(distance),
            faces: self.faces.moved(distance),
            leaf_faces: self.leaf_faces.moved(distance),
            corners: self.corners.moved(distance),
            vertices: self.vertices.moved(distance),
            mappings: self.mappings.moved(distance),
            light: self.light.moved(distance),
            visibility: self.visibility.moved(distance),
            entities: self.entities.moved(distance),
            parents: self.parents.moved(distance),
        }
    }

    /// The tables themselves.
    #[inline]
    pub fn level<'a>(&self, view: View<'a>) -> Level<'a> {
        Level {
            bsp: Bsp {
                planes: view.get(self.planes),
                nodes: view.get(self.nodes),
                leaves: view.get(self.leaves),
                clip_nodes: view.get(self.clip_nodes),
                submodels: view.get(self.submodels),
                faces: view.get(self.faces),
                leaf_faces: view.get(self.leaf_faces),
                corners: view.get(self.corners),
                vertices: view.get(self.vertices),
                mappings: view.get(self.mappings),
                light: view.get(self.light),
                visibility: view.get(self.visibility),
            },
            point_hull: view.get(self.point_hull),
            entities: view.get(self.entities),
            is_goldsrc: self.is_goldsrc(),
            parents: view.get(self.parents),
        }
    }
}

/// Reads a BSP file's lumps into the arena.
struct Lumps<'r, 'a> {
    assets: &'r mut Assets<'a>,
    source: &'r Source,
    header: Header,
}

impl Lumps<'_, '_> {
    fn alloc<T: Pod>(&mut self, kind: LumpKind) -> Result<Span<T>, Cause> {
        Ok(self.assets.alloc(self.header.lump(kind).count, "the level")?)
    }

    /// A lump whose records are used as they are.
    fn plain<T: Pod>(&mut self, kind: LumpKind) -> Result<Span<T>, Cause> {
        let table = self.alloc(kind)?;
        self.assets.read_span(self.source, self.header.lump(kind).offset, table)?;
        Ok(table)
    }

    /// A lump whose records `convert` reads.
    fn converted<T: Pod>(
        &mut self,
        kind: LumpKind,
        convert: impl FnOnce(&[u8], &mut [T]),
    ) -> Result<Span<T>, Cause> {
        let table = self.alloc(kind)?;
        self.apply(kind, table, |lump, table| {
            convert(lump, table);
            Ok(())
        })
    }

    /// Lets `work` change a table while it sees a lump.
    fn apply<T: Pod>(
        &mut self,
        kind: LumpKind,
        table: Span<T>,
        work: impl FnOnce(&[u8], &mut [T]) -> Result<(), FormatError>,
    ) -> Result<Span<T>, Cause> {
        let lump = self.header.lump(kind);
        self.assets.with_part(self.source, lump.offset, lump.len, |assets, bytes| {
            let (bytes, items) = assets.region.pair(bytes, table);
            Ok(work(bytes, items).map(|()| table)?)
        })
    }
}

impl Assets<'_> {
    pub(super) fn read_level(&mut self, source: &Source, name: Name) -> Result<LevelFile, Cause> {
        let ticket = self.ticket(source, name.as_bytes(), Form::Tables);
        let head = match self
            .fetch_to_arena(ticket.key, &mut |it, entry| it.check_entry(entry, source).is_some())
        {
            Some(entry) => entry.head(),
            None => {
                let head = self.alloc::<LevelFile>(1, "the level")?;
                let back = head.offset().wrapping_neg();
                let file = self.cook_tables(source)?.moved(Name::EMPTY, Ticket::NONE, back);
                self.region.get_mut(head)[0] = file;
                self.keep(ticket, self.library.memory.since(head.offset()));
                head
            }
        };
        Ok(self.region.get(head)[0].moved(name, ticket, head.offset()))
    }

    fn cook_tables(&mut self, source: &Source) -> Result<LevelFile, Cause> {
        let header =
            Header::parse(self.read_up_to(source, 0, &mut [0; Header::SIZE])?, source.size())?;
        let (layout, textures) = (header.layout, header.lump(LumpKind::Textures));
        let (is_goldsrc, light) = (layout == Layout::Bsp30, header.lump(LumpKind::Light));
        let count = |kind| header.lump(kind).count;
        let mut lumps = Lumps { assets: self, source, header };
        // In the order of the fields here, since `derive_tables` takes them in that order.
        let mut file = LevelFile {
            name: Name::EMPTY,
            ticket: Ticket::NONE,
            textures: [textures.offset, textures.len],
            colours: if is_goldsrc { [light.offset, light.len] } else { [0; 2] },
            is_goldsrc: is_goldsrc.into(),
            planes: lumps.plain(LumpKind::Planes)?,
            vertices: lumps.plain(LumpKind::Vertices)?,
            mappings: lumps.plain(LumpKind::Mappings)?,
            corners: lumps.plain(LumpKind::Corners)?,
            faces: lumps.alloc(LumpKind::Faces)?,
            nodes: lumps.converted(LumpKind::Nodes, |lump, nodes| layout.nodes(lump, nodes))?,
            leaves: lumps
                .converted(LumpKind::Leaves, |lump, leaves| layout.leaves(lump, leaves))?,
            point_hull: lumps.alloc(LumpKind::Nodes)?,
            parents: lumps
                .assets
                .alloc(count(LumpKind::Nodes) + count(LumpKind::Leaves), "the level")?,
            clip_nodes: lumps
                .converted(LumpKind::ClipNodes, |lump, nodes| layout.clip_nodes(lump, nodes))?,
            leaf_faces: lumps
                .converted(LumpKind::LeafFaces, |lump, faces| layout.leaf_faces(lump, faces))?,
            submodels: lumps.plain(LumpKind::Submodels)?,
            light: if is_goldsrc {
                lumps.converted(LumpKind::Light, goldsrc_greys)?
            } else {
                lumps.plain(LumpKind::Light)?
            },
            visibility: lumps.plain(LumpKind::Visibility)?,
            entities: lumps.plain(LumpKind::Entities)?,
        };
        lumps.apply(LumpKind::Faces, file.faces, |lump, faces| layout.faces(lump, faces))?;
        lumps
            .apply(LumpKind::Edges, file.corners, |lump, corners| layout.corners(lump, corners))?;
        layout.submodels(self.region.get_mut(file.submodels), file.clip_nodes.len());
        file.entities = file.entities.slice(0..until_nul(self.region.get(file.entities)).len());

        self.check_tables(&file)?;
        self.derive_tables(&file)?;
        Ok(file)
    }

    fn check_tables(&mut self, file: &LevelFile) -> Result<(), Cause> {
        self.with_scratch(file.level(self.region.view()).check_scratch_len(), |assets, scratch| {
            let (arena, mut cache) = assets.region.reborrow().split_at(scratch.offset());
            Ok(file.level(arena.view()).check(cache.take(scratch))?)
        })
    }

    /// Checks an entry's tables as a file's are, and what is derived from them too.
    fn check_entry(&mut self, entry: Span<u8>, source: &Source) -> Option<()> {
        let untrusted = self.untrusted(entry);
        let file = untrusted.head::<LevelFile>().filter(|it| it.fits(untrusted, source.size()))?;
        let file = file.moved(Name::EMPTY, Ticket::NONE, entry.offset());
        self.check_tables(&file).ok()?;
        file.level(self.region.view()).has_sound_derivations().then_some(())
    }

    fn derive_tables(&mut self, file: &LevelFile) -> Result<(), FormatError> {
        let mut region = self.region.reborrow();
        for plane in region.take(file.planes) {
            // The file's own word for the axis is not always true.
            plane.axis = axis_of(plane);
        }
        let (vertices, mappings, corners) =
            (region.take(file.vertices), region.take(file.mappings), region.take(file.corners));
        for face in region.take(file.faces) {
            let corners = corners[face.corners()].iter().map(|&index| vertices[index as usize]);
            let measured = face.measure_lightmap(&mappings[face.mapping as usize], corners);
            // GoldSrc's compilers leave some faces whole, and give those no light.
            if measured.is_err() && file.is_goldsrc() && face.first_sample() >= file.light.len() {
                face.light_size = [0; 2];
            } else {
                measured?;
            }
        }
        let (nodes, leaves) = (region.take(file.nodes), region.take(file.leaves));
        let (point_hull, parents) = (region.take(file.point_hull), region.take(file.parents));
        parents.fill(NO_PARENT);
        for (index, node) in nodes.iter().enumerate() {
            point_hull[index] = ClipNode {
                plane: node.plane,
                children: node.children.map(|child| point_hull_child(leaves, child)),
            };
            for child in node.children {
                parents[child.node().unwrap_or_else(|| nodes.len() + child.leaf())] = index as u32;
            }
        }
        Ok(())
    }
}
