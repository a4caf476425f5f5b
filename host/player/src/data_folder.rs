//! Where a game's saved data, its `user://` files and its log are.

use std::path::PathBuf;

use copra_core::config::Config;

pub fn data_folder(config: &Config, game: &str) -> Option<PathBuf> {
    let named = config.doc().get("storage").and_then(|table| table.get("folder")?.text().ok());
    if let Some(folder) = named.filter(|folder| !folder.is_empty()) {
        return std::path::absolute(folder).ok();
    }
    let id = Some(&*config.settings.game.storage_id).filter(|id| !id.is_empty()).unwrap_or(game);
    Some(directories::BaseDirs::new()?.data_dir().join("copra").join(folder_name(id)))
}

/// An id as one part of a path. No two ids give the same, and none leads out of the folder.
fn folder_name(id: &str) -> String {
    let escape = |byte: u8| match byte {
        b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_' => char::from(byte).to_string(),
        _ => format!("%{byte:02x}"),
    };
    if id.is_empty() { "no.game".to_owned() } else { id.bytes().map(escape).collect() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_id_cannot_lead_out_of_the_data_folder() {
        assert_eq!(folder_name("moon-war_2"), "moon-war_2");
        assert_eq!(folder_name("../A"), "%2e%2e%2f%41");
        assert_ne!(folder_name(""), folder_name("no.game"));
    }
}
