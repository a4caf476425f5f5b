//! Adding, removing and reordering components.

use copra_reflect::{Result, Value, bail};

use super::relinking::Reordering;
use super::tables::Tables;
use super::{Project, node_in, own_node};
use crate::document::DocumentId;
use crate::patch::{Patch, Piece};
use crate::schema::check_component;
use crate::tree::NodeKey;
use crate::value::{items_of, writable};

impl Project {
    pub(super) fn add_component(
        &mut self,
        id: DocumentId,
        nodes: &[NodeKey],
        component: &Value,
    ) -> Result {
        let (tree, component) = (self.tree(id)?, writable(component)?);
        check_component(&self.catalog, &component)?;
        let (mut tables, mut reorderings) = (Tables::new(&tree), Vec::new());
        for &node in nodes {
            let node = own_node(&tree, node, "add a component")?;
            let count = tree.component_types(node).len();
            reorderings.push(Reordering { node: node.key, from: None, to: Some(count) });
            let table = tables.of(node);
            let all = table.get("components").map_or(&[][..], items_of).iter().chain([&component]);
            table.insert("components", Value::List(all.cloned().collect()));
        }
        let add = |project: &mut Self| project.apply(id, tables.into_patch(), None);
        if tree.file.is_scene { add(self) } else { self.keeping_references(id, &reorderings, add) }
    }

    /// Gives a component another index, or with none removes it.
    pub(super) fn move_component(
        &mut self,
        id: DocumentId,
        node: NodeKey,
        from: usize,
        to: Option<usize>,
    ) -> Result {
        let tree = self.tree(id)?;
        let (node, syntax) = (node_in(&tree, node)?, &tree.file.syntax);
        let components = tree.values(node).components;
        let inherited = components.iter().filter(|component| component.is_inherited).count();
        if from >= components.len() {
            bail!("{} has no component number {from}", node.described());
        } else if from < inherited {
            let name = &components[from].type_name;
            bail!("the {name} is part of a prefab; open that to change it, or turn it off here");
        }
        let table = tree.file.keys_table(node.written().item).into_iter();
        let mut own: Vec<_> = table.flat_map(|it| syntax.tables_at(it, "components")).collect();
        let (moved, mut patch) = (own.remove(from - inherited), Patch::new(syntax));
        let (list, to) =
            (syntax.parent(moved), to.map(|it| it.clamp(inherited, components.len() - 1)));
        match to {
            Some(to) if to == from => return Ok(()),
            Some(to) => {
                patch.remove(moved);
                patch.add_items(
                    list,
                    own.get(to - inherited).copied(),
                    &[Piece::Written(syntax, moved)],
                );
            }
            None => patch.remove(if own.is_empty() { list } else { moved }),
        }
        let reordering = Reordering { node: node.key, from: Some(from), to };
        self.keeping_references(id, &[reordering], |project| project.apply(id, patch, None))
    }
}
