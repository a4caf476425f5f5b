//! `copra bundle --web` and `copra run --web`, with stand-ins for the engine's modules. The tests in
//! `tests/web` play real ones in a browser.

mod building;
mod editor;
mod exporting;
mod serving;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use copra_testing::{Finished, Launch, Value};
use tempfile::TempDir;

use crate::repository;

type Files = BTreeMap<String, Vec<u8>>;

const CONFIG: &str = "[game]\nscene = 'assets/first.toml'\n";

/// It has all that an export looks for in a module, and this text.
fn module(text: &str) -> Vec<u8> {
    let content = format!("\0_1as_0lib_1header_0root_bmodule_bloader{text}");
    let length = [content.len() as u8 | 0x80, (content.len() >> 7) as u8];
    [b"\0asm\x01\0\0\0\0\x09\x08dylink.0\0", &length[..], content.as_bytes()].concat()
}

fn image() -> Vec<u8> {
    fs::read(repository().join("host/templates/game/assets/ball.png")).unwrap()
}

fn photo() -> Vec<u8> {
    fs::read(repository().join("games/shooter/assets/images/nebula.jpg")).unwrap()
}

fn showing(image: &str) -> String {
    format!("format = 1\n[[nodes]]\ncomponents = [{{ type = 'sprite', image = '{image}' }}]\n")
}

fn files_in(folder: &Path) -> Files {
    let entries = folder.read_dir().unwrap().map(|entry| entry.unwrap());
    let files = entries.flat_map(|entry| {
        let name = entry.file_name().into_string().unwrap();
        match fs::read(entry.path()) {
            Ok(bytes) => vec![(name, bytes)],
            Err(_) => {
                let inner = files_in(&entry.path()).into_iter();
                inner.map(|(inner, bytes)| (format!("{name}/{inner}"), bytes)).collect()
            }
        }
    });
    files.collect()
}

fn manifest_in(page: &[u8]) -> Value {
    let page = str::from_utf8(page).unwrap();
    let (_, rest) = page.split_once("id=\"copra-manifest\">").expect(page);
    rest.split_once("</script>").unwrap().0.parse().unwrap()
}

/// The text at a key of each item in a list.
fn each<'a>(list: &'a Value, key: &str) -> Vec<&'a str> {
    list.as_array().unwrap().iter().map(|item| item[key].as_str().unwrap()).collect()
}

/// A folder with the game `pong`, which shows one image, and a package's `web` folder as `engine`.
struct Studio(TempDir);

impl Studio {
    fn new() -> Self {
        let studio = Self(TempDir::new().unwrap());
        for name in ["index.html", "start.html"] {
            let page = fs::read(repository().join("host/web/page").join(name)).unwrap();
            studio.put(&format!("engine/{name}"), page);
        }
        for name in
            ["page.js", "host-webgl.js", "host-webgl.wasm", "host-webgpu.js", "host-webgpu.wasm"]
        {
            studio.put(&format!("engine/{name}"), name);
        }
        let plugins = repository().join("plugins").read_dir().unwrap();
        let ids = plugins.map(|entry| entry.unwrap().file_name().into_string().unwrap());
        for id in ids.chain(["image-png", "hello", "shooter"].map(String::from)) {
            studio.put(&format!("engine/plugins/{id}.wasm"), module(&id));
        }
        studio.put("pong/config.toml", CONFIG);
        studio.put("pong/assets/first.toml", showing("ball.png"));
        studio.put("pong/assets/ball.png", image());
        studio
    }

    fn at(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn put(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.at(name).parent().unwrap()).unwrap();
        fs::write(self.at(name), content).unwrap();
    }

    fn exporting_game(&self, game: impl AsRef<Path>, output: &str) -> Launch {
        let launch = Launch::command(["bundle", "--web"]).env("COPRA_WEB", self.at("engine"));
        launch.arg(game.as_ref()).arg("-o").arg(self.at(output))
    }

    fn exporting(&self, output: &str) -> Launch {
        self.exporting_game(self.at("pong"), output)
    }

    /// Exports `pong` to `site`.
    fn export(&self) -> Finished {
        self.exporting("site").finish()
    }

    fn site(&self) -> Files {
        files_in(&self.at("site"))
    }

    fn manifest(&self) -> Value {
        manifest_in(&self.site()["index.html"])
    }
}
