//! A rule's cases in a few lines each. A test finds the rules that lack a `fails` or a `passes`.

use std::sync::Arc;

use mcp_inspect::judge::cost::Costs;
use mcp_inspect::judge::rules::evidence::Observed;
use mcp_inspect::judge::rules::{
    Evidence, Judge, Level, PlacedFinding, RuleSettings, RuleState, RuleVerdict, Selection,
    Verdicts, validate_settings,
};
use mcp_inspect::protocol::catalog::{
    Catalog, Era, Listing, MODERN_REVISION, Server, Tool, Transport,
};
use serde_json::{Value, json};

use super::{english, french};

/// A legacy stdio server named `shop` at version 1.0.0, until told otherwise.
pub struct Case {
    pub evidence: Evidence,
    pub traffic: Vec<Observed>,
}

/// A well-formed tool named `get_book`, with these members added, replaced or (by null) removed.
pub fn tool(members: Value) -> Value {
    let mut tool = json!({
        "name": "get_book",
        "description": "Gives the record of one book.",
        "inputSchema": {"type": "object", "properties": {}},
    });
    patch(&mut tool, members);
    tool
}

fn patch(object: &mut Value, members: Value) {
    let object = object.as_object_mut().unwrap();
    for (key, value) in members.as_object().unwrap() {
        match value {
            Value::Null => object.shift_remove(key),
            _ => object.insert(key.clone(), value.clone()),
        };
    }
}

impl Case {
    /// One [`tool`].
    pub fn tool(members: Value) -> Self {
        Self::tools([tool(members)])
    }

    /// One tool with this input schema.
    pub fn schema(schema: Value) -> Self {
        Self::tool(json!({"inputSchema": schema}))
    }

    /// One tool with these arguments.
    pub fn arguments(properties: Value) -> Self {
        Self::schema(json!({"type": "object", "properties": properties}))
    }

    /// These entries, as they are.
    pub fn tools(entries: impl IntoIterator<Item = Value>) -> Self {
        let server = Server {
            handshake: json!({
                "protocolVersion": "2025-11-25",
                "capabilities": {"tools": {}},
                "serverInfo": {"name": "shop", "version": "1.0.0"},
            })
            .into(),
            revision: "2025-11-25".to_owned(),
            ..Server::default()
        };
        Self::of(Catalog {
            server: Arc::new(server),
            tools: Listing::complete(entries.into_iter().map(Tool::new)),
            ..Catalog::default()
        })
    }

    pub fn of(catalog: Catalog) -> Self {
        let evidence = Evidence {
            catalog: Arc::new(catalog),
            ..Evidence::default()
        };
        Self {
            evidence,
            traffic: Vec::new(),
        }
    }

    pub fn with(mut self, change: impl FnOnce(&mut Evidence)) -> Self {
        change(&mut self.evidence);
        self
    }

    pub fn catalog(self, change: impl FnOnce(&mut Catalog)) -> Self {
        self.with(|evidence| change(Arc::make_mut(&mut evidence.catalog)))
    }

    pub fn server(self, change: impl FnOnce(&mut Server)) -> Self {
        self.catalog(|catalog| change(Arc::make_mut(&mut catalog.server)))
    }

    /// Adds, replaces or (by null) removes members of the handshake's result.
    pub fn handshake(self, members: Value) -> Self {
        self.server(|server| {
            let mut handshake = Value::clone(&server.handshake);
            patch(&mut handshake, members);
            server.handshake = handshake.into();
        })
    }

    pub fn modern(self) -> Self {
        self.server(|server| {
            server.era = Era::Modern;
            server.revision = MODERN_REVISION.to_owned();
            server.handshake = json!({
                "resultType": "complete",
                "supportedVersions": [MODERN_REVISION],
                "capabilities": {"tools": {}},
                "ttlMs": 0,
                "cacheScope": "public",
                "_meta": {"io.modelcontextprotocol/serverInfo": {"name": "shop", "version": "1.0.0"}},
            }).into();
        })
    }

    pub fn http(self, address: &str) -> Self {
        self.server(|server| {
            server.transport = Transport::Http;
            server.address = Some(address.parse().unwrap());
        })
    }

    /// The text of the `[rules]` table.
    pub fn settings(self, text: &str) -> Self {
        let settings: RuleSettings = toml::from_str(text).unwrap();
        validate_settings(&settings).unwrap();
        self.with(|evidence| evidence.settings = Arc::new(settings))
    }

    /// Counts the tokens, which loads a vocabulary.
    pub fn counted(self) -> Self {
        self.with(|it| it.costs = Some(Arc::new(Costs::of(&it.catalog, it.tokenizer))))
    }

    pub fn judge(&self, selection: &Selection) -> Verdicts {
        let mut judge = Judge::new(selection);
        for observed in &self.traffic {
            judge.observe(&self.evidence, observed);
        }
        judge.judge(&self.evidence)
    }

    /// Also proves that all it says can be worded in both languages.
    pub fn verdict(&self, id: &str) -> RuleVerdict {
        let selection = Selection::new(Level::Convention, &[id], &[""; 0]).unwrap();
        let verdict = self.judge(&selection).rules.remove(0);
        let findings = verdict
            .findings()
            .flat_map(|found| [found.statement(), found.fix()]);
        let leads = verdict.leads().map(|(_, lead)| lead.message.clone());
        let reasons = verdict
            .parts
            .iter()
            .filter_map(|part| part.standing.reason.as_deref());
        let locales = [english(), french()];
        for message in findings.chain(leads).chain(reasons.cloned()) {
            assert!(
                locales.iter().all(|it| it.try_say(&message).is_some()),
                "{message:?}"
            );
        }
        let is_general = |found: &&PlacedFinding| found.fix() == verdict.rule.fix();
        let general = verdict
            .findings()
            .find(is_general)
            .filter(|_| verdict.rule.parts.len() > 1);
        assert!(
            general.is_none(),
            "the fix of a whole rule, for one of its parts: {general:?}"
        );
        verdict
    }

    /// The rule has findings.
    #[track_caller]
    pub fn fails(&self, id: &str) -> Findings {
        let verdict = self.verdict(id);
        assert_eq!(
            verdict.state,
            RuleState::NonConforming,
            "{}",
            describe(&verdict)
        );
        Findings(verdict.findings().cloned().collect())
    }

    /// The rule has no finding, and some clause of it was checked. Others may lack their evidence.
    #[track_caller]
    pub fn passes(&self, id: &str) -> &Self {
        let verdict = self.verdict(id);
        let mut clauses = verdict.parts.iter().flat_map(|part| part.clause_states());
        let was_checked = clauses.any(|state| state == RuleState::Present);
        assert!(
            was_checked && verdict.state != RuleState::NonConforming,
            "{}",
            describe(&verdict)
        );
        self
    }

    /// The state of the whole rule.
    #[track_caller]
    pub fn is(&self, id: &str, state: RuleState) -> &Self {
        let verdict = self.verdict(id);
        assert_eq!(verdict.state, state, "{}", describe(&verdict));
        self
    }
}

fn describe(verdict: &RuleVerdict) -> String {
    let english = english();
    let reasons = verdict
        .parts
        .iter()
        .filter_map(|part| part.standing.reason.as_deref());
    let said = verdict
        .findings()
        .map(|found| &found.message)
        .chain(reasons);
    let said: Vec<_> = said.map(|message| english.say(message)).collect();
    format!("{} is {}: {said:#?}", verdict.rule.id, verdict.state.id())
}

#[derive(Debug)]
pub struct Findings(pub Vec<PlacedFinding>);

impl Findings {
    /// These are the pointers of all the findings, in order.
    #[track_caller]
    pub fn at(self, pointers: &[&str]) -> Self {
        let found: Vec<_> = self
            .0
            .iter()
            .map(|it| it.pointer.as_deref().unwrap_or(""))
            .collect();
        assert_eq!(found, pointers);
        self
    }

    /// One of them holds this text, in English.
    #[track_caller]
    pub fn saying(self, text: &str) -> Self {
        let english = english();
        let said: Vec<_> = self
            .0
            .iter()
            .map(|found| english.say(&found.message))
            .collect();
        assert!(
            said.iter().any(|it| it.contains(text)),
            "no {text:?} in {said:#?}"
        );
        self
    }

    /// All of them have this level.
    #[track_caller]
    pub fn level(self, level: Level) -> Self {
        assert!(self.0.iter().all(|found| found.level == level), "{self:#?}");
        self
    }

    #[track_caller]
    pub fn count(self, count: usize) -> Self {
        assert_eq!(self.0.len(), count, "{self:#?}");
        self
    }
}
