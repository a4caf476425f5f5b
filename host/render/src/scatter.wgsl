// Writes words at the places given with them.

@group(0) @binding(0) var<storage> changes: array<vec2u>;
@group(0) @binding(1) var<storage, read_write> words: array<u32>;

@compute @workgroup_size(64)
fn scatter(@builtin(global_invocation_id) id: vec3u) {
    if id.x < arrayLength(&changes) {
        words[changes[id.x].x] = changes[id.x].y;
    }
}
