// Burns the picture away wherever the `noise` texture is darker than `amount`.
struct Uniforms {
    amount: f32,
    ember: vec3f,
}

fn fragment(in: Fragment) -> vec4f {
    let left = sample_noise(in.uv).r - uniforms.amount;
    let picture = sample(in.uv);
    let glowing = mix(uniforms.ember * picture.a, picture.rgb, smoothstep(0.02, 0.09, left));
    return vec4f(glowing, picture.a) * smoothstep(0.0, 0.015, left) * in.color;
}
