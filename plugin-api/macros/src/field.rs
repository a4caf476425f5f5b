//! A field with its `#[property(..)]` options.

use proc_macro2::TokenStream;
use quote::quote;
use syn::ext::IdentExt;
use syn::{Attribute, Expr, ExprLit, Ident, Lit, LitStr, Type};

use crate::hints::Hints;

#[derive(Default)]
pub struct Options {
    pub default: Option<Expr>,
    pub rename: Option<String>,
    pub skip: bool,
    pub hidden: bool,
    pub required: bool,
    pub schema: Option<Expr>,
    pub flatten: bool,
    pub fallback: bool,
    pub hints: Hints,
}

impl Options {
    pub fn parse(attributes: &[Attribute]) -> syn::Result<Self> {
        let mut options = Self::default();
        for attribute in attributes.iter().filter(|found| found.path().is_ident("property")) {
            attribute.parse_nested_meta(|meta| {
                match meta.path.require_ident()?.to_string().as_str() {
                    "default" => options.default = Some(meta.value()?.parse()?),
                    "rename" => options.rename = Some(meta.value()?.parse::<LitStr>()?.value()),
                    "skip" => options.skip = true,
                    "hidden" => options.hidden = true,
                    "required" => options.required = true,
                    "schema" => options.schema = Some(meta.value()?.parse()?),
                    "pair" => options.schema = Some(syn::parse_quote!(::copra::reflect::Schema::Pair)),
                    "flatten" => options.flatten = true,
                    "fallback" => options.fallback = true,
                    hint if options.hints.parse(hint, &meta)? => {}
                    _ => {
                        return Err(meta.error(
                            "expected default, rename, skip, hidden, required, pair, schema, flatten, fallback, \
                             min, max, soft_min, soft_max, step, asset, multiline or gizmo",
                        ));
                    }
                }
                Ok(())
            })?;
        }
        Ok(options)
    }
}

pub struct Field<'a> {
    pub ident: &'a Ident,
    pub ty: &'a Type,
    pub key: String,
    pub doc: String,
    pub options: Options,
}

impl<'a> Field<'a> {
    pub fn parse_all(fields: &'a syn::Fields) -> syn::Result<Vec<Self>> {
        let all: Vec<_> = fields.iter().map(Self::parse).collect::<syn::Result<_>>()?;
        // The keys of a flattened struct are not known here.
        let may_have = |key: String| all.iter().any(|it| it.key == key || it.options.flatten);
        let mut named = all.iter().flat_map(|field| &field.options.hints.siblings);
        match named.find(|sibling| !may_have(sibling.value())) {
            Some(missing) => {
                Err(syn::Error::new_spanned(missing, "there is no such property here"))
            }
            None => Ok(all),
        }
    }

    fn parse(field: &'a syn::Field) -> syn::Result<Self> {
        let unnamed = || syn::Error::new_spanned(field, "a property needs a name");
        let ident = field.ident.as_ref().ok_or_else(unnamed)?;
        let options = Options::parse(&field.attrs)?;
        let key = options.rename.clone().unwrap_or_else(|| ident.unraw().to_string());
        Ok(Self { ident, ty: &field.ty, key, doc: doc(&field.attrs), options })
    }

    /// An expression for the reflected `Field`, given one for its default as a `Value`.
    pub fn describe(&self, default: &TokenStream, required: bool) -> TokenStream {
        let Self { ty, key, doc, .. } = self;
        let (hidden, hints) = (self.options.hidden, &self.options.hints.statements);
        let schema = self.options.schema.as_ref().map(|schema| quote!(field.schema = #schema;));
        quote!({
            let mut field = ::copra::reflect::Field::of::<#ty>(#key, #doc);
            field.default = #default;
            field.required = #required;
            field.hidden = #hidden;
            #schema
            #hints
            field
        })
    }
}

pub fn doc(attributes: &[Attribute]) -> String {
    let lines =
        attributes.iter().filter(|found| found.path().is_ident("doc")).filter_map(
            |line| match &line.meta.require_name_value().ok()?.value {
                Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => {
                    Some(text.value().trim().to_owned())
                }
                _ => None,
            },
        );
    lines.collect::<Vec<_>>().join(" ")
}

/// The last name in a type's path: `Option` for `std::option::Option<T>`.
pub fn type_name(ty: &Type) -> String {
    match ty {
        Type::Path(path) => path.path.segments.last().map(|last| last.ident.to_string()),
        _ => None,
    }
    .unwrap_or_default()
}

pub fn snake_case(ident: &Ident) -> String {
    let mut name = String::new();
    for letter in ident.unraw().to_string().chars() {
        if letter.is_uppercase() && !name.is_empty() {
            name.push('_');
        }
        name.extend(letter.to_lowercase());
    }
    name
}
