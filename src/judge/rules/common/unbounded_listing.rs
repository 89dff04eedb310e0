use serde_json::Value;

use crate::judge::rules::evidence::{ObservedReply, Probe, Probes, Trial};
use crate::judge::rules::patterns::codes::{INTERNAL_ERROR, INVALID_PARAMS};
use crate::judge::rules::patterns::paging::Paging;
use crate::judge::rules::patterns::records::{Records, body_of};
use crate::judge::rules::patterns::{leaks, listing};
use crate::judge::rules::prelude::*;
use crate::protocol::content;

pub static RULE: Rule = Rule {
    id: "C-11",
    kinds: &[RuleKind::Static, RuleKind::Dynamic],
    parts: &[
        RulePart::convention(&[Clause::tool(declared)]),
        RulePart::warning(&[Clause::probe(bounds).unless(unprobed)]),
        RulePart::convention(&[Clause::probe(cursors).unless(unprobed)]),
    ],
};

fn declared(case: &ToolCase) -> Outcome {
    let listing = match listing::of(case.tool, &case.declared) {
        Ok(listing) => listing,
        Err(outcome) => return outcome,
    };
    if !case.tool.input_schema().is_some_and(Value::is_object) {
        return case.malformed();
    }
    let paging = Paging::of(case.tool, &case.declared);
    let needs = [
        (paging.has_cursor, msg!("rule-c-11-cursor")),
        (paging.has_default, msg!("rule-c-11-default")),
        (paging.maximum.is_some(), msg!("rule-c-11-maximum")),
    ];
    let lacks: Vec<_> = needs
        .into_iter()
        .filter(|(has, _)| !has)
        .map(|(_, it)| it)
        .collect();
    Outcome::checked((!lacks.is_empty()).then(|| {
        Finding::new(listing.qualify(msg!("rule-c-11-lacks", lacks = lacks)))
            .at("/inputSchema")
            .fix(msg!("rule-c-11-fix-arguments"))
    }))
}

/// The outcome when no probe has run. Only listings wait for one; other tools are settled at once.
fn unprobed(evidence: &Evidence) -> Option<Outcome> {
    let waiting = Outcome::unjudged(EvidenceKind::Probe.missing());
    let outcomes = evidence.tools().map(|(index, tool)| {
        let other = listing::of(tool, &evidence.declarations(tool)).err();
        other.unwrap_or_else(|| waiting.clone()).for_tool(index)
    });
    let settled = || {
        outcomes
            .collect::<Outcome>()
            .and(scope::unlisted_tools(evidence))
    };
    evidence.probes.is_none().then(settled)
}

fn judge_listings(
    evidence: &Evidence,
    probes: &Probes,
    check: impl Fn(&Trial) -> Outcome,
) -> Outcome {
    probes.judge(
        evidence,
        |tool| listing::of(tool, &evidence.declarations(tool)).map(drop),
        |trial| {
            // A `pagination` declaration alone proves nothing of the pages.
            trial.if_it_works(|| match trial.get(&Probe::BadCursor) {
                Some(_) => check(trial),
                None => check(trial).and(Outcome::unjudged(msg!("rule-c-11-unpaged"))),
            })
        },
    )
}

fn bounds(evidence: &Evidence, probes: &Probes) -> Outcome {
    judge_listings(evidence, probes, |trial| {
        let paging = Paging::of(&trial.tool, &evidence.declarations(&trial.tool));
        // With no size to ask for, the ordinary page is what must keep to the declared maximum.
        let fixed_size = paging.maximum.filter(|_| paging.size_argument.is_none());
        let outcomes = trial.calls.iter().map(|call| match call.probe {
            Probe::Valid => fixed_size.map_or_else(Outcome::skip, |most| {
                call.judge(|reply| at_most(most, reply, &call.probe))
            }),
            Probe::BadCursor => call.judge(bad_cursor),
            Probe::SizeOne => call.judge(|reply| at_most(1, reply, &call.probe)),
            Probe::SizeAbove(maximum) => call.judge(|reply| at_most(maximum, reply, &call.probe)),
            _ => Outcome::skip(),
        });
        outcomes.collect()
    })
}

fn bad_cursor(reply: &ObservedReply) -> Outcome {
    let message = match reply.success() {
        Some(_) => msg!("rule-c-11-cursor-taken"),
        None if has_crashed(reply) => msg!("rule-c-11-cursor-crash", got = reply.summary()),
        None => return reply.unless_masked(Outcome::holds),
    };
    reply
        .finding(message)
        .fix(msg!("rule-c-11-fix-cursor"))
        .into()
}

fn has_crashed(reply: &ObservedReply) -> bool {
    reply.code() == Some(INTERNAL_ERROR)
        || reply.status().is_some_and(|status| status >= 500)
        || reply
            .failure_text()
            .as_deref()
            .and_then(leaks::stack_trace)
            .is_some()
}

fn at_most(most: usize, reply: &ObservedReply, probe: &Probe) -> Outcome {
    if reply.success().is_none() {
        return Outcome::holds();
    }
    read(reply, |records| {
        let count = records.items.len();
        let message = || msg!("rule-c-11-too-many", what = probe.what(), count = count);
        let is_cut =
            count >= most || records.next_cursor().is_some() || records.says_there_is_more();
        if !is_cut && *probe != Probe::SizeOne {
            return Outcome::unjudged(msg!("rule-c-11-too-few", count = count, maximum = most));
        }
        Outcome::checked((count > most).then(|| reply.finding(message())))
    })
}

fn cursors(evidence: &Evidence, probes: &Probes) -> Outcome {
    judge_listings(evidence, probes, |trial| {
        let refusal = trial
            .get(&Probe::BadCursor)
            .map(|call| call.judge_if_alive(refusal));
        (refusal
            .into_iter()
            .chain([same_page(trial), cut_page(trial)]))
        .collect()
    })
}

fn refusal(reply: &ObservedReply) -> Outcome {
    if reply.success().is_some() || has_crashed(reply) {
        return Outcome::unjudged(msg!("rule-c-11-not-refused"));
    }
    let due = msg!("evidence-got-error", code = INVALID_PARAMS.to_string());
    let is_other = reply.code() != Some(INVALID_PARAMS);
    Outcome::checked(is_other.then(|| reply.instead_of(Probe::BadCursor.what(), due)))
        .fix(msg!("rule-c-11-fix-code"))
}

fn same_page(trial: &Trial) -> Outcome {
    let mut pages = trial
        .calls
        .iter()
        .filter(|call| call.probe == Probe::NextPage);
    let (Some(first), Some(second)) = (pages.next(), pages.next()) else {
        return Outcome::skip();
    };
    // The next cursor may hold a nonce, so the records are compared wherever they can be read.
    let page = |reply: &ObservedReply| {
        let result = reply.success()?;
        let items = body_of(result).and_then(|it| Some(Value::from(Records::read(&it)?.items)));
        Some(items.unwrap_or_else(|| content::billed_text(result).into()))
    };
    let compare = |reply: &ObservedReply| match (page(&first.reply), page(reply)) {
        (None, None) => reply
            .finding(msg!("rule-c-11-own-cursor", got = reply.summary()))
            .into(),
        (one, other) if one == other => Outcome::holds(),
        _ => reply.finding(msg!("rule-c-11-two-pages")).into(),
    };
    second.judge(|other| {
        first.judge(|one| one.unless_masked(|| other.unless_masked(|| compare(other))))
    })
}

fn cut_page(trial: &Trial) -> Outcome {
    let result = |probe| {
        trial
            .get(probe)
            .and_then(|call| Some((call, call.reply.success()?)))
    };
    let (Some((valid, usual)), Some((call, single))) =
        (result(&Probe::Valid), result(&Probe::SizeOne))
    else {
        return Outcome::skip();
    };
    let known = body_of(usual).and_then(|it| Some(Records::read(&it)?.items.len()));
    read(&call.reply, |records| {
        let is_cut =
            records.says_there_is_more() || known.max(records.total()) > Some(records.items.len());
        let has_cursor = records.next_cursor().is_some() || single.get("nextCursor").is_some();
        match (has_cursor, is_cut) {
            (true, _) => Outcome::holds(),
            (false, true) => call.reply.finding(msg!("rule-c-11-no-next")).into(),
            (false, false) => valid.reply.unless_masked(Outcome::holds),
        }
    })
}

fn read(reply: &ObservedReply, check: impl FnOnce(Records) -> Outcome) -> Outcome {
    let body = reply.result().and_then(body_of);
    reply.unless_masked(|| match body.as_deref().and_then(Records::read) {
        Some(records) => check(records),
        None => Outcome::unjudged(msg!("rule-c-11-unreadable")),
    })
}
