//! What the page's JavaScript does for the host. `page/host.ts` has the other side.

use std::cell::OnceCell;

use copra::Error;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type Services;

    #[wasm_bindgen(method, getter)]
    pub fn files(this: &Services) -> GameFiles;
    #[wasm_bindgen(method, getter, js_name = userFiles)]
    pub fn user_files(this: &Services) -> UserFiles;
    /// `level` is the name of one of the console's methods.
    #[wasm_bindgen(method)]
    pub fn log(this: &Services, level: &str, message: &str);
    /// Shows the message, and stops the game for good.
    #[wasm_bindgen(method)]
    pub fn fail(this: &Services, message: &str);

    pub type GameFiles;

    #[wasm_bindgen(method)]
    pub fn names(this: &GameFiles) -> Vec<String>;
    #[wasm_bindgen(method)]
    pub fn size(this: &GameFiles, name: &str) -> Option<usize>;
    /// Whether so many of the file's bytes are here. If not, they are fetched next.
    #[wasm_bindgen(method, js_name = hasArrived)]
    pub fn has_arrived(this: &GameFiles, name: &str, length: usize) -> bool;
    /// The same for the whole file, and those that it needs.
    #[wasm_bindgen(method, js_name = canLoad)]
    pub fn can_load(this: &GameFiles, name: &str) -> bool;
    /// Has the twins of this scale fetched, and waits for those that the game's start needs.
    #[wasm_bindgen(method, catch, js_name = fetchFirstTwins)]
    pub async fn fetch_first_twins(this: &GameFiles, scale: u8) -> Result<(), JsValue>;
    /// Has the twins of this scale fetched while the game runs.
    #[wasm_bindgen(method, js_name = setScale)]
    pub fn set_scale(this: &GameFiles, scale: u8);
    /// Fills the buffer, waiting for the network if it must.
    #[wasm_bindgen(method, catch)]
    pub fn read(this: &GameFiles, name: &str, offset: usize, to: &mut [u8]) -> Result<(), JsValue>;

    pub type UserFiles;

    #[wasm_bindgen(method)]
    pub fn names(this: &UserFiles) -> Vec<String>;
    #[wasm_bindgen(method)]
    pub fn read(this: &UserFiles, name: &str) -> Vec<u8>;
    #[wasm_bindgen(method)]
    pub fn write(this: &UserFiles, name: &str, bytes: &[u8]);
    #[wasm_bindgen(method)]
    pub fn remove(this: &UserFiles, name: &str);

    #[wasm_bindgen(js_namespace = performance)]
    pub fn now() -> f64;

    type Thrown;

    #[wasm_bindgen(method, getter)]
    fn message(this: &Thrown) -> String;
}

thread_local! {
    static SERVICES: OnceCell<Services> = const { OnceCell::new() };
}

pub fn connect(services: Services) {
    SERVICES.with(|known| drop(known.set(services)));
}

pub fn services() -> Services {
    SERVICES.with(|known| known.get().cloned()).expect("the page connects first")
}

pub fn from_exception(thrown: JsValue) -> Error {
    Error::new(thrown.unchecked_into::<Thrown>().message())
}

pub fn to_exception(error: Error) -> JsError {
    JsError::new(&error.to_string())
}
