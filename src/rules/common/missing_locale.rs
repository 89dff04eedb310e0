use std::collections::{BTreeMap, BTreeSet};

use crate::rules::evidence::{Project, Translation};
use crate::rules::prelude::*;
use crate::rules::project_files::Product;

const REQUIRED: [&str; 2] = ["en", "fr"];
const KEYS_SHOWN: usize = 5;

pub static RULE: Rule = Rule {
    id: "C-20",
    kinds: &[Kind::Static, Kind::Dynamic],
    parts: &[
        Part::convention(&[Clause::project(translations), Clause::project(locale_lists)]),
        Part::convention(&[
            Clause::unwritten(Source::Ask),
            Clause::unwritten(Source::Probe),
        ]),
    ],
};

fn translations(evidence: &Evidence, project: &Project) -> Outcome {
    let is_app = Product::of(evidence, project) == Product::App;
    let folder = if is_app { "src/ui/i18n/" } else { "src/i18n/" };
    let own = project.translations.iter();
    let own: Vec<_> = own
        .filter(|it| it.folder.ends_with("/ui/i18n/") == is_app)
        .collect();
    let has = |language: &str| own.iter().any(|it| it.locale.starts_with(language));
    let missing: Vec<_> = REQUIRED
        .into_iter()
        .filter(|language| !has(language))
        .collect();
    if missing.is_empty() {
        return same_keys(&own);
    }
    let message = msg!("rule-c-20-missing", folder = folder, locales = missing);
    project.lacks(Finding::new(message).in_file(folder, None))
}

fn same_keys(translations: &[&Translation]) -> Outcome {
    let mut locales: BTreeMap<&str, (&str, BTreeSet<&String>)> = BTreeMap::new();
    for translation in translations {
        let entry = locales.entry(&translation.locale);
        let (_, keys) = entry.or_insert((&translation.file, BTreeSet::new()));
        match &translation.keys {
            Ok(own) => keys.extend(own),
            Err(cause) => return Outcome::unjudged(cause.clone()),
        }
    }
    let all: BTreeSet<_> = locales
        .values()
        .flat_map(|(_, keys)| keys)
        .copied()
        .collect();
    // A region's file only holds what differs from its language's.
    let is_patch = |locale: &str| locale.len() > 2 && locales.contains_key(&locale[..2]);
    let whole = locales.iter().filter(|(locale, _)| !is_patch(locale));
    Outcome::checked(whole.filter_map(|(locale, (file, keys))| {
        let count = Some(all.len() - keys.len()).filter(|count| *count > 0)?;
        let first: Vec<_> = all.difference(keys).take(KEYS_SHOWN).copied().collect();
        let message = msg!(
            "rule-c-20-keys",
            locale = *locale,
            count = count,
            keys = first
        );
        Some(Finding::new(message).in_file(*file, None))
    }))
}

fn locale_lists(_: &Evidence, project: &Project) -> Outcome {
    let found = project.locale_lists.iter().cloned().map(|at| {
        at.finding(msg!("rule-c-20-hard-coded"))
            .fix(msg!("rule-c-20-fix-hard-coded"))
    });
    let unread = project.cut_short.iter().chain(&project.unread_source);
    let unread: Outcome = unread.cloned().map(Outcome::unjudged).collect();
    Outcome::checked(found).and(unread)
}
