use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::base::i18n::Message;
use crate::base::text::guess_language;
use crate::judge::rules::evidence::{
    Ask, Asks, ObservedReply, Probe, Probes, Project, Translation,
};
use crate::judge::rules::patterns::locales;
use crate::judge::rules::prelude::*;
use crate::judge::rules::project_files::Product;
use crate::protocol::catalog::translation::{self, ListedTranslations, TextMember, TextOwner};
use crate::protocol::catalog::{List, Tool};
use crate::protocol::content;

const REQUIRED: [&str; 2] = ["en", "fr"];
const KEYS_SHOWN: usize = 5;

pub static RULE: Rule = Rule {
    id: "C-20",
    kinds: &[RuleKind::Static, RuleKind::Dynamic],
    parts: &[
        RulePart::convention(&[Clause::project(translations), Clause::project(locale_lists)]),
        RulePart::convention(&[
            Clause::ask(listing_language),
            Clause::probe(result_language),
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

/// A server that says nothing of languages may ignore the request, which no revision defines yet.
fn listing_language(evidence: &Evidence, asks: &Asks) -> Outcome {
    let ask = Ask::ListIn("fr".to_owned());
    if let Some(outcome) = scope::no_tools(evidence) {
        return outcome;
    }
    asks.judge(&ask, |reply| {
        let page = reply.result().unwrap_or(&Value::Null);
        let claimed = &page["_meta"]["io.modelcontextprotocol/contentLanguage"];
        let declared = evidence
            .server_declarations()
            .get("locales")
            .and_then(|it| it.value.as_array());
        let mut tags = declared
            .into_iter()
            .flatten()
            .chain([claimed])
            .filter_map(Value::as_str);
        if !tags.any(|tag| locales::language_of(tag) == locales::language_of("fr")) {
            return Outcome::absent(msg!("rule-c-20-no-listing-locale"));
        }
        let tools = page["tools"].as_array().into_iter().flatten();
        let french = tools.map(|tool| {
            let text = TextOwner::entry(List::Tools, tool).text(TextMember::Description);
            let served = translation::served(&text, "fr", &ListedTranslations::default());
            served.map_or_else(|| text.original.to_owned(), |it| it.text)
        });
        is_in(
            "fr",
            &french.collect::<Vec<_>>().join(" "),
            reply,
            ask.what(),
        )
    })
}

fn result_language(evidence: &Evidence, probes: &Probes) -> Outcome {
    let takes_locale = |tool: &Tool| match locales::taken_by(tool).is_empty() {
        true => Err(Outcome::absent(msg!("rule-c-20-no-locale-argument"))),
        false => Ok(()),
    };
    probes.judge(evidence, takes_locale, |trial| {
        let outcomes = trial.calls.iter().map(|call| match &call.probe {
            Probe::Locale(locale) => call.judge(|reply| {
                let texts = reply.result().into_iter().flat_map(content::texts);
                let prose = texts.map(|it| {
                    content::json_in(it).map_or_else(|| it.to_owned(), |it| locales::prose(&it))
                });
                let prose = prose.collect::<Vec<_>>().join(" ");
                reply.unless_masked(|| is_in(locale, &prose, reply, call.probe.what()))
            }),
            _ => Outcome::skip(),
        });
        trial.if_it_works(|| outcomes.collect())
    })
}

fn is_in(locale: &str, text: &str, reply: &ObservedReply, what: Message) -> Outcome {
    match guess_language(text) {
        Some(found) if found == locales::language_of(locale) => Outcome::holds(),
        Some(_) => {
            let finding = reply.finding(msg!("rule-c-20-other-language", what = what));
            finding.fix(msg!("rule-c-20-fix-other-language")).into()
        }
        None => Outcome::unjudged(msg!("rule-c-20-too-short", what = what)),
    }
}
