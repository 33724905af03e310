//! The engine's batches on the vector unit. Only the main thread may use that.

use temblor_engine::{Batches, LightLayers, MAX_LIGHT_LAYERS};

pub(crate) const BATCHES: Batches = {
    let mut batches = Batches::PORTABLE;
    batches.mix_light = mix_light;
    batches
};

/// Turns a brightness into the weight of an unpacked sample, which is 256/255 of its byte. A true
/// sum is a whole number of 256ths, so the last factor outweighs any rounding without ever carrying
/// it up to the next.
const WEIGHT: f32 = 255.0 / 65_536.0 * (1.0 + 1.0 / 262_144.0);

#[repr(C)]
struct Recipe {
    weights: [f32; MAX_LIGHT_LAYERS],
    stride: usize,
    last_layer: usize,
}

core::arch::global_asm!(include_str!("vfpu.s"), options(raw));

unsafe extern "C" {
    fn temblor_mix_light(samples: *const u8, recipe: &Recipe, start: *mut u32, end: *mut u32);
}

/// Mixes four texels at a time.
fn mix_light(layers: &LightLayers<'_>, words: &mut [u32]) {
    let &LightLayers { samples, stride, brightness } = layers;
    let last_layer = brightness.len().wrapping_sub(1);
    let reach = stride.saturating_mul(last_layer).saturating_add(size_of_val(words));
    if last_layer >= MAX_LIGHT_LAYERS || words.is_empty() || reach > samples.len() {
        return (Batches::PORTABLE.mix_light)(layers, words);
    }
    let weights = core::array::from_fn(|layer| {
        brightness.get(layer).map_or(0.0, |&it| f32::from(it) * WEIGHT)
    });
    let (recipe, words) = (Recipe { weights, stride, last_layer }, words.as_mut_ptr_range());
    // SAFETY: it reads the first `reach` samples, and fills `words`, of which there are some.
    // Nothing keeps a value in the VFPU's registers across a call.
    unsafe { temblor_mix_light(samples.as_ptr(), &recipe, words.start, words.end) };
}
