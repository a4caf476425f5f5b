
// The part of the shader that is for Vulkan, Metal, Direct3D 12 and WebGPU.

struct CopraCoverage {
    @location(0) color: vec4f,
    @builtin(sample_mask) samples: u32,
}

@fragment
fn copra_multisampled_stencil(in: CopraCorner) -> CopraCoverage {
    return CopraCoverage(vec4f(), copra_covered_samples(in));
}
