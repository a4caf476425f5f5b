//! Checking a user's WGSL, and joining it to the prelude. It needs no GPU.

use std::fmt::Write;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use copra::{Error, Result, bail};
use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{AddressSpace, Module, Scalar, Span, TypeInner, front};

pub const MOST_TEXTURES: usize = 8;
const COMMON: &str = include_str!("common.wgsl");
const PRELUDE: &str = include_str!("prelude.wgsl");
const LONGEST_SOURCE: usize = 1 << 20;
const SIGNATURE: &str = "it must define `fn fragment(in: Fragment) -> vec4f`";
/// The functions of WGSL that WebGL2 and OpenGL before version 4 do not have.
const NOT_IN_GL: [&str; 10] = [
    "countOneBits",
    "countTrailingZeros",
    "extractBits",
    "firstLeadingBit",
    "firstTrailingBit",
    "insertBits",
    "ldexp",
    "pack4x8snorm",
    "pack4x8unorm",
    "reverseBits",
];

/// How much of WGSL a GPU can run, and how it reads the scene's arrays.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// All of it, with storage buffers: Vulkan, Metal, Direct3D 12 and WebGPU.
    WebGpu,
    /// All of it, with textures. Lavapipe fetches texels for eight vertices at once, but reads a
    /// buffer word by word for each.
    Software,
    /// What WebGL2 can, which has no storage buffers. OpenGL is also held to it.
    Gl,
}

impl Dialect {
    /// The engine's own shaders.
    pub fn common_shader(self) -> String {
        const WEBGPU: &str = include_str!("webgpu.wgsl");
        const TEXTURES: &str = include_str!("array_textures.wgsl");
        match self {
            Self::WebGpu => [COMMON, WEBGPU, include_str!("array_buffers.wgsl")].concat(),
            Self::Software => [COMMON, WEBGPU, TEXTURES].concat(),
            // Nothing is drawn in perspective, so the attribute only saves time.
            Self::Gl => {
                COMMON.replace("@interpolate(linear) ", "") + include_str!("gl.wgsl") + TEXTURES
            }
        }
    }
}

pub struct Shader {
    /// Different for every shader that is ever compiled.
    pub number: u64,
    file: String,
    users: String,
    /// The declarations of its uniforms and textures.
    bindings: String,
    pub textures: Vec<String>,
    /// Each uniform's name and place among the floats.
    pub uniforms: Vec<(String, Range<usize>)>,
    pub float_count: usize,
}

/// WGSL with its comments left out, and its lines where they were.
fn without_comments(source: &str) -> String {
    let (mut code, mut rest, mut depth) = (String::new(), source, 0u32);
    while let Some(letter) = rest.chars().next() {
        let skipped = match rest.get(..2) {
            Some("//") if depth == 0 => rest.find('\n').unwrap_or(rest.len()),
            Some(mark @ ("/*" | "*/")) if mark == "/*" || depth > 0 => {
                depth = if mark == "/*" { depth + 1 } else { depth - 1 };
                code.push(' ');
                2
            }
            _ => {
                code.extend((depth == 0 || letter == '\n').then_some(letter));
                letter.len_utf8()
            }
        };
        rest = &rest[skipped..];
    }
    code
}

/// Each word of some code, with its line.
fn words(code: &str) -> impl Iterator<Item = (usize, &str)> {
    code.lines().zip(1..).flat_map(|(line, number)| {
        let words = line.split(|letter: char| !(letter.is_alphanumeric() || "_@".contains(letter)));
        words.filter(|word| !word.is_empty()).map(move |word| (number, word))
    })
}

/// WebGL2 takes only uniforms whose size is a multiple of 16 bytes. Aligning the first rounds the
/// size up, and moves none of them.
fn with_padded_uniforms(users: &str) -> String {
    let code = without_comments(users);
    let members = code.match_indices("struct").find_map(|(at, word)| {
        let named = code[at + word.len()..].trim_start().strip_prefix("Uniforms")?;
        named.trim_start().strip_prefix('{')
    });
    let Some(members) = members else { return code };
    let before = &code[..code.len() - members.len()];
    let first = members.split(':').next().unwrap_or_default();
    // A member can have only one alignment.
    let own = first.find("@align").and_then(|at| Some((at, at + first[at..].find(')')? + 1)));
    let (start, end) = own.unwrap_or_default();
    format!("{before}{}@align(16) {}", &members[..start], &members[end..])
}

/// The user's text comes first, so that its lines keep their numbers.
fn join(users: &str, bindings: &str, dialect: Dialect) -> String {
    [users, "\n", &dialect.common_shader(), PRELUDE, bindings].concat()
}

fn bindings(users: &str, textures: &[String]) -> Result<String> {
    let mut source = String::new();
    let code = without_comments(users);
    if words(&code).zip(words(&code).skip(1)).any(|(a, b)| (a.1, b.1) == ("struct", "Uniforms")) {
        source += "@group(2) @binding(0) var<uniform> uniforms: Uniforms;\n";
    }
    for (place, name) in textures.iter().enumerate() {
        if name.is_empty()
            || !name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
        {
            bail!("the texture name \"{name}\" must be made of letters, digits and _");
        }
        let (texture, sampler) = (2 + 2 * place, 3 + 2 * place);
        writeln!(
            source,
            "@group(2) @binding({texture}) var copra_texture{place}: texture_2d<f32>;
            @group(2) @binding({sampler}) var copra_sampler{place}: sampler;
            fn sample_{name}(uv: vec2f) -> vec4f {{
                let on_sheet = copra_on_sheet(uv, copra_places[{place}]);
                return textureSampleLevel(copra_texture{place}, copra_sampler{place}, on_sheet, 0.0);
            }}"
        )?;
    }
    Ok(source)
}

impl Shader {
    pub fn compile(file: &str, users: &str, textures: Vec<String>) -> Result<Self> {
        static COMPILED: AtomicU64 = AtomicU64::new(1);
        if textures.len() > MOST_TEXTURES || users.len() > LONGEST_SOURCE {
            bail!("{file}: a material has at most {MOST_TEXTURES} textures and 1 MiB of WGSL");
        }
        let is_engines = |word: &str| word.to_lowercase().starts_with("copra") || word == "@group";
        if let Some((line, word)) =
            words(&without_comments(users)).find(|(_, word)| is_engines(word))
        {
            bail!(
                "{file}:{line}: `{word}` is the engine's own; declare uniforms in `struct Uniforms`"
            );
        }
        let bindings = bindings(users, &textures).map_err(|error| error.context(file))?;
        let source = join(users, &bindings, Dialect::WebGpu);
        let located = |message: String, spans: &mut dyn Iterator<Item = Span>| {
            let starts = spans.filter_map(|span| span.to_range()).map(|range| range.start);
            Error::new(match starts.filter(|&start| start < users.len()).last() {
                Some(start) => {
                    format!("{file}:{}: {message}", 1 + users[..start].matches('\n').count())
                }
                None if message.contains("ragment") => format!("{file}:1: {SIGNATURE}"),
                None => format!(
                    "{file}:{}: the file ends too soon: {message}",
                    users.lines().count().max(1)
                ),
            })
        };
        let module = front::wgsl::parse_str(&source).map_err(|error| {
            let mut spans: Vec<_> = error.labels().map(|(span, _)| span).collect();
            spans.reverse();
            located(error.message().to_owned(), &mut spans.into_iter())
        })?;
        Validator::new(ValidationFlags::all(), Capabilities::LINEAR_INTERPOLATION)
            .validate(&module)
            .map_err(|error| {
                let message = Error::from(error.as_inner().clone()).to_string();
                located(message, &mut error.spans().map(|(span, _)| *span))
            })?;
        // These are valid WGSL, but no pipeline can be made of them, and a driver may crash.
        let (globals, overrides) = (&module.global_variables, &module.overrides);
        let unbound = globals.iter().filter(|(_, it)| it.space != AddressSpace::Private);
        let unset = overrides.iter().filter(|(_, it)| it.init.is_none());
        let mut spans = (unbound.map(|(it, _)| globals.get_span(it)))
            .chain(unset.map(|(it, _)| overrides.get_span(it)));
        if let Some(span) = spans.find(|it| it.to_range().is_some_and(|it| it.start < users.len()))
        {
            let advice =
                "nothing gives this a value; put it in `struct Uniforms`, or make it a `const`";
            return Err(located(advice.to_owned(), &mut [span].into_iter()));
        }
        let (uniforms, float_count) = uniforms(&module).map_err(|error| error.context(file))?;
        let number = COMPILED.fetch_add(1, Ordering::Relaxed);
        let (file, users) = (file.to_owned(), users.to_owned());
        Ok(Self { number, file, users, bindings, textures, uniforms, float_count })
    }

    pub fn source(&self, dialect: Dialect) -> String {
        match dialect {
            Dialect::WebGpu | Dialect::Software => join(&self.users, &self.bindings, dialect),
            Dialect::Gl => join(&with_padded_uniforms(&self.users), &self.bindings, dialect),
        }
    }

    /// The error for a shader that is valid, but that a driver has refused with `cause`.
    pub fn driver_error(&self, dialect: Dialect, cause: &str) -> Error {
        let (file, code) = (&self.file, without_comments(&self.users));
        let missing = words(&code).find(|(_, word)| NOT_IN_GL.contains(word));
        Error::new(match missing.filter(|_| dialect == Dialect::Gl) {
            Some((line, function)) => format!(
                "{file}:{line}: WebGL2 and OpenGL 3 have no `{function}`, so the material is left \
                 out; write the shader without that function"
            ),
            None => format!(
                "{file}: this GPU cannot run the shader, so the material is left out: {}",
                cause.trim()
            ),
        })
    }

    pub fn is_from(&self, users: &str, textures: &[String]) -> bool {
        self.users == users && self.textures == textures
    }
}

type Uniforms = Vec<(String, Range<usize>)>;

fn uniforms(module: &Module) -> Result<(Uniforms, usize)> {
    let declared = module.types.iter().find(|(_, of)| of.name.as_deref() == Some("Uniforms"));
    let Some(TypeInner::Struct { members, span }) = declared.map(|(_, of)| &of.inner) else {
        return Ok((Vec::new(), 4));
    };
    let mut uniforms = Vec::new();
    for member in members {
        let (name, first) = (member.name.clone().unwrap_or_default(), member.offset as usize / 4);
        let width = match module.types[member.ty].inner {
            TypeInner::Scalar(Scalar::F32) => 1,
            TypeInner::Vector { size, scalar: Scalar::F32 } => size as usize,
            _ => bail!("the uniform \"{name}\" must be an f32, vec2f, vec3f or vec4f"),
        };
        uniforms.push((name, first..first + width));
    }
    if *span > 16_384 {
        bail!("`Uniforms` is larger than 16 KiB");
    }
    Ok((uniforms, (*span as usize / 4).next_multiple_of(4)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn for_webgl_the_uniforms_take_a_multiple_of_16_bytes_and_keep_their_places() {
        let declarations = [
            "struct Uniforms { amount: f32 }",
            "// struct Uniforms {\nstruct /* */ Uniforms\n{ @size(8) @align(8) a: f32, b: vec2f, c: f32, }",
        ];
        for declaration in declarations {
            let users =
                format!("{declaration} fn fragment(in: Fragment) -> vec4f {{ return in.color; }}");
            let shader = Shader::compile("a.wgsl", &users, Vec::new()).unwrap();
            let module = front::wgsl::parse_str(&shader.source(Dialect::Gl)).unwrap();
            let found = module.types.iter().find(|(_, it)| it.name.as_deref() == Some("Uniforms"));
            let size = found.unwrap().1.inner.size(module.to_ctx());
            assert_eq!(size as usize, 4 * shader.float_count);
            assert_eq!(uniforms(&module).unwrap().0, shader.uniforms);
        }
    }
}
