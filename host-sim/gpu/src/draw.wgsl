// What the GE does to a vertex and to a pixel. A flag is 0 or 1.
//
// No `if` may test a uniform: Mesa's driver in software would compile the shader again, and leak it, at each draw.

struct Uniforms {
    to_clip: mat4x4f,
    // The plane whose distance from a vertex is the part of its colour that shows through the fog.
    clarity: vec4f,
    colour_scale: vec4f,
    colour_offset: vec4f,
    uv_scale: vec2f,
    uv_offset: vec2f,
    // The shares of the two morph targets.
    weights: vec2f,
    // Of the target, in its own pixels.
    half_size: vec2f,
    fog: vec3f,
    least_alpha: f32,
    // Blending's fixed factor for the new colour.
    gain: vec3f,
    doubling: f32,
    is_sprite: f32,
    // Whether it is a rectangle of the HUD or of a menu.
    is_flat_art: f32,
    // If such a one is filtered: the target's pixels to one of the GE's.
    enlargement: f32,
    has_alpha: f32,
    modulates: f32,
    adds: f32,
}

@group(0) @binding(0) var<uniform> draw: Uniforms;
@group(1) @binding(0) var image: texture_2d<f32>;
@group(2) @binding(0) var sampling: sampler;

struct Placed {
    // A later pass tests for the very same depth.
    @builtin(position) @invariant clip: vec4f,
    @location(0) colour: vec4f,
    @location(1) uv: vec2f,
    @location(2) clarity: f32,
}

struct Pixel {
    @location(0) colour: vec4f,
    @location(1) uv: vec2f,
    @location(2) clarity: f32,
}

@vertex
fn place(
    @location(0) first: vec3f,
    @location(1) second: vec3f,
    @location(2) uv: vec2f,
    @location(3) first_colour: vec4f,
    @location(4) second_colour: vec4f,
    @location(5) corner: vec4f,
) -> Placed {
    let position = vec4f(first * draw.weights.x + second * draw.weights.y, 1.0);
    let start = draw.to_clip * position;
    let end = draw.to_clip * vec4f(second, 1.0);
    let exact = mix(start.xy / start.w, end.xy / end.w, corner.xy);
    // On whole pixels, a letter has sharp edges and shows nothing of its neighbours.
    let flip = vec2f(1.0, -1.0);
    let whole = (floor((exact * flip + 1.0) * draw.half_size + 0.501) / draw.half_size - 1.0) * flip;
    let at = select(exact, whole, draw.is_flat_art != 0.0);
    let clip = select(start, vec4f(at * end.w, end.zw), draw.is_sprite != 0.0);
    let colour = first_colour * draw.weights.x + second_colour * draw.weights.y;
    let lit = min(colour * draw.colour_scale + draw.colour_offset, vec4f(1.0));
    return Placed(clip, lit, uv * draw.uv_scale + draw.uv_offset, dot(draw.clarity, position));
}

// Narrows the blend between two texels of flat art to what it is on a PSP, in the target's pixels.
// What has been stretched far is meant to be soft.
fn sharpened(uv: vec2f) -> vec2f {
    let size = vec2f(textureDimensions(image));
    let texel = uv * size - 0.5;
    let blend = saturate((fract(texel) - 0.5) * draw.enlargement + 0.5);
    let is_near_its_size = fwidth(texel) * draw.enlargement > vec2f(0.45);
    return select(uv, (floor(texel) + blend + 0.5) / size, is_near_its_size);
}

fn coloured(pixel: Pixel) -> vec4f {
    let uv = select(pixel.uv, sharpened(pixel.uv), draw.enlargement > 1.0);
    let texel = textureSample(image, sampling, uv);
    let tinted = texel.rgb * mix(vec3f(1.0), pixel.colour.rgb, draw.modulates);
    let colour = min((tinted + pixel.colour.rgb * draw.adds) * draw.doubling, vec3f(1.0));
    let alpha = texel.a * mix(1.0, pixel.colour.a, draw.modulates + draw.adds);
    let fogged = mix(draw.fog, colour, saturate(pixel.clarity));
    return vec4f(fogged * draw.gain, mix(pixel.colour.a, alpha, draw.has_alpha));
}

@fragment
fn shade(pixel: Pixel) -> @location(0) vec4f {
    return coloured(pixel);
}

@fragment
fn shade_with_holes(pixel: Pixel) -> @location(0) vec4f {
    let colour = coloured(pixel);
    if colour.a < draw.least_alpha {
        discard;
    }
    return colour;
}
