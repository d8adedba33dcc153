//! profile wgpu
enable wgpu_ray_query, wgpu_ray_query_vertex_return;

@group(0) @binding(0) var scene: acceleration_structure<vertex_return>;

const SHADOW = RAY_FLAG_TERMINATE_ON_FIRST_HIT | RAY_FLAG_SKIP_AABBS; //~ value 516u

fn trace(origin: vec3f) -> RayIntersection {
    var query: ray_query<vertex_return>; //~ type ray_query<vertex_return>
    rayQueryInitialize(&query, scene, RayDesc(SHADOW, 0xff, 0.1, 100, origin, vec3(0, 1, 0)));
    while rayQueryProceed(&query) {
        if rayQueryGetCandidateIntersection(&query).kind == RAY_QUERY_INTERSECTION_AABB {
            rayQueryGenerateIntersection(&query, 1.0);
        } else {
            rayQueryConfirmIntersection(&query);
        }
    }
    rayQueryTerminate(query); //~ error[no-overload] `ptr<function, ray_query>`
    //~ fix rayQueryTerminate(&query)
    let corners = getCommittedHitVertexPositions(&query); //~ type array<vec3f, 3>
    let hit = rayQueryGetCommittedIntersection(&query);
    let transform = hit.object_to_world; //~ type mat4x3f
    _ = hit.barycentric; //~ error[unknown-member] did you mean `barycentrics`?
    return hit;
}
// ---
//! profile wgpu
enable wgpu_ray_tracing_pipeline, wgpu_ray_tracing_invocation_reorder;

@group(0) @binding(0) var scene: acceleration_structure;
var<ray_payload> color: vec3f;
var<incoming_ray_payload> incoming: vec3f;

@ray_generation
fn start(@builtin(ray_invocation_id) id: vec3u) {
    let ray = RayDesc(RAY_FLAG_NONE, 0xff, 0.1, 100, vec3f(id), vec3(0, 1, 0));
    traceRay(scene, ray, &color);
    var hit: hit_object;
    hitObjectTraceRay(&hit, scene, ray, &color);
    reorderThread(&hit, 1, 1);
    let found = hitObjectIsHit(&hit); //~ type bool
    hitObjectExecuteShader(&hit, &color);
}

@closest_hit @incoming_payload(incoming)
fn shade(@builtin(world_ray_direction) direction: vec3f, @builtin(object_to_world) transform: mat4x3f) {
    incoming = transform * vec4(direction, 0);
}

@miss @incoming_payload(incoming) fn sky(@builtin(hit_kind) kind: u32) {} //~ error[interface] `any_hit` and `closest_hit`
@any_hit @incoming_payload(color) fn cut() {} //~ error[entry-point] `var<incoming_ray_payload>`
@compute @workgroup_size(1) fn other() { traceRay(scene, RayDesc(), &color); } //~ error[stage] a compute shader uses it
