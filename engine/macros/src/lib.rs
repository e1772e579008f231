//! The derives that define Pyssel's classes. Use them through the `pyssel` crate.

mod choice;
mod class;
mod methods;

use proc_macro::TokenStream;
use syn::{Attribute, Expr, ExprLit, Lit, parse_macro_input};

/// Makes a struct a node class. Its `Default` gives the defaults, anew for each node.
///
/// | Attribute | On | Means |
/// |---|---|---|
/// | `#[class(name = "arena::enemy")]` | the struct | Its name in scene files. Also takes `tool`, `internal` and `icon = "lucide-name"`. |
/// | `#[signal(hit(damage: i64), doc = "…")]` | the struct | A signal, and the constant `HIT` to emit it by. |
/// | `#[base]` | a field | The parent class, whose fields the struct dereferences to. Without one the parent is `Node`. |
/// | `#[property]` | a field | Saved and inspected. Takes one hint: `range(min, max)`, `range(min, max, step)`, `flags("a", …)`, `angle`, `multiline`, `file("png", …)`, or for the viewport `point`, `world_point`, `size`, `corner`, `radius`, `polygon`, `polyline`, `curve` or `offset`. |
///
/// Doc comments become the documentation that the editor shows.
#[proc_macro_derive(Node, attributes(class, signal, base, property))]
pub fn derive_node(input: TokenStream) -> TokenStream {
    finish(class::derive(&parse_macro_input!(input), class::Kind::Node))
}

/// Makes a struct a resource class, with the attributes of [`macro@Node`] .
#[proc_macro_derive(Resource, attributes(class, signal, base, property))]
pub fn derive_resource(input: TokenStream) -> TokenStream {
    finish(class::derive(&parse_macro_input!(input), class::Kind::Resource))
}

/// Lets an enum without fields be a property, saved as one keyword for each variant.
#[proc_macro_derive(Choice)]
pub fn derive_choice(input: TokenStream) -> TokenStream {
    finish(choice::derive(&parse_macro_input!(input)))
}

/// Gives a class the callbacks and methods of this `impl` block.
///
/// A function with a callback's name, such as `ready`, `process` or `draw`, is that callback. Any
/// other that takes `this: &mut This<Self>` first is a method, which connections can name.
#[proc_macro_attribute]
pub fn methods(_arguments: TokenStream, input: TokenStream) -> TokenStream {
    finish(methods::describe(&parse_macro_input!(input)))
}

fn finish(output: syn::Result<proc_macro2::TokenStream>) -> TokenStream {
    output.unwrap_or_else(syn::Error::into_compile_error).into()
}

/// An item's doc comment, with the lines of each paragraph joined.
fn documentation(attributes: &[Attribute]) -> String {
    let comments = attributes.iter().filter(|attribute| attribute.path().is_ident("doc"));
    let lines =
        comments.filter_map(|comment| match &comment.meta.require_name_value().ok()?.value {
            Expr::Lit(ExprLit { lit: Lit::Str(line), .. }) => Some(line.value().trim().to_owned()),
            _ => None,
        });
    let lines: Vec<_> = lines.collect();
    let paragraphs: Vec<_> = lines.split(String::is_empty).map(|lines| lines.join(" ")).collect();
    paragraphs.join("\n\n")
}

/// `max_speed` as `max-speed`.
fn lisp_name(name: &syn::Ident) -> String {
    syn::ext::IdentExt::unraw(name).to_string().replace('_', "-")
}
