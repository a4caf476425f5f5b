//! `#[derive(Property)]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Data, DataEnum, DeriveInput, Fields, Type};

use crate::field::{Field, Options, snake_case, type_name};

/// The bodies of the trait's three functions.
struct Bodies {
    schema: TokenStream,
    encode: TokenStream,
    decode: TokenStream,
}

pub fn derive(input: &DeriveInput) -> syn::Result<TokenStream> {
    let Bodies { schema, encode, decode } = match &input.data {
        Data::Enum(data) if data.variants.iter().all(|found| found.fields.is_empty()) => {
            choice(data)?
        }
        Data::Enum(data) => variants(data)?,
        Data::Struct(data) if let Some(inner) = only_unnamed(&data.fields) => newtype(inner),
        _ => {
            let advice = "`Property` is for enums and newtypes; derive `Properties` for a struct";
            return Err(syn::Error::new_spanned(&input.ident, advice));
        }
    };
    let name = &input.ident;
    let (generics, arguments, bounds) = input.generics.split_for_impl();
    let type_doc = crate::field::doc(&input.attrs);
    Ok(quote! {
        const _: () = {
            use ::copra::reflect as r;
            use ::std::result::Result::{Err, Ok};

            #[allow(clippy::all)]
            impl #generics r::Property for #name #arguments #bounds {
                const TYPE_DOC: &'static str = #type_doc;

                fn schema() -> r::Schema {
                    #schema
                }

                fn encode(&self, __out: &mut r::Encoder<'_>) {
                    #encode
                }

                fn decode(__value: r::Wire<'_>) -> r::Result<Self> {
                    #decode
                }
            }
        };
    })
}

fn only_unnamed(fields: &Fields) -> Option<&Type> {
    match fields {
        Fields::Unnamed(fields) if fields.unnamed.len() == 1 => Some(&fields.unnamed[0].ty),
        _ => None,
    }
}

fn word(variant: &syn::Variant) -> syn::Result<String> {
    Ok(Options::parse(&variant.attrs)?.rename.unwrap_or_else(|| snake_case(&variant.ident)))
}

/// The arm of `decode` for a word that is none of the enum's.
fn otherwise(data: &DataEnum, what: &str, words: &[String]) -> syn::Result<TokenStream> {
    for variant in &data.variants {
        if Options::parse(&variant.attrs)?.fallback {
            let name = &variant.ident;
            return Ok(quote!(_ => Ok(Self::#name),));
        }
    }
    Ok(quote!(other => Err(r::unknown(#what, other, [#(#words),*])),))
}

fn newtype(inner: &Type) -> Bodies {
    Bodies {
        schema: quote!(<#inner as r::Property>::schema()),
        encode: quote!(r::Property::encode(&self.0, __out)),
        decode: quote!(r::Property::decode(__value).map(Self)),
    }
}

fn choice(data: &DataEnum) -> syn::Result<Bodies> {
    let words = data.variants.iter().map(word).collect::<syn::Result<Vec<_>>>()?;
    let idents: Vec<_> = data.variants.iter().map(|variant| &variant.ident).collect();
    let otherwise = otherwise(data, "choice", &words)?;
    Ok(Bodies {
        schema: quote!(r::Schema::Choice { words: ::std::vec![#(#words.into()),*] }),
        encode: quote!(__out.text(match self { #(Self::#idents => #words),* })),
        decode: quote!(match __value.text()? {
            #(#words => Ok(Self::#idents),)*
            #otherwise
        }),
    })
}

fn variants(data: &DataEnum) -> syn::Result<Bodies> {
    let words = data.variants.iter().map(word).collect::<syn::Result<Vec<_>>>()?;
    let each = data.variants.iter().zip(&words).map(|(found, word)| variant(found, word));
    let each = each.collect::<syn::Result<Vec<_>>>()?;
    let schemas = each.iter().map(|bodies| &bodies.schema);
    let encodes = each.iter().map(|bodies| &bodies.encode);
    let decodes = each.iter().map(|bodies| &bodies.decode);
    let otherwise = otherwise(data, "type", &words)?;
    Ok(Bodies {
        schema: quote!(r::Schema::Variants {
            variants: ::std::vec![#(r::Variant { name: #words.into(), fields: #schemas }),*],
        }),
        encode: quote!(__out.record(|__out| {
            __out.text("type");
            match self { #(#encodes)* }
        })),
        decode: quote!(match __value.variant()? {
            #(#words => Ok(#decodes),)*
            #otherwise
        }),
    })
}

/// One variant's list of fields, its arm of `encode`, and the expression that decodes it.
fn variant(variant: &syn::Variant, word: &str) -> syn::Result<Bodies> {
    let name = &variant.ident;
    if let Some(inner) = only_unnamed(&variant.fields) {
        return Ok(Bodies {
            schema: quote!(<#inner as r::Properties>::fields()),
            encode: quote!(Self::#name(inner) => {
                __out.text(#word);
                r::Properties::encode_entries(inner, __out);
            }),
            decode: quote!(Self::#name(r::Property::decode(__value)?)),
        });
    }
    let fields = Field::parse_all(&variant.fields)?;
    let idents: Vec<_> = fields.iter().map(|field| field.ident).collect();
    let keys = fields.iter().map(|field| &field.key);
    let (described, decoded): (Vec<_>, Vec<_>) = fields.iter().map(variant_field).unzip();
    Ok(Bodies {
        schema: quote!(::std::vec![#(#described),*]),
        encode: quote!(Self::#name { #(#idents),* } => {
            __out.text(#word);
            #(__out.entry(#keys, #idents);)*
        }),
        decode: quote!(Self::#name { #(#idents: #decoded),* }),
    })
}

fn variant_field(field: &Field) -> (TokenStream, TokenStream) {
    let Field { key, ty, .. } = field;
    let default = match &field.options.default {
        Some(default) => quote!(#default),
        None if type_name(ty) == "Option" => quote!(::std::option::Option::None),
        None => {
            let described = field.describe(&quote!(r::Value::Nil), true);
            return (described, quote!(r::required(__value, #key)?));
        }
    };
    let described = field.describe(&quote!(<#ty as r::Property>::to_value(&#default)), false);
    let decoded = quote! {
        if __value.get(#key).is_some() { r::required(__value, #key)? } else { #default }
    };
    (described, decoded)
}
