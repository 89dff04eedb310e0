use foldhash::{HashMap, HashMapExt};

use super::{concerned, outdated_keyword};
use crate::judge::rules::prelude::*;
use crate::judge::views::{Alteration, ClientView, Ground, RealClient, Treatment};

pub static RULE: Rule = Rule {
    id: "X-14",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::warning(&[
        Clause::entry(definition),
        Clause::list(list),
    ])],
};

fn definition(case: &ToolCase) -> Outcome {
    let is_told_elsewhere = |cause: &Alteration| match cause.ground {
        // The server itself asked for the tool to be hidden.
        Ground::Hidden => true,
        Ground::ArgumentName | Ground::BooleanSchema => true,
        Ground::InvalidKeyword => outdated_keyword::outdated_form(case.tool, cause).is_some(),
        _ => false,
    };
    let (mut dropping, mut losing) = (Vec::new(), Vec::new());
    for (client, treatment) in case.treatments() {
        match treatment {
            Treatment::Dropped(cause) if !is_told_elsewhere(cause) => {
                dropping.push((client, cause))
            }
            Treatment::ListLost(cause) if !is_told_elsewhere(cause) => losing.push((client, cause)),
            _ => {}
        }
    }
    let dropped = concerned::by_place(dropping.into_iter()).map(|it| {
        let cause = &it.alteration.message;
        Finding::new(msg!(
            "rule-x-14-dropped",
            clients = it.clients,
            cause = cause
        ))
        .at(&it.alteration.pointer)
    });
    let lost = concerned::by_place(losing.into_iter()).map(|it| {
        let cause = &it.alteration.message;
        Finding::new(msg!(
            "rule-x-14-list-lost",
            clients = it.clients,
            cause = cause
        ))
        .at(&it.alteration.pointer)
    });
    Outcome::checked(lost.chain(dropped))
}

fn list(evidence: &Evidence) -> Outcome {
    let of_client = |client| {
        paging(client, evidence)
            .and(output_schemas(client, evidence))
            .and(namesakes(client, evidence))
    };
    let found: Outcome = RealClient::MEASURED.into_iter().map(of_client).collect();
    found.or(|| scope::unlisted_tools(evidence).or(Outcome::holds))
}

fn paging(client: RealClient, evidence: &Evidence) -> Outcome {
    let (clients, catalog) = (client.label(), &evidence.catalog);
    let unread = catalog
        .tools
        .entries
        .len()
        .saturating_sub(client.tools_read(catalog));
    let message = match client.page_refusal(catalog) {
        Some(lost) => msg!(
            "rule-x-14-list-lost",
            clients = clients,
            cause = lost.message
        ),
        None if unread > 0 => msg!("rule-x-14-later-pages", clients = clients, count = unread),
        None => return Outcome::skip(),
    };
    Finding::new(message).into()
}

fn output_schemas(client: RealClient, evidence: &Evidence) -> Outcome {
    let refusals = client.output_schema_refusals(&evidence.catalog);
    let found = refusals.into_iter().map(|(index, cause)| {
        let clients = client.label();
        let message = msg!(
            "rule-x-14-list-lost",
            clients = clients,
            cause = cause.message
        );
        Outcome::from(Finding::new(message).at(cause.pointer)).for_tool(index)
    });
    found.collect()
}

/// Tools whose names differ as served, and become one in the client.
fn namesakes(client: RealClient, evidence: &Evidence) -> Outcome {
    let server = evidence.server_name();
    let mut holders = HashMap::with_capacity(evidence.catalog.tools.entries.len());
    let mut names = evidence.tools().filter_map(|(_, tool)| tool.name());
    // A whole view is only worth making where two names do meet.
    if names.all(|name| {
        *holders
            .entry(client.tool_name(server, name))
            .or_insert(name)
            == name
    }) {
        return Outcome::skip();
    }
    let view = ClientView::of(client, &evidence.catalog, evidence.entry_name());
    let dropped = view.tools.iter().enumerate().filter_map(|(index, tool)| {
        let cause = tool.cause().filter(|it| it.ground == Ground::SharedName)?;
        let message = msg!(
            "rule-x-14-dropped",
            clients = client.label(),
            cause = &cause.message
        );
        Some(Outcome::from(Finding::new(message).at("/name")).for_tool(index))
    });
    dropped.collect()
}
