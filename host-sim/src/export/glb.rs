//! Puts meshes and pictures into a binary glTF file.

use bytemuck::Pod;
use gltf::json::accessor::{ComponentType, GenericComponentType, Type};
use gltf::json::buffer::{Target, View};
use gltf::json::material::{AlphaMode, StrengthFactor};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{
    self, Accessor, Extras, Index, Material, Mesh, Node, Root, Scene, Texture, Value,
};
use temblor_base::Vec3;

use super::pictures::Image;

/// Quake's Z is up, and glTF's Y.
pub(super) fn y_up(Vec3 { x, y, z }: Vec3) -> [f32; 3] {
    [x, z, -y]
}

pub(super) fn extras(value: &Value) -> Extras {
    serde_json::value::to_raw_value(value).ok()
}

#[derive(Default)]
pub(super) struct Glb {
    pub(super) root: Root,
    bytes: Vec<u8>,
}

impl Glb {
    fn view<T: Pod>(&mut self, items: &[T], target: Option<Target>) -> Index<View> {
        let view = View {
            buffer: Index::new(0),
            byte_length: size_of_val(items).into(),
            byte_offset: Some(self.bytes.len().into()),
            byte_stride: None,
            target: target.map(Valid),
            name: None,
            extensions: None,
            extras: None,
        };
        self.bytes.extend_from_slice(bytemuck::cast_slice(items));
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.root.push(view)
    }

    fn accessor<T: Pod>(
        &mut self,
        items: &[T],
        kind: Type,
        component: ComponentType,
        target: Option<Target>,
    ) -> Accessor {
        Accessor {
            buffer_view: Some(self.view(items, target)),
            byte_offset: None,
            count: items.len().into(),
            component_type: Valid(GenericComponentType(component)),
            type_: Valid(kind),
            min: None,
            max: None,
            normalized: false,
            sparse: None,
            name: None,
            extensions: None,
            extras: None,
        }
    }

    /// An accessor of at least one vector. Those that are not single numbers are vertices'.
    pub(super) fn floats<const N: usize>(&mut self, items: &[[f32; N]]) -> Index<Accessor> {
        let extreme = |pick: fn(f32, f32) -> f32| {
            Some((0..N).map(|axis| items.iter().map(|item| item[axis]).reduce(pick)).collect())
        };
        let (kind, target) =
            ([Type::Scalar, Type::Vec2, Type::Vec3][N - 1], (N > 1).then_some(Target::ArrayBuffer));
        let accessor = self.accessor(items, kind, ComponentType::F32, target);
        self.root.push(Accessor { min: extreme(f32::min), max: extreme(f32::max), ..accessor })
    }

    /// At least one triangle.
    pub(super) fn primitive(
        &mut self,
        attributes: impl IntoIterator<Item = (Semantic, Index<Accessor>)>,
        triangles: &[[u32; 3]],
    ) -> Primitive {
        let target = Some(Target::ElementArrayBuffer);
        let indices =
            self.accessor(triangles.as_flattened(), Type::Scalar, ComponentType::U32, target);
        Primitive {
            attributes: attributes
                .into_iter()
                .map(|(kind, values)| (Valid(kind), values))
                .collect(),
            indices: Some(self.root.push(indices)),
            mode: Valid(Mode::Triangles),
            material: None,
            targets: None,
            extensions: None,
            extras: None,
        }
    }

    pub(super) fn mesh(
        &mut self,
        name: &str,
        primitives: Vec<Primitive>,
        extras: Extras,
    ) -> Index<Mesh> {
        self.root.push(Mesh {
            name: Some(name.into()),
            primitives,
            weights: None,
            extensions: None,
            extras,
        })
    }

    pub(super) fn scene(&mut self, name: &str, nodes: Vec<Index<Node>>) {
        self.root.push(Scene { name: Some(name.into()), nodes, extensions: None, extras: None });
    }

    pub(super) fn texture(&mut self, name: &str, image: &Image) -> Index<Texture> {
        let image = json::Image {
            buffer_view: Some(self.view(&image.png(), None)),
            mime_type: Some(json::image::MimeType("image/png".into())),
            name: Some(name.into()),
            uri: None,
            extensions: None,
            extras: None,
        };
        let source = self.root.push(image);
        self.root.push(Texture {
            source,
            sampler: None,
            name: None,
            extensions: None,
            extras: None,
        })
    }

    /// A dull material that has yet to be added.
    pub(super) fn material(&mut self, name: &str, image: Option<&Image>) -> Material {
        let mut material = Material { name: Some(name.into()), ..Material::default() };
        material.pbr_metallic_roughness.metallic_factor = StrengthFactor(0.0);
        material.pbr_metallic_roughness.base_color_texture = image.map(|image| {
            let index = self.texture(name, image);
            json::texture::Info { index, tex_coord: 0, extensions: None, extras: None }
        });
        if image.is_some_and(Image::has_holes) {
            material.alpha_mode = Valid(AlphaMode::Mask);
        }
        material
    }

    /// The whole file. Its first scene is the one that is shown.
    pub(super) fn finish(mut self) -> Vec<u8> {
        (self.root.asset.generator, self.root.scene) =
            (Some("Temblor".into()), Some(Index::new(0)));
        let bin = (!self.bytes.is_empty()).then(|| {
            let byte_length = self.bytes.len().into();
            self.root.push(json::Buffer {
                byte_length,
                uri: None,
                name: None,
                extensions: None,
                extras: None,
            });
            self.bytes.into()
        });
        let json = self.root.to_vec().expect("glTF's types can be written").into();
        // The writer works out the length.
        let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
        gltf::Glb { header, json, bin }.to_vec().expect("a vector can be written to")
    }
}
