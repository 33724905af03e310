//! A level as three scenes: what is seen, the volumes of its liquids, and what a player bumps into.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};
use temblor_base::Vec3;
use temblor_formats::bsp::{Bsp, Child, ClipNode, Contents};
use temblor_formats::entities::{self, Entities, Entity};
use temblor_level::Level;

use super::glb::{Glb, y_up};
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
    materials: BTreeMap<u32, usize>,
    light: Option<usize>,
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
            exporter.glb.add("scenes", json!({"name": name, "nodes": nodes}));
        }
    }
    exporter.glb.finish()
}

impl Exporter<'_> {
    /// It is where its entity is, and has that one's keys as extras.
    fn node(&mut self, name: &str, mesh: Option<usize>, entity: Option<&Entity<'_>>) -> usize {
        let mut node = json!({"name": name});
        mesh.inspect(|mesh| node["mesh"] = json!(mesh));
        if let Some(entity) = entity {
            let pairs =
                entity.pairs().map(|(key, value)| (printable(key), printable(value).into()));
            node["extras"] = pairs.collect::<Map<_, _>>().into();
            let origin = entity
                .get("origin")
                .filter(|_| entity.get("model").is_some())
                .map(entities::vector);
            origin
                .filter(|origin| origin.is_finite())
                .inspect(|&origin| node["translation"] = json!(y_up(origin)));
        }
        self.glb.add("nodes", node)
    }

    fn texture(&self, number: u32) -> Option<&Texture> {
        self.textures.get(number as usize)?.as_ref()
    }

    fn faces(&mut self, name: &str, faces: std::ops::Range<usize>) -> Option<usize> {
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
        (!primitives.is_empty())
            .then(|| self.glb.add("meshes", json!({"name": name, "primitives": primitives})))
    }

    fn primitive(&mut self, texture: u32, faces: &Primitive) -> Value {
        let Self { glb, textures, atlas, materials, light, .. } = self;
        let material = *materials.entry(texture).or_insert_with(|| {
            let named = textures.get(texture as usize).and_then(Option::as_ref);
            let mut material = glb.material(
                named.map_or("missing", |it| &it.name),
                named.and_then(|it| it.image.as_ref()),
            );
            let light = *light.get_or_insert_with(|| glb.texture("lightmap", &atlas.image));
            material["occlusionTexture"] = json!({"index": light, "texCoord": 1});
            glb.add("materials", material)
        });
        json!({
            "attributes": {
                "POSITION": glb.floats(&faces.positions), "NORMAL": glb.floats(&faces.normals),
                "TEXCOORD_0": glb.floats(&faces.texels), "TEXCOORD_1": glb.floats(&faces.samples),
            },
            "indices": glb.triangles(&faces.triangles),
            "material": material,
        })
    }

    fn closed(&mut self, name: &str, Mesh { corners, triangles }: &Mesh) -> Option<usize> {
        (!triangles.is_empty()).then(|| {
            let positions = self.glb.floats(&corners.iter().copied().map(y_up).collect::<Vec<_>>());
            let primitive = json!({"attributes": {"POSITION": positions}, "indices": self.glb.triangles(triangles)});
            self.glb.add("meshes", json!({"name": name, "primitives": [primitive]}))
        })
    }

    fn liquids(&mut self) -> Vec<usize> {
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
