// A textured mesh under the sun and a few point lights.

const PI = radians(180.0);
const MAX_LIGHTS = 8u;

const SUN_ELEVATION = radians(35.0);
const TO_SUN = vec3f(cos(SUN_ELEVATION), sin(SUN_ELEVATION), 0.0);
/// #FFF4E0, from sRGB to linear light.
const SUNLIGHT = pow(vec3f(0xFF, 0xF4, 0xE0) / 255.0, vec3f(2.2));
const AMBIENT = SUNLIGHT.bgr * 0.03;

// Bits of `Material.flags`.
const UNLIT = 1u << 0u;
const CUTOUT = 1u << 1u;
const TWO_SIDED = 1u << 2u;

struct Light {
    position: vec3f,
    reach: f32,
    color: vec3f,
}

struct Scene {
    clip_from_world: mat4x4f,
    eye: vec3f,
    light_count: u32,
    lights: array<Light, MAX_LIGHTS>,
}

struct Material {
    tint: vec4f,
    shininess: f32,
    flags: u32,
}

struct Surface {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(1) @binding(0) var<uniform> material: Material;
@group(1) @binding(1) var albedo: texture_2d<f32>;
@group(1) @binding(2) var bilinear: sampler;

@vertex
fn place(
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
) -> Surface {
    return Surface(scene.clip_from_world * vec4(position, 1.0), position, normal, uv);
}

fn has(flag: u32) -> bool {
    return (material.flags & flag) != 0u;
}

/// The share of the light from `to_light` that reaches the eye, by normalised Blinn-Phong.
fn reflected(color: vec3f, normal: vec3f, to_eye: vec3f, to_light: vec3f) -> vec3f {
    let alignment = saturate(dot(normal, normalize(to_eye + to_light)));
    let highlight = pow(alignment, material.shininess) * (material.shininess + 8.0) / (8.0 * PI);
    return (color / PI + 0.04 * highlight) * saturate(dot(normal, to_light));
}

@fragment
fn shade(surface: Surface, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let color = material.tint * textureSample(albedo, bilinear, surface.uv);
    if has(CUTOUT) && color.a < 0.5 {
        discard;
    }
    if has(UNLIT) {
        return color;
    }
    let normal = normalize(surface.normal) * select(1.0, -1.0, has(TWO_SIDED) && !front);
    let to_eye = normalize(scene.eye - surface.position);
    var total = AMBIENT * color.rgb + SUNLIGHT * reflected(color.rgb, normal, to_eye, TO_SUN);
    for (var i = 0u; i < min(scene.light_count, MAX_LIGHTS); i++) {
        let light = scene.lights[i];
        let to_light = light.position - surface.position;
        let fade = 1.0 - smoothstep(0.0, light.reach, length(to_light));
        total += light.color * fade * reflected(color.rgb, normal, to_eye, normalize(to_light));
    }
    return vec4(total, color.a);
}
