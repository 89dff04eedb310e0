//! Compares two schemas by what they accept. An input breaks its callers when it narrows; an output
//! breaks its readers when it widens or loses a field.

mod annotations;
mod choices;
mod limits;
mod overlap;
mod parts;

use std::collections::HashMap;
use std::ptr;

use serde_json::Value;

use super::change::{Change, ChangeKind, ChangeSubject, Rewording};
use super::values::describe;
use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::schema::{Schema, Type, Types, View, pointer};

const MOST_STEPS: usize = 500_000;
const DEEPEST_FIELD: usize = 128;
/// The steps charged against `MOST_STEPS` for each union that is too tangled to compare.
const STEPS_OF_A_TANGLE: usize = 5_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SchemaSide {
    Input,
    Output,
}

/// What a change does to the set of valid values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Consequence {
    Narrows,
    Widens,
    /// Some values may come and others go.
    Both,
}

/// The changes between two schemas that are known to be written differently.
pub(super) fn compare(
    subject: &ChangeSubject,
    old: Option<&Value>,
    new: Option<&Value>,
    direction: SchemaSide,
) -> Vec<Change> {
    let roots = [old, new].map(|root| root.unwrap_or(&Value::Null));
    let mut comparer = SchemaComparer {
        schemas: roots.map(Schema::new),
        direction,
        steps_left: MOST_STEPS,
        known: HashMap::new(),
        depth: 0,
    };
    let [old, new] = roots.map(|root| Schema::new(root).view());
    let whole = |what, breaking| Difference::new(roots[1], ChangeKind::Changed, breaking, what);
    let differences = match comparer.views(&old, &new, roots[1]) {
        Ok(found) if found.is_empty() => vec![whole(msg!("diff-respelt"), false)],
        Ok(found) => found,
        Err(TooComplex) => vec![whole(msg!("diff-too-complex"), true)],
    };

    let places = differences.iter().map(|it| (ptr::from_ref(it.at), None));
    let mut pointers = places.collect();
    let top = match direction {
        SchemaSide::Input => "/inputSchema",
        SchemaSide::Output => "/outputSchema",
    };
    for root in roots {
        locate(root, &mut top.to_owned(), &mut pointers);
    }
    let change = |difference: Difference| {
        let pointer = pointers.get(&ptr::from_ref(difference.at)).cloned();
        Change {
            subject: subject.clone(),
            pointer: pointer.flatten().unwrap_or_else(|| top.to_owned()),
            kind: difference.kind,
            breaking: difference.breaking,
            place: Some(place(direction, &difference.path)),
            what: difference.what,
            rewording: difference.rewording,
        }
    };
    differences.into_iter().map(change).collect()
}

fn place(direction: SchemaSide, path: &str) -> Message {
    match (direction, path.strip_prefix('.').unwrap_or(path)) {
        (SchemaSide::Input, "") => msg!("diff-place-input"),
        (SchemaSide::Input, path) => msg!("diff-place-argument", path = path),
        (SchemaSide::Output, "") => msg!("diff-place-output"),
        (SchemaSide::Output, path) => msg!("diff-place-output-field", path = path),
    }
}

/// Fills in the pointer of each wanted value that lies in `value`.
fn locate(
    value: &Value,
    path: &mut String,
    wanted: &mut HashMap<SubschemaAddress, Option<String>>,
) {
    if let Some(found) = wanted.get_mut(&ptr::from_ref(value)) {
        *found = Some(path.clone());
    }
    let length = path.len();
    let mut enter = |segment: &str, child| {
        pointer::push(path, segment);
        locate(child, path, wanted);
        path.truncate(length);
    };
    match value {
        Value::Object(members) => members.iter().for_each(|(key, child)| enter(key, child)),
        Value::Array(items) => {
            let items = items.iter().enumerate();
            items.for_each(|(index, child)| enter(&index.to_string(), child));
        }
        _ => {}
    }
}

/// The address of a place in one of the two documents. It is only compared, never dereferenced.
type SubschemaAddress = *const Value;

/// The cache key of a comparison: its place, and the parts and types of each side.
type ComparisonKey = (SubschemaAddress, [(Vec<SubschemaAddress>, Types); 2]);

#[derive(Clone)]
struct Difference<'a> {
    at: &'a Value,
    /// The path from the schemas compared to the value concerned, such as `.lines[].isbn`.
    path: String,
    kind: ChangeKind,
    breaking: bool,
    what: Message,
    rewording: Option<Rewording>,
    /// The field concerned, where `at` is a list that names several.
    field: Option<&'a str>,
}

impl<'a> Difference<'a> {
    fn new(at: &'a Value, kind: ChangeKind, breaking: bool, what: Message) -> Self {
        Self {
            at,
            path: String::new(),
            kind,
            breaking,
            what,
            rewording: None,
            field: None,
        }
    }

    fn of_keyword(
        name: &str,
        before: Option<&'a Value>,
        after: Option<&'a Value>,
        breaking: bool,
    ) -> Option<Self> {
        let at = after.or(before)?;
        let (what, rewording) = describe(name, before, after);
        Some(Self {
            rewording,
            ..Self::new(at, ChangeKind::of(before, after), breaking, what)
        })
    }

    fn under(mut self, step: &str) -> Self {
        self.path.insert_str(0, step);
        self
    }
}

/// Removes repeats, so that a change to a shared definition is reported once, by the shortest path to it.
fn each_once(differences: Vec<Difference>) -> Vec<Difference> {
    let (mut once, mut places) = (Vec::<Difference>::new(), HashMap::new());
    for difference in differences {
        let identity = (
            ptr::from_ref(difference.at),
            difference.field,
            difference.what.clone(),
        );
        let place = *places.entry(identity).or_insert(once.len());
        match once.get_mut(place) {
            Some(known) if difference.path.len() < known.path.len() => *known = difference,
            Some(_) => {}
            None => once.push(difference),
        }
    }
    once
}

/// The schemas are too large or too tangled to compare.
struct TooComplex;

type Differences<'a> = Result<Vec<Difference<'a>>, TooComplex>;

struct SchemaComparer<'a> {
    /// The old schema, then the new one.
    schemas: [Schema<'a>; 2],
    direction: SchemaSide,
    steps_left: usize,
    /// The differences of each pair compared. A pair under way has none yet, which is what ends a cycle.
    known: HashMap<ComparisonKey, Vec<Difference<'a>>>,
    depth: usize,
}

impl<'a> SchemaComparer<'a> {
    fn breaks(&self, effect: Consequence) -> bool {
        match effect {
            Consequence::Narrows => self.direction == SchemaSide::Input,
            Consequence::Widens => self.direction == SchemaSide::Output,
            Consequence::Both => true,
        }
    }

    fn spend(&mut self, steps: usize) -> Result<(), TooComplex> {
        self.steps_left = self.steps_left.checked_sub(steps).ok_or(TooComplex)?;
        Ok(())
    }

    /// Compares two views. `parent` stands in as the place if neither side has a schema object of its own.
    fn views(&mut self, old: &View<'a>, new: &View<'a>, parent: &'a Value) -> Differences<'a> {
        let parts = [old, new].map(|view| Vec::from_iter(view.parts()));
        self.spend(1 + parts[0].len() + parts[1].len())?;
        if parts.iter().all(Vec::is_empty) && old.types() == new.types() {
            return Ok(Vec::new());
        }
        let at = parts[1].first().or(parts[0].first()).unwrap_or(&parent);
        let side = |parts: &[&Value], view: &View| {
            (
                parts.iter().map(|it| ptr::from_ref(*it)).collect(),
                view.types(),
            )
        };
        let key = (
            ptr::from_ref(*at),
            [side(&parts[0], old), side(&parts[1], new)],
        );
        if let Some(known) = self.known.get(&key).cloned() {
            self.spend(known.len())?;
            return Ok(known);
        }
        if self.is_tangled(0, old, &parts[0]) || self.is_tangled(1, new, &parts[1]) {
            return self.unless_changed(&parts);
        }
        if self.depth >= DEEPEST_FIELD {
            return Err(TooComplex);
        }

        // Arguments are an object, whether or not their schema says so.
        let is_arguments = self.depth == 0 && self.direction == SchemaSide::Input;
        let kinds: &[Type] = if is_arguments {
            &[Type::Object]
        } else {
            &Type::ALL
        };
        self.known.insert(key.clone(), Vec::new());
        self.depth += 1;
        let mut found = self.choices(old, new, kinds, at)?;
        self.depth -= 1;
        found.extend(annotations::compare(&parts[0], &parts[1]));

        let found = each_once(found);
        self.spend(found.len())?;
        self.known.insert(key, found.clone());
        Ok(found)
    }

    /// Whether the view was too complex to resolve. One that only has an unresolved reference can still be compared.
    fn is_tangled(&self, side: usize, view: &View, parts: &[&Value]) -> bool {
        let mut references = parts.iter().filter_map(|part| part["$ref"].as_str());
        !view.is_whole() && references.all(|it| self.schemas[side].resolve(it).is_some())
    }

    fn unless_changed(&mut self, parts: &[Vec<&'a Value>; 2]) -> Differences<'a> {
        self.spend(STEPS_OF_A_TANGLE)?;
        let [old, new] = [0, 1].map(|side| -> Vec<_> {
            let assertions = |part: &&Value| limits::assertions(&self.schemas[side], part);
            parts[side].iter().map(assertions).collect()
        });
        if old == new {
            Ok(Vec::new())
        } else {
            Err(TooComplex)
        }
    }
}
