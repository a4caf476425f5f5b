//! Reading an edited scene again without parsing all of it, which is most of what an edit would cost.
//!
//! Runs of sibling nodes whose lines have not changed are blanked in the new text. What is left is
//! parsed as usual, and the old nodes are put back before the sibling that followed them. The
//! format does not matter, so long as those nodes start lines.

use std::collections::HashMap;
use std::ops::Range;

use copra_core::document::{Data, Doc};
use copra_core::documents::INSTANCE;

/// The line that a node starts on, from 0. An instance is made of its prefab's lines, but for its mark.
fn line_of(node: &Doc) -> usize {
    (node.get(INSTANCE).unwrap_or(node).origin.line as usize).saturating_sub(1)
}

fn inner(doc: &mut Doc) -> impl Iterator<Item = &mut Doc> {
    let (items, entries) = match &mut doc.data {
        Data::List(items) => (&mut items[..], &mut [][..]),
        Data::Table(entries) => (&mut [][..], &mut entries[..]),
        Data::Leaf(_) => (&mut [][..], &mut [][..]),
    };
    items.iter_mut().chain(entries.iter_mut().map(|(_, value): &mut (_, Doc)| value))
}

/// Visits the line of each value that is written in this file, and not in a prefab.
fn for_lines(doc: &mut Doc, file: &str, visit: &mut impl FnMut(&mut u32)) {
    if doc.origin.source.label == file {
        visit(&mut doc.origin.line);
    }
    inner(doc).for_each(|inner| for_lines(inner, file, visit));
}

/// A scene's or a node's children and the line of their list, unless a prefab has given it some.
fn children(doc: &mut Doc, depth: usize) -> Option<(&mut Vec<Doc>, &mut u32)> {
    let key = if depth == 0 && doc.get("nodes").is_some() { "nodes" } else { "children" };
    let is_instance = doc.get(INSTANCE).is_some();
    match doc.get_mut(key).filter(|_| !is_instance)? {
        Doc { data: Data::List(nodes), origin } => Some((nodes, &mut origin.line)),
        _ => None,
    }
}

struct Rereading<'a> {
    file: String,
    old: Vec<&'a str>,
    /// With the runs blanked.
    new: Vec<&'a str>,
    /// For each old line that has not changed, the new one.
    kept: Vec<Option<usize>>,
    /// Each run with its depth, by the new line of the node that follows it.
    runs: HashMap<usize, (usize, Vec<Doc>)>,
}

fn kept_lines(old: &[&str], new: &[&str]) -> Vec<Option<usize>> {
    if old.len() == new.len() {
        return (0..old.len()).map(|line| (old[line] == new[line]).then_some(line)).collect();
    }
    let head = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let ends = old[head..].iter().rev().zip(new[head..].iter().rev());
    let tail = ends.take_while(|(a, b)| a == b).count();
    let changed = std::iter::repeat_n(None, old.len() - head - tail);
    (0..head).map(Some).chain(changed).chain((new.len() - tail..new.len()).map(Some)).collect()
}

impl Rereading<'_> {
    /// Whether these lines and the next are all as they were, with none put in between.
    fn is_unchanged(&self, lines: Range<usize>) -> bool {
        let follows = |pair: &[Option<usize>]| pair[0].is_some_and(|it| pair[1] == Some(it + 1));
        self.kept.get(lines.start..=lines.end).is_some_and(|kept| kept.windows(2).all(follows))
    }

    fn starts_its_line(&self, nodes: &mut [Doc], index: usize, list_line: usize) -> bool {
        let (line, mut last_before) = (line_of(&nodes[index]), list_line);
        if let Some(before) = index.checked_sub(1) {
            let note = &mut |line: &mut u32| last_before = last_before.max(*line as usize - 1);
            for_lines(&mut nodes[before], &self.file, note);
        }
        let text = self.old.get(line).map_or("", |text| text.trim_start());
        text.starts_with("[[") && (index == 0 || last_before < line)
            || text.starts_with('{') && last_before < line
    }

    /// TOML allows other tables between those of a list, and they must not be blanked.
    fn has_other_table(&self, lines: Range<usize>) -> bool {
        let Some(own) = self.old[lines.start].trim_start().strip_prefix("[[") else { return false };
        let own = own.split(']').next().unwrap_or_default();
        let mut headers =
            self.old[lines].iter().filter_map(|line| line.trim_start().strip_prefix('['));
        headers.any(|header| {
            let header = header.trim_start_matches('[');
            let is_list = header.starts_with(|first: char| first.is_ascii_digit() || first == '-');
            !is_list && !header.strip_prefix(own).is_some_and(|rest| rest.starts_with([']', '.']))
        })
    }

    fn take_runs(&mut self, parent: &mut Doc, depth: usize) {
        let Some((nodes, list_line)) = children(parent, depth) else { return };
        let list_line = *list_line as usize - 1;
        let starts: Vec<_> = nodes.iter().map(line_of).collect();
        let (mut runs, mut first) = (Vec::new(), 0);
        while first < starts.len() {
            let is_unchanged = |pair: &&[usize]| self.is_unchanged(pair[0]..pair[1]);
            let next = first + starts[first..].windows(2).take_while(is_unchanged).count();
            if next > first
                && [first, next].iter().all(|&index| self.starts_its_line(nodes, index, list_line))
                && !self.has_other_table(starts[first]..starts[next])
            {
                runs.push(first..next);
            }
            first = next + 1;
        }
        for run in runs.into_iter().rev() {
            let (old_start, old_end) = (starts[run.start], starts[run.end]);
            let Some(start) = self.kept[old_start] else { continue };
            let end = start + old_end - old_start;
            self.new[start..end].fill("\n");
            let mut taken: Vec<_> = nodes.drain(run).collect();
            for node in taken.iter_mut().filter(|_| start != old_start) {
                for_lines(node, &self.file, &mut |line| {
                    *line = *line + start as u32 - old_start as u32
                });
            }
            self.runs.insert(end, (depth, taken));
        }
        nodes.iter_mut().for_each(|node| self.take_runs(node, depth + 1));
    }

    fn put_back_runs(&mut self, parent: &mut Doc, depth: usize) {
        let Some((nodes, list_line)) = children(parent, depth) else { return };
        for mut node in std::mem::take(nodes) {
            if self.runs.get(&line_of(&node)).is_some_and(|run| run.0 == depth) {
                nodes.extend(self.runs.remove(&line_of(&node)).into_iter().flat_map(|run| run.1));
            }
            self.put_back_runs(&mut node, depth + 1);
            nodes.push(node);
        }
        // A list of tables has the line of its first.
        *list_line =
            nodes.first().map_or(*list_line, |first| (*list_line).min(line_of(first) as u32 + 1));
    }
}

/// What `read` would make of the new text, given what it made of the old. None if that is not sure.
/// The old tables all live until `read` has returned, so no new one has the address of an old one.
pub fn reread(
    mut doc: Doc,
    (old, new): (&str, &str),
    read: impl FnOnce(String) -> Option<Doc>,
) -> Option<Doc> {
    let [old, new] = [old, new].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let (file, kept) = (doc.origin.source.label.clone(), kept_lines(&old, &new));
    let mut rereading = Rereading { file, old, new, kept, runs: HashMap::new() };
    rereading.take_runs(&mut doc, 0);
    let mut doc = read(rereading.new.concat())?;
    rereading.put_back_runs(&mut doc, 0);
    rereading.runs.is_empty().then_some(doc)
}

#[cfg(test)]
mod tests {
    use copra::Random;
    use copra_core::document::{Origin, parse_json, parse_toml};

    use super::*;

    const TABLES: &str = "[[nodes]]\nname = 'a'\n\n[[nodes]]\nz = 1\n[[nodes.children]]\nz = 2\n\
        [[nodes.children]]\nz = 3\n[[nodes.components]]\nq = 1\n[[nodes.children]]\nt = '''\n\
        [[nodes]]\n'''\n[[nodes.children]]\nz = 4\n[[nodes]]\nz = 5\n[root]\nz = 6\n[[nodes]]\n\
        # note\n[[nodes]]\nsize = [\n[1],\n]\n[[nodes]]\n[[nodes]]\nz = 7";
    const INLINE: &str = "nodes = [\n{ z = 1 },\n{ z = 2 }, { z = 3 },\n{ children = [{ z = 4 },\n\
        { z = 5 },\n{ z = 6 },\n{ z = 7 }] }, { z = 8 },\n{ z = 9 },\n{},\n{ z = 10 },\n]\n";
    const JSON: &str = "{\"nodes\": [\n{\"z\": 1},\n{\n\"children\": [\n{},\n{\"z\": 2},\n{}\n]\n},\n\
        {\"z\": 3},\n{\"z\": 4},\n{\"z\": 5}\n]}";

    fn parse(text: &str) -> Option<Doc> {
        let parse = if text.starts_with('{') { parse_json } else { parse_toml };
        parse(text, &Origin::labelled("file".to_owned())).ok()
    }

    #[test]
    fn whatever_is_done_to_the_lines_the_result_is_that_of_parsing_them_all() {
        let (mut random, mut shortened) = (Random::new(1), 0);
        for old in [TABLES, INLINE, JSON].into_iter().cycle().take(6000) {
            let mut lines: Vec<_> = old.split_inclusive('\n').collect();
            for _ in 0..1 + random.bits() % 2 {
                let [from, to] = [(); 2].map(|()| random.bits() as usize % lines.len());
                match random.bits() % 3 {
                    0 => lines.insert(to, lines[from]),
                    1 => lines[to] = lines[from],
                    _ => drop(lines.remove(to)),
                }
            }
            let (new, mut is_shorter) = (lines.concat(), false);
            let read = |text: String| {
                is_shorter = text.len() < new.len();
                parse(&text)
            };
            if let Some(doc) = reread(parse(old).unwrap(), (old, &new), read) {
                assert_eq!(format!("{:?}", Some(doc)), format!("{:?}", parse(&new)), "{new}");
                shortened += usize::from(is_shorter);
            }
        }
        assert!(shortened > 1000, "{shortened}");
    }

    #[test]
    fn one_changed_node_among_many_is_parsed_with_only_its_neighbours() {
        let nodes: String = (0..500).map(|z| format!("[[nodes.children]]\nz = {z}\n")).collect();
        let old = format!("[[nodes]]\nname = 'hud'\n[[nodes]]\n{nodes}");
        let (new, mut parsed) = (old.replace("z = 250\n", "z = 250\nname = 'b'\n"), 0);
        let read = |text: String| {
            parsed = text.matches("[[").count();
            parse(&text)
        };
        let doc = reread(parse(&old).unwrap(), (&old, &new), read);
        assert_eq!((format!("{doc:?}"), parsed), (format!("{:?}", parse(&new)), 3));
    }
}
