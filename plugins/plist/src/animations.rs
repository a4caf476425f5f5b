//! cocos's animation files, formats 1 and 2.

use std::collections::BTreeMap;

use copra::prelude::*;
use copra::standard::image::{AnimationNotification, Animations};
use copra::{Animation, AnimationFrame, AssetKind, Loader, Parts, Source};

use crate::atlas::Sheet;
use crate::document::Subject;
use crate::fields::{Dict, Item};
use crate::reference::locate;

const MOST_SHEETS: usize = 1024;

/// An [`Animations`] to every other library.
#[derive(Default, Properties)]
pub struct Library {
    #[property(flatten)]
    animations: Animations,
    #[property(skip)]
    summaries: BTreeMap<String, Summary>,
    #[property(skip)]
    _sheets: Vec<Asset<Sheet>>,
}

impl AssetKind for Library {
    const KIND: &'static str = Animations::KIND;
}

/// An [`Animation`], with the events that the host sends while it plays it.
#[derive(Default, Properties)]
struct Clip {
    #[property(flatten)]
    animation: Animation,
    notifications: Vec<AnimationNotification>,
}

impl AssetKind for Clip {
    const KIND: &'static str = Animation::KIND;
}

#[derive(Default, Properties)]
struct Summary {
    frame_count: u32,
    /// Of one loop.
    duration: f64,
    loops: u32,
}

fn not_negative(item: &Item) -> Result<f64> {
    Some(item.number()?).filter(|&number| number >= 0.0).ok_or_else(|| item.mismatch("0 or more"))
}

fn frame(name: &str, duration: f64) -> AnimationFrame {
    AnimationFrame { frame: name.into(), duration, ..AnimationFrame::default() }
}

fn read_format_1(_: &str, animation: &Dict) -> Result<Clip> {
    let delay = animation.require("delay", not_negative)?;
    let names = animation.require("frames", Item::texts)?;
    let frames = names.into_iter().map(|name| frame(name, delay)).collect();
    Ok(Clip { animation: Animation { frames, ..Animation::default() }, ..Clip::default() })
}

fn read_format_2(name: &str, animation: &Dict) -> Result<Clip> {
    let unit = animation.require("delayPerUnit", not_negative)?;
    let mut notifications = Vec::new();
    let read = |(index, entry): (u32, &Item)| {
        let entry = entry.dict()?;
        let given = entry.get("notification", |item| Ok(item.to_value()))?;
        // Exporters give every frame an empty one, for which cocos sends nothing.
        if let Some(given) = given.filter(|given| !given.entries().is_empty()) {
            let mut event = AnimationNotification::default();
            (event.animation, event.index, event.notification) = (name.into(), index, given);
            notifications.push(event);
        }
        let units = entry.get("delayUnits", not_negative)?.unwrap_or(1.0);
        Ok(frame(entry.require("spriteframe", Item::text)?, units * unit))
    };
    let loops = match animation.get("loops", Item::number)?.unwrap_or(1.0) {
        // cocos reads -1 as unsigned, and files use that for "without end".
        ..0.0 => u32::MAX,
        loops => (loops as u32).max(1),
    };
    let frames = animation.require("frames", |all| (0..).zip(all.list()?).map(read).collect())?;
    let restore = animation.flag("restoreOriginalFrame")?;
    Ok(Clip { animation: Animation { frames, loops, restore }, notifications })
}

pub struct AnimationsLoader;

pub struct Decoded {
    path: AssetPath,
    sheets: Vec<String>,
    animations: Vec<(String, Clip)>,
}

impl Loader for AnimationsLoader {
    type Asset = Library;
    type Decoded = Decoded;
    const EXTENSIONS: &'static [&'static str] = &["plist"];

    fn recognises(bytes: &[u8]) -> bool {
        Subject::of(bytes) == Some(Subject::Animations)
    }

    fn decode(source: &mut Source<'_>) -> Result<Decoded> {
        let (root, none) = (Subject::Animations.read(source.bytes)?, Dict::default());
        let properties = root.get("properties", Item::dict)?.unwrap_or(&none);
        let read = match properties.get("format", Item::number)?.unwrap_or(1.0) {
            1.0 => read_format_1,
            2.0 => read_format_2,
            format => bail!("animation format {format} is not supported; use 1 or 2"),
        };
        let animations = root.require("animations", Item::dict)?.entries().map(|(name, item)| {
            let animation = item.dict().and_then(|animation| read(name, animation));
            Ok((name.to_owned(), animation.context(format_args!("animation \"{name}\""))?))
        });
        let animations = animations.collect::<Result<_>>()?;
        let sheets = properties.get("spritesheets", Item::texts)?.unwrap_or_default();
        if sheets.len() > MOST_SHEETS {
            bail!("it names over {MOST_SHEETS} sprite sheets; split it");
        }
        for sheet in &sheets {
            source.need::<Sheet>(sheet);
        }
        let sheets = sheets.into_iter().map(Into::into).collect();
        Ok(Decoded { path: source.path.clone(), sheets, animations })
    }

    fn finish(cx: &Cx, decoded: Decoded, parts: &mut Parts) -> Result<Library> {
        let files: Vec<_> =
            decoded.sheets.iter().map(|name| locate(cx, &decoded.path, name)).collect();
        // Not `load_exact`: one animation file serves the sheets of every resolution.
        let sheets =
            files.iter().map(|file| cx.load(file)).collect::<Result<Vec<Asset<Sheet>>>>()?;
        let mut summaries = BTreeMap::new();
        for (name, mut clip) in decoded.animations {
            let animation = &mut clip.animation;
            for AnimationFrame { frame, .. } in &mut animation.frames {
                // Naming the sheet keeps other atlases with the same frame names out of it.
                if let Some(index) = sheets.iter().position(|sheet| sheet.has(frame)) {
                    *frame = format!("{}#{frame}", files[index]).into();
                }
            }
            let summary = Summary {
                frame_count: animation.frames.len() as u32,
                duration: animation.frames.iter().map(|frame| frame.duration).sum(),
                loops: animation.loops,
            };
            parts.add(&name, clip);
            summaries.insert(name, summary);
        }
        let mut animations = Animations::default();
        animations.names = summaries.keys().cloned().collect();
        Ok(Library { animations, summaries, _sheets: sheets })
    }

    fn facts(library: &Library) -> Value {
        Value::record().with("animations", library.summaries.to_value())
    }
}
