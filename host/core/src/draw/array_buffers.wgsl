
// The arrays as storage buffers.

@group(0) @binding(1) var<storage> copra_linears: array<vec4f>;
@group(0) @binding(2) var<storage> copra_origins: array<vec2f>;
@group(0) @binding(3) var<storage> copra_colors: array<u32>;
@group(0) @binding(4) var<storage> copra_quads: array<CopraQuad>;
@group(0) @binding(5) var<storage> copra_orders: array<u32>;
@group(0) @binding(6) var<storage> copra_stamps: array<CopraStamp>;
@group(0) @binding(7) var<storage> copra_regions: array<CopraRegion>;

fn copra_linear(node: u32) -> vec4f { return copra_linears[node]; }
fn copra_origin(node: u32) -> vec2f { return copra_origins[node]; }
fn copra_color(node: u32) -> u32 { return copra_colors[node]; }
fn copra_quad(index: u32) -> CopraQuad { return copra_quads[index]; }
fn copra_order(index: u32) -> u32 { return copra_orders[index]; }
fn copra_stamp(index: u32) -> CopraStamp { return copra_stamps[index]; }
fn copra_region(index: u32) -> CopraRegion { return copra_regions[index]; }
