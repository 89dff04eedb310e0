use std::sync::Arc;

use mcp_inspect::judge::rules::{
    Badge, Conclusion, Finding, Judge, Level, RuleSettings, RuleState, Selection, Verdicts,
    validate_settings,
};
use mcp_inspect::msg;
use mcp_inspect::protocol::catalog::{ListingEnd, Tool};
use serde_json::json;

use crate::frames::{after, line};
use crate::support::english;
use crate::support::rules::{Case, tool};

fn only(level: Level, ids: &str) -> Selection {
    Selection::new(level, &[ids], &[""; 0]).unwrap()
}

fn ids(selection: &Selection) -> Vec<&str> {
    selection.rules().map(|rule| rule.id).collect()
}

fn two_tools() -> Case {
    Case::tools([
        tool(json!({"name": "books.get"})),
        tool(json!({"_meta": {"verb": "get"}})),
    ])
}

#[test]
fn a_rule_takes_the_worst_state_of_its_parts_and_a_tool_only_its_own() {
    let verdict = Case::tool(json!({})).verdict("C-2");
    let parts: Vec<_> = verdict
        .parts
        .iter()
        .map(|part| part.standing.state)
        .collect();
    assert_eq!(parts, [RuleState::Present, RuleState::CouldNotJudge]);
    assert_eq!(verdict.state, RuleState::CouldNotJudge);
    assert!(
        english()
            .say(verdict.reason.as_ref().unwrap())
            .contains("--project")
    );
    assert_eq!(verdict.standing_of(0).unwrap().state, RuleState::Present);
    assert_eq!(Case::tool(json!({})).verdict("P-3").standing_of(0), None);
}

#[test]
fn a_list_that_is_shared_among_threads_keeps_each_finding_with_its_tool() {
    let name = |index| match index {
        0 | 449 | 450 | 899 => format!("book.{index}"),
        700 => "book_1".to_owned(),
        _ => format!("book_{index}"),
    };
    let case = Case::tools((0..900).map(|index| tool(json!({"name": name(index)}))));
    let found_in = |id| Vec::from_iter(case.verdict(id).findings().filter_map(|it| it.tool));
    assert_eq!(found_in("X-1"), [0, 449, 450, 899]);
    assert_eq!(found_in("P-6").last(), Some(&700));
}

#[test]
fn each_tool_stands_by_itself() {
    let names = ["ok", "no.1", "no.2", "ok_too", "no.3"];
    let verdict = Case::tools(names.map(|name| tool(json!({"name": name})))).verdict("X-1");
    for (index, name) in names.iter().enumerate() {
        let fails = name.contains('.');
        assert_eq!(
            verdict.standing_of(index).unwrap().state == RuleState::NonConforming,
            fails
        );
        assert_eq!(verdict.findings_of(index).count(), usize::from(fails));
    }
    assert_eq!(verdict.standing_of(names.len()), None);
}

#[test]
fn a_list_that_is_judged_on_several_threads_keeps_its_order() {
    let name = |index: usize| format!("tool{}{index}", if index % 7 == 3 { "." } else { "_" });
    let case = Case::tools((0..1_000).map(|index| tool(json!({"name": name(index)}))));
    let failing: Vec<_> = case
        .fails("X-1")
        .0
        .iter()
        .filter_map(|found| found.tool)
        .collect();
    assert_eq!(failing, (3..1_000).step_by(7).collect::<Vec<_>>());
}

#[test]
fn only_the_lists_can_be_present_on_the_lists_alone() {
    use mcp_inspect::judge::rules::EvidenceKind;
    let verdicts = Case::tool(json!({}))
        .http("https://example.com/")
        .modern()
        .judge(&Selection::default());
    for part in verdicts.rules.iter().flat_map(|verdict| &verdict.parts) {
        if part.standing.state == RuleState::Present {
            assert!(
                part.part().sources().contains(&EvidenceKind::List),
                "{part:?}"
            );
        }
        let needs_a_reason = matches!(
            part.standing.state,
            RuleState::Absent | RuleState::CouldNotJudge
        );
        assert_eq!(part.standing.reason.is_some(), needs_a_reason, "{part:?}");
    }
}

#[test]
fn a_list_that_is_cut_short_proves_nothing_of_the_rest() {
    let cut =
        Case::tool(json!({})).catalog(|it| it.tools.end = ListingEnd::Failed(msg!("io-timed-out")));
    for id in ["P-5", "P-6", "X-1", "X-12", "H-6"] {
        cut.is(id, RuleState::CouldNotJudge);
    }
    assert_eq!(
        cut.verdict("P-5").standing_of(0).unwrap().state,
        RuleState::Present
    );
    Case::tools([]).is("P-5", RuleState::Absent);
}

#[test]
fn a_declaration_that_no_tool_makes_is_shown_once() {
    let verdicts = two_tools().judge(&only(Level::Convention, "C-8,C-9,X-1,C-12"));
    let authority = verdicts.rule("C-8").unwrap();
    assert_eq!(
        authority.findings().map(|it| it.tool).collect::<Vec<_>>(),
        [Some(0), Some(1)]
    );
    assert_eq!(
        authority
            .shown_findings()
            .map(|it| it.tool)
            .collect::<Vec<_>>(),
        [None]
    );
    let verb = verdicts.rule("C-9").unwrap();
    assert_eq!(
        verb.shown_findings().map(|it| it.tool).collect::<Vec<_>>(),
        [Some(0)]
    );
    assert_eq!(
        verdicts.badge(0),
        Badge {
            errors: 0,
            warnings: 1,
            conventions: 1,
            unjudged: 1
        }
    );
    assert_eq!(
        verdicts.badge(1),
        Badge {
            unjudged: 1,
            ..Badge::default()
        }
    );
}

#[test]
fn selection_takes_ids_and_families_and_ignore_wins() {
    let selection = Selection::new(Level::Convention, &["x", "c-2, P-1"], &["X-2,X-3"]).unwrap();
    assert_eq!(ids(&selection)[..4], ["C-2", "P-1", "X-1", "X-4"]);
    assert_eq!(ids(&only(Level::Warning, "C-2,C-3")), ["C-3"]);
    let refusal = Selection::new(Level::Error, &["C11"], &[""; 0]).unwrap_err();
    assert!(english().say(&refusal).contains("Did you mean C-11?"));
}

#[test]
fn a_level_leaves_out_lesser_findings_of_a_graver_part() {
    let case = Case::arguments(json!({"isbn": {"type": "string"}}));
    assert_eq!(
        case.judge(&only(Level::Convention, "T-1")).conclusion(),
        Conclusion::Failed
    );
    assert_eq!(
        case.judge(&only(Level::Warning, "T-1")).conclusion(),
        Conclusion::Clean
    );
}

#[test]
fn a_waiver_keeps_the_finding_in_sight_and_out_of_the_conclusion() {
    let waived = |id: &str, tool: &str| {
        let case = two_tools().settings(&format!(
            "[[waivers]]\nrule = '{id}'\nreason = 'Legacy.'\n{tool}"
        ));
        case.judge(&only(Level::Convention, id))
    };
    let verdicts = waived("x-1", "tool = 'books.get'");
    assert_eq!(
        verdicts.rules[0]
            .findings()
            .next()
            .unwrap()
            .waiver
            .as_deref()
            .unwrap(),
        "Legacy."
    );
    assert_eq!(
        (verdicts.summary().non_conforming, verdicts.summary().waived),
        (1, 1)
    );
    assert_eq!(
        (verdicts.conclusion(), verdicts.badge(0)),
        (Conclusion::Clean, Badge::default())
    );
    assert_eq!(
        waived("X-1", "tool = 'get_book'").conclusion(),
        Conclusion::Failed
    );
    assert_eq!(
        waived("C-8", "tool = 'get_book'").conclusion(),
        Conclusion::Failed
    );
    assert_eq!(waived("C-2", "").conclusion(), Conclusion::Unjudged);
}

fn attestation(rule: &str, version: &str, rest: &str) -> String {
    format!(
        "[[attestations]]\nrule = '{rule}'\nby = 'QA'\ndate = 2026-12-01\nversion = '{version}'\nnote = ''\n{rest}"
    )
}

#[test]
fn an_attestation_holds_for_one_version() {
    let attested = |version, rest| Case::tools([]).settings(&attestation("S-8", version, rest));
    let verdicts = attested("1.0.0", "").judge(&only(Level::Convention, "S-8"));
    assert_eq!(
        (verdicts.summary().present, verdicts.summary().attested),
        (1, 1)
    );
    assert_eq!(verdicts.rules[0].attestation().unwrap().date, "2026-12-01");
    attested("1.0.0", "verdict = 'does-not-apply'").is("S-8", RuleState::Absent);

    let lapsed = attested("0.9.0", "").verdict("S-8");
    assert_eq!(
        (lapsed.state, lapsed.attestation()),
        (RuleState::CouldNotJudge, None)
    );
    assert!(
        english()
            .say(lapsed.reason.as_ref().unwrap())
            .contains("0.9.0")
    );
}

#[test]
fn an_attestation_never_overrides_a_finding() {
    let app = Case::tool(json!({"_meta": {"ui": {"resourceUri": "ui://a"}}}));
    let app = app.settings(&attestation("C-15", "1.0.0", ""));
    app.fails("C-15");
    assert_eq!(
        app.verdict("C-15").parts[1].standing.state,
        RuleState::Present
    );
}

#[test]
fn settings_that_could_never_take_effect_are_refused() {
    for (text, said) in [
        (attestation("P-5", "1", ""), "write a waiver"),
        (attestation("S-8", " ", ""), "empty “version”"),
        (
            "[[waivers]]\nrule = 'X-99'\nreason = 'a'".to_owned(),
            "no rule “X-99”",
        ),
        (
            "[[waivers]]\nrule = 'X-1'\nreason = ''".to_owned(),
            "empty “reason”",
        ),
        (
            "reserved_prefixes = [{ prefix = '', owner = 'a' }]".to_owned(),
            "is empty",
        ),
    ] {
        let settings = toml::from_str::<RuleSettings>(&text).unwrap();
        let refusal = validate_settings(&settings).unwrap_err();
        assert!(english().say(&refusal).contains(said), "{refusal:?}");
    }
}

/// A finding that was kept, and not made again, is at the same address.
fn addresses(verdicts: &Verdicts) -> Vec<*const Finding> {
    verdicts.rules[0]
        .findings()
        .map(|found| std::ptr::from_ref::<Finding>(found))
        .collect()
}

#[test]
fn a_reload_rejudges_only_the_tools_that_changed() {
    let mut case = Case::tools(["a.1", "b/2"].map(|name| tool(json!({"name": name}))));
    let mut judge = Judge::new(&only(Level::Convention, "X-1"));
    let before = judge.judge(&case.evidence);
    case =
        case.catalog(|it| it.tools.entries[0] = Arc::new(Tool::new(tool(json!({"name": "c 3"})))));
    let after = judge.judge(&case.evidence);
    assert_ne!(addresses(&before)[0], addresses(&after)[0]);
    assert_eq!(addresses(&before)[1], addresses(&after)[1]);
}

#[test]
fn a_kept_outcome_is_dropped_when_its_context_changes() {
    let mut case = Case::tool(json!({"name": "a".repeat(50)}));
    let mut judge = Judge::new(&only(Level::Convention, "X-1"));
    assert_eq!(judge.judge(&case.evidence).conclusion(), Conclusion::Clean);
    case = case.handshake(json!({"serverInfo": {"name": "a-longer-name", "version": "1"}}));
    assert_eq!(judge.judge(&case.evidence).conclusion(), Conclusion::Failed);
}

#[test]
fn traffic_adds_up_in_bounded_room_until_a_restart() {
    let flood = (0..1_000).flat_map(|number| [line("same"), line(&format!("line {number}"))]);
    let case = after(Case::tools([]), flood);
    let mut judge = Judge::new(&only(Level::Convention, "P-1"));
    assert_eq!(
        judge.judge(&case.evidence).conclusion(),
        Conclusion::Unjudged
    );
    for observed in &case.traffic {
        judge.observe(&case.evidence, observed);
    }
    assert_eq!(judge.judge(&case.evidence).rules[0].findings().count(), 20);
    judge.restart();
    assert_eq!(
        judge.judge(&case.evidence).conclusion(),
        Conclusion::Unjudged
    );
}
