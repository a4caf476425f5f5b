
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

var<private> copra_bounds: vec4f;

fn sample(uv: vec2f) -> vec4f {
    // Filtering stops at the edge of what is being drawn, but a shader may look beyond on purpose.
    let asked = copra_on_sheet(uv, copra_view.place);
    let texel = asked * copra_sheet_size();
    let is_inside = all(texel > copra_bounds.xy - 0.25) && all(texel < copra_bounds.zw + 0.25);
    let within = copra_within(asked, copra_middles(copra_bounds, copra_sheet_size()));
    return textureSampleLevel(copra_sheet, copra_sampler, select(asked, within, is_inside), 0.0);
}

fn texture_size() -> vec2f {
    return round(copra_sheet_size() * copra_view.place.zw);
}

fn time() -> f32 {
    return copra_view.time;
}

@fragment
fn copra_material(in: CopraCorner) -> @location(0) vec4f {
    copra_bounds = in.bounds;
    let uv = (in.uv - copra_view.place.xy) / copra_view.place.zw;
    return copra_output(fragment(Fragment(uv, copra_premultiplied(in.color), in.local_scene.xy, in.local_scene.zw, in.clip.xy)));
}
