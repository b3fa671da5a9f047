// Colours here are display colours. Lighting was worked out per vertex, in mesh.rs.

struct Globals {
    clip_from_world: mat4x4f,
    shadow_from_world: mat4x4f,
    // w is the vignette.
    eye: vec4f,
    // The rays through the picture's centre, and from there to its right and top edges.
    // The w of the last two are the picture's width and height in pixels.
    forward: vec4f,
    right: vec4f,
    up: vec4f,
    // Premultiplied.
    flash: vec4f,
}

@group(0) @binding(0) var<uniform> globals: Globals;
@group(1) @binding(0) var shadow_map: texture_depth_2d;
@group(1) @binding(1) var shadow_sampler: sampler_comparison;

const HORIZON = vec3f(0.90, 0.86, 0.81);
const HAZE = vec3f(0.66, 0.77, 0.87);
const ZENITH = vec3f(0.25, 0.45, 0.75);

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) lit: vec4f,
    @location(3) shaded: vec4f,
}

struct Surface {
    @builtin(position) clip: vec4f,
    @location(0) from_eye: vec3f,
    @location(1) shadow: vec3f,
    @location(2) lit: vec3f,
    @location(3) shaded: vec3f,
}

@vertex
fn cast_shadow(vertex: Vertex) -> @builtin(position) vec4f {
    return globals.shadow_from_world * vec4f(vertex.position, 1.0);
}

@vertex
fn surface(vertex: Vertex) -> Surface {
    // Looked up a little off the surface, or it would shadow itself.
    let shadow = globals.shadow_from_world * vec4f(vertex.position + vertex.normal * 3.0, 1.0);
    return Surface(
        globals.clip_from_world * vec4f(vertex.position, 1.0),
        vertex.position - globals.eye.xyz,
        vec3f(shadow.xy * vec2f(0.5, -0.5) + 0.5, shadow.z - 0.0001),
        vertex.lit.rgb,
        vertex.shaded.rgb,
    );
}

fn sunlight(at: vec3f) -> f32 {
    var light = 0.0;
    if SOFT_SHADOWS {
        let texel = 1.0 / f32(textureDimensions(shadow_map).x);
        for (var tap = 0; tap < 9; tap++) {
            let offset = vec2f(f32(tap % 3 - 1), f32(tap / 3 - 1)) * texel * 0.8;
            light += textureSampleCompareLevel(shadow_map, shadow_sampler, at.xy + offset, at.z) / 9.0;
        }
    } else {
        light = textureSampleCompareLevel(shadow_map, shadow_sampler, at.xy, at.z);
    }
    let reach = abs(at - 0.5);
    return select(light, 1.0, max(reach.x, max(reach.y, reach.z)) > 0.499);
}

fn post_process(color: vec3f, pixel: vec2f) -> vec4f {
    let from_centre = pixel / vec2f(globals.right.w, globals.up.w) * 2.0 - 1.0;
    let edge = smoothstep(0.1, 1.7, dot(from_centre, from_centre));
    return vec4f((color * (1.0 - globals.flash.a) + globals.flash.rgb) * (1.0 - edge * globals.eye.w), 1.0);
}

fn shade(point: Surface, tint: f32) -> vec4f {
    let color = mix(point.shaded, point.lit, sunlight(point.shadow)) * tint;
    let distance = length(point.from_eye);
    let air = mix(HORIZON, HAZE, saturate(point.from_eye.z / distance * 5.0));
    return post_process(mix(color, air, distance / (distance + 13000.0)), point.clip.xy);
}

@fragment
fn solid(point: Surface) -> @location(0) vec4f {
    return shade(point, 1.0);
}

@fragment
fn ground(point: Surface) -> @location(0) vec4f {
    // Metre tiles. Their joints widen and fade with distance instead of shimmering.
    let tile = (point.from_eye.xy + globals.eye.xy) / 100.0;
    let blur = fwidth(tile) + 0.0001;
    let width = max(blur, vec2f(0.012));
    let joint = saturate((width - abs(fract(tile + 0.5) - 0.5)) / blur) * min(vec2f(1.0), 0.02 / width) * saturate(1.5 - blur * 3.0);
    let check = clamp((abs(fract(tile * 0.5 + 0.25) - 0.5) - 0.25) * 4.0 / blur, vec2f(-1.0), vec2f(1.0)) * saturate(1.0 - blur);
    return shade(point, (1.0 + 0.025 * check.x * check.y) * (1.0 - 0.26 * max(joint.x, joint.y)));
}

struct Sky {
    @builtin(position) clip: vec4f,
    @location(0) ray: vec3f,
}

@vertex
fn sky_corner(@builtin(vertex_index) index: u32) -> Sky {
    let corner = vec2f(f32(index / 2u), f32(index % 2u)) * 4.0 - 1.0;
    return Sky(vec4f(corner, 1.0, 1.0), globals.forward.xyz + corner.x * globals.right.xyz + corner.y * globals.up.xyz);
}

@fragment
fn sky(point: Sky) -> @location(0) vec4f {
    let height = normalize(point.ray).z;
    let color = mix(mix(HORIZON, HAZE, saturate(height * 5.0)), ZENITH, smoothstep(0.05, 0.85, height));
    return post_process(color, point.clip.xy);
}
