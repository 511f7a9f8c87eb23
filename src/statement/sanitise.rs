//! What a statement's HTML may hold, and how it is fitted into a page.

use std::borrow::Cow;
use std::collections::HashMap;

use ammonia::Builder;

use super::tags::{Piece, Tag, escape, pieces};

/// Keeps a statement's ids apart from the page's own.
const ID_PREFIX: &str = "statement-";
const HEADINGS: [&str; 6] = ["h1", "h2", "h3", "h4", "h5", "h6"];

/// Parsing takes time by the square of the depth, so anything deeper is shown as its source.
const MAX_DEPTH: i32 = 2500;
const SELF_CLOSING: &str = "br dd dt hr img li mprescripts mspace p td th tr";

const MATHML_TAGS: &str = "math menclose merror mfrac mi mmultiscripts mn mo mover mpadded \
    mphantom mprescripts mroot mrow mspace msqrt mstyle msub msubsup msup mtable mtd mtext mtr \
    munder munderover";
const MATHML_ATTRIBUTES: &str = "accent accentunder depth display displaystyle form height \
    largeop linethickness lspace mathcolor mathsize mathvariant maxsize minsize movablelimits \
    notation rspace scriptlevel stretchy symmetric voffset width";

/// Pages forbid inline styles, so the declarations that matter become classes.
const STYLE_CLASSES: &[(&str, &str)] = &[
    ("text-align:left", "align-left"),
    ("text-align:center", "align-center"),
    ("text-align:right", "align-right"),
    ("padding-left:0", "flush-left"),
    ("padding-right:0", "flush-right"),
    ("border-left:0.05emsolidcurrentcolor", "rule-left"),
    ("border-right:0.05emsolidcurrentcolor", "rule-right"),
    ("border-top:0.05emsolidcurrentcolor", "rule-top"),
    ("width:100%", "full-width"),
    ("width:50%", "half-width"),
    ("font-variant-caps:small-caps", "small-caps"),
];
/// Any further class could borrow the page's own looks, such as a verdict's.
const OTHER_CLASSES: &[&str] =
    &["footnote-definition", "footnote-definition-label", "footnote-reference", "tex"];

/// Well-formed HTML without scripts. Its styles and addresses are still the author's.
pub fn tidy(html: &str) -> String {
    if is_too_deep(html) {
        return format!("<pre>{}</pre>", escape(html));
    }
    let mut builder = allowed();
    builder.add_generic_attributes(["style"]).add_url_schemes(["file"]).link_rel(None);
    builder.clean(html).to_string()
}

/// An estimate from tags opened and not closed, leaving out those that need no closing.
fn is_too_deep(html: &str) -> bool {
    let (mut open, mut depth) = (HashMap::new(), 0);
    html.split('<').skip(1).any(|tag| {
        let (is_end, tag) = tag.strip_prefix('/').map_or((false, tag), |tag| (true, tag));
        let name = tag.split(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or_default();
        let name = name.to_ascii_lowercase();
        if name.is_empty() || SELF_CLOSING.split(' ').any(|each| each == name) {
            return false;
        }
        let count = open.entry(name).or_insert(0);
        let step = if is_end { -i32::from(*count > 0) } else { 1 };
        *count += step;
        depth += step;
        depth > MAX_DEPTH
    })
}

pub fn sanitise(html: &str, files_url: &str) -> String {
    let fitted = fit(&tidy(html), files_url);
    let files_url = files_url.to_owned();
    let mut builder = allowed();
    builder.id_prefix(Some(ID_PREFIX)).attribute_filter(move |_, name, value| match name {
        "class" => known_classes(value).map(Cow::Owned),
        "src" if !value.starts_with(&files_url) && !is_local_image(value) => None,
        "href" if scheme(value).is_some_and(|name| name.eq_ignore_ascii_case("data")) => None,
        _ => Some(value.into()),
    });
    builder.clean(&fitted).to_string()
}

fn allowed() -> Builder<'static> {
    let mut builder = Builder::default();
    builder
        .rm_tags(["area", "map", "nav"])
        .add_tags(["tfoot", "samp"])
        .add_tags(MATHML_TAGS.split_whitespace())
        .add_clean_content_tags(["title", "annotation", "noscript", "iframe"])
        .add_generic_attributes(["class", "id"])
        .add_tag_attributes("p", ["align"])
        .add_tag_attributes("div", ["align"])
        .url_schemes(["http", "https", "mailto", "data"].into());
    for tag in MATHML_TAGS.split_whitespace() {
        builder.add_tag_attributes(tag, MATHML_ATTRIBUTES.split_whitespace());
    }
    builder
}

fn known_classes(classes: &str) -> Option<String> {
    let is_known = |class: &&str| {
        OTHER_CLASSES.contains(class) || STYLE_CLASSES.iter().any(|(_, each)| each == class)
    };
    let known: Vec<_> = classes.split_whitespace().filter(is_known).collect();
    (!known.is_empty()).then(|| known.join(" "))
}

/// Moves headings under the page's own, styles into classes, and addresses onto this server.
fn fit(html: &str, files_url: &str) -> String {
    let top = HEADINGS.iter().position(|name| html.contains(&format!("<{name}"))).unwrap_or(0);
    let (mut fitted, mut in_link) = (String::with_capacity(html.len()), false);
    for piece in pieces(html) {
        let mut tag = match piece {
            Piece::Tag(tag) => tag,
            Piece::Text(text) => {
                fitted.push_str(text);
                continue;
            }
        };
        if let Some(level) = HEADINGS.iter().position(|name| *name == tag.name) {
            tag.name = HEADINGS[(level.saturating_sub(top) + 1).min(5)];
        }
        if tag.name == "a" {
            in_link = !tag.is_end;
        }
        replace_style(&mut tag);
        if let Some(href) = tag.take("href") {
            tag.attributes.push(("href", resolve(&href, files_url)));
        }
        if let Some(src) = tag.take("src") {
            let src = resolve(&src, files_url);
            // No browser shows a PDF as an image.
            let is_pdf = src.to_ascii_lowercase().ends_with(".pdf");
            if is_pdf || !src.starts_with(files_url) && !is_local_image(&src) {
                let alt = tag.take("alt").filter(|alt| !alt.trim().is_empty());
                let alt = alt.map(|alt| if is_pdf { format!("{alt} (PDF)") } else { alt });
                let (text, href) = (escape(alt.as_ref().unwrap_or(&src)), escape(&src));
                fitted += &if in_link { text } else { format!("<a href=\"{href}\">{text}</a>") };
                continue;
            }
            tag.attributes.push(("src", src));
        }
        fitted += &tag.to_string();
    }
    fitted
}

fn replace_style(tag: &mut Tag<'_>) {
    let Some(style) = tag.take("style") else { return };
    let mut classes = tag.take("class").unwrap_or_default();
    for declaration in style.replace(' ', "").split(';') {
        if let Some((_, class)) = STYLE_CLASSES.iter().find(|(each, _)| *each == declaration) {
            classes.extend([" ", class]);
        }
        // These two are attributes of MathML only; the sanitiser drops them from other tags.
        match declaration.split_once(':') {
            Some(("color", colour)) => tag.attributes.push(("mathcolor", colour.into())),
            Some(("font-size", size)) => tag.attributes.push(("mathsize", size.into())),
            _ => {}
        }
    }
    tag.attributes.push(("class", classes));
}

fn resolve(url: &str, files_url: &str) -> String {
    // Browsers skip control characters and read a backslash as a slash.
    let url = url.replace(char::is_control, "").replace('\\', "/").replace("%5C", "/");
    let url = url.trim();
    if let Some(id) = url.strip_prefix('#') {
        format!("#{ID_PREFIX}{id}")
    } else if let Some(name) = url.strip_prefix("file://") {
        // Hydro's way to name an attachment.
        format!("{files_url}{}", name.trim_start_matches('/'))
    } else if url.starts_with('/') || scheme(url).is_some() {
        url.to_owned()
    } else {
        format!("{files_url}{}", url.trim_start_matches("./").trim_start_matches('/'))
    }
}

fn scheme(url: &str) -> Option<&str> {
    let (scheme, _) = url.split_once(':')?;
    let is_scheme = scheme.starts_with(|c: char| c.is_ascii_alphabetic())
        && scheme.chars().all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c));
    is_scheme.then_some(scheme)
}

fn is_local_image(url: &str) -> bool {
    let is_embedded = |kind| url.starts_with(&format!("data:image/{kind};"));
    (url.starts_with('/') && !url.starts_with("//"))
        || ["png", "jpeg", "gif", "webp"].into_iter().any(is_embedded)
}
