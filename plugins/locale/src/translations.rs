//! The game's languages, and which of them is current. Each is loaded when it is first needed.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use copra::prelude::*;
use copra::reflect::did_you_mean;

use crate::arguments::Arguments;
use crate::language::{Language, describe};
use crate::loader::is_fluent;
use crate::tags::{self, Tag};

pub const FOLDER: &str = "locales";
const USUAL_FALLBACK: &str = "en";
const MOST_WARNINGS: usize = 100;

#[derive(Default)]
pub struct Translations {
    files: RefCell<BTreeMap<Tag, Vec<String>>>,
    /// The Fluent files whose names give no language.
    pub strays: RefCell<Vec<String>>,
    loaded: RefCell<Vec<Rc<Language>>>,
    current: RefCell<Option<Tag>>,
    fallback: RefCell<Tag>,
    /// The ids that have been warned of.
    warned: RefCell<BTreeSet<String>>,
}

impl Translations {
    /// Looks for `TAG.ftl` and `TAG/*.ftl`, and forgets whatever was loaded.
    pub fn find_files(&self, cx: &Cx) -> Result {
        let (mut files, mut strays) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
        for path in cx.list_assets(FOLDER)? {
            let name = path[FOLDER.len()..].trim_matches('/');
            let (name, mut paths) = match path.ends_with('/') {
                true => (name, cx.list_assets(&path)?),
                false => (name.rsplit_once('.').map_or(name, |it| it.0), vec![path.clone()]),
            };
            paths.retain(|path| is_fluent(path));
            match tags::parse(name).ok().filter(|_| !name.contains('.') && !paths.is_empty()) {
                Some(tag) => files.entry(tag).or_default().extend(paths),
                None => strays.extend(paths),
            }
        }
        self.files.replace(files);
        self.strays.replace(strays);
        self.loaded.take();
        self.warned.take();
        Ok(())
    }

    pub fn tags(&self) -> Vec<Tag> {
        self.files.borrow().keys().cloned().collect()
    }

    fn listed(&self) -> String {
        self.tags().iter().map(Tag::to_string).collect::<Vec<_>>().join(", ")
    }

    pub fn set_fallback(&self, named: &str) -> Result {
        let available = self.tags();
        let wanted = [tags::parse(if named.is_empty() { USUAL_FALLBACK } else { named })?];
        let first = available.first();
        let tag = match tags::nearest(&wanted, &available) {
            None if first.is_some() && !named.is_empty() => {
                bail!("there is no {FOLDER}/{named}.ftl; the game has {}", self.listed())
            }
            nearest => nearest.or(first).unwrap_or(&wanted[0]),
        };
        self.fallback.replace(tag.clone());
        Ok(())
    }

    pub fn fallback(&self) -> Tag {
        self.fallback.borrow().clone()
    }

    pub fn current(&self) -> Tag {
        self.current.borrow().clone().unwrap_or_else(|| self.fallback())
    }

    pub fn set_current(&self, tag: Tag) {
        self.current.replace(Some(tag));
    }

    /// The language for a player who wants these. A game with no files can be in any.
    pub fn negotiate(&self, wanted: &[Tag]) -> Tag {
        let available = self.tags();
        let chosen =
            if available.is_empty() { wanted.first() } else { tags::nearest(wanted, &available) };
        chosen.cloned().unwrap_or_else(|| self.fallback())
    }

    pub fn warn_if_lacking(&self, cx: &Cx, wanted: &[Tag]) {
        let available = self.tags();
        if let ([tag], false, None) =
            (wanted, available.is_empty(), tags::nearest(wanted, &available))
        {
            let (listed, fallback) = (self.listed(), self.fallback());
            cx.warn(format!("there is no {FOLDER}/{tag}.ftl, only {listed}; using {fallback}"));
        }
    }

    pub fn load(&self, cx: &Cx, tag: &Tag) -> Result<Rc<Language>> {
        if let Some(known) = self.loaded.borrow().iter().find(|known| known.tag == *tag) {
            return Ok(Rc::clone(known));
        }
        let files = self.files.borrow();
        let mut layers: Vec<_> =
            files.iter().filter(|(base, _)| tags::is_base_of(base, tag)).collect();
        layers
            .sort_by_key(|(base, _)| (*base == tag, base.region.is_some(), base.script.is_some()));
        let layers: Vec<_> = layers.into_iter().map(|(_, paths)| paths).collect();
        let language = Rc::new(Language::load(cx, tag.clone(), &layers)?);
        self.loaded.borrow_mut().push(Rc::clone(&language));
        Ok(language)
    }

    /// A language, and the fallback language.
    pub fn chain(&self, cx: &Cx, tag: &Tag) -> Result<[Rc<Language>; 2]> {
        Ok([self.load(cx, tag)?, self.load(cx, &self.fallback())?])
    }

    /// The first of those that has text for an id.
    pub fn holder(&self, cx: &Cx, tag: &Tag, id: &str) -> Result<Option<Rc<Language>>> {
        Ok(self.chain(cx, tag)?.into_iter().find(|language| language.has_text(id)))
    }

    /// What to say of an id that these languages lack.
    pub fn lack(&self, cx: &Cx, id: &str, lacking: &[Tag]) -> String {
        let fallback = self.load(cx, &self.fallback());
        let help = did_you_mean(id, fallback.iter().flat_map(|it| it.ids()).filter(|it| *it != id));
        let lacking: Vec<_> = lacking.iter().map(Tag::to_string).collect();
        match self.files.borrow().is_empty() {
            true => format!("no message \"{id}\"; the game has no file such as {FOLDER}/en.ftl"),
            false => format!("no message \"{id}\" in {}{help}", lacking.join(" or ")),
        }
    }

    /// A message. A missing or faulty one must not stop a game, so it shows as well as it can.
    pub fn text(&self, cx: &Cx, tag: &Tag, id: &str, arguments: &Arguments) -> Result<String> {
        let (text, doubt) = self.text_and_doubt(cx, tag, id, arguments)?;
        if let Some(doubt) = doubt {
            self.warned.borrow_mut().insert(id.to_owned());
            cx.warn(doubt);
        }
        Ok(text)
    }

    /// The same, with the warning that it would give.
    pub fn text_and_doubt(
        &self,
        cx: &Cx,
        tag: &Tag,
        id: &str,
        arguments: &Arguments,
    ) -> Result<(String, Option<String>)> {
        let is_news = || {
            let warned = self.warned.borrow();
            warned.len() < MOST_WARNINGS && !warned.contains(id)
        };
        let holder = self.holder(cx, tag, id)?;
        let Some((holder, formatted)) =
            holder.as_ref().and_then(|it| Some((it, it.format(id, Some(arguments))?)))
        else {
            return Ok((
                id.to_owned(),
                is_news().then(|| self.lack(cx, id, std::slice::from_ref(tag))),
            ));
        };
        let doubt = formatted.faults.first().filter(|_| is_news()).map(|fault| {
            format!("{}: {id}: {}", holder.place(id).unwrap_or_default(), describe(fault))
        });
        Ok((formatted.text, doubt))
    }
}
