//! `#[interface]`.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::ext::IdentExt;
use syn::{
    FnArg, GenericArgument, Ident, ItemTrait, Pat, PathArguments, ReturnType, TraitItem,
    TraitItemFn, Type,
};

use crate::field::{doc, type_name};
use crate::handle::Arguments;

/// What each side does with one argument.
#[derive(Default)]
struct Argument {
    name: String,
    schema: TokenStream,
    send: TokenStream,
    receive: TokenStream,
    pass: TokenStream,
    reply: TokenStream,
    collect: TokenStream,
}

fn first_type_argument(ty: &Type) -> Option<&Type> {
    let Type::Path(path) = ty else { return None };
    let PathArguments::AngleBracketed(list) = &path.path.segments.last()?.arguments else {
        return None;
    };
    match list.args.first()? {
        GenericArgument::Type(ty) => Some(ty),
        _ => None,
    }
}

fn argument(name: &Ident, ty: &Type) -> syn::Result<Argument> {
    let next = quote!(__arguments.next().unwrap_or_default());
    let owned = |ty: &Type, send, pass| Argument {
        schema: quote!(#ty),
        send: quote!(<#ty as r::Property>::encode(#send, __out);),
        receive: quote!(let #name: #ty = #next.decode()?;),
        pass,
        ..Argument::default()
    };
    let Type::Reference(reference) = ty else {
        return Ok(owned(ty, quote!(&#name), quote!(#name)));
    };
    Ok(match &*reference.elem {
        list if reference.mutability.is_some() => {
            let item = first_type_argument(list).filter(|_| type_name(list) == "Vec");
            let item = item.ok_or_else(|| syn::Error::new_spanned(ty, "expected `&mut Vec<T>`"))?;
            Argument {
                schema: quote!(#list),
                send: quote!(__out.nil();),
                receive: quote!(#next; let mut #name = __cx.spare::<#item>();),
                pass: quote!(&mut #name),
                reply: quote!(__out.slice(&#name);),
                collect: quote!(::copra::private::refill(#name, __reply.next().unwrap_or_default())?;),
                ..Argument::default()
            }
        }
        Type::Slice(slice) => {
            let item = &slice.elem;
            Argument {
                schema: quote!(::std::vec::Vec<#item>),
                send: quote!(__out.slice(#name);),
                receive: quote! {
                    let mut #name = __cx.spare::<#item>();
                    ::copra::private::refill(&mut #name, #next)?;
                },
                pass: quote!(&#name),
                ..Argument::default()
            }
        }
        text if type_name(text) == "str" => Argument {
            schema: quote!(::std::string::String),
            send: quote!(__out.text(::std::convert::AsRef::<str>::as_ref(&#name));),
            receive: quote!(let #name = #next.text()?;),
            pass: quote!(#name),
            ..Argument::default()
        },
        other => owned(other, quote!(#name), quote!(&#name)),
    })
}

/// One method's description, its function on the client, and its arm in the provider's dispatch.
fn method(index: u32, function: &TraitItemFn, provider: &Ident) -> syn::Result<[TokenStream; 3]> {
    let signature = &function.sig;
    let misshapen = || {
        let shape = "expected `fn name(&mut self, cx: &Cx, name: Type, ..) -> Result<T>`";
        syn::Error::new_spanned(signature, shape)
    };
    let ReturnType::Type(_, output) = &signature.output else { return Err(misshapen()) };
    if signature.receiver().is_none() || signature.inputs.len() < 2 {
        return Err(misshapen());
    }
    let result = first_type_argument(output).map_or_else(|| quote!(()), |ty| quote!(#ty));
    let gives_nothing = result.to_string() == "()";
    let inputs: Vec<_> = signature.inputs.iter().skip(2).collect();
    let arguments = inputs.iter().map(|input| match input {
        FnArg::Typed(typed) if let Pat::Ident(name) = &*typed.pat => {
            let found = argument(&name.ident, &typed.ty)?;
            Ok(Argument { name: name.ident.unraw().to_string(), ..found })
        }
        _ => Err(misshapen()),
    });
    let arguments = arguments.collect::<syn::Result<Vec<_>>>()?;
    let each = |part: fn(&Argument) -> &TokenStream| arguments.iter().map(part);
    let (schemas, sends, collects) = (each(|a| &a.schema), each(|a| &a.send), each(|a| &a.collect));
    let (receives, passes, replies) = (each(|a| &a.receive), each(|a| &a.pass), each(|a| &a.reply));
    let name = &signature.ident;
    let text = name.to_string();
    let docs = function.attrs.iter().filter(|attribute| attribute.path().is_ident("doc"));
    let (cx, doc) = (format_ident!("cx"), doc(&function.attrs));
    // The client takes text in any form.
    let inputs = inputs.iter().map(|input| match input {
        FnArg::Typed(typed)
            if matches!(&*typed.ty, Type::Reference(to) if type_name(&to.elem) == "str") =>
        {
            let name = &typed.pat;
            quote!(#name: impl ::std::convert::AsRef<str>)
        }
        other => quote!(#other),
    });
    let names = arguments.iter().map(|argument| &argument.name);
    let outputs = arguments.iter().zip(0u32..).filter(|it| !it.0.reply.is_empty()).map(|it| it.1);
    Ok([
        quote!(r::records::Method {
            name: #text.into(),
            arguments: ::std::vec![#(<#schemas as r::Property>::schema()),*],
            result: <#result as r::Property>::schema(),
            doc: #doc.into(),
            gives_nothing: #gives_nothing,
            argument_names: ::std::vec![#(#names.into()),*],
            outputs: ::std::vec![#(#outputs),*],
        }),
        quote! {
            #(#docs)*
            #[track_caller]
            pub fn #name(self, #cx: &::copra::Cx, #(#inputs),*) -> #output {
                self.0.call(#cx, #index, |__out| { #(#sends)* }, |mut __reply| {
                    let __result = __reply.next().unwrap_or_default();
                    #(#collects)*
                    __result.decode()
                })
            }
        },
        quote!(#index => {
            #(#receives)*
            let __result = #provider::#name(__provider, __cx, #(#passes),*)?;
            __out.list(|__out| {
                r::Property::encode(&__result, __out);
                #(#replies)*
            });
        }),
    ])
}

pub fn expand(Arguments { name, id }: &Arguments, item: &ItemTrait) -> syn::Result<TokenStream> {
    let (provider, visibility) = (&item.ident, &item.vis);
    let methods = item.items.iter().zip(0..).map(|(member, index)| match member {
        TraitItem::Fn(function) => method(index, function, provider),
        other => Err(syn::Error::new_spanned(other, "an interface has only methods")),
    });
    let methods = methods.collect::<syn::Result<Vec<_>>>()?;
    let [descriptions, functions, arms] =
        [0, 1, 2].map(|part| methods.iter().map(move |parts| &parts[part]));
    let doc = format!("The client of `{}`, whose provider implements [`{provider}`].", id.value());
    Ok(quote! {
        #item

        #[doc = #doc]
        #[derive(Clone, Copy)]
        #visibility struct #name(::copra::private::Connection);

        #[allow(unused_variables, unused_mut, dead_code, clippy::all)]
        const _: () = {
            use ::copra::reflect as r;

            impl #name {
                #(#functions)*
            }

            impl ::copra::Interface for #name {
                const ID: &'static str = #id;

                fn methods() -> ::std::vec::Vec<r::records::Method> {
                    ::std::vec![#(#descriptions),*]
                }

                fn connect(connection: ::copra::private::Connection) -> Self {
                    Self(connection)
                }
            }

            impl<P: #provider> ::copra::ProvidedBy<P> for #name {
                fn dispatch(
                    __provider: &mut P,
                    __cx: &::copra::Cx,
                    __method: u32,
                    mut __arguments: r::Items<'_>,
                    __out: &mut r::Encoder<'_>,
                ) -> ::copra::Result {
                    match __method {
                        #(#arms)*
                        _ => ::copra::bail!("{} has no method {__method}", #id),
                    }
                    ::std::result::Result::Ok(())
                }
            }
        };
    })
}
