//! Draws what a script's `draw` has asked for.

use copra::draw::{Blend, Canvas, Quad, Texture, Vertex};
use copra::glam::Vec2;
use copra::standard::image::Picture;
use copra::{AnyComponent, Color, Context, Cx, Property, Rect, Result};

#[derive(Property)]
enum Command {
    Blend { blend: Blend },
    Fill { rect: Rect, color: Color },
    Picture { image: String, frame: String, rect: Rect, color: Color },
    Mesh { image: String, points: Vec<Vec2>, uvs: Vec<Vec2>, colors: Vec<Color>, indices: Vec<u32> },
}

/// Gives the pictures that it drew with.
fn show(cx: &Cx, commands: Vec<Command>) -> Result<Vec<Picture>> {
    let (mut canvas, mut pictures) = (Canvas::default(), Vec::new());
    let mut load = |image: &str, frame: &str| -> Result<_> {
        let picture = Picture::load(cx, image, frame)?;
        let frame = picture.as_ref().map(Picture::frame);
        pictures.extend(picture);
        Ok(frame)
    };
    for command in commands {
        match command {
            Command::Blend { blend } => {
                canvas.blend(blend);
            }
            Command::Fill { rect, color } => {
                canvas.texture(&Texture::default()).quad(Quad::new(rect).color(color));
            }
            Command::Picture { image, frame, rect, color } => {
                load(&image, &frame)?.context("the picture has no name")?.draw(
                    &mut canvas,
                    rect,
                    color,
                );
            }
            Command::Mesh { image, points, uvs, colors, indices } => {
                let texture = load(&image, "")?.map(|frame| frame.texture).unwrap_or_default();
                let vertex = |(place, position): (usize, Vec2)| Vertex {
                    position,
                    uv: uvs.get(place).copied().unwrap_or_default(),
                    color: colors.get(place).or(colors.last()).copied().unwrap_or_default(),
                };
                canvas.texture(&texture).mesh(points.into_iter().enumerate().map(vertex), indices);
            }
        }
    }
    canvas.show(cx).map(|()| pictures)
}

calls! {
    bridge, cx;
    show(component: AnyComponent, commands: Vec<Command>) => {
        let pictures = show(&cx.acting_for(component), commands)?;
        drop(bridge.pictures.borrow_mut().insert(component, pictures))
    };
    redraw(component: AnyComponent) => component.redraw(cx)?;
    forgetPictures(component: AnyComponent) => drop(bridge.pictures.borrow_mut().remove(&component));
}
