//! Assets and files. The host decides which paths a game with scripts may use.

use copra::draw::{Texture, TextureOptions, premultiply};
use copra::glam::UVec2;
use copra::standard::image::Image;
use copra::{Context, Node};

calls! {
    bridge, cx;
    load(kind: String, path: String, keeper: Node) => <[_; 2]>::from(cx.load_any(&kind, &path, keeper)?);
    createImage(name: String, size: UVec2, pixels: Box<[u8]>, keeper: Node) => {
        let mut pixels = pixels;
        premultiply(&mut pixels);
        let texture = Texture::new(cx, size, &pixels, TextureOptions::default())?;
        cx.insert_asset(&name, Image::new(texture, 1.0))?.keep_with(cx, keeper)?
    };
    preload(number: u32, paths: Vec<String>, keeper: Node) => {
        let preload = cx.preload(&paths)?;
        preload.keep_with(cx, keeper)?;
        drop(bridge.preloads.borrow_mut().insert(number, preload))
    };
    preloadProgress(number: u32) => {
        let preload = bridge.preloads.borrow().get(&number).cloned();
        preload.context("the load has ended")?.progress(cx)?
    };
    endPreload(number: u32) => drop(bridge.preloads.borrow_mut().remove(&number));

    readText(path: String) => cx.read_text(&path)?;
    readBytes(path: String) => cx.read_bytes(&path)?.into_boxed_slice();
    writeText(path: String, text: String) => cx.user_files().write(&path, text)?;
    writeBytes(path: String, bytes: Box<[u8]>) => cx.user_files().write(&path, bytes)?;
    removeFile(path: String) => cx.user_files().remove(&path)?;
    listFiles(folder: String) => cx.user_files().list(&folder)?;
    fileExists(path: String) => cx.user_files().exists(&path)?;
}
