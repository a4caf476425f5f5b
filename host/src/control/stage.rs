//! The requests of edit mode: what to show, from where, and what has changed since it was last asked.

use copra::{AssetPath, Context, Result, bail};
use copra_abi::NodeId;
use copra_abi::scene::Field;
use copra_core::config::{LARGEST_SIDE, check_pixels};
use copra_core::draw::Fit;
use copra_core::engine::Engine;
use copra_core::plugins::Types;
use copra_core::scene::NodeFlags;
use copra_player::run::Running;
use glam::{UVec2, Vec2};
use serde::Serialize;
use serde_json::{Value as Json, json};

use super::cameras::{self, Cameras};
use super::documents::document_path;
use super::request::{Answer, read};
use super::shown::{Problem, Shown};
use super::tree::{self, Details, Difference, Entry};

pub const REQUESTS: [&str; 6] = ["show", "view", "hide", "preview", "end_previews", "changes"];

#[derive(Default)]
pub struct Stage {
    pub shown: Option<Shown>,
    /// The nodes that are not drawn or picked, though layouts still see them.
    hidden: Vec<usize>,
    /// The framebuffer that the scene is fitted to; its design size if there is none.
    screen: Option<UVec2>,
    /// Whether a frame must run before layouts and pictures are up to date.
    pub is_unsettled: bool,
    /// Whether a frame has run since the last `changes`, and since the last `frame`.
    has_new_nodes: bool,
    pub has_new_picture: bool,
    told_nodes: Vec<Entry>,
    told_problems: Vec<Problem>,
    told_types: Option<&'static Types>,
}

#[derive(Serialize)]
struct Changes<'a> {
    restart: bool,
    building: bool,
    catalog: bool,
    nodes: Option<Difference<'a>>,
    problems: Option<&'a [Problem]>,
    screen: Option<Json>,
}

impl Stage {
    pub fn shown(&mut self) -> Result<&mut Shown> {
        self.shown.as_mut().context("nothing is shown; send `show` first")
    }

    /// Notes that a file has changed, which may not be known.
    pub fn outdate(&mut self, file: Option<&AssetPath>) {
        self.shown.iter_mut().for_each(|shown| shown.outdate(file));
        self.is_unsettled = true;
    }

    /// Notes that files have been reloaded. Scripts may then have other commands for the editor,
    /// though their types are the same.
    pub fn note_reload(&mut self) {
        self.outdate(None);
        self.told_types = None;
    }

    pub fn patch(&mut self) -> Result {
        self.is_unsettled |= self.shown.as_mut().map_or(Ok(false), Shown::update)?;
        Ok(())
    }

    /// Patches the scene, and runs the frames that it takes for all to be in place.
    pub fn settle(&mut self, engine: &'static Engine) -> Result {
        self.patch()?;
        if std::mem::take(&mut self.is_unsettled) {
            let design = engine.display.fit().design_size.round().as_uvec2();
            let design = design.clamp(UVec2::ONE, UVec2::splat(LARGEST_SIDE));
            engine.display.resize(self.screen.unwrap_or(design));
            // A layout sees the sizes that the frame before has drawn.
            (0..2).for_each(|_| engine.step(0.0));
            (self.has_new_nodes, self.has_new_picture) = (true, true);
        }
        Ok(())
    }

    /// Runs `body` with the hidden nodes invisible, and with transforms up to date.
    pub fn as_seen<T>(&self, engine: &Engine, body: impl FnOnce() -> T) -> T {
        let nodes = self.hidden.iter().filter_map(|&index| self.shown.as_ref()?.node(index).ok());
        let scene = engine.scene.borrow();
        let slots = nodes.filter_map(|node| scene.living(node).ok());
        let visible: Vec<_> = slots.filter(|&slot| scene.has(slot, NodeFlags::VISIBLE)).collect();
        drop(scene);
        let set_visible = |on: f32| {
            let scene = &mut *engine.scene.borrow_mut();
            visible.iter().for_each(|&slot| drop(scene.set(slot, Field::VISIBLE, [on, 0.0, 0.0])));
            scene.update_world();
        };
        set_visible(0.0);
        let result = body();
        set_visible(1.0);
        result
    }

    fn nodes(&self) -> &[(NodeId, usize)] {
        self.shown.as_ref().map_or(&[], |shown| &shown.nodes)
    }

    fn entries(&self, engine: &Engine) -> Vec<Entry> {
        self.as_seen(engine, || cameras::entries(engine, self.nodes()))
    }

    pub fn tree(&self, engine: &Engine) -> Vec<Entry> {
        let (mut entries, origins) =
            (self.entries(engine), self.shown.iter().flat_map(Shown::origins));
        for ((entry, &(node, _)), (file, line)) in entries.iter_mut().zip(self.nodes()).zip(origins)
        {
            let details = entry.details.insert(Details::of(engine, node).into());
            (details.file, details.line) = (Some(file), Some(line));
        }
        entries
    }

    fn set_view(&mut self, engine: &Engine, request: &Json) -> Result {
        let center = Vec2::from_array(read(request, "center")?);
        let zoom: f32 = read(request, "zoom")?;
        let size = UVec2::from_array(read(request, "size")?);
        let screen = read::<Option<_>>(request, "screen")?.map(UVec2::from_array);
        [size].into_iter().chain(screen).try_for_each(check_pixels)?;
        if !(1e-4..=1e4).contains(&zoom) || !(center * zoom).is_finite() {
            bail!("the zoom must be from 0.0001 to 10000, and the center finite");
        }
        read::<Option<Cameras>>(request, "cameras")?.unwrap_or_default().apply(engine);
        engine.display.view.set(Some(Fit::looking_at(center, zoom, size)));
        self.screen = screen;
        Ok(())
    }

    fn changes(&mut self, run: &mut dyn Running, request: &Json) -> Result<Answer> {
        let engine = run.engine();
        if let Some(seconds) = read::<Option<f64>>(request, "seconds")? {
            self.patch()?;
            engine.step(seconds.clamp(0.0, 1.0));
            (self.has_new_nodes, self.has_new_picture) = (true, true);
        }
        self.settle(engine)?;
        let (types, fit) = (engine.plugins.types()?, engine.display.fit());
        let is_new = std::mem::take(&mut self.has_new_nodes);
        let old_nodes = is_new.then(|| self.entries(engine));
        let old_nodes = old_nodes.map(|new| std::mem::replace(&mut self.told_nodes, new));
        let problems = self.shown.as_ref().map_or(&[][..], |shown| &shown.problems);
        let problems = Some(problems).filter(|problems| *problems != self.told_problems);
        problems.iter().for_each(|problems| self.told_problems = problems.to_vec());
        let screen = json!({
            "design_size": fit.design_size.to_array(),
            "visible": fit.visible.to_array(),
            "background": engine.display.scene_settings.get().background().to_array(),
        });
        Answer::of(&Changes {
            restart: run.watcher().as_ref().is_some_and(|watch| watch.needs_restart()),
            building: run.watcher().as_ref().is_some_and(|watch| watch.is_building()),
            catalog: !self.told_types.replace(types).is_some_and(|told| std::ptr::eq(told, types)),
            nodes: old_nodes.map(|old| tree::difference(&old, &self.told_nodes)),
            problems,
            screen: is_new.then_some(screen),
        })
    }

    /// Takes one of [`REQUESTS`].
    pub fn answer(&mut self, run: &mut dyn Running, name: &str, request: &Json) -> Result<Answer> {
        let engine = run.engine();
        match name {
            "changes" => return self.changes(run, request),
            "show" => {
                let file = read::<Option<String>>(request, "file")?;
                let path = file.as_deref().map(document_path).transpose()?;
                engine.documents.kept.take();
                self.shown = path.map(|path| Shown::new(engine, path));
                if self.shown.is_none() {
                    engine.director.open_with(engine.director.build_empty_scene()?);
                }
            }
            "view" => self.set_view(engine, request)?,
            "hide" => self.hidden = read(request, "nodes")?,
            "preview" => {
                self.patch()?;
                self.is_unsettled = true;
                cameras::unscroll_layers(engine);
                let shown = self.shown()?;
                let mut preview = |it: &Json| {
                    shown.preview(read(it, "node")?, &read::<String>(it, "property")?, &it["value"])
                };
                // One that is refused does not hold up the others.
                let all =
                    request["all"].as_array().map_or(std::slice::from_ref(request), |all| all);
                all.iter().map(&mut preview).fold(Ok(()), Result::and)?;
            }
            _ => self.shown.iter_mut().for_each(Shown::end_previews),
        }
        self.is_unsettled = true;
        Answer::of(&())
    }

    /// The shown nodes that draw at a point, themselves or through a node of their own making.
    pub fn pick(&mut self, engine: &Engine, point: Vec2) -> Result<Vec<usize>> {
        let (indices, mut found) = (self.shown()?.indices(), Vec::new());
        let pick = || engine.drawing.borrow_mut().drawn_at(&mut engine.scene.borrow_mut(), point);
        for slot in self.as_seen(engine, pick) {
            let index =
                engine.scene.borrow().self_and_ancestors(slot).find_map(|it| indices.get(&it));
            found.extend(index.filter(|index| !found.contains(*index)));
        }
        Ok(found)
    }
}
