//! The options of `#[property(..)]` that tell the editor how to show a field.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::meta::ParseNestedMeta;
use syn::punctuated::Punctuated;
use syn::{Expr, LitStr, Token};

const KINDS: [&str; 14] = [
    "point",
    "arrow",
    "radius",
    "box",
    "extents",
    "capsule",
    "rect",
    "polygon",
    "polyline",
    "insets",
    "angle",
    "direction",
    "view",
    "link",
];
const SIBLINGS: [&str; 6] = ["center", "node", "closed", "radius", "start", "zoom"];

#[derive(Default)]
pub struct Hints {
    /// Statements that change a reflected `field`.
    pub statements: TokenStream,
    /// The other properties that its gizmos name.
    pub siblings: Vec<LitStr>,
}

impl Hints {
    /// False if the option is no hint.
    pub fn parse(&mut self, name: &str, meta: &ParseNestedMeta) -> syn::Result<bool> {
        let statement = match name {
            "min" | "max" | "soft_min" | "soft_max" | "step" => {
                let (key, number) = (format_ident!("{name}"), meta.value()?.parse::<Expr>()?);
                quote!(field.#key = ::std::option::Option::Some(f64::from(#number));)
            }
            "asset" => {
                let kind: Expr = meta.value()?.parse()?;
                quote!(field.asset_kind.push_str(#kind);)
            }
            "multiline" => quote!(field.multiline = true;),
            "gizmo" => self.gizmo(meta)?,
            _ => return Ok(false),
        };
        self.statements.extend(statement);
        Ok(true)
    }

    fn gizmo(&mut self, whole: &ParseNestedMeta) -> syn::Result<TokenStream> {
        let (mut kind, mut statements) = (None, TokenStream::new());
        whole.parse_nested_meta(|meta| {
            let key = meta.path.require_ident()?;
            let name = key.to_string();
            if kind.is_none() {
                if !KINDS.contains(&name.as_str()) {
                    let advice = format!("a gizmo starts with its kind: {}", KINDS.join(", "));
                    return Err(meta.error(advice));
                }
                kind = Some(format_ident!("{}{}", name[..1].to_uppercase(), &name[1..]));
            } else if SIBLINGS.contains(&name.as_str()) {
                let sibling: LitStr = meta.value()?.parse()?;
                statements.extend(quote!(gizmo.#key.push_str(#sibling);));
                self.siblings.push(sibling);
            } else if name == "from_corner" {
                statements.extend(quote!(gizmo.from_corner = true;));
            } else if name == "when" {
                statements.extend(self.condition(&meta)?);
            } else {
                let advice = format!("expected {}, from_corner or when", SIBLINGS.join(", "));
                return Err(meta.error(advice));
            }
            Ok(())
        })?;
        Ok(quote!({
            let gizmo = field.add_gizmo(::copra::reflect::GizmoKind::#kind);
            #statements
        }))
    }

    /// `when("shape", "segment", "chain")`.
    fn condition(&mut self, meta: &ParseNestedMeta) -> syn::Result<TokenStream> {
        let inside;
        syn::parenthesized!(inside in meta.input);
        let texts: Vec<_> =
            Punctuated::<LitStr, Token![,]>::parse_terminated(&inside)?.into_iter().collect();
        let [sibling, words @ ..] = &texts[..] else {
            return Err(meta.error("expected a property and its values"));
        };
        if words.is_empty() {
            return Err(meta.error("give its values too, as in when(\"shape\", \"circle\")"));
        }
        self.siblings.push(sibling.clone());
        Ok(quote!(gizmo.show_when(#sibling, &[#(#words),*]);))
    }
}
