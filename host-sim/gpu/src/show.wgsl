// Fills the viewport with a picture.

@group(0) @binding(0) var image: texture_2d<f32>;
@group(1) @binding(0) var sampling: sampler;

struct Placed {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn place(@builtin(vertex_index) index: u32) -> Placed {
    let uv = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Placed(vec4f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0), uv);
}

@fragment
fn plain(@location(0) uv: vec2f) -> @location(0) vec4f {
    return vec4f(textureSample(image, sampling, uv).rgb, 1.0);
}

// A PSP's screen shows its few bits a little brighter than they are, which the palettes allow for.
@fragment
fn brightened(@location(0) uv: vec2f) -> @location(0) vec4f {
    let excess = vec3f(33.0 / 32.0, 65.0 / 64.0, 33.0 / 32.0);
    return vec4f(textureSample(image, sampling, uv).rgb * excess, 1.0);
}
