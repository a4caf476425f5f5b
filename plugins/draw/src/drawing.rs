//! The component.

use copra::prelude::*;
use copra::reflect::{Encoder, Field, Schema, Wire, decode_record};
use copra::standard::shapes::{DrawDef, Shape};

use crate::list::ShapeReader;
use crate::mesh::Mesh;

/// The key by which `Draw::push` appends. It always reads as empty.
const MORE: &str = "more_shapes";

#[derive(Default)]
pub struct Drawing {
    def: DrawDef,
    reader: ShapeReader,
    mesh: Mesh,
    /// How many of the shapes are in the mesh.
    meshed: usize,
    /// The most pixels for each unit at which the mesh's curves look round.
    detail: f32,
}

impl Drawing {
    /// Whether its curves were cut for a scale too far from that at which it now shows, or it has
    /// begun to fade with strokes that overlap.
    pub fn is_out_of_date(&self, cx: &Cx, node: Node) -> Result<bool> {
        Ok(self.mesh.depends_on_scale() && !self.suits(scale(cx, node)?)
            || self.mesh.may_overlap() && self.is_see_through(cx, node)?)
    }

    fn is_see_through(&self, cx: &Cx, mut node: Node) -> Result<bool> {
        while self.def.blend == Blend::Normal && node.opacity(cx)? >= 255.0 {
            node = node.parent(cx)?;
            if node.is_none() || !node.cascade_opacity(cx)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn suits(&self, scale: f32) -> bool {
        (self.detail / 8.0..=self.detail).contains(&scale)
    }
}

fn scale(cx: &Cx, node: Node) -> Result<f32> {
    let scale = node.projection(cx)?.pixels_per_unit();
    Ok(if scale.is_nan() { 1.0 } else { scale.clamp(1e-4, 1e6) })
}

impl Component for Drawing {
    const TYPE: &'static str = "draw";
    const RUNS_IN_EDIT_MODE: bool = true;

    // All that is no property is worked out again in `draw`.
    fn on_reload(&mut self, _: &Cx) -> Result {
        Ok(())
    }

    fn draw(&mut self, cx: &Cx, canvas: &mut Canvas) -> Result {
        let scale = scale(cx, cx.node())?;
        if !self.suits(scale) {
            self.detail = scale.log2().ceil().exp2().max(scale);
            self.meshed = 0;
        }
        let see_through = self.is_see_through(cx, cx.node())?;
        if see_through && self.mesh.may_overlap() || self.mesh.smooth != self.def.smooth {
            self.meshed = 0;
        }
        // Taken, so that a failure below leaves no half-made mesh to build on.
        let first = std::mem::take(&mut self.meshed);
        if first == 0 {
            self.mesh.clear();
        }
        (self.mesh.see_through, self.mesh.smooth) = (see_through, self.def.smooth);
        for (index, shape) in self.def.shapes.iter().enumerate().skip(first) {
            let added = self.mesh.add(shape, 1.0 / self.detail);
            added.map_err(|error| error.context(format_args!("shape {}", index + 1)))?;
        }
        self.meshed = self.def.shapes.len();
        self.mesh.draw(canvas.blend(self.def.blend));
        Ok(())
    }
}

// By hand, so that new shapes reuse the memory of those that they replace.
impl Properties for Drawing {
    fn fields() -> Vec<Field> {
        let mut more = Field::of::<Vec<Shape>>(MORE, "Setting it adds these to `shapes`.");
        (more.hidden, more.default) = (true, Value::List(Vec::new()));
        DrawDef::fields().into_iter().chain([more]).collect()
    }

    fn encode_entries(&self, out: &mut Encoder<'_>) {
        self.def.encode_entries(out);
    }

    fn get(&self, key: &str, out: &mut Encoder<'_>) -> bool {
        if key == MORE {
            out.list(|_| {});
        }
        key == MORE || self.def.get(key, out)
    }

    fn set(&mut self, key: &str, value: Wire<'_>) -> Result<bool> {
        match key {
            "shapes" => {
                self.reader.replace(&mut self.def.shapes, value)?;
                self.meshed = 0;
            }
            MORE => self.reader.append(&mut self.def.shapes, value)?,
            _ => return self.def.set(key, value),
        }
        Ok(true)
    }
}

impl Property for Drawing {
    const TYPE_DOC: &'static str = "Draws lines, circles, polygons and other shapes.";

    fn schema() -> Schema {
        Schema::Record { fields: Self::fields() }
    }

    fn encode(&self, out: &mut Encoder<'_>) {
        out.record(|out| self.encode_entries(out));
    }

    fn decode(value: Wire<'_>) -> Result<Self> {
        decode_record(value)
    }
}
