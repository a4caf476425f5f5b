//! The derives and attributes of the Copra SDK. Use them through `copra::prelude`.

#![deny(missing_docs)]

mod field;
mod handle;
mod hints;
mod interface;
mod properties;
mod property;

use proc_macro::TokenStream;
use quote::quote;
use syn::{DeriveInput, LitStr, parse_macro_input};

fn emit(expansion: syn::Result<proc_macro2::TokenStream>) -> TokenStream {
    expansion.unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Makes each field of a struct a named, typed property: a key in scene files with the struct's
/// default, which actions can tween. Doc comments become the properties' docs.
///
/// | `#[property(..)]` | meaning |
/// | --- | --- |
/// | `default = EXPR` | Its default. If any field has one, `Default` is derived too. |
/// | `skip` | Not a property. |
/// | `hidden` | Running state: saved and restored, but not listed for authors. |
/// | `required` | A file must give it. |
/// | `rename = "key"` | Its key, if not the field's name. |
/// | `pair` | A `Vec2` for which a file may give one number. |
/// | `schema = EXPR` | The `Schema` that files are checked against, in place of its type's. |
/// | `flatten` | A struct whose properties count as this one's. |
/// | `min = N`, `max = N` | A file that gives less or more is refused. |
/// | `soft_min = N`, `soft_max = N`, `step = N` | How far and in what steps the editor drags it. |
/// | `asset = "image"` | The kind of asset that the editor offers for its path. |
/// | `multiline` | The editor gives its text several lines. |
/// | `gizmo(radius, center = "offset")` | Handles in the editor's scene view: a `GizmoKind`, and options of `Gizmo`. |
#[proc_macro_derive(Properties, attributes(property))]
pub fn derive_properties(input: TokenStream) -> TokenStream {
    emit(properties::derive(&parse_macro_input!(input as DeriveInput)))
}

/// Lets an enum or a newtype be a property. An enum without fields is a word in files
/// (`ShowAll` is `"show_all"`). Any other is a table whose `type` names the variant; there, a
/// field is required unless it is an `Option` or has `#[property(default = EXPR)]`.
///
/// A variant without fields that has `#[property(fallback)]` stands for any that a newer library
/// sends and this one does not know.
#[proc_macro_derive(Property, attributes(property))]
pub fn derive_property(input: TokenStream) -> TokenStream {
    emit(property::derive(&parse_macro_input!(input as DeriveInput)))
}

/// Lets a property type be sent as an event. Its name is the type's in snake case, or the one
/// given as `#[event("name")]`.
#[proc_macro_derive(Event, attributes(event))]
pub fn derive_event(input: TokenStream) -> TokenStream {
    let input = parse_macro_input!(input as DeriveInput);
    let ident = &input.ident;
    let given = input.attrs.iter().find(|attribute| attribute.path().is_ident("event"));
    emit(given.map(syn::Attribute::parse_args::<LitStr>).transpose().map(|given| {
        let name = given.map_or_else(|| field::snake_case(ident), |name| name.value());
        quote! {
            impl ::copra::reflect::records::EventData for #ident {
                const NAME: &'static str = #name;
            }
        }
    }))
}

/// Publishes a component type, so that others can use it without linking its implementation.
///
/// `#[handle(Sprite = "sprite")]` goes above the derives of a struct of the component's
/// properties, all `PartialEq`. The struct gets a builder method for each and can be added to a
/// node. That gives a `Sprite`: a small `Copy` handle with a getter and a `set_` method for each.
#[proc_macro_attribute]
pub fn handle(arguments: TokenStream, item: TokenStream) -> TokenStream {
    let arguments = parse_macro_input!(arguments as handle::Arguments);
    emit(handle::expand(&arguments, &parse_macro_input!(item as syn::ItemStruct)))
}

/// Publishes an interface between plugins.
///
/// `#[interface(Audio = "copra.audio/1")]` goes on a trait for the providing plugin, whose methods
/// look like `fn play(&mut self, cx: &Cx, ..) -> Result<T>`. It makes `Audio`, a `Copy` client
/// with the same methods, which `Cx::interface` finds. Arguments and results are property types;
/// an argument may also be `&str`, `&T`, `&[T]`, or `&mut Vec<T>` for the provider to fill.
///
/// The two sides' methods are compared before the first call, so once released an interface may
/// only gain methods at its end, fields in its structs and variants in its enums. For any other
/// change, publish a `/2` beside it.
#[proc_macro_attribute]
pub fn interface(arguments: TokenStream, item: TokenStream) -> TokenStream {
    let arguments = parse_macro_input!(arguments as handle::Arguments);
    emit(interface::expand(&arguments, &parse_macro_input!(item as syn::ItemTrait)))
}
