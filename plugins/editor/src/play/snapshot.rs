//! What the editor sees of a running game.

use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::process::{Answered, Fault, Process};

/// The live tree lists no more nodes than this.
pub const MOST_NODES: usize = 5000;

/// What the editor shows of the game at present.
#[derive(Clone, Default, PartialEq)]
pub struct Interest {
    pub is_shown: bool,
    /// The id of the node whose properties show.
    pub selected: Option<String>,
}

#[derive(Default, Deserialize)]
pub struct GameStatus {
    pub frame: u64,
    pub paused: bool,
    pub halted: bool,
    pub quit: bool,
    pub failed_at: Option<u64>,
    pub error: Option<String>,
}

#[derive(Deserialize)]
pub struct LiveNode {
    pub id: String,
    pub name: String,
    pub depth: usize,
    pub shown: bool,
    pub components: Vec<String>,
}

#[derive(Deserialize)]
pub struct LiveComponent {
    pub r#type: String,
    pub values: Json,
}

#[derive(Deserialize)]
pub struct LiveProperties {
    pub keys: Json,
    pub components: Vec<LiveComponent>,
}

#[derive(Deserialize)]
pub struct GamePicture {
    pub size: [usize; 2],
    #[serde(skip)]
    pub rgba: Vec<u8>,
}

#[derive(Default)]
pub struct Snapshot {
    pub status: GameStatus,
    pub nodes: Vec<LiveNode>,
    /// With their node's id.
    pub properties: Option<(String, LiveProperties)>,
    /// None if it has not changed, or if the game is moving in its own window.
    pub picture: Option<GamePicture>,
}

impl Snapshot {
    pub fn take(process: &mut Process, interest: &Interest, has_window: bool) -> Answered<Self> {
        let mut snapshot =
            Self { status: process.ask(&json!({ "type": "status" }))?, ..Self::default() };
        if !interest.is_shown {
            return Ok(snapshot);
        }
        snapshot.nodes = process.ask(&json!({ "type": "tree", "limit": MOST_NODES }))?;
        if let Some(id) = &interest.selected {
            let properties = process.ask_or_none(&json!({ "type": "properties", "node": id }))?;
            snapshot.properties = properties.map(|properties| (id.clone(), properties));
        }
        if snapshot.status.paused || !has_window {
            snapshot.picture = match process
                .ask_for_bytes::<Option<GamePicture>>(&json!({ "type": "frame" }))
            {
                Err(Fault::Refused(_)) => None,
                answer => answer.map(|(picture, rgba)| Some(GamePicture { rgba, ..picture? }))?,
            };
        }
        Ok(snapshot)
    }
}
