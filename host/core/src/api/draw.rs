//! `copra.draw/1`.

use copra::{Buffer, Encoder, Property, Result, Wire};
use copra_abi::draw::{Clip, Draw, Piece, Projection, TextureFlags, View};
use copra_abi::{
    ByValue, ComponentId, Encoded, Host, MaterialId, NodeId, Outcome, RSlice, RStr, TextureId,
    ViewId,
};

use super::guard;
use crate::draw::Drawing;
use crate::scene::Scene;

pub static DRAW: Draw = Draw {
    set_pieces,
    create_texture,
    write_texture,
    read_texture,
    retain_texture,
    release_texture,
    set_clip,
    remove_clip,
    set_view,
    remove_view,
    projection,
    create_material,
    uniforms,
    set_uniform,
    set_material_texture,
    use_material,
    destroy_material,
};

fn drawing<T>(host: Host, body: impl FnOnce(&mut Drawing, &mut Scene) -> Result<T>) -> Outcome<T> {
    guard(host, |engine| body(&mut engine.drawing.borrow_mut(), &mut engine.scene.borrow_mut()))
}

/// For a function that has nothing to do if its handle is stale.
fn ending(host: Host, body: impl FnOnce(&mut Drawing, &mut Scene)) {
    super::quiet(host, (), |engine| {
        body(&mut engine.drawing.borrow_mut(), &mut engine.scene.borrow_mut())
    });
}

extern "C" fn set_pieces(
    host: Host,
    component: ComponentId,
    pieces: RSlice<'_, Piece<'_>>,
) -> Outcome {
    guard(host, |engine| engine.components.set_pieces(component, &pieces))
}

extern "C" fn create_texture(
    host: Host,
    size: ByValue<[u32; 2]>,
    flags: TextureFlags,
    pixels: RSlice<'_, u8>,
) -> Outcome<TextureId> {
    drawing(host, |drawing, _| drawing.textures.create(size.0.into(), flags, &pixels))
}

extern "C" fn write_texture(
    host: Host,
    texture: TextureId,
    area: ByValue<[u32; 4]>,
    pixels: RSlice<'_, u8>,
) -> Outcome {
    let [x, y, width, height] = area.0;
    drawing(host, |drawing, _| {
        drawing.textures.write(texture, [x, y].into(), [width, height].into(), &pixels)
    })
}

extern "C" fn read_texture(host: Host, texture: TextureId, out: &mut Buffer) -> Outcome {
    guard(host, |engine| {
        let pixels = engine.texture_reader.read(&mut engine.drawing.borrow_mut(), texture)?;
        out.extend_from_copy_slice(&pixels);
        Ok(())
    })
}

extern "C" fn retain_texture(host: Host, texture: TextureId) -> Outcome<[u32; 2]> {
    drawing(host, |drawing, _| {
        drawing.textures.retain(texture).map(|index| drawing.textures[index].size.into())
    })
}

extern "C" fn release_texture(host: Host, texture: TextureId) {
    ending(host, |drawing, _| drawing.textures.release(texture));
}

extern "C" fn set_clip(host: Host, node: NodeId, clip: Clip) -> Outcome {
    drawing(host, |drawing, scene| {
        scene.slot(node).and_then(|slot| drawing.set_clip(scene, slot, clip))
    })
}

extern "C" fn remove_clip(host: Host, node: NodeId) {
    ending(host, |drawing, scene| {
        scene.try_slot(node).into_iter().for_each(|slot| drawing.remove_clip(scene, slot))
    });
}

extern "C" fn set_view(host: Host, id: ViewId, view: View) -> Outcome<ViewId> {
    drawing(host, |drawing, scene| drawing.set_view(scene, id, view))
}

extern "C" fn remove_view(host: Host, id: ViewId) {
    ending(host, |drawing, scene| drawing.remove_view(scene, id));
}

extern "C" fn projection(host: Host, node: NodeId) -> Outcome<Projection> {
    guard(host, |engine| {
        let scene = engine.scene.borrow();
        engine.drawing.borrow().projection(&scene, scene.slot(node)?, engine.display.picture_fit())
    })
}

extern "C" fn create_material(
    host: Host,
    file: RStr<'_>,
    source: RStr<'_>,
    textures: Encoded<'_>,
) -> Outcome<MaterialId> {
    guard(host, |engine| {
        let (file, textures) =
            (engine.platform.files().shown(&file), Wire::from(textures).decode()?);
        engine.drawing.borrow_mut().create_material(&file, &source, textures)
    })
}

extern "C" fn uniforms(host: Host, material: MaterialId, out: &mut Buffer) -> Outcome {
    drawing(host, |drawing, _| {
        drawing
            .material(material)
            .map(|material| material.uniforms().encode(&mut Encoder::new(out)))
    })
}

extern "C" fn set_uniform(
    host: Host,
    material: MaterialId,
    name: RStr<'_>,
    value: RSlice<'_, f32>,
) -> Outcome {
    drawing(host, |drawing, _| drawing.material(material)?.set_uniform(&name, &value))
}

extern "C" fn set_material_texture(
    host: Host,
    material: MaterialId,
    name: RStr<'_>,
    texture: TextureId,
) -> Outcome {
    drawing(host, |drawing, _| drawing.set_material_texture(material, &name, texture))
}

extern "C" fn use_material(host: Host, node: NodeId, material: MaterialId) -> Outcome {
    drawing(host, |drawing, scene| {
        scene.slot(node).and_then(|slot| drawing.use_material(scene, slot, material))
    })
}

extern "C" fn destroy_material(host: Host, material: MaterialId) {
    ending(host, |drawing, scene| drawing.destroy_material(scene, material));
}
