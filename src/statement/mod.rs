//! Statements: Markdown, TeX and HTML in, safe HTML with MathML out. Nothing here does I/O.

mod delimiters;
mod html;
mod links;
mod markdown;
mod maths;
mod respell;
mod sanitise;
mod tags;
mod tex;

#[cfg(test)]
mod tests;

pub use html::html_to_markdown;
pub use links::used_only_by;
pub use markdown::render;
pub use tex::tex_to_markdown;
