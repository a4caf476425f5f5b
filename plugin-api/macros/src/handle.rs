//! `#[handle]`.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::parse::{Parse, ParseStream};
use syn::{Ident, ItemStruct, LitStr, Token, Type};

use crate::field::{Field, type_name};

/// `Name = "id"`.
pub struct Arguments {
    pub name: Ident,
    pub id: LitStr,
}

impl Parse for Arguments {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let name = input.parse()?;
        input.parse::<Token![=]>()?;
        Ok(Self { name, id: input.parse()? })
    }
}

/// Numbers are taken as they are, since a literal cannot be inferred through `Into`.
fn parameter(ty: &Type) -> TokenStream {
    const EXACT: [&str; 12] =
        ["bool", "f32", "f64", "u8", "u16", "u32", "u64", "usize", "i8", "i16", "i32", "i64"];
    if EXACT.contains(&type_name(ty).as_str()) {
        quote!(#ty)
    } else {
        quote!(impl ::std::convert::Into<#ty>)
    }
}

pub fn expand(Arguments { name, id }: &Arguments, item: &ItemStruct) -> syn::Result<TokenStream> {
    let (definition, visibility) = (&item.ident, &item.vis);
    let mut fields = Field::parse_all(&item.fields)?;
    fields.retain(|field| !field.options.skip);
    if let Some(field) = fields.iter().find(|field| field.options.flatten) {
        return Err(syn::Error::new_spanned(field.ident, "a handle's fields cannot be flattened"));
    }
    let keys: Vec<_> = fields.iter().map(|field| &field.key).collect();
    let docs: Vec<_> = fields.iter().map(|field| &field.doc).collect();
    let types: Vec<_> = fields.iter().map(|field| field.ty).collect();
    let idents: Vec<_> = fields.iter().map(|field| field.ident).collect();
    let setters = idents.iter().map(|ident| format_ident!("set_{}", ident));
    let parameters: Vec<_> = types.iter().map(|ty| parameter(ty)).collect();
    let doc = format!("A `{}` component on a node. Add a [`{definition}`] to get one.", id.value());
    Ok(quote! {
        #item

        #[doc = #doc]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #visibility struct #name(::copra::AnyComponent);

        #[allow(clippy::all, dead_code)]
        impl #name {#(
            #[doc = #docs]
            #[track_caller]
            pub fn #idents(self, cx: &::copra::Cx) -> ::copra::Result<#types> {
                self.0.property(cx, #keys)
            }

            #[doc = concat!("Changes `", #keys, "`. ", #docs)]
            #[track_caller]
            pub fn #setters(self, cx: &::copra::Cx, value: #parameters) -> ::copra::Result {
                let value: #types = value.into();
                self.0.set_property(cx, #keys, value)
            }
        )*}

        #[allow(clippy::all, dead_code)]
        impl #definition {#(
            #[doc = #docs]
            #[must_use]
            pub fn #idents(mut self, value: #parameters) -> Self {
                self.#idents = value.into();
                self
            }
        )*}

        impl ::copra::Property for #name {
            fn schema() -> ::copra::reflect::Schema {
                ::copra::reflect::Schema::Component { of: #id.into() }
            }

            fn encode(&self, out: &mut ::copra::reflect::Encoder<'_>) {
                ::copra::Property::encode(&self.0, out);
            }

            fn decode(value: ::copra::reflect::Wire<'_>) -> ::copra::Result<Self> {
                value.decode().map(Self)
            }
        }

        impl ::std::ops::Deref for #name {
            type Target = ::copra::AnyComponent;

            fn deref(&self) -> &Self::Target {
                &self.0
            }
        }

        impl ::copra::ComponentKind for #name {
            const TYPE: &'static str = #id;
            type Handle = Self;

            fn handle(component: ::copra::AnyComponent) -> Self {
                Self(component)
            }
        }

        #[allow(unused_variables, clippy::all)]
        impl ::copra::Definition for #definition {
            type Handle = #name;

            #[inline]
            fn add_to(self, cx: &::copra::Cx, node: ::copra::Node) -> ::copra::Result<#name> {
                ::copra::mark!(components::ComponentType, #id);
                let defaults = <Self as ::std::default::Default>::default();
                let added = node.add_encoded(cx, #id, |out| {#(
                    if self.#idents != defaults.#idents {
                        out.entry(#keys, &self.#idents);
                    }
                )*});
                added.map(#name)
            }
        }
    })
}
