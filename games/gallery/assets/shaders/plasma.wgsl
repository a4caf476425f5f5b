// Folded bands of colour, made from nothing but the position and the time.
struct Uniforms {
    zoom: f32,
    swirl: f32,
    hue: f32,
}

fn fragment(in: Fragment) -> vec4f {
    var p = (in.uv - 0.5) * vec2f(1.4, 1.0) * uniforms.zoom;
    for (var i = 1.0; i < 5.0; i += 1.0) {
        p += uniforms.swirl / i * sin(i * 1.7 * p.yx + 0.6 * time() + vec2f(i, 2.0 * i));
    }
    let phase = 0.16 * (p.x + p.y) + uniforms.hue + vec3f(0.0, 0.15, 0.3);
    let color = vec3f(0.56, 0.45, 0.6) + vec3f(0.44, 0.38, 0.3) * cos(6.2832 * phase);
    return vec4f(color, 1.0) * in.color;
}
