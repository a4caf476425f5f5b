// Turns a picture white, by `amount` from 0 to 1.
struct Uniforms { amount: f32 }

fn fragment(in: Fragment) -> vec4f {
    let color = sample(in.uv) * in.color;
    return mix(color, vec4f(color.a), uniforms.amount);
}
