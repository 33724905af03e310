//! Reads BSP files into the level's arena.

use core::ops::Deref;

use bytemuck::{Pod, Zeroable};
use temblor_base::text::{until_nul, without_bom};
use temblor_base::{Name, Span, Untrusted};
use temblor_formats::FormatError;
use temblor_formats::bsp::is_in_reach;
use temblor_formats::bsp::light::{goldsrc_greys, quake64_greys};
use temblor_formats::bsp::{Header, Layout, Lump, LumpKind, Mapping};
use temblor_formats::entities::Entities;
use temblor_level::Tables;
use temblor_storage::{CacheKey, Cause, Form, Source};

use crate::Assets;

/// A BSP file that has been read and checked.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct LevelFile {
    /// The file.
    pub name: Name,
    /// That of the tables, from which a renderer derives those of what it makes.
    pub key: CacheKey,
    /// The offset and length of [`LevelFile::textures`].
    textures: [u32; 2],
    /// The same for the light in colour.
    colours: [u32; 2],
    /// 1 for [`Layout::Quake64`].
    quake64: u32,
    tables: Tables,
}

impl Deref for LevelFile {
    type Target = Tables;

    #[inline]
    fn deref(&self) -> &Tables {
        &self.tables
    }
}

/// The sum by which QuakeSpasm tells the builds of a level apart.
const ENTITIES_CRC: crc::Crc<u16> = crc::Crc::<u16>::new(&crc::CRC_16_IBM_3740);

impl LevelFile {
    /// Where in the file the textures are. A renderer reads those for itself.
    pub fn textures(&self) -> Lump {
        let [offset, len] = self.textures;
        Lump { offset, len, count: len as usize }
    }

    /// Where in a GoldSrc or Quake 64 file the light is, in colour. The tables have only its brightness.
    pub fn colours_offset(&self) -> u32 {
        self.colours[0]
    }

    /// Whether it has [`Layout::Quake64`].
    pub fn is_quake64(&self) -> bool {
        self.quake64 != 0
    }

    /// Takes the entities of `NAME@CRC.ent` or `NAME.ent` instead of its own, unless that is behind it on the search
    /// path. The first is for the one build of the level whose own entities have that CRC.
    pub(super) fn replace_entities(&mut self, assets: &mut Assets<'_>) -> Result<(), Cause> {
        let stem = &self.name.as_bytes()[..self.name.as_bytes().len().saturating_sub(".bsp".len())];
        let crc = ENTITIES_CRC.checksum(assets.region.get(self.entities));
        let tag: heapless::String<5> = heapless::format!("@{crc:04x}").unwrap_or_default();
        let names = [tag.as_bytes(), b""].map(|tag| Name::join(&[stem, tag, b".ent"]));
        let names =
            heapless::Vec::<_, 3>::from_iter(names.into_iter().flatten().chain([self.name]));
        let Ok(Some((first, source))) = assets.files().open_any(&names) else {
            return Ok(());
        };
        let mut read = || {
            let text = assets.alloc(source.size() as usize, "the level's entities")?;
            assets.read_span(&source, 0, text)?;
            let bytes = until_nul(assets.region.get(text));
            let mut entities = Entities::new(without_bom(bytes)).peekable();
            let is_whole = entities.peek().is_some() && entities.all(|entity| entity.is_ok());
            if !is_whole {
                return Err(FormatError::Damaged(
                    "its .ent file is empty, cut short or not plain text",
                )
                .into());
            }
            self.tables.entities = text.slice(bytes.len() - without_bom(bytes).len()..bytes.len());
            Ok(())
        };
        let outcome = if first != self.name { read() } else { Ok(()) };
        source.close(assets.platform);
        outcome
    }

    /// Whether its tables lie within an entry, and its lumps within a file of `len` bytes.
    fn fits(&self, entry: Untrusted<'_>, len: u32) -> bool {
        let is_in_file =
            |[offset, size]: [u32; 2]| FormatError::within("", offset, size, len).is_ok();
        is_in_file(self.textures) && is_in_file(self.colours) && self.tables.lie_within(entry)
    }

    /// The same tables under another name and key, once they are `distance` further on.
    fn moved(self, name: Name, key: CacheKey, distance: u32) -> Self {
        Self { name, key, tables: self.tables.moved(distance), ..self }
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
        let table = self.assets.alloc_to_fill(self.header.lump(kind).count, "the level")?;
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

pub(super) fn read_level(
    assets: &mut Assets<'_>,
    source: &Source,
    name: Name,
) -> Result<LevelFile, Cause> {
    let key = assets.cache_key(source, name.as_bytes(), Form::Tables);
    let head = match assets
        .fetch_to_arena(key.hash, &mut |it, entry| check_entry(it, entry, source).is_some())
    {
        Some(entry) => entry.head(),
        None => {
            let head = assets.alloc::<LevelFile>(1, "the level")?;
            let back = head.offset().wrapping_neg();
            let file = cook_tables(assets, source)?.moved(Name::EMPTY, CacheKey::NONE, back);
            assets.region.get_mut(head)[0] = file;
            assets.store_from_arena(key, assets.library.memory.since(head.offset()));
            head
        }
    };
    Ok(assets.region.get(head)[0].moved(name, key, head.offset()))
}

impl Assets<'_> {
    /// Reads the start of a BSP file.
    pub fn level_header(&mut self, source: &Source) -> Result<Header, Cause> {
        let mut start = [0; Header::SIZE];
        let start = self.read_up_to(source, 0, &mut start)?;
        Ok(Header::parse(start, source.size(), &mut |at, into| {
            _ = self.read_up_to(source, at, into)
        })?)
    }
}

fn cook_tables(assets: &mut Assets<'_>, source: &Source) -> Result<LevelFile, Cause> {
    let header = assets.level_header(source)?;
    let (layout, textures) = (header.layout, header.lump(LumpKind::Textures));
    let (is_goldsrc, light) = (layout == Layout::Bsp30, header.lump(LumpKind::Light));
    let count = |kind| header.lump(kind).count;
    let mut lumps = Lumps { assets, source, header };
    // In the order of the fields here, since `Tables::derive` takes them in that order.
    let mut file = Tables {
        goldsrc: is_goldsrc.into(),
        planes: lumps.plain(LumpKind::Planes)?,
        vertices: lumps.plain(LumpKind::Vertices)?,
        mappings: lumps.plain(LumpKind::Mappings)?,
        corners: lumps.plain(LumpKind::Corners)?,
        faces: lumps.alloc(LumpKind::Faces)?,
        nodes: lumps.converted(LumpKind::Nodes, |lump, nodes| {
            layout.nodes(lump, nodes, count(LumpKind::Leaves))
        })?,
        leaves: lumps.converted(LumpKind::Leaves, |lump, leaves| layout.leaves(lump, leaves))?,
        point_hull: lumps.alloc(LumpKind::Nodes)?,
        parents: lumps
            .assets
            .alloc(count(LumpKind::Nodes) + count(LumpKind::Leaves), "the level")?,
        clip_nodes: lumps
            .converted(LumpKind::ClipNodes, |lump, nodes| layout.clip_nodes(lump, nodes))?,
        leaf_faces: lumps
            .converted(LumpKind::LeafFaces, |lump, faces| layout.leaf_faces(lump, faces))?,
        submodels: lumps.plain(LumpKind::Submodels)?,
        light: match layout {
            Layout::Bsp30 => lumps.converted(LumpKind::Light, goldsrc_greys)?,
            Layout::Quake64 => lumps.converted(LumpKind::Light, quake64_greys)?,
            _ => lumps.plain(LumpKind::Light)?,
        },
        visibility: lumps.plain(LumpKind::Visibility)?,
        entities: lumps.plain(LumpKind::Entities)?,
    };
    lumps.apply(LumpKind::Faces, file.faces, |lump, faces| layout.faces(lump, faces))?;
    lumps.apply(LumpKind::Edges, file.corners, |lump, corners| layout.corners(lump, corners))?;
    layout.submodels(assets.region.get_mut(file.submodels), file.clip_nodes.len());
    assets.region.get_mut(file.mappings).iter_mut().for_each(Mapping::mend);
    file.entities = file.entities.slice(0..until_nul(assets.region.get(file.entities)).len());

    mend_unused(assets, &file);
    check_tables(assets, &file)?;
    file.derive(assets.region.reborrow())?;
    Ok(LevelFile {
        name: Name::EMPTY,
        key: CacheKey::NONE,
        textures: [textures.offset, textures.len],
        colours: [light.offset, light.len],
        quake64: (layout == Layout::Quake64).into(),
        tables: file,
    })
}

/// Clears the impossible planes and vertices, if nothing uses any of them.
fn mend_unused(assets: &mut Assets<'_>, file: &Tables) {
    if file.level(assets.region.view()).has_only_unused_slips() {
        let planes = assets.region.get_mut(file.planes).iter_mut();
        planes.filter(|plane| !plane.is_possible()).for_each(|plane| *plane = Zeroable::zeroed());
        let vertices = assets.region.get_mut(file.vertices).iter_mut();
        vertices
            .filter(|vertex| !is_in_reach(**vertex))
            .for_each(|vertex| *vertex = Zeroable::zeroed());
    }
}

fn check_tables(assets: &mut Assets<'_>, file: &Tables) -> Result<(), Cause> {
    assets.with_scratch(file.level(assets.region.view()).check_scratch_len(), |assets, scratch| {
        let (arena, mut cache) = assets.region.reborrow().split_at(scratch.offset());
        Ok(file.level(arena.view()).check(cache.take(scratch))?)
    })
}

/// Checks an entry's tables as a file's are, and what is derived from them too.
fn check_entry(assets: &mut Assets<'_>, entry: Span<u8>, source: &Source) -> Option<()> {
    let untrusted = Untrusted(assets.region.get(entry));
    let file = untrusted.head::<LevelFile>().filter(|it| it.fits(untrusted, source.size()))?;
    let file = file.moved(Name::EMPTY, CacheKey::NONE, entry.offset());
    check_tables(assets, &file).ok()?;
    file.level(assets.region.view()).has_sound_derivations().then_some(())
}
