// An old monitor: a bulging screen, split colours and scan lines.
struct Uniforms {
    strength: f32,
}

fn fragment(in: Fragment) -> vec4f {
    let centered = 2.0 * in.uv - 1.0;
    let bent = centered * (1.0 + 0.08 * uniforms.strength * dot(centered, centered));
    let uv = 0.5 * bent + 0.5;
    let split = vec2f(0.004 * uniforms.strength, 0.0);
    let color = vec3f(sample(uv + split).r, sample(uv).g, sample(uv - split).b);
    let lines = 1.0 + 0.22 * uniforms.strength * sin(1.5708 * in.local.y + 4.0 * time());
    let inside = smoothstep(0.0, 0.012, 1.0 - max(abs(bent.x), abs(bent.y)));
    return vec4f(color * lines * inside, 1.0) * in.color;
}
