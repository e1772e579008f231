use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::{Error, FnArg, ImplItem, ImplItemFn, ItemImpl, Pat, Result};

use crate::{documentation, lisp_name};

/// Each has a setter of the same name on `ClassBuilder`.
const CALLBACKS: &[&str] = &[
    "init",
    "join_system",
    "enter_tree",
    "ready",
    "exit_tree",
    "physics_process",
    "process",
    "animate",
    "ui_process",
    "input",
    "unhandled_input",
    "mode_changed",
    "behaviour_changed",
    "setup_warnings",
];

pub fn describe(block: &ItemImpl) -> Result<TokenStream> {
    if let Some((_, name, _)) = &block.trait_ {
        return Err(Error::new_spanned(name, "#[methods] goes on the class's own `impl` block"));
    }
    let class = &block.self_ty;
    let descriptions = block.items.iter().filter_map(|item| match item {
        ImplItem::Fn(function) => describe_function(function),
        _ => None,
    });
    Ok(quote! {
        #block

        impl #class {
            #[doc(hidden)]
            pub fn __describe_methods(builder: &mut ::pyssel::__derive::ClassBuilder<Self>) {
                #(#descriptions;)*
            }
        }
    })
}

/// Spanned at the function's name, so that a wrong signature is reported there.
fn describe_function(function: &ImplItemFn) -> Option<TokenStream> {
    let name = &function.sig.ident;
    let builder = quote!(builder);
    if name == "draw" {
        let hook = quote_spanned!(name.span()=> ::pyssel::__derive::DrawHook::new(Self::draw));
        return Some(quote!(#builder.extension(#hook)));
    }
    if CALLBACKS.iter().any(|callback| name == callback) {
        return Some(quote_spanned!(name.span()=> #builder.#name(Self::#name)));
    }
    let mut arguments = function.sig.inputs.iter().map(|argument| match argument {
        FnArg::Typed(typed) => Some(typed),
        FnArg::Receiver(_) => None,
    });
    let first_type = arguments.next()??.ty.to_token_stream();
    first_type.into_iter().find(|token| token.to_string() == "This")?;
    let argument_names = arguments.flatten().map(|argument| match &*argument.pat {
        Pat::Ident(pattern) => lisp_name(&pattern.ident),
        _ => "_".into(),
    });
    let (method_name, documentation) = (lisp_name(name), documentation(&function.attrs));
    Some(quote_spanned! {name.span()=>
        #builder.method(#method_name, &[#(#argument_names),*], #documentation, Self::#name)
    })
}
