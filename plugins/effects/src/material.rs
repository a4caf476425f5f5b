//! The material.

use copra::prelude::*;
use copra::reflect::{Encoder, Field, Schema, Wire, decode_record, unknown};
use copra::standard::effects::{MaterialDef, Uniform};
use copra::standard::image::Image;

use crate::Tracking;
use crate::capture::Capture;
use crate::shader::{Program, Wgsl};

#[derive(Default)]
pub struct Shading {
    def: MaterialDef,
    program: Option<Program>,
    /// Keeps the file loaded, for other nodes to share.
    source: Option<Asset<Wgsl>>,
    images: Vec<Asset<Image>>,
    capture: Option<Capture>,
    enabled: bool,
}

impl Shading {
    /// The compiled shader with its names, unless there is none or it is broken.
    fn working(&self) -> Option<(&copra::draw::CompiledShader, &Program)> {
        let program = self.program.as_ref()?;
        Some((program.compiled.as_ref().ok()?, program))
    }

    fn compile(&mut self, cx: &Cx) -> Result {
        let source = (!self.def.shader.is_empty()).then(|| cx.load::<Wgsl>(&self.def.shader));
        self.source = source.transpose().map_err(|error| error.at_key("shader"))?;
        self.program = self.source.as_ref().map(|source| source.compile(cx)).transpose()?;
        if let Some(Program { compiled: Err(error), .. }) = &self.program {
            cx.error(format_args!("{error}\nthe node is drawn without its shader"));
        }
        Ok(())
    }

    fn check_uniform(&self, name: &str, value: Uniform) -> Result {
        if !value.floats().iter().all(|float| float.is_finite()) {
            bail!("{name} must be finite, but is {:?}", value.floats());
        }
        let Some((_, Program { uniforms, .. })) = self.working() else { return Ok(()) };
        let Some(declared) = uniforms.get(name) else {
            return Err(unknown("uniform", name, uniforms.keys()).context(&self.def.shader));
        };
        let (wanted, given) = (declared.floats().len(), value.floats().len());
        if wanted != given {
            bail!("{name} takes {wanted} number(s) in {}, but is given {given}", self.def.shader);
        }
        Ok(())
    }

    /// Changes the uniforms that a table names, in place: a tween does this in every frame.
    fn set_uniforms(&mut self, table: Wire<'_>) -> Result {
        for (name, value) in table.record()? {
            self.check_uniform(name, value.decode().context(name)?)?;
        }
        for (name, value) in table.record()? {
            match self.def.uniforms.get_mut(name) {
                Some(uniform) => *uniform = value.decode()?,
                None => drop(self.def.uniforms.insert(name.to_owned(), value.decode()?)),
            }
        }
        Ok(())
    }

    /// Forgets the values that a new shader has no use for.
    fn drop_unused(&mut self) {
        let mut uniforms = std::mem::take(&mut self.def.uniforms);
        uniforms.retain(|name, value| self.check_uniform(name, *value).is_ok());
        self.def.uniforms = uniforms;
        if let Some(Program { compiled: Ok(_), textures, .. }) = &self.program {
            self.def.textures.retain(|name, _| textures.contains(name));
        }
    }

    fn bind(&mut self, cx: &Cx) -> Result {
        for (name, zero) in self.program.iter().flat_map(|program| &program.uniforms) {
            self.def.uniforms.entry(name.clone()).or_insert(*zero);
        }
        self.send_uniforms(cx)?;
        self.send_textures(cx).map_err(|error| error.in_key("textures"))?;
        self.show(cx)
    }

    fn send_uniforms(&self, cx: &Cx) -> Result {
        let Some((material, _)) = self.working() else { return Ok(()) };
        let mut uniforms = self.def.uniforms.iter();
        uniforms.try_for_each(|(name, value)| material.set_uniform(cx, name, value.floats()))
    }

    fn send_textures(&mut self, cx: &Cx) -> Result {
        let Some((material, Program { textures, .. })) = self.working() else { return Ok(()) };
        if let Some(name) = self.def.textures.keys().find(|name| !textures.contains(name)) {
            return Err(unknown("sampled texture", name, textures).context(&self.def.shader));
        }
        let mut images = Vec::new();
        for name in textures {
            let path = self.def.textures.get(name).filter(|path| !path.is_empty());
            let image = path.map(|path| cx.load::<Image>(path)).transpose()?;
            let texture = image.as_ref().map(|image| image.texture.clone());
            material.set_texture(cx, name, &texture.unwrap_or_default())?;
            images.extend(image);
        }
        self.images = images;
        Ok(())
    }

    fn captures(&self) -> bool {
        self.enabled && self.def.subtree && self.working().is_some()
    }

    fn show(&mut self, cx: &Cx) -> Result {
        if !self.captures() {
            self.capture = None;
        }
        let material = self.working().filter(|_| self.enabled);
        cx.node().set_shader(cx, material.map(|(material, _)| material))
    }
}

impl Tracking for Shading {
    fn track(&mut self, cx: &Cx, this: Handle<Self>, _: f32) -> Result {
        if self.captures() && Capture::refresh(&mut self.capture, cx, this.node())? {
            this.redraw(cx)?;
        }
        Ok(())
    }
}

impl Component for Shading {
    const TYPE: &'static str = "material";
    const RUNS_IN_EDIT_MODE: bool = true;

    fn on_load(&mut self, cx: &Cx) -> Result {
        self.compile(cx)?;
        for (name, value) in &self.def.uniforms {
            self.check_uniform(name, *value).map_err(|error| error.in_key("uniforms"))?;
        }
        self.bind(cx)
    }

    fn on_change(&mut self, cx: &Cx, key: &str) -> Result {
        match key {
            "uniforms" => self.send_uniforms(cx),
            "shader" => {
                self.compile(cx)?;
                self.drop_unused();
                self.bind(cx)
            }
            _ => self.bind(cx),
        }
    }

    fn on_enable(&mut self, cx: &Cx) -> Result {
        self.enabled = true;
        self.show(cx)
    }

    fn on_disable(&mut self, cx: &Cx) -> Result {
        self.enabled = false;
        // A removed one ends its shader by dropping it, which leaves alone one that replaces it.
        if cx.component().exists(cx) { self.show(cx) } else { Ok(()) }
    }

    fn draw(&mut self, _: &Cx, canvas: &mut Canvas) -> Result {
        if let Some(capture) = &self.capture {
            canvas.texture(&capture.texture).quad(capture.quad(capture.area, capture.area));
        }
        Ok(())
    }
}

// By hand, for the sake of `set_uniforms`.
impl Properties for Shading {
    fn fields() -> Vec<Field> {
        MaterialDef::fields()
    }

    fn encode_entries(&self, out: &mut Encoder<'_>) {
        self.def.encode_entries(out);
    }

    fn get(&self, key: &str, out: &mut Encoder<'_>) -> bool {
        self.def.get(key, out)
    }

    fn set(&mut self, key: &str, value: Wire<'_>) -> Result<bool> {
        match key {
            "uniforms" => self.set_uniforms(value).map(|()| true),
            _ => self.def.set(key, value),
        }
    }
}

impl Property for Shading {
    const TYPE_DOC: &'static str = "Draws its node with a shader.";

    fn schema() -> Schema {
        MaterialDef::schema()
    }

    fn encode(&self, out: &mut Encoder<'_>) {
        self.def.encode(out);
    }

    fn decode(value: Wire<'_>) -> Result<Self> {
        decode_record(value)
    }
}
