use crate::base::text::{Language, fit, guess_short_language};
use crate::judge::rules::prelude::*;
use crate::pattern;
use crate::protocol::catalog::translation::{
    self, ShownText, Text, TextMember, TextOrigin, TextOwner, TranslationFlaw,
};

pub static RULE: Rule = Rule {
    id: "C-19",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::convention(&[
        Clause::tool(description),
        Clause::list(word_count),
    ])],
};

const MOST_WORDS: usize = 2_000;
const LONGEST_QUOTE: usize = 60;

fn description(case: &ToolCase) -> Outcome {
    let text = TextOwner::tool(case.tool).text(TextMember::Description);
    let [english, french] = ["en", "fr"].map(|it| translation::served(&text, it, case.listed));
    let english = english.filter(|it| !translation::is_placeholder(&it.text));
    let served = case
        .tool
        .description()
        .filter(|text| !text.trim().is_empty());
    let Some(served) = served.or(french.as_ref().map(|it| it.text.as_str())) else {
        return Outcome::unjudged(msg!("rule-c-19-undescribed"));
    };
    // The phrases count in the description that a model gets, and not in its translation.
    let lacks = [
        english
            .is_none()
            .then(|| (msg!("rule-c-19-no-english"), msg!("rule-c-19-language-fix"))),
        (!has_trigger(served))
            .then(|| (msg!("rule-c-19-no-trigger"), msg!("rule-c-19-phrase-fix"))),
        (!has_closing(served))
            .then(|| (msg!("rule-c-19-no-closing"), msg!("rule-c-19-phrase-fix"))),
    ];
    let lacks = lacks.into_iter().flatten();
    let findings = lacks.map(|(message, fix)| Finding::new(message).fix(fix).undeclared());
    let findings = findings.chain(over_ceiling(case, served));
    let findings = findings.map(|finding| finding.at("/description"));
    french_outcome(&text, french.as_ref()).and(Outcome::checked(findings))
}

fn french_outcome(text: &Text, french: Option<&ShownText>) -> Outcome {
    let quote = |words: &str| fit(words.trim(), LONGEST_QUOTE).into_owned();
    match (french, translation::refused(text, "fr")) {
        (Some(french), _)
            if french.origin != TextOrigin::Plain
                && guess_short_language(&french.text).is_none() =>
        {
            Outcome::unjudged(msg!("rule-c-19-too-short", text = quote(&french.text)))
        }
        (Some(_), _) => Outcome::skip(),
        (None, Some((flaw, pointer))) => {
            let offered = text
                .subject
                .definition
                .pointer(&pointer)
                .and_then(|it| it.as_str());
            let offered = quote(offered.unwrap_or_default());
            let message = match flaw {
                TranslationFlaw::Placeholder => msg!("rule-c-19-placeholder", text = offered),
                TranslationFlaw::Copy => msg!("rule-c-19-copy"),
                TranslationFlaw::OtherLanguage(Language::English) => {
                    msg!("rule-c-19-english", text = offered)
                }
                TranslationFlaw::OtherLanguage(_) => {
                    msg!("rule-c-19-other-language", text = offered)
                }
            };
            Finding::new(message)
                .fix(msg!("rule-c-19-translate-fix"))
                .at(pointer)
                .into()
        }
        (None, None) => {
            let finding =
                Finding::new(msg!("rule-c-19-no-french")).fix(msg!("rule-c-19-language-fix"));
            finding.undeclared().at("/description").into()
        }
    }
}

fn has_trigger(text: &str) -> bool {
    let trigger = pattern!(
        [
            "use", "call", "invo", "run", "ideal", "best", "trigger", "util", "appel", "emplo"
        ],
        r"(?ix)(?-u:\b)(?:
            (?:use|call|invoke|run)\s+(?:(?:this|it|the|only|tool|function|one|first|instead)\s+)*
            (?:when|whenever|if|after|before|any\s*time|each\s+time|every\s+time)
          | (?:use|call)\s+(?:this|it)\s+(?:tool\s+)?(?:to|for)
          | (?:used|useful|ideal|best|triggered)\s+(?:when|whenever|if)
          | when\s+to\s+use
          | (?:utilise[rz]?|appele[rz]|appelle|employe[rz]|invoque[rz]?)(?:-l[ea])?\s+
            (?:cet\s+outil\s+|ceci\s+|uniquement\s+|seulement\s+)*
            (?:quand|lorsqu|si\s|s['’]il|dès|(?:à\s+)?chaque\s+fois|pour\s|avant|après)
          | utile\s+(?:quand|lorsqu|si\s)
        )"
    );
    trigger.is_match(text)
}

fn has_closing(text: &str) -> bool {
    let closing = pattern!(
        ["even", "même"],
        r"(?ix)
            even\s+(?:if|when|though)\s+(?:they|the\s+user|he|she)\s+(?:don['’]t|doesn['’]t|didn['’]t|do(?:es)?\s+not|never)
          | even\s+without\s+(?:saying|naming|mentioning)
          | même\s+(?:si\s|s['’]|quand\s|lorsqu)[^.]*?(?:\sne\s|\sn['’])
          | même\s+sans\s"
    );
    closing.is_match(text)
}

fn over_ceiling(case: &ToolCase, text: &str) -> Option<Finding> {
    // A token is at least a byte, so a short text needs no counting.
    let ceiling = case
        .ceiling
        .per_tool
        .filter(|ceiling| text.len() > *ceiling)?;
    let tokens = case.tokenizer.count(text);
    let message = || msg!("rule-c-19-over", tokens = tokens, ceiling = ceiling);
    (tokens > ceiling).then(|| Finding::new(message()).fix(msg!("rule-c-19-length-fix")))
}

fn word_count(evidence: &Evidence) -> Outcome {
    let descriptions = evidence.tools().filter_map(|(_, tool)| tool.description());
    let words: usize = descriptions
        .map(|text| text.split_whitespace().count())
        .sum();
    if words > MOST_WORDS {
        let message = msg!("rule-c-19-wordy", words = words, limit = MOST_WORDS);
        return Finding::new(message)
            .fix(msg!("rule-c-19-length-fix"))
            .into();
    }
    scope::unlisted_tools(evidence).or(Outcome::holds)
}
