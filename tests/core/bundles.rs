//! The Fluent files agree with each other and with the code.

use std::collections::{BTreeMap, BTreeSet};

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};
use regex::Regex;

use crate::sources::files;

type Variables = BTreeSet<String>;

fn messages(tag: &str) -> BTreeMap<String, Variables> {
    let mut messages = BTreeMap::new();
    for (path, text) in files(&format!("i18n/{tag}"), "ftl") {
        let resource = fluent_syntax::parser::parse(text.as_str())
            .unwrap_or_else(|(_, errors)| panic!("{}: {errors:?}", path.display()));
        for entry in resource.body {
            let Entry::Message(message) = entry else {
                continue;
            };
            let mut variables = Variables::new();
            collect(&message.value.unwrap(), &mut variables);
            let earlier = messages.insert(message.id.name.to_owned(), variables);
            assert_eq!(
                earlier, None,
                "{} is defined twice in {tag}",
                message.id.name
            );
        }
    }
    messages
}

fn collect(pattern: &Pattern<&str>, variables: &mut Variables) {
    for element in &pattern.elements {
        let PatternElement::Placeable { expression } = element else {
            continue;
        };
        let (inline, variants) = match expression {
            Expression::Select { selector, variants } => (selector, &variants[..]),
            Expression::Inline(inline) => (inline, &[][..]),
        };
        if let InlineExpression::VariableReference { id } = inline {
            variables.insert(id.name.to_owned());
        }
        variants
            .iter()
            .for_each(|variant| collect(&variant.value, variables));
    }
}

/// The names before `=` in a macro's arguments, from just after its id to its closing bracket.
fn passed_variables(arguments: &str) -> Variables {
    let (mut depth, mut top_level, mut in_string) = (0, String::new(), false);
    for letter in arguments.chars() {
        match letter {
            '"' => in_string = !in_string,
            _ if in_string => {}
            '(' | '[' | '{' => depth += 1,
            ')' if depth == 0 => break,
            ')' | ']' | '}' => depth -= 1,
            _ if depth == 0 => top_level.push(letter),
            _ => {}
        }
    }
    let names = top_level
        .split(',')
        .filter_map(|part| part.split_once(" ="));
    names.map(|(name, _)| name.trim().to_owned()).collect()
}

#[test]
fn english_and_french_have_the_same_ids_and_variables() {
    let (english, french) = (messages("en"), messages("fr"));
    let ids = english.keys().chain(french.keys());
    let differing: BTreeSet<_> = ids
        .filter(|id| english.get(*id) != french.get(*id))
        .collect();
    assert_eq!(differing, BTreeSet::new());
}

#[test]
fn every_message_in_the_code_exists_and_gets_its_variables() {
    let english = messages("en");
    let call = Regex::new(r#"\b(?:msg!\(|t!\(\s*[^,"]+,)\s*"([\w-]+)""#).unwrap();
    let mut faults = Vec::new();
    for (path, text) in files("src", "rs") {
        let code: Vec<_> = text
            .lines()
            .filter(|line| !line.trim().starts_with("//"))
            .collect();
        let code = code.join("\n");
        for found in call.captures_iter(&code) {
            let passed = passed_variables(&code[found.get_match().end()..]);
            if english
                .get(&found[1])
                .is_none_or(|needed| !needed.is_subset(&passed))
            {
                faults.push(format!("{}: {}", path.display(), &found[1]));
            }
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn every_message_is_used() {
    let sources = [
        files("src", "rs"),
        files("i18n/en", "ftl"),
        files("packaging", "mjs"),
    ]
    .concat();
    let code: String = sources.into_iter().map(|(_, text)| text).collect();
    let named = Regex::new(r#""([\w-]+)"|\{ ([\w-]+) \}"#).unwrap();
    let named: BTreeSet<_> = named
        .captures_iter(&code)
        .map(|found| found.extract::<1>().1[0])
        .collect();
    // Ids built at run time, as in `format!("rule-{id}-title")`, are known by their start.
    let built = Regex::new(r#"format!\(\s*"([a-z][a-z-]*-)\{"#).unwrap();
    let starts: BTreeSet<_> = built
        .captures_iter(&code)
        .map(|found| found[1].to_owned())
        .collect();
    let mut unused = messages("en").into_keys().collect::<Vec<_>>();
    unused.retain(|id| {
        !named.contains(id.as_str()) && !starts.iter().any(|start| id.starts_with(start))
    });
    assert_eq!(unused, [""; 0]);
}

#[test]
fn french_punctuation_never_wraps_away_from_its_word() {
    let breakable = Regex::new(r"« | [:;?!»]").unwrap();
    let bundles = files("i18n/fr", "ftl");
    let lines = bundles.iter().flat_map(|(_, text)| text.lines());
    let faults: Vec<_> = lines
        .filter(|line| !line.starts_with('#') && breakable.is_match(line))
        .collect();
    assert_eq!(faults, [""; 0]);
}

/// Cargo reuses these files for a copy of the package in another folder, as after `.ci/package`.
#[test]
fn the_embedded_lists_do_not_name_the_folder_they_were_built_in() {
    let locales = include_str!(concat!(env!("OUT_DIR"), "/locales.rs"));
    let themes = include_str!(concat!(env!("OUT_DIR"), "/themes.rs"));
    for (list, folder) in [(locales, "\"i18n"), (themes, "\"themes")] {
        assert!(list.contains(folder), "{list}");
        assert!(!list.contains(env!("CARGO_MANIFEST_DIR")), "{list}");
    }
}
