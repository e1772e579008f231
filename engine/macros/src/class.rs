use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{
    Attribute, Data, DeriveInput, Error, Expr, Field, Ident, LitStr, Meta, Result, Token, Type,
    parenthesized, token,
};

use crate::{documentation, lisp_name};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Node,
    Resource,
}

const ROOT_CLASS: &str = "pyssel/scene:node";

pub fn derive(input: &DeriveInput, kind: Kind) -> Result<TokenStream> {
    let class = &input.ident;
    let Data::Struct(data) = &input.data else {
        return Err(Error::new(class.span(), "a class is a struct"));
    };
    if !input.generics.params.is_empty() {
        return Err(Error::new_spanned(&input.generics, "remove these: a class cannot be generic"));
    }
    let (name, settings) = class_attribute(input)?;
    let mut bases = data.fields.iter().filter(|field| attribute(&field.attrs, "base").is_some());
    let base = bases.next();
    if let Some(second) = bases.next() {
        return Err(Error::new_spanned(second, "a class has one #[base]"));
    }
    let properties = data.fields.iter().map(property).collect::<Result<Vec<_>>>()?;
    let signals = input.attrs.iter().filter(|attribute| attribute.path().is_ident("signal"));
    let signals = signals.map(|attribute| signal(attribute, &name)).collect::<Result<Vec<_>>>()?;
    let (signal_constants, signals): (Vec<_>, Vec<_>) = signals.into_iter().unzip();

    let (kind_name, marker) = match kind {
        Kind::Node => (quote!(Node), quote!(NodeClass)),
        Kind::Resource => (quote!(Resource), quote!(ResourceClass)),
    };
    // `Node` has no fields, so a class without a base needs no field for it.
    let (parent, part, part_mut, deref) = match base {
        Some(base) => inherit(class, base, &marker)?,
        None if kind == Kind::Node && name != ROOT_CLASS => (
            quote!(Some(<__p::Node as __p::Declared>::class())),
            quote!(__p::Object::part(&__p::Node, id)),
            quote!(__p::Object::part_mut(
                ::std::boxed::Box::leak(::std::boxed::Box::new(__p::Node)),
                id
            )),
            quote!(),
        ),
        None => (quote!(None), quote!(None), quote!(None), quote!()),
    };
    let documentation = documentation(&input.attrs);
    Ok(quote! {
        const _: () = {
            use ::pyssel::__derive as __p;
            use ::std::any::{Any as __Any, TypeId as __TypeId};

            impl __p::Object for #class {
                #[inline]
                fn part(&self, id: __TypeId) -> Option<&dyn __Any> {
                    if id == __TypeId::of::<Self>() { Some(self) } else { #part }
                }

                #[inline]
                fn part_mut(&mut self, id: __TypeId) -> Option<&mut dyn __Any> {
                    if id == __TypeId::of::<Self>() { Some(self) } else { #part_mut }
                }
            }

            impl __p::Declared for #class {
                const NAME: &'static str = #name;

                #[inline]
                fn class() -> &'static __p::Class {
                    static CLASS: ::std::sync::OnceLock<__p::Class> = ::std::sync::OnceLock::new();
                    CLASS.get_or_init(|| {
                        #[allow(unused_imports)]
                        use __p::NoMethods as _;
                        let mut builder = __p::ClassBuilder::<Self>::new(__p::ClassKind::#kind_name, #parent);
                        builder.class.documentation = #documentation;
                        #(#settings)*
                        #(#properties)*
                        #(#signals)*
                        Self::__describe_methods(&mut builder);
                        builder.class
                    })
                }
            }

            impl __p::#marker for #class {}

            impl #class {
                #(#signal_constants)*
            }

            #deref
        };
    })
}

/// The parent's descriptor, the ways to its part of an object, and the `Deref` impls.
fn inherit(
    class: &Ident,
    base: &Field,
    marker: &TokenStream,
) -> Result<(TokenStream, TokenStream, TokenStream, TokenStream)> {
    let (field, parent) = (field_name(base)?, &base.ty);
    let deref = quote! {
        impl ::std::ops::Deref for #class {
            type Target = #parent;

            #[inline]
            fn deref(&self) -> &#parent {
                &self.#field
            }
        }

        impl ::std::ops::DerefMut for #class {
            #[inline]
            fn deref_mut(&mut self) -> &mut #parent {
                &mut self.#field
            }
        }

        fn __same_kind<T: __p::#marker>() -> Option<&'static __p::Class> {
            Some(T::class())
        }
    };
    Ok((
        quote!(__same_kind::<#parent>()),
        quote!(__p::Object::part(&self.#field, id)),
        quote!(__p::Object::part_mut(&mut self.#field, id)),
        deref,
    ))
}

/// The class's name, and statements that set its other options.
fn class_attribute(input: &DeriveInput) -> Result<(String, Vec<TokenStream>)> {
    let (mut name, mut settings) = (None, Vec::new());
    if let Some(options) = attribute(&input.attrs, "class") {
        options.parse_nested_meta(|option| {
            let key = option.path.require_ident()?;
            match key.to_string().as_str() {
                "name" => name = Some(option.value()?.parse::<LitStr>()?),
                "tool" | "internal" => settings.push(quote!(builder.class.#key = true;)),
                "icon" => {
                    let icon: LitStr = option.value()?.parse()?;
                    settings.push(quote!(builder.class.icon = #icon;));
                }
                _ => return Err(option.error("a class takes name, icon, tool and internal")),
            }
            Ok(())
        })?;
    }
    let fix = "name the class with its package, as #[class(name = \"game::player\")]";
    let name = name.ok_or_else(|| Error::new(input.ident.span(), fix))?;
    match name.value().split_once(':') {
        Some((package, rest)) if !package.is_empty() && !rest.trim_matches(':').is_empty() => {
            Ok((name.value(), settings))
        }
        _ => Err(Error::new(name.span(), fix)),
    }
}

fn property(field: &Field) -> Result<TokenStream> {
    let Some(marked) = attribute(&field.attrs, "property") else { return Ok(quote!()) };
    let rust_name = field_name(field)?;
    let name = lisp_name(rust_name);
    if name == "name" {
        return Err(Error::new(rust_name.span(), "rename this: :name is the node's own name"));
    }
    let hint = match &marked.meta {
        Meta::Path(_) => quote!(None),
        _ => marked.parse_args_with(hint)?,
    };
    let (documentation, builder) = (documentation(&field.attrs), quote!(builder));
    Ok(quote_spanned! {field.ty.span()=>
        #builder.property(#name, #hint, #documentation, |this| &this.#rust_name, |this| &mut this.#rust_name);
    })
}

fn hint(input: ParseStream) -> Result<TokenStream> {
    let kind: Ident = input.parse()?;
    let arguments: Vec<Expr> = optional_list(input)?;
    let hint = match (kind.to_string().as_str(), &arguments[..]) {
        ("range", [min, max]) => {
            quote!(Range { min: f64::from(#min), max: f64::from(#max), step: None })
        }
        ("range", [min, max, step]) => {
            quote!(Range { min: f64::from(#min), max: f64::from(#max), step: Some(f64::from(#step)) })
        }
        ("flags", [_, ..]) => quote!(Flags(&[#(#arguments),*])),
        ("file", _) => quote!(File(&[#(#arguments),*])),
        ("layers", []) => quote!(Layers),
        ("angle", []) => quote!(Angle),
        ("multiline", []) => quote!(Multiline),
        ("point", []) => quote!(Point),
        ("world_point", []) => quote!(WorldPoint),
        ("size", []) => quote!(Size),
        ("corner", []) => quote!(Corner),
        ("radius", []) => quote!(Radius),
        ("polygon", []) => quote!(Polygon),
        ("polyline", []) => quote!(Polyline),
        ("curve", []) => quote!(Curve),
        ("offset", []) => quote!(Offset),
        _ => {
            let hints = "range(min, max), range(min, max, step), flags(\"a\", …), file(\"png\", …), layers, angle, multiline, point, world_point, size, corner, radius, polygon, polyline, curve or offset";
            return Err(Error::new(kind.span(), format!("a hint is {hints}")));
        }
    };
    Ok(quote!(Some(__p::Hint::#hint)))
}

struct SignalArgument(Ident, Type);

impl Parse for SignalArgument {
    fn parse(input: ParseStream) -> Result<Self> {
        let name = input.parse()?;
        input.parse::<Token![:]>()?;
        Ok(Self(name, input.parse()?))
    }
}

/// The signal's constant, and the statement that describes it.
fn signal(attribute: &Attribute, class_name: &str) -> Result<(TokenStream, TokenStream)> {
    attribute.parse_args_with(|input: ParseStream| {
        let name: Ident = input.parse()?;
        let arguments: Vec<SignalArgument> = optional_list(input)?;
        let mut documentation = String::new();
        if input.parse::<Option<Token![,]>>()?.is_some() {
            let key: Ident = input.parse()?;
            if key != "doc" {
                return Err(Error::new(
                    key.span(),
                    "write one #[signal(name, doc = \"…\")] for each signal",
                ));
            }
            input.parse::<Token![=]>()?;
            documentation = input.parse::<LitStr>()?.value();
        }
        let package = class_name.split(':').next().unwrap_or_default();
        let symbol = format!("{package}::{}", lisp_name(&name));
        let constant = format_ident!("{}", name.to_string().to_uppercase(), span = name.span());
        let names = arguments.iter().map(|argument| lisp_name(&argument.0));
        let types: Vec<_> = arguments.iter().map(|argument| &argument.1).collect();
        let declaration = quote! {
            #[doc = #documentation]
            pub const #constant: __p::Signal<(#(#types,)*)> = {
                static NAME: __p::StaticSymbol = __p::StaticSymbol::new(#symbol);
                __p::Signal::new(&NAME)
            };
        };
        let arguments = quote!(::std::vec![#((#names, <#types as __p::Typed>::value_type())),*]);
        Ok((
            declaration,
            quote!(builder.signal(Self::#constant.into(), #arguments, #documentation);),
        ))
    })
}

fn optional_list<T: Parse>(input: ParseStream) -> Result<Vec<T>> {
    if !input.peek(token::Paren) {
        return Ok(Vec::new());
    }
    let items;
    parenthesized!(items in input);
    Ok(Punctuated::<T, Token![,]>::parse_terminated(&items)?.into_iter().collect())
}

fn attribute<'a>(attributes: &'a [Attribute], name: &str) -> Option<&'a Attribute> {
    attributes.iter().find(|attribute| attribute.path().is_ident(name))
}

fn field_name(field: &Field) -> Result<&Ident> {
    field.ident.as_ref().ok_or_else(|| Error::new_spanned(field, "give this field a name"))
}
