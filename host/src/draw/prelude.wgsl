
// Version 1 of what a material sees. The names without `copra_` never change their meaning.

struct Fragment {
    uv: vec2f,
    color: vec4f,
    local: vec2f,
    scene: vec2f,
    pixel: vec2f,
}

@group(2) @binding(1) var<uniform> copra_places: array<vec4f, 8>;

fn copra_on_sheet(uv: vec2f, place: vec4f) -> vec2f {
    // A texture with a sheet to itself leaves the edges to its sampler, which may repeat.
    return place.xy + select(saturate(uv), uv, place.z == 1.0) * place.zw;
}

fn sample(uv: vec2f) -> vec4f {
    return textureSampleLevel(copra_sheet, copra_sampler, copra_on_sheet(uv, copra_lens.place), 0.0);
}

fn texture_size() -> vec2f {
    return round(vec2f(textureDimensions(copra_sheet)) * copra_lens.place.zw);
}

fn time() -> f32 {
    return copra_lens.time;
}

@fragment
fn copra_material(in: CopraCorner) -> @location(0) vec4f {
    let uv = (in.uv - copra_lens.place.xy) / copra_lens.place.zw;
    return fragment(Fragment(uv, copra_premultiplied(in.color), in.local_scene.xy, in.local_scene.zw, in.clip.xy));
}
