//! Image files.

#![cfg_attr(feature = "libfuzzer", no_main)]

fn image(bytes: &[u8]) {
    if let Ok(pixels) = copra_plugin_image::decode(bytes) {
        assert_eq!(pixels.rgba.len(), 4 * pixels.size.element_product() as usize);
    }
}

copra_fuzz::main!("image" => image);
