//! WGSL files: loading them, and finding the names that they use.

use std::collections::{BTreeMap, BTreeSet};

use copra::draw::CompiledShader;
use copra::prelude::*;
use copra::standard::effects::{Shader, Uniform};
use copra::{AssetKind, Loader, Parts, Source};

const LARGEST_FILE: usize = 1 << 20;

/// A [`Shader`] as this plugin holds it.
#[derive(Default, Properties)]
pub struct Wgsl {
    #[property(flatten)]
    shader: Shader,
    #[property(skip)]
    facts: Value,
}

impl AssetKind for Wgsl {
    const KIND: &'static str = Shader::KIND;
}

/// A shader's names, and the shader itself if it compiles.
pub struct Program {
    pub compiled: Result<CompiledShader>,
    /// Each uniform, at 0.
    pub uniforms: BTreeMap<String, Uniform>,
    pub textures: Vec<String>,
}

impl Wgsl {
    pub fn compile(&self, cx: &Cx) -> Result<Program> {
        let Shader { file, source, .. } = &self.shader;
        let words = words(source);
        let textures = sampled_textures(&words);
        let compiled = CompiledShader::new(cx, file, source, &textures);
        let floats = match &compiled {
            Ok(material) => material.uniforms(cx)?,
            // Tweens and calls that name a uniform go on working while the shader is broken.
            Err(_) => declared_uniforms(&words),
        };
        let uniform = |(name, floats): (String, Vec<f32>)| Some((name, Uniform::new(&floats)?));
        let uniforms = floats.into_iter().filter_map(uniform).collect();
        Ok(Program { compiled, uniforms, textures: textures.into_iter().map(Into::into).collect() })
    }
}

pub struct WgslLoader;

impl Loader for WgslLoader {
    type Asset = Wgsl;
    type Decoded = Shader;
    const EXTENSIONS: &'static [&'static str] = &["wgsl"];

    fn decode(source: &mut Source<'_>) -> Result<Shader> {
        if source.bytes.len() > LARGEST_FILE {
            bail!("a shader may be at most 1 MiB, and this is {} bytes", source.bytes.len());
        }
        Ok(Shader::new(&*source.path, copra::reflect::decode_text(source.bytes)?))
    }

    // One that does not compile still loads, so that preloading it does not end the game.
    fn finish(cx: &Cx, shader: Shader, _: &mut Parts) -> Result<Wgsl> {
        let mut wgsl = Wgsl { shader, facts: Value::record() };
        let Program { compiled, uniforms, textures } = wgsl.compile(cx)?;
        let counts = uniforms.into_iter().map(|(name, value)| (name, value.floats().len()));
        wgsl.facts = match compiled {
            Ok(_) => {
                let counts: BTreeMap<_, _> = counts.collect();
                wgsl.facts.with("uniforms", counts).with("textures", textures)
            }
            Err(error) => wgsl.facts.with("error", error.to_string()),
        };
        Ok(wgsl)
    }

    fn facts(wgsl: &Wgsl) -> Value {
        wgsl.facts.clone()
    }
}

/// The source's words and punctuation marks, without its comments.
pub fn words(source: &str) -> Vec<&str> {
    let in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let (mut words, mut rest, mut open_comments) = (Vec::new(), source, 0_u32);
    while let Some(first) = rest.chars().next() {
        let length = if rest.starts_with("/*") {
            open_comments += 1;
            2
        } else if open_comments > 0 && rest.starts_with("*/") {
            open_comments -= 1;
            2
        } else if open_comments > 0 || first.is_whitespace() {
            first.len_utf8()
        } else if rest.starts_with("//") {
            rest.find(['\n', '\r']).unwrap_or(rest.len())
        } else {
            let end = rest.find(|letter| !in_word(letter)).unwrap_or(rest.len());
            let word = &rest[..end.max(first.len_utf8())];
            words.push(word);
            word.len()
        };
        rest = &rest[length..];
    }
    words
}

/// The `NAME` of each `sample_NAME` that is called and not defined.
pub fn sampled_textures<'a>(words: &[&'a str]) -> Vec<&'a str> {
    let pairs = || words.array_windows();
    let defined: BTreeSet<_> = pairs().filter(|[word, _]| *word == "fn").map(|[_, f]| f).collect();
    let called = pairs().filter(|[name, next]| *next == "(" && !defined.contains(name));
    let names: BTreeSet<_> = called.filter_map(|[name, _]| name.strip_prefix("sample_")).collect();
    names.into_iter().collect()
}

/// The members of `struct Uniforms`, as far as they can be made out in a broken shader.
pub fn declared_uniforms(words: &[&str]) -> BTreeMap<String, Vec<f32>> {
    let start = words.array_windows().position(|pair| *pair == ["struct", "Uniforms"]);
    let body = &words[start.unwrap_or(words.len())..];
    let members = body.array_windows().take_while(|[word, _, _]| *word != "}");
    let floats = |kind: &str| (2..=4).find(|count| kind.starts_with(&format!("vec{count}")));
    members
        .filter(|[_, mark, _]| *mark == ":")
        .map(|[name, _, kind]| (name.to_string(), vec![0.0; floats(kind).unwrap_or(1)]))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_real_calls_name_textures() {
        let source = "fn sample_twice(uv: vec2f) -> vec4f { return sample_ramp (uv) + sample(uv); }
            // sample_line(uv)
            /* sample_block(uv) /* nested */ sample_still(uv) */
            fn f() { let sample_count = 2; sample_twice(sample_größe(uv).xy); my_sample_x(uv); }";
        assert_eq!(sampled_textures(&words(source)), ["größe", "ramp"]);
    }

    #[test]
    fn a_broken_shader_still_has_uniforms() {
        let source =
            "struct Uniforms { a: f32 /* b: f32 */ tint: vec3<f32>, at: vec2f } fn f(x: f32";
        let found = declared_uniforms(&words(source));
        let counts: Vec<_> = found.iter().map(|(name, floats)| (&**name, floats.len())).collect();
        assert_eq!(counts, [("a", 1), ("at", 2), ("tint", 3)]);
    }
}
