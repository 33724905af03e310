//! An MDL as one mesh, with a morph target for each pose and a variant for each skin.

use std::collections::HashMap;

use gltf::json::animation::{Channel, Interpolation, Property, Sampler, Target};
use gltf::json::extensions::scene::khr_materials_variants::Variant;
use gltf::json::extensions::{mesh, root};
use gltf::json::mesh::{MorphTarget, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Animation, Index, Node};
use serde_json::json;
use temblor_base::Vec3;
use temblor_formats::FormatError;
use temblor_formats::mdl::{Geometry, Header, Pose};
use temblor_formats::picture::Palette;

use super::glb::{Glb, extras, y_up};
use super::pictures::{self, Named};
use crate::tool::printable;

/// The seconds for which QuakeC shows a frame.
const FRAME_TIME: f32 = 0.1;
const VARIANTS: &str = "KHR_materials_variants";

pub(super) fn convert(file: &[u8], name: &str, palette: &Palette) -> Result<Vec<u8>, FormatError> {
    let (header, (skins, offset)) = (Header::parse(file)?, pictures::skins(file, palette)?);
    let geometry = Geometry::parse(&header, &file[offset as usize..], offset)?;
    let (mut glb, mut poses) = (Glb::default(), Vec::new());
    geometry.for_each_pose(|pose| poses.push(pose));

    // A vertex on the seam is there once for each half of the skin.
    let places: Vec<_> = geometry.skin_vertices().collect();
    let (mut originals, mut texels, mut known) = (Vec::new(), Vec::new(), HashMap::new());
    let mut vertex = |original: u32, is_front: bool| {
        let place = places[original as usize];
        let s = if is_front || place.on_seam == 0 { place.s } else { header.back_column(place.s) };
        *known.entry((original, s)).or_insert_with(|| {
            originals.push(original as usize);
            texels.push(
                [(s, header.skin_width), (place.t, header.skin_height)]
                    .map(|(at, side)| (at as f32 + 0.5) / side as f32),
            );
            originals.len() as u32 - 1
        })
    };
    // Quake's triangles are clockwise, and glTF's are not.
    let triangles: Vec<_> = geometry
        .triangles()
        .map(|it| [0, 2, 1].map(|corner| vertex(it.vertices[corner], it.front != 0)))
        .collect();

    let positions = |pose: &Pose<'_>, less: Option<&Pose<'_>>| -> Vec<_> {
        let place = |pose: &Pose<'_>, at: usize| header.position(pose.vertices[at].steps);
        originals
            .iter()
            .map(|&at| y_up(place(pose, at) - less.map_or(Vec3::ZERO, |less| place(less, at))))
            .collect()
    };
    let attributes = [
        (Semantic::Positions, glb.floats(&positions(&poses[0], None))),
        (Semantic::TexCoords(0), glb.floats(&texels)),
    ];
    let (mut primitive, mut names) = (glb.primitive(attributes, &triangles), None);
    dress(&mut glb, &mut primitive, &skins);
    if poses.len() > 1 {
        let target = |pose| {
            let positions = Some(glb.floats(&positions(pose, Some(&poses[0]))));
            MorphTarget { positions, normals: None, tangents: None }
        };
        primitive.targets = Some(poses.iter().map(target).collect());
        names = extras(
            &json!({"targetNames": Vec::from_iter(poses.iter().map(|it| printable(it.name)))}),
        );
        animate(&mut glb, &poses);
    }
    let mesh = Some(glb.mesh(name, vec![primitive], names));
    let node = glb.root.push(Node { name: Some(name.into()), mesh, ..Node::default() });
    glb.scene(name, vec![node]);
    Ok(glb.finish())
}

fn dress(glb: &mut Glb, primitive: &mut Primitive, skins: &[Named]) {
    for (name, image) in skins {
        let material = glb.material(name, Some(image));
        glb.root.push(material);
    }
    primitive.material = Some(Index::new(0));
    if skins.len() > 1 {
        let variants = skins.iter().map(|(name, _)| Variant { name: name.clone() }).collect();
        let mapping = |skin| mesh::Mapping { material: skin, variants: vec![skin] };
        let mappings = (0..skins.len() as u32).map(mapping).collect();
        primitive.extensions.get_or_insert_default().khr_materials_variants =
            Some(mesh::KhrMaterialsVariants { mappings });
        glb.root.extensions.get_or_insert_default().khr_materials_variants =
            Some(root::KhrMaterialsVariants { variants });
        glb.root.extensions_used.push(VARIANTS.into());
    }
}

/// Each group is an animation, and so is each series of frames whose names differ only by a number.
fn animate(glb: &mut Glb, poses: &[Pose<'_>]) {
    let stem = |pose: &Pose<'_>| {
        printable(pose.name)
            .trim_end_matches(|it: char| it.is_ascii_digit() || "_ .-".contains(it))
            .to_owned()
    };
    let group = |pose: &Pose<'_>| {
        (poses.iter().filter(|other| other.frame == pose.frame).count() > 1).then_some(pose.frame)
    };
    let keys: Vec<_> = poses.iter().map(|pose| group(pose).ok_or_else(|| stem(pose))).collect();
    let (mut first, mut uses) = (0, HashMap::new());
    for series in keys.chunk_by(PartialEq::eq) {
        let members = first..first + series.len();
        first = members.end;
        let name = Some(stem(&poses[members.start]))
            .filter(|name| !name.is_empty())
            .unwrap_or("frames".into());
        let name = match *uses.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1) {
            1 => name,
            count => format!("{name}.{count}"),
        };
        // A group comes round to its first pose again.
        let (times, shown): (Vec<_>, Vec<_>) = if series[0].is_ok() {
            let ends = poses[members.clone()].iter().map(|pose| pose.end_time);
            std::iter::once(0.0).chain(ends).zip(members.cycle()).unzip()
        } else {
            (0..).map(|frame| frame as f32 * FRAME_TIME).zip(members).unzip()
        };
        let weights: Vec<_> = shown
            .iter()
            .flat_map(|&shown| (0..poses.len()).map(move |pose| [f32::from(pose == shown)]))
            .collect();
        let (input, output) = (glb.floats(times.as_chunks::<1>().0), glb.floats(&weights));
        let (interpolation, path) =
            (Valid(Interpolation::Linear), Valid(Property::MorphTargetWeights));
        let target = Target { node: Index::new(0), path, extensions: None, extras: None };
        glb.root.push(Animation {
            name: Some(name),
            samplers: vec![Sampler {
                input,
                output,
                interpolation,
                extensions: None,
                extras: None,
            }],
            channels: vec![Channel {
                sampler: Index::new(0),
                target,
                extensions: None,
                extras: None,
            }],
            extensions: None,
            extras: None,
        });
    }
}
