
// The part of the shader that is for OpenGL and WebGL2.

// A shader cannot choose samples here, so the pipeline turns this alpha into as many of them.
@fragment
fn copra_multisampled_stencil(in: CopraCorner) -> @location(0) vec4f {
    var count = 0.0;
    for (var samples = copra_covered_samples(in); samples != 0u; samples &= samples - 1u) {
        count += 1.0;
    }
    return vec4f(count / f32(copra_samples));
}
