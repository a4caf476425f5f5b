//! Reading scene and prefab files, and putting each prefab in the place of its instances.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use copra::{AssetPath, Error, Result, Schema, Value, bail, unknown};
use rustc_hash::FxHashMap;

use crate::document::{Data, Doc, Plain, check};
use crate::game_files::GameFiles;
use crate::paths::{is_document, split_number};
use crate::plugins::{Plugins, Types};

pub const FORMAT: i64 = 1;
const MOST_NODES: usize = 2_000_000;
const DEEPEST: usize = 64;
const DEEPEST_TREE: usize = 400;
/// The key that marks an instance. Its value is the name that the prefab gave its root, and its
/// line is where the instance is written.
pub const INSTANCE: &str = "#instance";
/// The keys whose lists an instance adds to its prefab's.
const ADDED_TO: [&str; 4] = ["components", "actions", "children", "preload"];

#[derive(Default)]
pub struct KeptDocuments {
    pub by_file: FxHashMap<AssetPath, Rc<Doc>>,
    /// The file that each name has led to, so that making an instance need not ask the disk.
    files: FxHashMap<AssetPath, AssetPath>,
}

impl KeptDocuments {
    fn named(&self, name: &AssetPath) -> Option<Rc<Doc>> {
        self.by_file.get(self.files.get(name)?).cloned()
    }
}

/// The nodes directly inside a scene or a node.
fn inner_nodes(doc: &mut Doc) -> impl Iterator<Item = &mut Doc> {
    let Data::Table(entries) = &mut doc.data else { return None.into_iter().flatten() };
    let lists = entries.iter_mut().filter(|(key, _)| key == "children" || key == "nodes");
    let nodes =
        lists.filter_map(
            |(_, list)| if let Data::List(nodes) = &mut list.data { Some(nodes) } else { None },
        );
    Some(nodes.flatten()).into_iter().flatten()
}

/// How many nodes a node is with those inside it, and how deep they go.
fn measure(doc: &Doc) -> (usize, usize) {
    let children = doc.list_at("children").unwrap_or_default().iter().map(measure);
    children.fold((1, 1), |(count, depth), inner| (count + inner.0, depth.max(1 + inner.1)))
}

fn has_node_named(parent: &Doc, name: &str, at_any_depth: bool) -> bool {
    parent.list_at("children").unwrap_or_default().iter().any(|child| {
        child.get("name").is_some_and(|own| own.text().is_ok_and(|own| own == name))
            || at_any_depth && has_node_named(child, name, true)
    })
}

/// Follows a path as `Node::find` does. A part `@N` that is no node's name is child number N.
fn find<'a>(root: &'a mut Doc, path: &str) -> Result<&'a mut Doc> {
    let mut found = root;
    for (place, name) in path.split('/').enumerate().filter(|(_, name)| !matches!(*name, "" | "."))
    {
        if let Some(("", number)) = split_number(name)
            && !has_node_named(found, name, place == 0)
        {
            let count = found.list_at("children")?.len();
            let why = || format!("there is no child {name}; the {count} here are counted from 0");
            found = inner_nodes(found).nth(number).ok_or_else(|| Error::new(why()))?;
            continue;
        }
        let (mut waiting, mut seen): (VecDeque<_>, _) = (inner_nodes(found).collect(), Vec::new());
        found = loop {
            let node: &mut Doc = waiting
                .pop_front()
                .ok_or_else(|| unknown("node in the prefab named", name, &seen))?;
            match node.get("name").and_then(|name| name.text().ok()) {
                Some(own) if own == name => break node,
                own => seen.extend(own.map(str::to_owned)),
            }
            waiting.extend(inner_nodes(node).filter(|_| place == 0));
        };
    }
    Ok(found)
}

/// Applies `"PATH/PROPERTY" = value`.
fn apply_override(types: &Types, root: &mut Doc, key: &str, value: &Doc) -> Result {
    let (path, property) = key.rsplit_once('/').unwrap_or(("", key));
    let node = find(root, path)?;
    let (first, rest) = property.split_once('.').unwrap_or((property, ""));
    let layer = |keys: &str| {
        let wrap = |inner, key: &str| Doc {
            origin: value.origin.clone(),
            data: Data::Table(vec![(key.into(), inner)]),
        };
        keys.rsplit('.').filter(|key| !key.is_empty()).fold(value.clone(), wrap)
    };
    let components = node.list_at("components")?;
    let place_of = |(wanted, number): (&str, usize)| {
        let has_type = |&at: &usize| components[at].type_name().is_ok_and(|it| it.0 == wanted);
        (0..components.len()).filter(has_type).nth(number)
    };
    if let Some(place) = place_of((first, 0)).or_else(|| place_of(split_number(first)?)) {
        let kind = types.find_component(components[place].type_name()?.0);
        let layer = layer(rest);
        layer.table()?;
        if let Some(Doc { data: Data::List(components), .. }) = node.get_mut("components") {
            // A picture is one or the other, so naming either replaces both.
            if let Some(kind) = kind
                && let (Some(frame), Some(image)) = (&kind.roles.frame, &kind.roles.image)
            {
                for (given, other) in [(image, frame), (frame, image)] {
                    layer.get(given).and_then(|_| components[place].take(other));
                }
            }
            components[place].merge(layer);
        }
    } else if rest.is_empty() {
        node.merge(layer(first));
    } else {
        let types = components.iter().filter_map(|component| Some(component.type_name().ok()?.0));
        return Err(unknown("component in the prefab", first, types));
    }
    Ok(())
}

struct Expansion<'a> {
    documents: &'a Documents,
    /// The files being read, outermost first.
    reading: Vec<AssetPath>,
    nodes: usize,
    depth: usize,
}

impl Expansion<'_> {
    fn file(&mut self, path: &AssetPath, keep: bool) -> Result<Rc<Doc>> {
        if let Some(known) = self.documents.kept.borrow().by_file.get(path) {
            return Ok(Rc::clone(known));
        }
        let files = &self.documents.files.raw;
        if let Some(first) = self.reading.iter().position(|open| open == path) {
            let cycle: Vec<_> = self.reading[first..]
                .iter()
                .chain([path])
                .map(|path| files.disk.shown(path))
                .collect();
            bail!("prefabs contain each other in a cycle: {}", cycle.join(" -> "));
        }
        if self.reading.len() == DEEPEST {
            bail!("prefabs may nest at most {DEEPEST} deep");
        }
        if !is_document(path) {
            bail!("{}: a scene or a prefab is a .toml or a .json file", files.disk.shown(path));
        }
        self.documents.files.reads.note(path);
        let mut doc = match self.documents.unsaved.borrow().get(path) {
            Some(text) => Doc::parse(files.disk, path.clone(), text.as_bytes())?,
            None => Doc::parse(files.disk, path.clone(), &files.read(path)?)?,
        };
        doc.table()?;
        doc.check_format(FORMAT, "start the file with format = 1")?;
        doc.take("format");
        self.reading.push(path.clone());
        self.node(&mut doc)?;
        self.reading.pop();
        let doc = Rc::new(doc);
        if keep {
            self.documents.kept.borrow_mut().by_file.insert(path.clone(), Rc::clone(&doc));
        }
        Ok(doc)
    }

    fn inner(&mut self, doc: &mut Doc) -> Result {
        self.depth += 1;
        if self.depth > DEEPEST_TREE {
            return Err(
                doc.error(format!("with its prefabs, the tree is over {DEEPEST_TREE} deep"))
            );
        }
        doc.get_mut("root").map_or(Ok(()), |root| self.node(root))?;
        inner_nodes(doc).try_for_each(|inner| self.node(inner))?;
        self.depth -= 1;
        Ok(())
    }

    fn prefab(&mut self, named: &Doc) -> Result<Rc<Doc>> {
        let path: AssetPath =
            check(named, &Schema::Path, &mut Plain { bare_names: false })?.to()?;
        if let Some(known) = self.documents.kept.borrow().named(&path) {
            return Ok(known);
        }
        let (reading, depth) = (self.reading.len(), self.depth);
        let prefab = self.documents.files.find_file(&path, None).and_then(|file| {
            self.documents.kept.borrow_mut().files.insert(path, file.path.clone());
            self.file(&file.path, true)
        });
        self.reading.truncate(reading);
        self.depth = depth;
        prefab.map_err(|error| if named.origin.line > 0 { named.blame(error) } else { error })
    }

    fn node(&mut self, doc: &mut Doc) -> Result {
        self.inner(doc)?;
        let Some(named) = doc.take("prefab") else { return Ok(()) };
        let prefab = match self.prefab(&named) {
            Ok(prefab) => prefab,
            Err(error) => {
                doc.take("overrides");
                return self.documents.note_if_checking(error);
            }
        };
        let (count, depth) = measure(&prefab);
        self.nodes += count;
        if self.depth + depth > DEEPEST_TREE {
            return Err(
                named.error(format!("with this prefab, the tree is over {DEEPEST_TREE} deep"))
            );
        }
        if self.nodes > MOST_NODES {
            return Err(named.error(format!("the prefabs would make more than {MOST_NODES} nodes")));
        }
        let (mut whole, overridden) = (Doc::clone(&prefab), doc.get("overrides").is_some());
        for (key, value) in
            doc.take("overrides").iter().map(Doc::table).collect::<Result<Vec<_>>>()?.concat()
        {
            apply_override(self.documents.plugins.types()?, &mut whole, &key, &value)
                .or_else(|error| self.documents.note_if_checking(value.blame(error)))?;
        }
        if overridden {
            self.node(&mut whole)?;
        }
        let own_name = prefab.get("name").map_or("".into(), Doc::to_value);
        whole.merge(Doc::from_value(Value::record().with(INSTANCE, own_name), &doc.origin));
        for key in ADDED_TO {
            if let (
                Some(Doc { data: Data::List(own), .. }),
                Some(Doc { data: Data::List(added), .. }),
            ) = (whole.get_mut(key), doc.get_mut(key))
            {
                own.append(added);
                doc.take(key);
            }
        }
        whole.merge(std::mem::replace(doc, Doc::from_value(Value::Nil, &named.origin)));
        *doc = whole;
        Ok(())
    }
}

/// The parsed TOML and JSON files, with their prefabs expanded.
pub struct Documents {
    pub files: &'static GameFiles,
    plugins: &'static Plugins,
    /// Prefabs and preloaded scenes, each read once.
    pub kept: RefCell<KeptDocuments>,
    /// Texts that are read in place of their files.
    pub unsaved: RefCell<FxHashMap<AssetPath, String>>,
    /// During a check, what has been found wrong with the file so far.
    pub problems: Cell<Option<Vec<Error>>>,
}

impl Documents {
    pub fn new(files: &'static GameFiles, plugins: &'static Plugins) -> Self {
        Self {
            files,
            plugins,
            kept: RefCell::default(),
            unsaved: RefCell::default(),
            problems: Cell::default(),
        }
    }

    /// Keeps the error for the end of a check. Outside one, it is a failure.
    pub fn note_if_checking(&self, error: Error) -> Result {
        let Some(mut problems) = self.problems.take() else { return Err(error) };
        problems.push(error);
        self.problems.set(Some(problems));
        Ok(())
    }

    /// A file as [`Self::read_document`] gives it, and each prefab that could not be put in.
    pub fn read_for_check(&self, path: &str) -> (Option<Rc<Doc>>, Vec<Error>) {
        self.problems.set(Some(Vec::new()));
        let doc = self.read_document(path);
        let mut problems = self.problems.take().unwrap_or_default();
        (doc.map_err(|error| problems.push(error)).ok(), problems)
    }

    /// The files that a scene or a prefab preloads, or that its components name.
    pub fn files_named_in(&self, path: &str, types: &Types) -> Vec<String> {
        let file = self.files.find_file(path, None).ok().filter(|file| is_document(&file.path));
        let Some(doc) = file.and_then(|file| self.expansion().file(&file.path, true).ok()) else {
            return Vec::new();
        };
        let (mut waiting, mut named) = (vec![&*doc], Vec::new());
        while let Some(node) = waiting.pop() {
            let list = |key| node.list_at(key).unwrap_or_default();
            waiting.extend(list("nodes").iter().chain(list("children")).chain(node.get("root")));
            named.extend(list("preload"));
            for component in list("components") {
                let kind = component.type_name().and_then(|(name, _)| types.component(name));
                let fields = kind.into_iter().flat_map(|kind| &types[kind].info.fields);
                named.extend(
                    fields
                        .filter(|field| field.schema == Schema::Path)
                        .filter_map(|field| component.get(&field.name)),
                );
            }
        }
        let resolved =
            |doc| check(doc, &Schema::Path, &mut Plain { bare_names: true })?.to::<String>();
        named
            .into_iter()
            .flat_map(resolved)
            .filter(|path| path.contains('/') && !is_document(path))
            .collect()
    }

    /// Writes a `user://` file, or without bytes removes it.
    pub fn change_user_file(&self, path: &str, bytes: Option<&[u8]>) -> Result {
        self.forget_documents();
        self.files.change_user_file(path, bytes)
    }

    fn expansion(&self) -> Expansion<'_> {
        Expansion { documents: self, reading: Vec::new(), nodes: 0, depth: 0 }
    }

    /// A scene file, without its `format` and with its prefabs put in.
    pub fn read_document(&self, path: &str) -> Result<Rc<Doc>> {
        self.expansion().file(&self.files.find_file(path, None)?.path, false)
    }

    pub fn keep_document(&self, path: &AssetPath) -> Result {
        self.expansion().file(path, true).map(drop)
    }

    /// Has files read again, since one has been written and others may hold a copy of it.
    pub fn forget_documents(&self) {
        self.kept.borrow_mut().by_file.clear();
    }

    pub fn expand_prefabs(&self, node: &mut Doc) -> Result {
        self.expansion().node(node)
    }
}
