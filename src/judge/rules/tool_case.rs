//! One tool, as a per-tool clause sees it. The cache of outcomes watches everything that a clause can read here, so a
//! cached outcome is never stale.

use std::cell::OnceCell;
use std::ptr;

use foldhash::HashMap;
use serde_json::Value;

use super::{Evidence, Outcome, RuleSettings};
use crate::judge::cost::Tokenizer;
use crate::judge::views::{Alteration, RealClient, Treatment};
use crate::msg;
use crate::protocol::catalog::declarations::{Ceiling, Declarations};
use crate::protocol::catalog::translation::ListedTranslations;
use crate::protocol::catalog::{Server, Tool};
use crate::protocol::json::Lookup;
use crate::protocol::schema::{Member, Schema, Subschema, SubschemaRole, View};

pub struct ToolCase<'a> {
    pub tool: &'a Tool,
    pub declared: Declarations<'a>,
    pub server: &'a Server,
    /// What clients put in front of the tool's name.
    pub server_name: &'a str,
    pub settings: &'a RuleSettings,
    pub ceiling: Ceiling,
    pub tokenizer: Tokenizer,
    pub listed: &'a ListedTranslations,
    /// The input schema. `None` where it is missing or is no object, which P-5 reports.
    pub input: Option<ToolSchema<'a>>,
    pub output: Option<ToolSchema<'a>>,
    treatments: OnceCell<[Treatment; RealClient::MEASURED.len()]>,
}

/// A tool's input or output schema, walked once for all the rules.
pub struct ToolSchema<'a> {
    /// `inputSchema` or `outputSchema`.
    pub key: &'static str,
    /// The schema's pointer in the tool's definition, such as `/inputSchema`.
    place: &'static str,
    pub schema: Schema<'a>,
    view: OnceCell<View<'a>>,
    subschemas: OnceCell<Vec<Subschema<'a>>>,
    members: OnceCell<Vec<(Subschema<'a>, Member<'a>)>>,
}

impl<'a> ToolCase<'a> {
    pub fn new(evidence: &'a Evidence, tool: &'a Tool) -> Self {
        Self {
            tool,
            declared: evidence.declarations(tool),
            server: evidence.server(),
            server_name: evidence.server_name(),
            treatments: OnceCell::new(),
            settings: &evidence.settings,
            ceiling: evidence.ceiling(),
            tokenizer: evidence.tokenizer,
            listed: &evidence.listed,
            input: ToolSchema::of(tool, "/inputSchema"),
            output: ToolSchema::of(tool, "/outputSchema"),
        }
    }

    pub fn schemas(&self) -> impl Iterator<Item = &ToolSchema<'a>> {
        self.input.iter().chain(&self.output)
    }

    /// What each measured client does to the tool.
    pub fn treatments(&self) -> impl Iterator<Item = (RealClient, &Treatment)> {
        let treat = || RealClient::MEASURED.map(|client| client.treat(self.tool));
        RealClient::MEASURED
            .into_iter()
            .zip(self.treatments.get_or_init(treat))
    }

    /// Each change that a measured client makes to the tool. A dropped tool has only its cause.
    pub fn alterations(&self) -> impl Iterator<Item = (RealClient, &Alteration)> {
        self.treatments().flat_map(|(client, treatment)| {
            treatment
                .changes()
                .iter()
                .map(move |change| (client, change))
        })
    }

    /// The outcome of a check that met a reference which it could not follow.
    pub fn tangled(&self) -> Outcome {
        Outcome::unjudged(msg!("verdict-schema-tangled"))
    }

    /// The outcome of a check that depends on something which P-5 reports as broken.
    pub fn malformed(&self) -> Outcome {
        Outcome::unjudged(msg!("verdict-tool-malformed"))
    }
}

impl<'a> ToolSchema<'a> {
    fn of(tool: &'a Tool, place: &'static str) -> Option<Self> {
        let key = &place[1..];
        let root = tool
            .definition()
            .member(key)
            .filter(|root| root.is_object())?;
        Some(Self {
            key,
            place,
            view: OnceCell::new(),
            schema: Schema::new(root),
            subschemas: OnceCell::new(),
            members: OnceCell::new(),
        })
    }

    pub fn root(&self) -> &'a Value {
        self.schema.root()
    }

    /// What the root accepts.
    pub fn view(&self) -> &View<'a> {
        self.view.get_or_init(|| self.schema.view())
    }

    pub fn view_of(&self, subschema: &Subschema<'a>) -> View<'a> {
        match subschema.parent() {
            None => self.view().clone(),
            Some(_) => self.schema.view_of(subschema.value),
        }
    }

    /// The subschemas in use. A definition that nothing refers to is left to T-2 alone.
    pub fn subschemas(&self) -> &[Subschema<'a>] {
        self.subschemas
            .get_or_init(|| self.schema.walk_reachable().collect())
    }

    /// The root's members (for an input schema, the arguments), each where it is first declared.
    pub fn members(&self) -> &[(Subschema<'a>, Member<'a>)] {
        self.members.get_or_init(|| {
            let by_address =
                |member: Member<'a>| Some((ptr::from_ref(member.declaration()?), member));
            let members = self.view().members().into_iter();
            let mut members: HashMap<_, _> = members.filter_map(by_address).collect();
            let properties = self
                .subschemas()
                .iter()
                .filter(|it| matches!(it.role, SubschemaRole::Property(_)));
            properties
                .filter_map(|it| Some((it.clone(), members.remove(&ptr::from_ref(it.value))?)))
                .collect()
        })
    }

    /// A subschema's place in the tool's definition.
    pub fn pointer(&self, subschema: &Subschema) -> String {
        subschema.pointer_under(self.place)
    }

    pub fn keyword_pointer(&self, subschema: &Subschema, keyword: &str) -> String {
        self.pointer(subschema) + "/" + keyword
    }
}
