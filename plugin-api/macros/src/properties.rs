//! `#[derive(Properties)]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Data, DeriveInput};

use crate::field::Field;

pub fn derive(input: &DeriveInput) -> syn::Result<TokenStream> {
    let Data::Struct(data) = &input.data else {
        let advice = "`Properties` is for structs; derive `Property` for an enum";
        return Err(syn::Error::new_spanned(&input.ident, advice));
    };
    let all = Field::parse_all(&data.fields)?;
    let default = default_impl(input, &all);
    let shown: Vec<_> = all.iter().filter(|field| !field.options.skip).collect();
    let (flat, plain): (Vec<&Field>, Vec<&Field>) = shown.iter().partition(|f| f.options.flatten);
    let skips_none = shown.len() == all.len();
    let flat_types: Vec<_> = flat.iter().map(|field| field.ty).collect();
    let flat: Vec<_> = flat.iter().map(|field| field.ident).collect();
    let keys: Vec<_> = plain.iter().map(|field| &field.key).collect();
    let idents: Vec<_> = plain.iter().map(|field| field.ident).collect();
    let describe = shown.iter().map(|field| {
        let Field { ident, ty, options, .. } = field;
        if options.flatten {
            return quote!(fields.extend(<#ty as r::Properties>::fields()););
        }
        let default = quote!(r::Property::to_value(&defaults.#ident));
        let described = field.describe(&default, options.required);
        quote!(fields.push(#described);)
    });

    let name = &input.ident;
    let (generics, arguments, bounds) = input.generics.split_for_impl();
    let type_doc = crate::field::doc(&input.attrs);
    Ok(quote! {
        #default

        const _: () = {
            use ::copra::reflect as r;

            impl #generics r::Property for #name #arguments #bounds {
                const TYPE_DOC: &'static str = #type_doc;

                fn schema() -> r::Schema {
                    r::Schema::Record { fields: <Self as r::Properties>::fields() }
                }

                fn encode(&self, out: &mut r::Encoder<'_>) {
                    out.record(|out| r::Properties::encode_entries(self, out));
                }

                fn decode(value: r::Wire<'_>) -> r::Result<Self> {
                    r::decode_record(value)
                }
            }

            #[allow(unused_variables, unused_mut, clippy::all)]
            impl #generics r::Properties for #name #arguments #bounds {
                const IS_WHOLE: bool = #skips_none #(&& <#flat_types as r::Properties>::IS_WHOLE)*;

                fn fields() -> ::std::vec::Vec<r::Field> {
                    let defaults = <Self as ::std::default::Default>::default();
                    let mut fields = ::std::vec::Vec::new();
                    #(#describe)*
                    fields
                }

                fn encode_entries(&self, out: &mut r::Encoder<'_>) {
                    #(r::Properties::encode_entries(&self.#flat, out);)*
                    #(out.entry(#keys, &self.#idents);)*
                }

                fn get(&self, key: &str, out: &mut r::Encoder<'_>) -> bool {
                    match key {
                        #(#keys => {
                            r::Property::encode(&self.#idents, out);
                            true
                        })*
                        _ => false #(|| r::Properties::get(&self.#flat, key, out))*,
                    }
                }

                fn set(&mut self, key: &str, value: r::Wire<'_>) -> r::Result<bool> {
                    ::std::result::Result::Ok(match key {
                        #(#keys => {
                            r::Property::decode_over(&mut self.#idents, value)?;
                            true
                        })*
                        _ => false #(|| r::Properties::set(&mut self.#flat, key, value)?)*,
                    })
                }
            }
        };
    })
}

fn default_impl(input: &DeriveInput, fields: &[Field]) -> Option<TokenStream> {
    fields.iter().find(|field| field.options.default.is_some())?;
    let values = fields.iter().map(|Field { ident, options, .. }| match &options.default {
        Some(value) => quote!(#ident: #value),
        None => quote!(#ident: ::std::default::Default::default()),
    });
    let name = &input.ident;
    let (generics, arguments, bounds) = input.generics.split_for_impl();
    Some(quote! {
        #[automatically_derived]
        impl #generics ::std::default::Default for #name #arguments #bounds {
            fn default() -> Self {
                Self { #(#values),* }
            }
        }
    })
}
