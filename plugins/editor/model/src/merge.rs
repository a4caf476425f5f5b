//! Joining unsaved edits with a change that was made to the file outside the editor.

use std::rc::Rc;

use copra_reflect::Value;
use diffy::{ConflictStyle, MergeOptions};
use rustc_hash::FxHashSet;

use crate::encoding::{line_ending, with_line_ending};
use crate::pairing::pair;
use crate::patch::Patch;
use crate::splice::apply;
use crate::syntax::{Format, Syntax, TOP};
use crate::value::{is_record, items_of, same};

/// Longer than git's marks, which the file may have.
const MARK: usize = 41;

/// Lines that were changed both in the editor and outside it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Difference {
    /// Where they begin if the editor's are kept, from 1.
    pub line: usize,
    /// The editor's version.
    pub mine: String,
    /// The disk's version.
    pub theirs: String,
}

/// Which version of the lines in a [`Conflict`] to keep. All other changes are kept either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resolution {
    /// The editor's.
    Mine,
    /// The disk's.
    Theirs,
    /// Both, between marks as git writes them, to be sorted out in the text.
    Both,
}

/// Unsaved edits and a change made outside that cannot both be kept.
#[derive(Clone, Debug)]
pub struct Conflict {
    /// Each place where they disagree.
    pub differences: Vec<Difference>,
    /// The texts before, between and after those.
    agreed: Vec<String>,
}

impl Conflict {
    fn of_marked(marked: &str) -> Self {
        let (mut agreed, mut differences) = (Vec::new(), Vec::new());
        let [start, middle, end] = [("<", " ours\n"), ("=", "\n"), (">", " theirs\n")]
            .map(|(sign, rest)| sign.repeat(MARK) + rest);
        let (mut rest, mut line) = (marked, 1);
        while let Some((before, inside)) = rest.split_once(&start)
            && let Some((mine, inside)) = inside.split_once(&middle)
            && let Some((theirs, after)) = inside.split_once(&end)
        {
            line += before.lines().count();
            agreed.push(before.to_owned());
            differences.push(Difference { line, mine: mine.into(), theirs: theirs.into() });
            (rest, line) = (after, line + mine.lines().count());
        }
        agreed.push(rest.to_owned());
        Self { differences, agreed }
    }

    /// Two texts that differ from their first different line to their last.
    fn of_texts(mine: &str, theirs: &str) -> Self {
        let [mine, theirs] = [mine, theirs].map(|it| it.split_inclusive('\n').collect::<Vec<_>>());
        let (start, end) = crate::splice::shared_ends(&mine, &theirs, |a, b| a == b);
        let middle = |lines: &[&str]| lines[start..lines.len() - end].concat();
        let difference =
            Difference { line: start + 1, mine: middle(&mine), theirs: middle(&theirs) };
        let agreed = vec![mine[..start].concat(), mine[mine.len() - end..].concat()];
        Self { differences: vec![difference], agreed }
    }

    pub(crate) fn resolved(&self, resolution: Resolution) -> String {
        let mut text = self.agreed[0].clone();
        for (Difference { mine, theirs, .. }, after) in
            self.differences.iter().zip(&self.agreed[1..])
        {
            let end = line_ending(if mine.is_empty() { theirs } else { mine });
            text += &match resolution {
                Resolution::Mine => mine.clone(),
                Resolution::Theirs => theirs.clone(),
                Resolution::Both => {
                    format!("<<<<<<< editor{end}{mine}======={end}{theirs}>>>>>>> disk{end}")
                }
            };
            text += after;
        }
        text
    }
}

/// Marks that the two sides disagree.
struct Disagreement;

fn merge_entry(
    base: Option<&Value>,
    mine: Option<&Value>,
    theirs: Option<&Value>,
) -> Result<Option<Value>, Disagreement> {
    let agree = |a: Option<&Value>, b: Option<&Value>| match (a, b) {
        (Some(a), Some(b)) => same(a, b),
        _ => a.is_none() && b.is_none(),
    };
    let has_records =
        |list: &Value| matches!(list, Value::List(_)) && items_of(list).iter().all(is_record);
    match (mine, theirs) {
        _ if agree(base, mine) || agree(mine, theirs) => Ok(theirs.cloned()),
        _ if agree(base, theirs) => Ok(mine.cloned()),
        (Some(mine @ Value::Record(_)), Some(theirs @ Value::Record(_))) => {
            let added = mine.entries().iter().filter(|(key, _)| theirs.get(key).is_none());
            let mut merged = Vec::new();
            for (key, _) in theirs.entries().iter().chain(added) {
                let base = base.and_then(|base| base.get(key));
                let value = merge_entry(base, mine.get(key), theirs.get(key))?;
                merged.extend(value.map(|value| (key.clone(), value)));
            }
            Ok(Some(Value::Record(merged)))
        }
        (Some(mine), Some(theirs)) if has_records(mine) && has_records(theirs) => {
            let base = base.map_or(&[][..], items_of);
            merge_lists(base, items_of(mine), items_of(theirs)).map(|it| Some(Value::List(it)))
        }
        _ => Err(Disagreement),
    }
}

fn merge_lists(
    base: &[Value],
    mine: &[Value],
    theirs: &[Value],
) -> Result<Vec<Value>, Disagreement> {
    let traits = |items: &[Value]| -> Vec<_> {
        let of = |item: &Value| {
            let keys = |keys: &[&str]| {
                format!("{:?}", keys.iter().map(|it| item.get(it)).collect::<Vec<_>>())
            };
            let identity = keys(&["name", "type", "prefab", "node", "property", "time"]);
            [Some(format!("{item:?}")), Some(identity), Some(keys(&["type", "components"]))]
        };
        items.iter().map(of).collect()
    };
    let [in_mine, in_theirs] = [mine, theirs].map(|side| pair(&traits(base), &traits(side)));
    let is_reordered = |origins: &[Option<usize>]| !origins.iter().flatten().is_sorted();
    // The side that has changed the order decides it.
    let ((lead, lead_origins), (other, other_origins)) =
        match (is_reordered(&in_mine), is_reordered(&in_theirs)) {
            (true, true) if in_mine != in_theirs => return Err(Disagreement),
            (true, _) => ((mine, in_mine), (theirs, in_theirs)),
            _ => ((theirs, in_theirs), (mine, in_mine)),
        };
    let by_origin = |items: &'_ [Value], origins: &[Option<usize>]| {
        let mut places = vec![None; base.len()];
        (0..items.len())
            .for_each(|at| origins[at].into_iter().for_each(|it| places[it] = Some(at)));
        places
    };
    let (in_lead, in_other) = (by_origin(lead, &lead_origins), by_origin(other, &other_origins));
    // What stands at the start, and at each of the leading side's items.
    let mut merged = vec![Vec::new(); lead.len() + 1];
    for (place, item) in lead.iter().enumerate().filter(|(at, _)| lead_origins[*at].is_none()) {
        merged[place + 1].push(item.clone());
    }
    for (origin, old) in base.iter().enumerate() {
        let versions = (in_lead[origin].map(|at| &lead[at]), in_other[origin].map(|at| &other[at]));
        let item = merge_entry(Some(old), versions.0, versions.1)?;
        merged[in_lead[origin].map_or(0, |at| at + 1)].extend(item);
    }
    let mut after = 0;
    for (item, origin) in other.iter().zip(other_origins) {
        match origin {
            Some(origin) => after = in_lead[origin].map_or(after, |at| at + 1),
            None => merged[after].push(item.clone()),
        }
    }
    Ok(merged.concat())
}

/// Merges by value, for changes that are on the same or on neighbouring lines.
fn merge_values(texts: [&str; 3], format: Format) -> Option<String> {
    let [base, mine, theirs] = texts.map(|it| Syntax::parse(&Rc::new(it.to_owned()), format).ok());
    let (base, mine, theirs) = (base?, mine?, theirs?);
    let values = [&base, &mine, &theirs].map(|syntax| syntax.value(TOP));
    let merged = merge_entry(Some(&values[0]), Some(&values[1]), Some(&values[2])).ok()??;
    // Only one side's text goes on, so the other must have no comment of its own.
    let known: FxHashSet<_> = base.comments_in(0..usize::MAX).collect();
    let is_plain = |side: &Syntax| side.comments_in(0..usize::MAX).all(|it| known.contains(it));
    let kept = if is_plain(&mine) { &theirs } else { is_plain(&theirs).then_some(&mine)? };
    let mut patch = Patch::new(kept);
    patch.update(TOP, &merged);
    apply(&kept.text, &patch.finish())
}

/// The text with both sides' changes.
pub fn merge(
    base: &str,
    mine: &str,
    theirs: &str,
    format: Option<Format>,
) -> Result<String, Conflict> {
    if mine == base || mine == theirs {
        return Ok(theirs.to_owned());
    }
    // Or a change of the line ends would be a change of every line.
    let ending = line_ending(theirs);
    let in_step = |text: &str| {
        let is_same = line_ending(base) == ending;
        let text = if is_same { text.to_owned() } else { with_line_ending(text, ending) };
        if text.ends_with('\n') { text } else { text + ending }
    };
    let texts = [base, mine, theirs].map(in_step);
    let finish = |text: String| match text.strip_suffix(ending) {
        Some(cut) if !theirs.ends_with('\n') => cut.to_owned(),
        _ => text,
    };
    let is_valid = |text: &str| {
        format.is_none_or(|format| Syntax::parse(&Rc::new(text.to_owned()), format).is_ok())
    };
    let mut options = MergeOptions::new();
    options.set_conflict_marker_length(MARK).set_conflict_style(ConflictStyle::Merge);
    let conflict = match options.merge(&texts[0], &texts[1], &texts[2]) {
        Ok(text) if is_valid(&text) || !is_valid(mine) || !is_valid(theirs) => {
            return Ok(finish(text));
        }
        Ok(_) => Conflict::of_texts(&texts[1], &texts[2]),
        Err(marked) => Conflict::of_marked(&marked),
    };
    let by_value = format.and_then(|it| merge_values(texts.each_ref().map(|it| &**it), it));
    by_value.map(finish).ok_or_else(|| {
        let sides = [Resolution::Mine, Resolution::Theirs];
        let is_sound = sides.iter().all(|&side| is_valid(&conflict.resolved(side)));
        let mut conflict =
            if is_sound { conflict } else { Conflict::of_texts(&texts[1], &texts[2]) };
        let last = conflict.agreed.pop().map(finish);
        conflict.agreed.extend(last);
        conflict
    })
}
