use heck::ToKebabCase;
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Data, DeriveInput, Error, Fields, Result};

pub fn derive(input: &DeriveInput) -> Result<TokenStream> {
    let name = &input.ident;
    let Data::Enum(choices) = &input.data else {
        return Err(Error::new(name.span(), "a Choice is an enum"));
    };
    if let Some(variant) = choices.variants.iter().find(|v| !matches!(v.fields, Fields::Unit)) {
        return Err(Error::new_spanned(
            &variant.fields,
            "remove these: a Choice's variants hold nothing",
        ));
    }
    let noun = name.to_string().to_kebab_case().replace('-', " ");
    let variants: Vec<_> = choices.variants.iter().map(|variant| &variant.ident).collect();
    let keywords: Vec<_> =
        variants.iter().map(|variant| variant.to_string().to_kebab_case()).collect();
    Ok(quote! {
        const _: () = {
            use ::pyssel::__derive as __p;

            impl __p::Typed for #name {
                fn value_type() -> __p::Type {
                    let options = ::std::vec![#(#keywords.into()),*];
                    __p::Type::Choice(__p::Choices { noun: #noun.into(), options })
                }

                fn to_value(&self) -> __p::Value {
                    __p::Value::Symbol(match self {
                        #(Self::#variants => {
                            static KEYWORD: __p::StaticSymbol = __p::StaticSymbol::new(#keywords);
                            KEYWORD.get()
                        })*
                    })
                }

                fn from_value(value: __p::Value) -> ::std::option::Option<Self> {
                    [#(Self::#variants),*].into_iter().find(|choice| __p::Typed::to_value(choice) == value)
                }
            }
        };
    })
}
