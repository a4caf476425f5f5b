//! The standard plugins' handles and interfaces.

use copra::ComponentKind;
use copra::prelude::*;
use copra::standard::ui::*;
use copra::standard::{font, tilemap};
use copra_input::*;
use copra_locale::{Args, LocaleExt, Translate, TranslateDef};
use copra_page::Page;

/// A handle sends only what differs from the defaults that it was compiled with.
fn same_properties<H: ComponentKind, D: Properties>(cx: &Cx) -> Result {
    let catalog = cx.catalog()?;
    let today = catalog.components.iter().find(|kind| kind.name == H::TYPE).context(H::TYPE)?;
    for then in D::fields() {
        let what = format!("{}.{}", H::TYPE, then.name);
        let now = today.fields.iter().find(|field| field.name == then.name).context(&what)?;
        assert!(now.schema.agrees_with(&then.schema), "{what} has another type");
        assert_eq!((&now.default, now.required), (&then.default, then.required), "{what}");
    }
    Ok(())
}

/// Those of 1.0 are checked by its museum, which is built with this SDK too.
pub fn handles(cx: &Cx) -> Result {
    macro_rules! check {
        ($($handle:ty: $definition:ty,)*) => {$(same_properties::<$handle, $definition>(cx)?;)*};
    }
    check! {
        Radio: RadioDef, RadioGroup: RadioGroupDef, DropDown: DropDownDef, List: ListDef,
        ProgressBar: ProgressBarDef, MenuItem: MenuItemDef, PageView: PageViewDef,
        Rebind: RebindDef, BindingText: BindingTextDef, ResetBindings: ResetBindingsDef,
        TouchButton: TouchButtonDef, TouchVisibility: TouchVisibilityDef, Translate: TranslateDef,
    }
    Ok(())
}

/// Finding one compares all its methods.
pub fn interfaces(cx: &Cx) -> Result {
    cx.interface::<font::LoadedFonts>()?;
    cx.interface::<tilemap::TilemapChanges>()?;
    cx.interface::<Gamepad>()?;
    cx.interface::<copra_script::Scripts>()?;
    cx.interface::<copra_script::Compiler>()?;
    assert!(cx.interface::<Pads>()?.connected(cx)?.is_empty());
    assert!(!cx.interface::<Page>()?.exists(cx)?);
    Ok(())
}

pub fn uses(cx: &Cx, room: Node) -> Result {
    let actions = cx.interface::<InputActions>()?;
    assert_eq!(actions.bindings(cx, "ring", 1)?, [Key::B.into(), Key::PAD_SOUTH.into()]);
    assert!(actions.rebind(cx, &Rebinding::new("ring", 2), Key::N.into())?);
    assert_eq!(cx.player(2).describe("ring")?, "N");

    let label = room.spawn(cx).add(Label::from_text("").markup(true))?;
    label.node().add(cx, Translate::from_id("rings").arg("n", 1))?;
    assert_eq!(label.text(cx)?, "One ring");
    cx.locale()?.set_language(cx, "zh-CN")?;
    assert_eq!(cx.translate_with("rings", &Args::new().with("n", 2))?, "2 声");

    let list = room.spawn(cx).size(80.0, 60.0).add(List::of_text(100))?;
    list.scroll_to_row(cx, 99, RowPlace::End)
}
