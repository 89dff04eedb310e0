//! One alternative that a schema accepts: subschemas that all apply, with every union decided.

use std::ptr;
use std::rc::Rc;

use foldhash::HashSet;
use serde_json::Value;

use super::keywords::{count, item_schemas};
use super::lexical::matches_pattern;
use super::memo::FEWEST_SHARED;
use super::reference::references;
use super::{Branches, ByValue, Formats, Schema, Type, Types, Validation, same_value};
use crate::protocol::json::Lookup;

/// How many subschemas may be merged into one shape.
const MOST_PARTS: usize = 256;

#[derive(Clone, Debug)]
pub struct Shape<'a> {
    schema: Schema<'a>,
    /// The subschemas that apply, outermost first, so that a description beside a `$ref` wins over its target's.
    parts: Vec<&'a Value>,
    /// The index in `parts` where the subschemas of the union's branch begin.
    branch_start: usize,
    types: Types,
    /// Names that are required because of another member's presence.
    also_required: Vec<&'a str>,
    undecided: Vec<&'a [Value]>,
    whole: bool,
}

/// The only values that a shape takes, and their types.
#[derive(Clone, Debug)]
pub(super) struct Listed<'a> {
    values: Rc<[&'a Value]>,
    types: Types,
}

/// All that decides which values a shape takes. Shapes with equal constraints take the same values.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Constraints {
    parts: Vec<*const Value>,
    undecided: Vec<*const [Value]>,
    types: Types,
    whole: bool,
}

/// What an object says of the members that it does not name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Others {
    Unstated,
    Refused,
    Taken,
}

impl<'a> Shape<'a> {
    pub(super) fn new(schema: &Schema<'a>, subschemas: &[&'a Value]) -> Self {
        let mut shape = Self {
            schema: schema.clone(),
            parts: Vec::new(),
            branch_start: 0,
            types: Types::ANY,
            also_required: Vec::new(),
            undecided: Vec::new(),
            whole: true,
        };
        subschemas.iter().for_each(|it| shape.absorb(it));
        shape
    }

    fn absorb(&mut self, subschema: &'a Value) {
        if *subschema == Value::Bool(false) {
            self.types = Types::NONE;
        }
        let Some(keywords) = subschema.as_object() else {
            return;
        };
        if self.parts.iter().any(|part| ptr::eq(*part, subschema)) {
            return;
        }
        if self.parts.len() >= MOST_PARTS {
            self.whole = false;
            return;
        }
        self.parts.push(subschema);
        let mut refers = false;
        for (keyword, argument) in keywords {
            match (keyword.as_str(), argument) {
                ("type", _) => self.types = self.types & Types::declared(argument),
                ("anyOf" | "oneOf", Value::Array(branches)) => self.undecided.push(branches),
                ("allOf", Value::Array(parts)) => parts.iter().for_each(|it| self.absorb(it)),
                // Zod writes "undefined" this way, in the union of an optional field.
                ("not", Value::Object(all)) if all.is_empty() => self.types = Types::NONE,
                _ => refers |= keyword.starts_with('$'),
            }
        }
        for reference in refers.then(|| references(subschema)).into_iter().flatten() {
            match self.schema.resolve(reference) {
                Some(target) => self.absorb(target),
                None => self.whole = false,
            }
        }
    }

    /// One shape for each branch of the next union, or `None` once all are decided.
    pub(super) fn decide(&self) -> Option<impl DoubleEndedIterator<Item = Self> + use<'a>> {
        let mut base = self.clone();
        let branches = (!base.undecided.is_empty()).then(|| base.undecided.remove(0))?;
        base.branch_start = base.parts.len();
        Some(branches.iter().map(move |branch| {
            let mut shape = base.clone();
            shape.absorb(branch);
            shape
        }))
    }

    /// How many shapes [`Self::decide`] would give.
    pub(super) fn next_union_size(&self) -> Option<usize> {
        self.undecided.first().map(|branches| branches.len())
    }

    /// This shape without its notes, then the notes: the parts that only annotate or lead to other parts.
    pub(super) fn without_notes(&self) -> (Self, Vec<&'a Value>) {
        let is_undecided = |branches: &Value| {
            let branches = branches.as_array().map(Vec::as_slice);
            branches.is_some_and(|it| self.undecided.iter().any(|open| ptr::eq(*open, it)))
        };
        let is_note = |part: &&Value| {
            let mut keywords = part.as_object().into_iter().flatten();
            keywords.all(|(keyword, argument)| match keyword.as_str() {
                "anyOf" => !is_undecided(argument),
                "$ref" | "allOf" | "type" | "$comment" | "default" | "deprecated" => true,
                other => ["title", "description", "example"]
                    .iter()
                    .any(|it| other.starts_with(it)),
            })
        };
        let (notes, parts) = self.parts.iter().copied().partition(is_note);
        let bare = Self {
            schema: self.schema.detached(),
            parts,
            ..self.clone()
        };
        (bare, notes)
    }

    pub(super) fn constraints(&self) -> Constraints {
        Constraints {
            parts: self.parts.iter().map(|it| ptr::from_ref(*it)).collect(),
            undecided: self.undecided.iter().map(|it| ptr::from_ref(*it)).collect(),
            types: self.types,
            whole: self.whole,
        }
    }

    pub(super) fn narrowed(mut self, types: Types) -> Self {
        self.types = self.types & types;
        self
    }

    /// False where a reference is broken or there was too much to merge.
    pub(super) fn is_whole(&self) -> bool {
        self.whole
    }

    pub fn parts(&self) -> &[&'a Value] {
        &self.parts
    }

    pub(super) fn schema(&self) -> &Schema<'a> {
        &self.schema
    }

    /// This shape with the `then`, `else` and dependent parts that `value` calls for.
    pub fn given(&self, value: &Value) -> Self {
        let mut shape = self.clone();
        let mut next = 0;
        while let Some(part) = shape.parts.get(next).copied() {
            next += 1;
            if let Some(test) = part.member("if") {
                let holds = self.schema.validate_against(test, value).is_valid();
                let consequence = part.get(if holds { "then" } else { "else" });
                consequence.into_iter().for_each(|it| shape.absorb(it));
            }
            for (_, entry) in dependents(part).filter(|(name, _)| value.get(name).is_some()) {
                shape.also_required.extend(names(entry));
                shape.absorb(entry);
            }
        }
        shape
    }

    pub fn is_conditional(&self) -> bool {
        let has_condition =
            |it: &&Value| it.member("if").is_some() || dependents(it).next().is_some();
        self.parts.iter().any(has_condition)
    }

    /// Every subschema that some value could bring in through [`Self::given`].
    pub(super) fn consequences(&self) -> impl Iterator<Item = &'a Value> {
        self.parts.iter().flat_map(|part| {
            let branches = ["then", "else"].into_iter().filter_map(|it| part.get(it));
            branches.chain(dependents(part).map(|(_, entry)| entry))
        })
    }

    /// The members that one of the shape's conditions would declare.
    pub fn conditional_names(&self) -> Vec<&'a str> {
        let bodies = self
            .consequences()
            .map(|body| Self::new(&self.schema, &[body]));
        let mut names = Vec::new();
        for body in bodies {
            names.extend(body.member_names());
        }
        names
    }

    /// The types that the shape states, narrowed to those of its `enum` or `const`.
    pub fn types(&self) -> Types {
        self.listed().map_or(self.types, |it| it.types & self.types)
    }

    /// The shape's one type, as stated or as its keywords suggest. `None` where it takes anything.
    pub fn main_type(&self) -> Option<Type> {
        let has = |keywords: &[&str]| keywords.iter().any(|it| self.keyword(it).is_some());
        match self.types() {
            Types::ANY if has(&["properties", "additionalProperties", "required"]) => {
                Some(Type::Object)
            }
            Types::ANY if has(&["items", "prefixItems"]) => Some(Type::Array),
            Types::ANY => None,
            types => types.iter().last(),
        }
    }

    /// The only values that the shape takes, if it lists them.
    pub fn values(&self) -> Option<Rc<[&'a Value]>> {
        self.listed().map(|listed| listed.values)
    }

    fn listed(&self) -> Option<Listed<'a>> {
        let constants = self.keywords("const").map(std::slice::from_ref);
        let enums = self.keywords("enum").filter_map(Value::as_array);
        let lists: Vec<_> = constants.chain(enums.map(Vec::as_slice)).collect();
        let (first, others) = lists.split_first()?;
        let in_all = || {
            let mut values: Vec<_> = first.iter().filter(|it| self.types.accepts(it)).collect();
            for list in others {
                let list: HashSet<_> = list.iter().map(ByValue).collect();
                values.retain(|value| list.contains(&ByValue(value)));
            }
            let types = values.iter().map(|it| Type::of(it).into());
            Listed {
                types: types.fold(Types::NONE, |all, one: Types| all | one),
                values: values.into(),
            }
        };
        if lists.iter().all(|list| list.len() < FEWEST_SHARED) {
            return Some(in_all());
        }
        let key = lists.iter().map(|it| ptr::from_ref(*it)).collect();
        Some(self.schema.shared.listed.get_or((key, self.types), in_all))
    }

    /// The keyword's value in the outermost part that has it.
    pub fn keyword(&self, keyword: &str) -> Option<&'a Value> {
        self.parts.iter().find_map(|part| part.member(keyword))
    }

    pub fn keywords(&self, keyword: &str) -> impl Iterator<Item = &'a Value> {
        self.parts
            .iter()
            .filter_map(move |part| part.member(keyword))
    }

    /// The keyword's text in the branch itself, not in what it shares with the other branches.
    pub fn own_text(&self, keyword: &str) -> Option<&'a str> {
        let own = self.parts.iter().skip(self.branch_start);
        own.into_iter()
            .find_map(|part| part.member(keyword)?.as_str())
    }

    /// The declared names in their order, then those that are only required. The cost depends on how many are read.
    pub fn member_names(&self) -> impl Iterator<Item = &'a str> {
        let declared = self.keywords("properties").filter_map(Value::as_object);
        let declared = declared.flat_map(|it| it.keys()).map(String::as_str);
        let mut seen = HashSet::default();
        let names = declared.chain(self.required());
        names.filter(move |name| seen.insert(*name))
    }

    pub fn has_members(&self) -> bool {
        self.member_names().next().is_some()
    }

    pub fn required(&self) -> impl Iterator<Item = &'a str> {
        let stated = self.keywords("required").flat_map(names);
        stated.chain(self.also_required.iter().copied())
    }

    pub fn declares(&self, name: &str) -> bool {
        self.keywords("properties")
            .any(|it| it.member(name).is_some())
            || self.required().any(|it| it == name)
    }

    pub(super) fn member_schemas(&self, name: &str) -> Vec<&'a Value> {
        let mut found: Vec<_> = self
            .keywords("properties")
            .filter_map(|it| it.member(name))
            .collect();
        let patterns = self
            .keywords("patternProperties")
            .filter_map(Value::as_object)
            .flatten();
        let matching = patterns.filter(|(pattern, _)| matches_pattern(pattern, name) == Some(true));
        found.extend(matching.map(|(_, subschema)| subschema));
        if found.is_empty() {
            found.extend(self.other_schemas());
        }
        found
    }

    fn other_schemas(&self) -> impl Iterator<Item = &'a Value> {
        self.keywords("additionalProperties")
            .chain(self.keywords("unevaluatedProperties"))
    }

    fn patterned(&self) -> impl Iterator<Item = &'a Value> {
        let tables = self
            .keywords("patternProperties")
            .filter_map(Value::as_object);
        tables.flat_map(|table| table.values())
    }

    pub fn others(&self) -> Others {
        let stated: Vec<_> = self.other_schemas().collect();
        if self.patterned().next().is_some() {
            Others::Taken
        } else if stated.contains(&&Value::Bool(false)) {
            Others::Refused
        } else if stated.is_empty() && self.keyword("propertyNames").is_none() {
            Others::Unstated
        } else {
            Others::Taken
        }
    }

    /// The alternatives for the members that it does not name.
    pub(super) fn other_member_schemas(&self) -> Vec<Vec<&'a Value>> {
        let mut alternatives: Vec<_> = self.patterned().map(|it| vec![it]).collect();
        let stated: Vec<_> = self.other_schemas().collect();
        if alternatives.is_empty() || !stated.is_empty() {
            alternatives.push(stated);
        }
        alternatives
    }

    /// How many leading items have a schema of their own.
    pub fn positions(&self) -> usize {
        let lengths = self.parts.iter().map(|part| item_schemas(part).0.len());
        lengths.max().unwrap_or(0)
    }

    pub(super) fn item_schemas(&self, index: usize) -> Vec<&'a Value> {
        let of_part = |part: &&'a Value| {
            let (positions, rest) = item_schemas(part);
            positions.get(index).or(rest)
        };
        let mut found: Vec<_> = self.parts.iter().filter_map(of_part).collect();
        if found.is_empty() {
            found.extend(self.keywords("unevaluatedItems"));
        }
        found
    }

    /// The tightest value of a keyword such as `minItems` or `maxLength`.
    pub fn limit(&self, keyword: &str) -> Option<usize> {
        let limits = self.keywords(keyword).filter_map(count);
        if keyword.starts_with("min") {
            limits.max()
        } else {
            limits.min()
        }
    }

    /// Whether `value` is known to break this shape, formats included.
    pub fn refuses(&self, value: &Value) -> bool {
        let meant = Branches::default();
        let checked = || {
            self.schema
                .validate_with(&self.parts, value, Formats::Asserted, &meant)
        };
        // Constants are compared first, since validation would go through every branch of a union to learn as much.
        let is_other = |constant| !same_value(constant, value);
        !self.types.accepts(value)
            || self.keywords("const").any(is_other)
            || matches!(checked(), Validation::Invalid(_))
    }
}

fn names(list: &Value) -> impl Iterator<Item = &str> {
    let entries = list.as_array().into_iter().flatten();
    entries.filter_map(Value::as_str)
}

fn dependents(subschema: &Value) -> impl Iterator<Item = (&String, &Value)> {
    let keywords = ["dependencies", "dependentSchemas", "dependentRequired"].into_iter();
    keywords
        .filter_map(|it| subschema.member(it)?.as_object())
        .flatten()
}
