//! Putting a game, its modules and its page together, with the manifest that the page reads.

use std::io::{self, Read};
use std::path::Path;

use copra::{Context, Result};
use serde_json::{Map, Value, json};

use super::description::{Description, GameFile};
use super::downloads::{Download, Loading};
use super::modules::{Module, Runtime};
use super::page::{self, OwnPage};
use super::site::{INDEX, Site};

const FORMAT: u32 = 1;

pub struct Export {
    pub game: Description,
    pub loading: Loading,
    pub runtime: Runtime,
    pub modules: Vec<Module>,
    pub own_page: Option<OwnPage>,
    /// A recording to replay, and its name among the files.
    pub replay: Option<(String, GameFile)>,
}

fn add_module(site: &mut Site, stem: &str, module: &Module) -> Result<Value> {
    let wasm = site.add_bytes((stem, "wasm"), &module.wasm)?;
    let mut entry = json!({ "wasm": wasm, "size": module.wasm.len() });
    if let Some(script) = &module.script {
        entry["js"] = site.add_bytes((stem, "js"), script)?.into();
    }
    Ok(entry)
}

impl Export {
    fn file(&self, name: &str) -> &GameFile {
        let replay = self.replay.as_ref().filter(|(known, _)| known == name);
        replay.map_or_else(|| &self.game.files[name], |(_, file)| file)
    }

    /// A page that cannot wait for a download reads it as text. A browser would take a byte order
    /// mark at its start for the encoding, whatever the page asks for.
    fn begins_with_byte_order_mark(&self, download: &Download<'_>) -> Result<bool> {
        let mut start = Vec::new();
        for &name in &download.files {
            if start.len() < 3 {
                self.file(name).open()?.take(3).read_to_end(&mut start).context(name)?;
            }
        }
        Ok(matches!(start[..], [0xEF, 0xBB, 0xBF, ..] | [0xFE, 0xFF, ..] | [0xFF, 0xFE, ..]))
    }

    fn add_download(&self, site: &mut Site, download: &Download<'_>) -> Result<Value> {
        let mut files = Vec::new();
        let stem = if download.is_first { "first" } else { "later" };
        let padding = vec![0_u8; usize::from(self.begins_with_byte_order_mark(download)?)];
        let url = site.add_hashed((stem, "data"), |out| {
            out.write_all(&padding)?;
            for &name in &download.files {
                let size = io::copy(&mut self.file(name).open()?, out).context(name)?;
                let mut entry = json!({ "name": name, "size": size });
                if let Some(needs) = self.loading.needs.get(name).filter(|it| !it.is_empty()) {
                    entry["needs"] = json!(needs);
                }
                files.push(entry);
            }
            Ok(())
        })?;
        Ok(json!({
            "url": url,
            "first": download.is_first,
            "scale": download.scale,
            "padding": padding.len(),
            "files": files,
        }))
    }

    fn add_manifest(&self, site: &mut Site) -> Result<Value> {
        let (game, mut hosts, mut modules) = (&self.game, Map::new(), Vec::new());
        for host in &self.runtime.hosts {
            hosts.insert(host.id.clone(), add_module(site, &format!("host-{}", host.id), host)?);
        }
        for module in &self.modules {
            let mut entry = add_module(site, &module.id, module)?;
            (entry["id"], entry["standard"]) = (json!(module.id), json!(module.is_standard));
            modules.push(entry);
        }
        let names = game.files.keys().chain(self.replay.iter().map(|(name, _)| name));
        let lengths = names.map(|name| Ok((&**name, self.file(name).length()?)));
        let downloads = self.loading.downloads(lengths.collect::<Result<_>>()?);
        let downloads = downloads.iter().map(|download| self.add_download(site, download));
        Ok(json!({
            "format": FORMAT,
            "game": game.id,
            "title": game.title,
            "scripts": game.has_scripts,
            "folder": game.config_folder(),
            "backend": if game.only_webgl { "gl" } else { "auto" },
            "storage": game.storage_id,
            "hosts": hosts,
            "modules": modules,
            "downloads": downloads.collect::<Result<Vec<_>>>()?,
        }))
    }

    /// Writes it to a temporary folder in `parent`. `run` has the flags of `copra run`.
    pub fn write(&self, parent: &Path, run: Option<Value>) -> Result<Site> {
        let mut site = Site::new(parent)?;
        let mut manifest = self.add_manifest(&mut site)?;
        run.into_iter().for_each(|run| manifest["run"] = run);
        let Runtime { script, default_page, start, .. } = &self.runtime;
        let script = site.add_bytes(("page", "js"), script)?;
        let template = self.own_page.as_ref().map_or(default_page, |page| &page.text);
        let text = page::text(template, start, &self.game.title, &script, &manifest.to_string());
        site.add(INDEX, |out| Ok(out.write_all(text.as_bytes())?))?;
        for (name, path) in self.own_page.iter().flat_map(|page| &page.files) {
            let file = GameFile::OnDisk(path.clone());
            site.add(name, |out| Ok(io::copy(&mut file.open()?, out).map(drop)?))?;
        }
        Ok(site)
    }
}
