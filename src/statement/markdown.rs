use math_core::MathDisplay;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, TextMergeStream};

use super::html::with_mathml;
use super::maths::{self, Formula};
use super::respell::respell;
use super::sanitise::sanitise;

/// Where a package wants its samples. The page shows them itself.
const PLACEHOLDERS: [&str; 2] = ["{{nextsample}}", "{{remainingsamples}}"];

/// Turns Markdown into HTML that is safe to put in a page as it is.
///
/// Relative images and links point into `files_url`, which ends in `/`.
pub fn render(markdown: &str, files_url: &str) -> String {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_MATH;
    let markdown = respell(markdown.trim_start_matches('\u{feff}'));
    let events = convert_html_blocks(TextMergeStream::new(Parser::new_ext(&markdown, options)));
    let formulas: Vec<_> = events.iter().filter_map(formula).collect();
    let mut rendered = maths::to_html(&formulas).into_iter();

    let (mut in_code, mut images) = (false, 0usize);
    let events = events.iter().map(|event| {
        match event {
            Event::Start(Tag::CodeBlock(_)) => in_code = true,
            Event::End(TagEnd::CodeBlock) => in_code = false,
            Event::Start(Tag::Image { .. }) => images += 1,
            Event::End(TagEnd::Image) => images = images.saturating_sub(1),
            Event::InlineMath(_) | Event::DisplayMath(_) => {
                let html = rendered.next().unwrap_or_default();
                // An image's description is plain text, so there the TeX stays.
                if images == 0 {
                    return Event::InlineHtml(html.into());
                }
            }
            Event::Text(text) if !in_code && text.contains("{{") => {
                let drop = |text: String, placeholder: &&str| text.replace(placeholder, "");
                return Event::Text(PLACEHOLDERS.iter().fold(text.to_string(), drop).into());
            }
            _ => {}
        }
        event.clone()
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    // A picture without a description would leave no trace if its file were missing.
    let html = html.replace("<p></p>\n", "").replace(r#"" alt="" />"#, r#"" alt="Picture" />"#);
    sanitise(&html, files_url)
}

/// The parser passes a block of HTML on line by line, and looks for no formulas in it.
fn convert_html_blocks<'a>(events: impl Iterator<Item = Event<'a>>) -> Vec<Event<'a>> {
    let mut block = String::new();
    let convert = |event| match event {
        Event::Html(line) => {
            block.push_str(&line);
            None
        }
        Event::End(TagEnd::HtmlBlock) => {
            Some(Event::Html(with_mathml(&std::mem::take(&mut block)).into()))
        }
        other => Some(other),
    };
    events.filter_map(convert).collect()
}

fn formula<'a>(event: &'a Event<'_>) -> Option<Formula<'a>> {
    match event {
        Event::InlineMath(tex) => Some(Formula { tex, display: MathDisplay::Inline }),
        Event::DisplayMath(tex) => Some(Formula { tex, display: MathDisplay::Block }),
        _ => None,
    }
}
