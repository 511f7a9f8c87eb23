//! Holds a language's file against the English one.

use std::collections::{BTreeMap, BTreeSet};

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement, Resource};
use fluent_syntax::{parser, serializer};

use super::ENGLISH_MESSAGES;
use super::speech::{CLAUSE, TAGS};

pub struct Review {
    /// The file without its faulty messages.
    pub sound: String,
    pub faults: Vec<String>,
    pub missing: Vec<&'static str>,
}

/// What a message needs from the code that uses it.
#[derive(Default)]
pub struct Needs<'a> {
    pub arguments: BTreeSet<&'a str>,
    tags: BTreeSet<&'static str>,
}

impl<'a> Needs<'a> {
    fn of(pattern: Option<&Pattern<&'a str>>) -> Self {
        let mut needs = Self::default();
        pattern.into_iter().for_each(|it| needs.add_pattern(it));
        needs
    }

    fn add_pattern(&mut self, pattern: &Pattern<&'a str>) {
        for element in &pattern.elements {
            match element {
                PatternElement::TextElement { value } => {
                    self.tags.extend(TAGS.iter().filter(|tag| value.contains(**tag)));
                }
                PatternElement::Placeable { expression } => self.add_expression(expression),
            }
        }
    }

    fn add_expression(&mut self, expression: &Expression<&'a str>) {
        let (Expression::Inline(inline) | Expression::Select { selector: inline, .. }) = expression;
        self.add_inline(inline);
        if let Expression::Select { variants, .. } = expression {
            variants.iter().for_each(|variant| self.add_pattern(&variant.value));
        }
    }

    fn add_inline(&mut self, inline: &InlineExpression<&'a str>) {
        match inline {
            InlineExpression::VariableReference { id } => _ = self.arguments.insert(id.name),
            InlineExpression::Placeable { expression } => self.add_expression(expression),
            InlineExpression::FunctionReference { id, arguments } => {
                // An unknown function counts as an argument that nothing supplies.
                self.arguments.extend((id.name != CLAUSE).then_some(id.name));
                arguments.positional.iter().for_each(|it| self.add_inline(it));
            }
            _ => {}
        }
    }

    fn fault_against(&self, english: &Self) -> Option<String> {
        let listed = |set: &BTreeSet<&str>| match Vec::from_iter(set.iter().copied()).join(" ") {
            none if none.is_empty() => "none".into(),
            some => some,
        };
        let sets = [
            ("arguments", &self.arguments, &english.arguments),
            ("tags", &self.tags, &english.tags),
        ];
        let (what, own, english) = sets.into_iter().find(|(_, own, english)| own != english)?;
        Some(format!("has the {what}: {}; the English has: {}", listed(own), listed(english)))
    }
}

fn parse(file: &str) -> Result<Resource<&str>, String> {
    parser::parse_runtime(file).map_err(|(_, errors)| {
        let describe = |error: &parser::ParserError| {
            let line = 1 + file.bytes().take(error.pos.start).filter(|it| *it == b'\n').count();
            format!("line {line}: {error}")
        };
        Vec::from_iter(errors.iter().take(5).map(describe)).join("; ")
    })
}

pub fn english() -> Result<BTreeMap<&'static str, Needs<'static>>, String> {
    let needs = |entry| match entry {
        Entry::Message(it) => Some((it.id.name, Needs::of(it.value.as_ref()))),
        _ => None,
    };
    Ok(parse(ENGLISH_MESSAGES)?.body.into_iter().filter_map(needs).collect())
}

/// Fails if the file is not Fluent.
pub fn review(file: &str) -> Result<Review, String> {
    let (english, mut resource) = (english()?, parse(file)?);
    let (mut faults, mut seen) = (Vec::new(), BTreeSet::new());
    resource.body.retain(|entry| {
        let Entry::Message(message) = entry else { return true };
        let id = message.id.name;
        let fault = match english.get(id) {
            None => Some("is not a message of this version".into()),
            Some(_) if seen.contains(id) => Some("is given twice".into()),
            Some(english) => Needs::of(message.value.as_ref()).fault_against(english),
        };
        match &fault {
            Some(fault) => faults.push(format!("`{id}` {fault}")),
            None => _ = seen.insert(id),
        }
        fault.is_none()
    });
    let missing = english.into_keys().filter(|id| !seen.contains(id)).collect();
    Ok(Review { sound: serializer::serialize(&resource), faults, missing })
}
