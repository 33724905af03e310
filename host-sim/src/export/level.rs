//! A level as three scenes: what is seen, the volumes of its liquids, and what a player bumps into.
//!
//! A hull's cells reach 32 units beyond their model, or 36 in a GoldSrc level.

use std::collections::BTreeMap;

use gltf::json::material::{OcclusionTexture, StrengthFactor};
use gltf::json::mesh::Semantic;
use gltf::json::{self, Index, Material, Node};
use temblor_base::Vec3;
use temblor_formats::bsp::{Bsp, Child, ClipNode, Contents};
use temblor_formats::entities::{self, Entities, Entity};
use temblor_level::Level;

use super::glb::{Glb, extras, y_up};
use super::lightmap::Atlas;
use super::pictures::Texture;
use super::solids::{Mesh, cells_of};
use super::source::Source;
use crate::tool::printable;

/// A hull's walls are grown by up to this much, which is the player's height above their origin.
const HULL_MARGIN: f32 = 32.0;
const GOLDSRC_HULL_MARGIN: f32 = 36.0;
/// What a texture's coordinates are divided by when it is missing.
const MISSING_SIZE: [usize; 2] = [64; 2];

struct Exporter<'a> {
    glb: Glb,
    bsp: Bsp<'a>,
    textures: Vec<Option<Texture>>,
    atlas: Atlas,
    /// The indices in the file of what has been added to it.
    materials: BTreeMap<u32, Index<Material>>,
    light: Option<Index<json::Texture>>,
}

/// Faces that have one texture.
#[derive(Default)]
struct Primitive {
    positions: Vec<[f32; 3]>,
    normals: Vec<[f32; 3]>,
    texels: Vec<[f32; 2]>,
    samples: Vec<[f32; 2]>,
    triangles: Vec<[u32; 3]>,
}

pub(super) fn convert(
    level: &Level<'_>,
    name: &str,
    Source { textures, colours }: Source,
) -> Vec<u8> {
    let bsp = **level;
    let mut exporter = Exporter {
        glb: Glb::default(),
        bsp,
        textures,
        atlas: Atlas::new(&bsp, &colours),
        materials: BTreeMap::new(),
        light: None,
    };
    let entities: Vec<_> = Entities::new(level.entities).map_while(Result::ok).collect();
    let margin = if level.is_goldsrc { GOLDSRC_HULL_MARGIN } else { HULL_MARGIN };
    let (mut seen, mut solid) = (Vec::new(), Vec::new());
    for (number, model) in bsp.submodels.iter().enumerate() {
        let name = if number == 0 { "world".into() } else { format!("*{number}") };
        let shows_it = |entity: &&Entity<'_>| entity.get("model") == Some(name.as_bytes());
        let owner = if number == 0 { entities.first() } else { entities.iter().find(shows_it) };
        let mesh = exporter.faces(&name, model.faces());
        seen.push(exporter.node(&name, mesh, owner));

        let (name, hull) =
            (format!("{name} hull"), (bsp.planes, bsp.clip_nodes, model.clip_roots[0]));
        let cells = cells_of(hull, Contents::SOLID, model.bounds.grown(Vec3::splat(margin)));
        solid.extend(
            exporter.closed(&name, &cells).map(|mesh| exporter.node(&name, Some(mesh), owner)),
        );
    }
    let wet = exporter.liquids();
    for (name, nodes) in [(name, seen), ("liquids", wet), ("collision", solid)] {
        if !nodes.is_empty() {
            exporter.glb.scene(name, nodes);
        }
    }
    exporter.glb.finish()
}

impl Exporter<'_> {
    /// It is where its entity is, and has that one's keys as extras.
    fn node(
        &mut self,
        name: &str,
        mesh: Option<Index<json::Mesh>>,
        entity: Option<&Entity<'_>>,
    ) -> Index<Node> {
        let mut node = Node { name: Some(name.into()), mesh, ..Node::default() };
        if let Some(entity) = entity {
            node.extras = extras(
                &entity.pairs().map(|(key, value)| (printable(key), printable(value))).collect(),
            );
            let origin = entity.get("origin").filter(|_| entity.get("model").is_some());
            node.translation = origin.map(entities::vector).filter(|it| it.is_finite()).map(y_up);
        }
        self.glb.root.push(node)
    }

    fn texture(&self, number: u32) -> Option<&Texture> {
        self.textures.get(number as usize)?.as_ref()
    }

    fn faces(&mut self, name: &str, faces: std::ops::Range<usize>) -> Option<Index<json::Mesh>> {
        let (bsp, mut primitives) = (self.bsp, BTreeMap::<_, Primitive>::new());
        for (index, face) in
            faces.clone().zip(&bsp.faces[faces]).filter(|(_, face)| face.corners().len() >= 3)
        {
            let mapping = &bsp.mappings[face.mapping as usize];
            let size = match self.texture(mapping.texture) {
                Some(Texture { is_drawn: false, .. }) => continue,
                Some(Texture { image, size, .. }) => {
                    image.as_ref().map_or(*size, |image| image.size)
                }
                None => MISSING_SIZE,
            };
            let normal =
                bsp.planes[face.plane as usize].normal * if face.faces_back() { -1.0 } else { 1.0 };
            let normal =
                Some(normal.normalized()).filter(|it| it.length() > 0.5).unwrap_or(Vec3::UP);
            let primitive = primitives.entry(mapping.texture).or_default();
            let first = primitive.positions.len() as u32;
            for corner in bsp.face_vertices(face) {
                let texel = mapping.texel(corner);
                primitive.positions.push(y_up(corner));
                primitive.normals.push(y_up(normal));
                primitive.texels.push([0, 1].map(|axis| texel[axis] / size[axis] as f32));
                primitive.samples.push(self.atlas.place(index, face, texel));
            }
            // Quake's faces are clockwise, and glTF's are not.
            primitive.triangles.extend(
                (first + 2..primitive.positions.len() as u32).map(|last| [first, last, last - 1]),
            );
        }
        let primitives: Vec<_> =
            primitives.iter().map(|(&texture, faces)| self.primitive(texture, faces)).collect();
        (!primitives.is_empty()).then(|| self.glb.mesh(name, primitives, None))
    }

    fn primitive(&mut self, texture: u32, faces: &Primitive) -> json::mesh::Primitive {
        let Self { glb, textures, atlas, materials, light, .. } = self;
        let material = *materials.entry(texture).or_insert_with(|| {
            let named = textures.get(texture as usize).and_then(Option::as_ref);
            let mut material = glb.material(
                named.map_or("missing", |it| &it.name),
                named.and_then(|it| it.image.as_ref()),
            );
            material.occlusion_texture = Some(OcclusionTexture {
                index: *light.get_or_insert_with(|| glb.texture("lightmap", &atlas.image)),
                strength: StrengthFactor(1.0),
                tex_coord: 1,
                extensions: None,
                extras: None,
            });
            glb.root.push(material)
        });
        let attributes = [
            (Semantic::Positions, glb.floats(&faces.positions)),
            (Semantic::Normals, glb.floats(&faces.normals)),
            (Semantic::TexCoords(0), glb.floats(&faces.texels)),
            (Semantic::TexCoords(1), glb.floats(&faces.samples)),
        ];
        json::mesh::Primitive {
            material: Some(material),
            ..glb.primitive(attributes, &faces.triangles)
        }
    }

    fn closed(
        &mut self,
        name: &str,
        Mesh { corners, triangles }: &Mesh,
    ) -> Option<Index<json::Mesh>> {
        (!triangles.is_empty()).then(|| {
            let positions = self.glb.floats(&corners.iter().copied().map(y_up).collect::<Vec<_>>());
            let primitive = self.glb.primitive([(Semantic::Positions, positions)], triangles);
            self.glb.mesh(name, vec![primitive], None)
        })
    }

    fn liquids(&mut self) -> Vec<Index<Node>> {
        let (bsp, world) = (self.bsp, &self.bsp.submodels[0]);
        let child = |child: Child| {
            child.node().map_or_else(|| bsp.leaves[child.leaf()].contents.0, |_| child.0)
        };
        let nodes: Vec<_> = bsp
            .nodes
            .iter()
            .map(|node| ClipNode { plane: node.plane, children: node.children.map(child) })
            .collect();
        let kinds =
            [("water", Contents::WATER), ("slime", Contents::SLIME), ("lava", Contents::LAVA)];
        let volume = |(name, contents)| {
            let cells = cells_of((bsp.planes, &nodes, child(world.root)), contents, world.bounds);
            self.closed(name, &cells).map(|mesh| self.node(name, Some(mesh), None))
        };
        kinds.into_iter().filter_map(volume).collect()
    }
}
