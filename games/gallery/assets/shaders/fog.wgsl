// Drifting fog: thick where the node's own texture is empty, thin where that shows ground that has
// been explored, and gone where `in_sight` is lit.
fn fragment(in: Fragment) -> vec4f {
    let low = sample_clouds(fract(in.local / 420.0 + vec2f(0.012, 0.004) * time())).r;
    let high = sample_clouds(fract(in.local / 260.0 - vec2f(0.016, 0.0) * time())).r;
    let explored = smoothstep(0.25, 0.75, sample(in.uv).a + 0.4 * (high - 0.5));
    let cover = mix(1.0, 0.55, explored) * (1.0 - sample_in_sight(in.uv).a);
    let color = mix(vec3f(0.05, 0.06, 0.13), vec3f(0.2, 0.22, 0.36), low * (0.4 + 0.6 * high));
    return vec4f(color, 1.0) * cover;
}
