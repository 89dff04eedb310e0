//! Whatever a server sends, the rules neither panic nor grow without end.

use std::sync::LazyLock;

use mcp_inspect::base::i18n::Locale;
use mcp_inspect::judge::rules::evidence::{Ask, ObservedAnswer, Probe};
use mcp_inspect::judge::rules::{Level, RULES, RuleState, RuleVerdict, Selection};
use mcp_inspect::protocol::wire::Direction;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::scene::*;
use crate::support::rules::Case;
use crate::support::{english, french, seeded};

static LOCALES: LazyLock<[Locale; 2]> = LazyLock::new(|| [english(), french()]);

/// The names that the rules look for, so that random values reach deep into them.
const WORDS: &str = "content contents type text data blob uri image resource structuredContent \
    isError items total nextCursor error success tools name resultType input_required \
    inputRequests method params elicitation/create requestedSchema properties mode url \
    progressToken progress _meta tool completion values task taskId result é% [\"é… ui://a";

fn word() -> impl Strategy<Value = String> {
    prop::sample::select(WORDS.split(' ').collect::<Vec<_>>()).prop_map(str::to_owned)
}

fn value() -> impl Strategy<Value = Value> {
    let leaves = prop_oneof![
        word().prop_map(Value::from),
        any::<String>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        any::<Option<bool>>().prop_map(Value::from),
    ];
    leaves.prop_recursive(4, 40, 6, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..3).prop_map(Value::from),
            prop::collection::vec((word(), inner), 0..6).prop_map(Value::from_iter),
        ]
    })
}

/// A verdict fails only with a finding, withholds judgement only with a reason, and can be worded.
fn assert_explains_itself(verdict: &RuleVerdict) {
    let (id, findings) = (verdict.rule.id, Vec::from_iter(verdict.findings()));
    assert_eq!(
        verdict.state == RuleState::NonConforming,
        !findings.is_empty(),
        "{id}"
    );
    let needs_reason = matches!(verdict.state, RuleState::Absent | RuleState::CouldNotJudge);
    assert!(verdict.reason.is_some() || !needs_reason, "{id}");
    let found = findings.iter().flat_map(|it| [it.statement(), it.fix()]);
    for message in found.chain(verdict.reason.as_deref().cloned()) {
        for locale in &*LOCALES {
            let said = locale
                .try_say(&message)
                .unwrap_or_else(|| panic!("{id}: {message:?}"));
            assert!(!said.contains(['\u{1b}', '\0']), "{id}: {said:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn every_rule_gives_a_verdict_on_any_evidence(sent in value(), line in any::<String>()) {
        let reply = || result(sent.clone());
        let case = Case::tool(json!({"name": "list_books", "_meta": {"ui": {"resourceUri": "ui://a"}}}))
            .http(LOCAL)
            .asked(Ask::ReadUi("ui://a".into()), result(json!({"contents": [{"text": line}]})))
            .asked(Ask::ListAgain("tools/list"), reply())
            .asked(Ask::ResourceMetadata, reply())
            .asked(Ask::UnknownMethod, ObservedAnswer::Error(sent.clone()).into())
            .probed([Probe::Valid, Probe::SizeOne, Probe::Undeclared].map(|it| (it, reply())));
        let scene = Scene::of(case)
            .call(sent.clone())
            .call(structured(sent.clone()))
            .call(text(&line.repeat(20)))
            .call(json!({"content": [{"type": "resource_link", "name": "a", "uri": format!("a:{line}")}, sent]}))
            .notify("progress", sent.clone())
            .notify("message", sent.clone())
            .server_asks("elicitation/create", sent.clone())
            .document(sent.clone())
            .stderr(&line);
        let all = Selection::new(Level::Convention, &[""; 0], &[""; 0]).unwrap();
        let verdicts = scene.judge(&all);
        prop_assert_eq!(verdicts.rules.len(), RULES.len());
        verdicts.rules.iter().for_each(assert_explains_itself);
    }
}

#[test]
fn only_the_newest_unanswered_requests_are_kept() {
    let waiting = (0..2_000).fold(scene(), |scene, _| scene.start(json!({})));
    let answer = |id: u64| json!({"id": id, "result": text("late")});
    let answered = waiting
        .message(Direction::Received, answer(1))
        .message(Direction::Received, answer(2_000));
    let paired: Vec<_> = answered.traffic[2_000..]
        .iter()
        .map(|it| it.request.is_some())
        .collect();
    assert_eq!(paired, [false, true]);
}
