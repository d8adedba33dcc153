//! What the host sees. The `gpu` crate compiles the host's code, and has a shader read what that writes.

use expect_test::expect;
use serde_json::{Value, json};
use shaderd_compile::reflect::{Host, to_host, to_json};

use crate::fixture::Fixture;

const SHADER: &str = "enable f16;
struct Light { in: vec3f, @size(8) int: f16, normal: mat2x3f }
struct Scene { count: u32, lights: array<Light> }
struct Varying { @builtin(position) at: vec4f }
@group(0) @binding(1) var<storage> scene: Scene;
@group(1) @binding(0) var depths: texture_2d<f32>;
@id(3) override width: u32 = 4;
var<workgroup> tile: array<vec3f, width>;
@compute @workgroup_size(width, 2) fn blur() { tile[0] = scene.lights[0].in + textureLoad(depths, vec2u(), 0).xyz; }
@vertex fn place(@location(2) p: vec4f) -> Varying { return Varying(p * f32(scene.count)); }";

fn host(host: Host) -> String {
    to_host(&Fixture::new(&[("main", SHADER)]).module(&[]).unwrap(), host)
}

#[test]
fn json_has_layouts_and_what_each_entry_point_uses() {
    let all: Value =
        serde_json::from_str(&to_json(&Fixture::new(&[("main", SHADER)]).module(&[]).unwrap(), &[], &|_| None))
            .unwrap();
    let column = |list: &Value, key: &str| Value::from_iter(list.as_array().unwrap().iter().map(|it| it[key].clone()));
    let (members, entry_points) = (&all["structs"][0]["members"], &all["entry_points"]);
    assert_eq!(column(&all["structs"], "size"), json!([64, 80]));
    assert_eq!(column(members, "offset"), json!([0, 12, 32]));
    assert_eq!(column(members, "size"), json!([12, 8, 32]));
    assert_eq!(column(members, "padding"), json!([0, 12, 0]));
    assert_eq!(column(members, "stride"), json!([null, null, 16]));
    assert_eq!(column(entry_points, "bindings"), json!([["scene", "depths"], ["scene"]]));
    assert_eq!(column(entry_points, "workgroup_size"), json!([[4, 2, 1], null]));
    assert_eq!(column(entry_points, "workgroup_bytes"), json!([64, 0]));
    assert_eq!(column(&entry_points[1]["inputs"], "location"), json!([2]));
    assert_eq!(column(&all["bindings"], "stages"), json!([["vertex", "compute"], ["compute"]]));
    assert_eq!(all["overrides"], json!([{ "name": "width", "id": 3, "type": "u32", "value": 4, "required": false }]));
}

#[test]
fn rust_spells_out_padding_and_avoids_keywords() {
    let rust = host(Host::Rust);
    let fields: Vec<_> = rust.lines().filter_map(|line| line.strip_prefix("    pub ")).collect();
    expect!["in_: [f32; 3], int: u16, _pad1: [u8; 18], normal: [[f32; 4]; 2], count: u32, _pad0: [u8; 12], lights: [Light; 0],"].assert_eq(&fields.join(" "));
}

#[test]
fn c_ends_in_a_flexible_array() {
    expect![[r#"
        // Written by `shaderd reflect`.
        #pragma once

        #include <assert.h>
        #include <stddef.h>
        #include <stdint.h>

        typedef struct Light {
            float in[3]; // vec3f
            uint16_t int_; // f16
            uint8_t _pad1[18];
            float normal[2][4]; // mat2x3f
        } Light;
        static_assert(offsetof(Light, in) == 0, "offset");
        static_assert(offsetof(Light, int_) == 12, "offset");
        static_assert(offsetof(Light, normal) == 32, "offset");
        static_assert(sizeof(Light) == 64, "size");

        typedef struct Scene {
            uint32_t count; // u32
            uint8_t _pad0[12];
            struct Light lights[]; // array<Light>
        } Scene;
        static_assert(offsetof(Scene, count) == 0, "offset");
        static_assert(offsetof(Scene, lights) == 16, "offset");
    "#]]
    .assert_eq(&host(Host::C));
}

#[test]
fn c_avoids_the_macros_of_its_headers() {
    let shader = "struct int_least8_t { INT32_MAX: i32, SIZE_MAX: u32, UINT_FAST8_WIDTH: u32, LIGHT_MAX: u32 }";
    let header = to_host(&Fixture::new(&[("main", shader)]).module(&[]).unwrap(), Host::C);
    for name in ["int_least8_t_", "INT32_MAX_", "SIZE_MAX_", "UINT_FAST8_WIDTH_", "LIGHT_MAX"] {
        assert!(header.contains(&format!(" {name};")), "no {name} in:\n{header}");
    }
}

#[test]
fn typescript_has_the_layout_of_each_binding() {
    expect![[r#"
         = {
          scene: { binding: 1, visibility: 5, buffer: { type: "read-only-storage", minBindingSize: 80 } },
          depths: { binding: 0, visibility: 4, texture: { sampleType: "unfilterable-float", viewDimension: "2d", multisampled: false } },
        } as const;

        /** By group, for `createBindGroupLayout`. */
        export const bindGroupLayoutEntries = {
          0: [
            bindings.scene,
          ],
          1: [
            bindings.depths,
          ],
        };
    "#]].assert_eq(host(Host::TypeScript).split_once("export const bindings").unwrap().1);
}
