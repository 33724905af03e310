//! Writes binary glTF 2.0.

use bytemuck::Pod;
use serde_json::{Map, Value, json};
use temblor_base::Vec3;

use super::pictures::Image;

/// OpenGL's numbers, which glTF keeps.
const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const VERTEX_BUFFER: u32 = 34962;
const INDEX_BUFFER: u32 = 34963;

/// Quake's Z is up, and glTF's Y.
pub(super) fn y_up(Vec3 { x, y, z }: Vec3) -> [f32; 3] {
    [x, z, -y]
}

#[derive(Default)]
pub(super) struct Glb {
    pub(super) root: Map<String, Value>,
    bytes: Vec<u8>,
}

impl Glb {
    /// Adds an item to one of the file's lists, and returns its index.
    pub(super) fn add(&mut self, list: &str, item: Value) -> usize {
        let items = self.root.entry(list).or_insert(json!([]));
        let items = items.as_array_mut().expect("only lists are added to");
        items.push(item);
        items.len() - 1
    }

    fn view<T: Pod>(&mut self, items: &[T], target: Option<u32>) -> usize {
        let mut view =
            json!({"buffer": 0, "byteOffset": self.bytes.len(), "byteLength": size_of_val(items)});
        target.inspect(|target| view["target"] = json!(target));
        self.bytes.extend(bytemuck::cast_slice(items));
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.add("bufferViews", view)
    }

    /// An accessor of at least one vector. Those that are not single numbers are vertices'.
    pub(super) fn floats<const N: usize>(&mut self, items: &[[f32; N]]) -> usize {
        let extreme = |pick: fn(f32, f32) -> f32| -> Vec<_> {
            (0..N).map(|axis| items.iter().map(|item| item[axis]).reduce(pick)).collect()
        };
        let view = self.view(items, (N > 1).then_some(VERTEX_BUFFER));
        let kind = if N > 1 { format!("VEC{N}") } else { "SCALAR".into() };
        self.add(
            "accessors",
            json!({
                "bufferView": view, "componentType": FLOAT, "count": items.len(), "type": kind,
                "min": extreme(f32::min), "max": extreme(f32::max),
            }),
        )
    }

    /// An accessor of at least one triangle.
    pub(super) fn triangles(&mut self, triangles: &[[u32; 3]]) -> usize {
        let (view, count) = (self.view(triangles, Some(INDEX_BUFFER)), 3 * triangles.len());
        self.add("accessors", json!({"bufferView": view, "componentType": UNSIGNED_INT, "count": count, "type": "SCALAR"}))
    }

    pub(super) fn texture(&mut self, name: &str, image: &Image) -> usize {
        let view = self.view(&image.png(), None);
        let source =
            self.add("images", json!({"name": name, "bufferView": view, "mimeType": "image/png"}));
        self.add("textures", json!({"source": source}))
    }

    /// A dull material that has yet to be added.
    pub(super) fn material(&mut self, name: &str, image: Option<&Image>) -> Value {
        let mut material = json!({"name": name, "pbrMetallicRoughness": {"metallicFactor": 0}});
        if let Some(image) = image {
            material["pbrMetallicRoughness"]["baseColorTexture"] =
                json!({"index": self.texture(name, image)});
            if image.has_holes() {
                material["alphaMode"] = json!("MASK");
            }
        }
        material
    }

    /// The whole file. Its first scene is the one that is shown.
    pub(super) fn finish(mut self) -> Vec<u8> {
        self.root.insert("asset".into(), json!({"version": "2.0", "generator": "Temblor"}));
        self.root.insert("scene".into(), json!(0));
        if !self.bytes.is_empty() {
            self.add("buffers", json!({"byteLength": self.bytes.len()}));
        }
        let mut text = Value::from(self.root).to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let chunks = [(b"JSON", text), (b"BIN\0", self.bytes)]
            .into_iter()
            .filter(|chunk| !chunk.1.is_empty());
        let body: Vec<_> = chunks
            .flat_map(|(kind, bytes)| [&word(bytes.len())[..], kind, &bytes].concat())
            .collect();
        [&b"glTF"[..], &word(2), &word(12 + body.len()), &body].concat()
    }
}
