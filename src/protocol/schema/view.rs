//! What a place in a value accepts, with references, `allOf` and unions resolved.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use serde_json::Value;

use super::alternatives::{Alternatives, Choice, OpenedBranch};
use super::{Schema, Shape, Type, Types, pointer};

/// What one place accepts. Members and items are resolved only when they are asked for, so a recursive schema unfolds
/// only as far as it is read.
#[derive(Clone, Debug)]
pub struct View<'a> {
    /// The subschemas that all the shapes have in common, which hold the annotations.
    outer: Shape<'a>,
    alternatives: Rc<Alternatives<'a>>,
    /// Parts that only annotate, and that the shapes leave out because other places share them.
    notes: Vec<&'a Value>,
    nullable: bool,
}

#[derive(Clone, Debug)]
pub struct Member<'a> {
    pub name: &'a str,
    pub required: bool,
    schema: Schema<'a>,
    alternatives: Vec<Vec<&'a Value>>,
}

impl<'a> Member<'a> {
    /// The shape's declared members in their order, then those that are only named as required.
    pub fn all_of(shape: &Shape<'a>) -> Vec<Self> {
        let required: HashSet<_> = shape.required().collect();
        let member = |name| Self {
            name,
            required: required.contains(name),
            schema: shape.schema().clone(),
            alternatives: vec![shape.member_schemas(name)],
        };
        shape.member_names().map(member).collect()
    }

    pub fn view(&self) -> View<'a> {
        View::resolve(&self.schema, &self.alternatives)
    }

    /// The subschema that first declares the member, as written.
    pub fn declaration(&self) -> Option<&'a Value> {
        self.alternatives.iter().flatten().next().copied()
    }
}

impl<'a> View<'a> {
    /// A value must meet all the subschemas of at least one of the `alternatives`.
    pub(super) fn resolve(schema: &Schema<'a>, alternatives: &[Vec<&'a Value>]) -> Self {
        let shapes = alternatives.iter().rev().map(|it| Shape::new(schema, it));
        let pending: Vec<_> = shapes.collect();
        let outer = pending.last().cloned();
        let outer = outer.unwrap_or_else(|| Shape::new(schema, &[]));
        let opened =
            OpenedBranch::of(pending).unwrap_or_else(|| OpenedBranch::partial(outer.clone()));
        Self {
            outer,
            alternatives: opened.alternatives,
            notes: opened.notes,
            nullable: opened.is_nullable,
        }
    }

    /// What the shape's member of that name takes, declared or not.
    pub fn of_member(shape: &Shape<'a>, name: &str) -> Self {
        Self::resolve(shape.schema(), &[shape.member_schemas(name)])
    }

    /// What the members that the shape does not name may hold: the values of a map.
    pub fn of_other_members(shape: &Shape<'a>) -> Self {
        Self::resolve(shape.schema(), &shape.other_member_schemas())
    }

    pub fn of_item(shape: &Shape<'a>, index: usize) -> Self {
        Self::resolve(shape.schema(), &[shape.item_schemas(index)])
    }

    /// The alternatives other than null. Each has one type, or takes anything.
    pub fn shapes(&self) -> &[Shape<'a>] {
        &self.alternatives.shapes
    }

    /// Every subschema that bears on this place, shape by shape.
    pub fn parts(&self) -> impl Iterator<Item = &'a Value> {
        let shapes = self.shapes().iter().flat_map(Shape::parts);
        self.notes.iter().chain(shapes).copied()
    }

    /// Whether one of its shapes states no type.
    pub(super) fn takes_anything(&self) -> bool {
        self.alternatives.takes_anything
    }

    pub fn is_nullable(&self) -> bool {
        self.nullable
    }

    /// Whether null is valid here. Unlike [`Self::is_nullable`], this also heeds `not`, `oneOf` and the like.
    pub fn takes_null(&self) -> bool {
        self.nullable && !self.outer.refuses(&Value::Null)
    }

    /// False where a reference is broken or the schema is too complex. The place may then take less than this view
    /// says.
    pub fn is_whole(&self) -> bool {
        !self.alternatives.is_partial
    }

    /// [`Types::ANY`] where no type is stated, and [`Types::NONE`] where nothing is accepted.
    pub fn types(&self) -> Types {
        match self.nullable {
            true => self.alternatives.types | Type::Null.into(),
            false => self.alternatives.types,
        }
    }

    /// A keyword of the place itself or, where it has one shape besides null, of that shape.
    pub fn keyword(&self, keyword: &str) -> Option<&'a Value> {
        self.main_shape().keyword(keyword)
    }

    fn main_shape(&self) -> &Shape<'a> {
        match self.shapes() {
            [only] if self.notes.is_empty() => only,
            _ => &self.outer,
        }
    }

    /// Every keyword that [`Self::keyword`] can find, outermost first.
    pub fn annotations(&self) -> impl Iterator<Item = (&'a String, &'a Value)> {
        let parts = self.main_shape().parts().iter();
        parts.filter_map(|part| part.as_object()).flatten()
    }

    /// Whether any of its shapes is marked `pii` or `writeOnly`, or is a password.
    pub fn is_private(&self) -> bool {
        self.alternatives.is_private()
    }

    /// The view of a place that takes any value.
    pub fn anything(&self) -> Self {
        Self::resolve(self.outer.schema(), &[Vec::new()])
    }

    pub fn text(&self, keyword: &str) -> Option<&'a str> {
        self.keyword(keyword)?.as_str()
    }

    /// The values other than null, where it lists them all: `enum`, `const`, or a union of those.
    pub fn choices(&self) -> Option<Rc<[Choice<'a>]>> {
        self.alternatives.choices()
    }

    /// The one value that the place takes, if it takes only one.
    pub fn constant(&self) -> Option<&'a Value> {
        match (self.shapes(), self.nullable) {
            ([], true) => Some(&Value::Null),
            ([only], false) => only.values().filter(|it| it.len() == 1).map(|it| it[0]),
            _ => None,
        }
    }

    /// The members of all its shapes, conditional ones included. One is required only if every
    /// shape requires it.
    pub fn members(&self) -> Vec<Member<'a>> {
        let mut members: Vec<(Member, usize)> = Vec::new();
        let mut positions = HashMap::default();
        let objects: Vec<_> = self.shapes_of(Type::Object).collect();
        let conditional = self.conditional_shapes();
        for (rank, shape) in objects.iter().copied().chain(&conditional).enumerate() {
            let always = rank < objects.len();
            for member in Member::all_of(shape) {
                let requires = usize::from(always && member.required);
                let position = *positions.entry(member.name).or_insert(members.len());
                let Some((known, requiring)) = members.get_mut(position) else {
                    members.push((member, requires));
                    continue;
                };
                *requiring += requires;
                if always && member.declaration().is_some() {
                    known.alternatives.retain(|it| !it.is_empty());
                    known.alternatives.extend(member.alternatives);
                }
            }
        }
        let settle = |(member, requiring)| Member {
            required: requiring == objects.len(),
            ..member
        };
        members.into_iter().map(settle).collect()
    }

    /// What the items of its lists take, past any tuple positions. `None` where it takes no list.
    pub fn items(&self) -> Option<Self> {
        let lists = self.shapes_of(Type::Array);
        let alternatives: Vec<_> = lists.map(|it| it.item_schemas(usize::MAX)).collect();
        (!alternatives.is_empty()).then(|| Self::resolve(self.outer.schema(), &alternatives))
    }

    /// What any of its shapes says of the member or item `segment`.
    pub fn child(&self, segment: &str) -> Self {
        let conditional = self.conditional_shapes();
        let objects = self.shapes_of(Type::Object).chain(&conditional);
        let mut alternatives: Vec<_> = objects.map(|it| it.member_schemas(segment)).collect();
        if let Some(index) = pointer::index(segment) {
            alternatives.extend(self.shapes_of(Type::Array).map(|it| it.item_schemas(index)));
        }
        alternatives.retain(|it| !it.is_empty());
        if alternatives.is_empty() {
            alternatives.push(Vec::new());
        }
        Self::resolve(self.outer.schema(), &alternatives)
    }

    pub fn shapes_of(&self, wanted: Type) -> impl Iterator<Item = &Shape<'a>> {
        self.shapes()
            .iter()
            .filter(move |shape| shape.main_type() == Some(wanted))
    }

    /// The bodies of its `then`, `else` and dependent schemas, and of those nested in them.
    fn conditional_shapes(&self) -> Vec<Shape<'a>> {
        const MOST: usize = 256;
        let mut seen = HashSet::default();
        let mut bodies: Vec<_> = self.shapes().iter().flat_map(Shape::consequences).collect();
        let mut shapes = Vec::new();
        let mut next = 0;
        while let Some(body) = bodies.get(next).copied().filter(|_| shapes.len() < MOST) {
            next += 1;
            if seen.insert(std::ptr::from_ref(body)) {
                let shape = Shape::new(self.outer.schema(), &[body]);
                bodies.extend(shape.consequences());
                shapes.push(shape);
            }
        }
        shapes
    }
}
