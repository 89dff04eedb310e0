//! A pattern is not tried on a text that has none of its cues, so no match may lack one.

use std::collections::BTreeMap;

use regex_syntax::hir::{Class, Hir, HirKind};
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Expr, ExprLit, Lit, Token};

use crate::sources;

struct CuedPattern {
    cues: Vec<String>,
    source: String,
}

/// Texts with no cue so far. Each stands for all those that end with the same start of a cue.
type Uncued = BTreeMap<String, String>;

impl CuedPattern {
    /// A match that has no cue, if there is one.
    fn uncued_match(&self) -> Option<String> {
        let expression = regex_syntax::parse(&self.source).unwrap();
        let empty = Uncued::from([Default::default()]);
        self.through(&expression, empty).into_values().next()
    }

    fn through(&self, expression: &Hir, texts: Uncued) -> Uncued {
        match expression.kind() {
            HirKind::Empty | HirKind::Look(_) => texts,
            HirKind::Capture(capture) => self.through(&capture.sub, texts),
            HirKind::Literal(literal) => (str::from_utf8(&literal.0).unwrap().chars())
                .fold(texts, |texts, character| self.then(&texts, &[character])),
            HirKind::Class(class) => self.then(&texts, &self.telling_members(class)),
            HirKind::Concat(parts) => {
                (parts.iter()).fold(texts, |texts, part| self.through(part, texts))
            }
            HirKind::Alternation(branches) => (branches.iter())
                .flat_map(|branch| self.through(branch, texts.clone()))
                .collect(),
            HirKind::Repetition(repetition) => {
                let once_more = |texts| self.through(&repetition.sub, texts);
                let mut texts = (0..repetition.min).fold(texts, |texts, _| once_more(texts));
                for _ in repetition.min..repetition.max.unwrap_or(u32::MAX) {
                    let before = texts.len();
                    texts = once_more(texts.clone()).into_iter().chain(texts).collect();
                    if texts.len() == before {
                        break;
                    }
                }
                texts
            }
        }
    }

    /// The members of the class that a cue has, and one other.
    fn telling_members(&self, class: &Class) -> Vec<char> {
        let class = match class {
            Class::Unicode(class) => class.clone(),
            Class::Bytes(class) => class.to_unicode_class().unwrap(),
        };
        let cues = self.cues.concat();
        let is_in_a_cue = |it: &char| cues.contains(&self.as_searched(*it));
        // The long s is an s to the pattern, but has no other lower case.
        let mut members = class.iter().flat_map(|it| it.start()..=it.end());
        let other = members.find(|it| *it != 'ſ' && !is_in_a_cue(it));
        let is_member = |it: &char| {
            class
                .iter()
                .any(|all| (all.start()..=all.end()).contains(it))
        };
        cues.chars().filter(is_member).chain(other).collect()
    }

    fn as_searched(&self, character: char) -> String {
        match self.source.starts_with("(?i") {
            true => character.to_lowercase().collect(),
            false => character.into(),
        }
    }

    fn then(&self, texts: &Uncued, characters: &[char]) -> Uncued {
        let mut longer = Uncued::new();
        for ((end, text), next) in texts
            .iter()
            .flat_map(|it| characters.iter().map(move |next| (it, next)))
        {
            let mut end = format!("{end}{}", self.as_searched(*next));
            if self.cues.iter().any(|cue| end.ends_with(cue)) {
                continue;
            }
            while !self.cues.iter().any(|cue| cue.starts_with(&end)) {
                end.remove(0);
            }
            longer.entry(end).or_insert_with(|| format!("{text}{next}"));
        }
        longer
    }
}

#[derive(Default)]
struct CuedPatterns(Vec<CuedPattern>);

impl Visit<'_> for CuedPatterns {
    fn visit_macro(&mut self, call: &syn::Macro) {
        let arguments = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated);
        let arguments: Vec<_> = arguments.into_iter().flatten().collect();
        if let ([Expr::Array(cues), pieces @ ..], true) =
            (&arguments[..], call.path.is_ident("pattern"))
        {
            self.0.push(CuedPattern {
                cues: cues.elems.iter().map(text_of).collect(),
                source: pieces.iter().map(text_of).collect(),
            });
        }
        arguments.iter().for_each(|it| visit::visit_expr(self, it));
    }
}

fn text_of(literal: &Expr) -> String {
    match literal {
        Expr::Lit(ExprLit {
            lit: Lit::Str(text),
            ..
        }) => text.value(),
        _ => panic!("cues and sources are written as literals"),
    }
}

#[test]
fn every_match_of_a_pattern_has_one_of_its_cues() {
    let mut found = CuedPatterns::default();
    for (_, text) in sources::files("src", "rs") {
        found.visit_file(&syn::parse_file(&text).unwrap());
    }
    assert!(!found.0.is_empty());
    let missed: Vec<_> = found
        .0
        .iter()
        .filter_map(CuedPattern::uncued_match)
        .collect();
    assert_eq!(missed, [""; 0]);
}

#[test]
fn a_cue_that_a_match_may_lack_is_found() {
    let uncued = |cue: &str, source: &str| {
        let (cues, source) = (vec![cue.to_owned()], source.to_owned());
        CuedPattern { cues, source }.uncued_match()
    };
    assert_eq!(uncued("api keys", r"api\s+keys").unwrap(), "api\tkeys");
    assert_eq!(uncued("cat", "cat|dog").unwrap(), "dog");
    assert_eq!(uncued("cat", "[Cc]at").unwrap(), "Cat");
    assert_eq!(uncued("cat", "(?i)x+cats?"), None);
}
