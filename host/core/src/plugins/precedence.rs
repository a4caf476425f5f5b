//! What the standard plugins have added since 1.0 gives way to a game's or a stranger's of the same
//! name, since those may have had the name first. The lists here are of 1.0, and never grow.

use copra_abi::Interface;
use copra_abi::actions::ActionType;
use copra_abi::assets::Loader;
use copra_abi::components::ComponentType;
use copra_abi::system::System;

use super::Library;

/// Goes before the name of a standard component or action type that has given way.
pub const DISPLACED_PREFIX: &str = "copra_";

const PLUGINS: &str = "audio draw effects flow font gamepad image label particles physics \
    physics-arcade physics-rapier plist sprite storage tilemap ui";

const COMPONENTS: &str = "body button camera character collider color_layer cross_fade_transition \
    draw fade_transition flip_transition gradient_layer grid joint label loading_screen mask \
    material menu modal motion_streak move_in_transition multiplex parallax particles \
    physics_debug pin progress radial_wipe_transition render_target scene_link scroll_view \
    slide_transition slider sound sprite text_field tile_collider tilemap timeline toggle \
    zoom_transition";

const INTERFACES: &str = "copra.audio/1 copra.physics/1 copra.storage/1 copra.target-files/1 \
    copra.text/1 copra.tilemap/1";

const PHYSICS_BACKEND: &str = "copra.physics-backend/1";

/// Each kind of asset, with its extensions.
const LOADERS: [(&str, &str); 9] = [
    ("animations", "plist"),
    ("atlas", "plist"),
    ("audio", "wav wave ogg oga mp3 flac"),
    ("bitmap_font", "fnt"),
    ("image", "png jpg jpeg webp bmp tga tif tiff pvr ccz gif ktx ktx2 pkm dds astc psd"),
    ("outline_font", "ttf otf ttc otc woff woff2"),
    ("particles", "plist"),
    ("shader", "wgsl"),
    ("tilemap", "tmx"),
];

fn has_word(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// Whether 1.0 loaded files with this extension as this kind of asset.
pub fn was_loaded_in_1_0(kind: &str, extension: &str) -> bool {
    LOADERS.iter().any(|loader| loader.0 == kind && has_word(loader.1, extension))
}

impl Library {
    /// Whether it is a standard plugin that 1.0 did not have.
    pub fn id_gives_way(&self) -> bool {
        self.gives_way(System::ID, self.id())
    }

    /// Whether it is a standard plugin, and has added this since 1.0. A type that it defines while
    /// running is a script's, and so the game's. Loaders give way for each extension instead.
    pub fn gives_way(&self, id: &str, name: &str) -> bool {
        let is_listed = || self.manifest.provides.iter().any(|it| it.id == id && it.name == name);
        let is_new = || match id {
            System::ID => !has_word(PLUGINS, name),
            ComponentType::ID => !has_word(COMPONENTS, name),
            ActionType::ID => true,
            Loader::ID => false,
            PHYSICS_BACKEND => !has_word("arcade rapier", name),
            _ => !has_word(INTERFACES, id),
        };
        self.is_standard && is_new() && is_listed()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_names_count_as_released() {
        assert_eq!([PLUGINS, COMPONENTS].map(|list| list.split(' ').count()), [17, 41]);
        assert!(has_word(COMPONENTS, "progress") && !has_word(COMPONENTS, "progress_bar"));
        assert!(was_loaded_in_1_0("image", "png") && !was_loaded_in_1_0("image", "svg"));
    }
}
