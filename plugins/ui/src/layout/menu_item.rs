//! An item that its menu resizes.

use copra::prelude::*;
use copra::standard::ui::MenuItemDef;

use super::children::{Role, Roles};
use super::sizing::Sizing;
use crate::check_lengths;

/// Lets the menu on its node's parent resize the node.
#[derive(Default, Properties)]
pub struct MenuItem {
    #[property(flatten)]
    def: MenuItemDef,
    #[property(hidden)]
    pub sizing: Option<Sizing>,
}

impl Component for MenuItem {
    const TYPE: &'static str = "menu_item";
    const RUNS_IN_EDIT_MODE: bool = true;

    fn on_load(&mut self, cx: &Cx) -> Result {
        check_lengths("grow", &[self.def.grow])?;
        let MenuItemDef { grow, stretch, .. } = self.def;
        Roles::declare(cx, Some(Role::Resized { grow, stretch }));
        Ok(())
    }

    fn on_change(&mut self, cx: &Cx, _: &str) -> Result {
        self.on_load(cx)
    }

    fn on_destroy(&mut self, cx: &Cx) -> Result {
        Roles::declare(cx, None);
        Ok(())
    }
}
