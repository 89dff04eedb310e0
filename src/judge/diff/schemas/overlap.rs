//! A `oneOf` refuses a value that fits two of its branches, so a new branch can take values away.

use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};
use std::ptr;

use serde_json::Value;

use super::{Consequence, Difference, SchemaComparer, TooComplex};
use crate::judge::diff::ChangeKind;
use crate::msg;
use crate::protocol::schema::{
    ByValue, Schema, Shape, Type, Types, Validation, View, compare_numbers,
};

/// How far down two objects are searched for a member that tells them apart.
const DEEPEST_MEMBER: usize = 3;

/// One of the shapes that a branch of a `oneOf` gives.
struct BranchShape<'a, 'v> {
    subschema: &'a Value,
    shape: &'v Shape<'a>,
}

impl<'a> SchemaComparer<'a> {
    pub(super) fn overlap(
        &mut self,
        old: &View<'a>,
        new: &View<'a>,
        at: &'a Value,
    ) -> Result<Option<Difference<'a>>, TooComplex> {
        let (before, after) = (self.overlaps(0, old)?, self.overlaps(1, new)?);
        let (effect, what) = match after.cmp(&before) {
            Ordering::Greater => (Consequence::Narrows, msg!("diff-overlap-grew")),
            Ordering::Less => (Consequence::Widens, msg!("diff-overlap-shrank")),
            Ordering::Equal => return Ok(None),
        };
        let breaking = self.breaks(effect);
        Ok(Some(Difference::new(
            at,
            ChangeKind::Changed,
            breaking,
            what,
        )))
    }

    /// How many listed values and pairs of branches are, or may be, refused for fitting twice.
    fn overlaps(&mut self, side: usize, view: &View<'a>) -> Result<usize, TooComplex> {
        let (schema, mut seen) = (self.schemas[side].clone(), HashSet::new());
        let unions = view.parts().filter_map(|it| it.get("oneOf")?.as_array());
        let mut count = 0;
        for union in unions.filter(|it| seen.insert(it.as_ptr())) {
            let (listed, open): (Vec<_>, Vec<_>) =
                branches(union, view).partition(|it| it.shape.values().is_some());
            let takes_null = |it: &&'a Value| schema.validate_against(it, &Value::Null).is_valid();
            count += usize::from(view.is_nullable() && union.iter().filter(takes_null).count() > 1);
            let mut owners = HashMap::new();
            for branch in &listed {
                let values = branch.shape.values().unwrap_or_default();
                self.spend(values.len() * open.len())?;
                let is_taken = |value: &&&'a Value| {
                    let owner = *owners.entry(ByValue(value)).or_insert(branch.subschema);
                    let mut others = open.iter().map(|it| it.subschema).chain([owner]);
                    others.any(|it| !ptr::eq(it, branch.subschema) && may_take(&schema, it, value))
                };
                count += values.iter().filter(is_taken).count();
            }
            self.spend(open.len() * open.len() / 2)?;
            for (position, one) in open.iter().enumerate() {
                let others = open[..position].iter();
                let others = others.filter(|it| !ptr::eq(it.subschema, one.subschema));
                count += others
                    .filter(|it| !are_disjoint(one.shape, it.shape, DEEPEST_MEMBER))
                    .count();
            }
        }
        Ok(count)
    }
}

/// Pairs each shape with its branch. A `true` branch leaves no part in its shape, so it gets the unmatched shapes.
fn branches<'a, 'v>(
    union: &'a [Value],
    view: &'v View<'a>,
) -> impl Iterator<Item = BranchShape<'a, 'v>> {
    let anything = union.iter().find(|it| **it == true);
    view.shapes().iter().filter_map(move |shape| {
        let mut parts = shape.parts().iter().copied();
        let own = parts.find(|part| union.as_ptr_range().contains(&ptr::from_ref(*part)));
        let subschema = own.or(anything)?;
        Some(BranchShape { subschema, shape })
    })
}

fn may_take<'a>(schema: &Schema<'a>, subschema: &'a Value, value: &Value) -> bool {
    !matches!(
        schema.validate_against(subschema, value),
        Validation::Invalid(_)
    )
}

/// True only where no value can fit both. A pattern or a format proves nothing here.
fn are_disjoint(one: &Shape, other: &Shape, depth: usize) -> bool {
    let refuses_all =
        |list: &Shape, rest: &Shape| Some(list.values()?.iter().all(|value| rest.refuses(value)));
    if let Some(are_disjoint) = refuses_all(one, other).or_else(|| refuses_all(other, one)) {
        return are_disjoint;
    }
    let common = one.types() & other.types();
    // Branches that only describe members or items are read as being about objects or lists.
    let kinds = match (one.main_type(), other.main_type()) {
        (Some(ours), Some(theirs)) if common == Types::ANY && ours == theirs => ours.into(),
        _ => common,
    };
    let either_way =
        |excludes: &dyn Fn(&Shape, &Shape) -> bool| excludes(one, other) || excludes(other, one);
    let by_size = |most, least| {
        either_way(&|small, large| {
            small
                .limit(most)
                .is_some_and(|it| Some(it) < large.limit(least))
        })
    };
    kinds.iter().all(|kind| match kind {
        Type::Null => true,
        Type::Boolean => false,
        Type::Integer | Type::Number => either_way(&lies_below),
        Type::String => by_size("maxLength", "minLength"),
        Type::Array => by_size("maxItems", "minItems"),
        Type::Object => depth > 0 && either_way(&|it, other| requires_apart(it, other, depth - 1)),
    })
}

fn lies_below(low: &Shape, high: &Shape) -> bool {
    let bounds = |shape: &Shape, inclusive, exclusive| {
        [(inclusive, false), (exclusive, true)].map(|(keyword, is_exclusive)| {
            Some((shape.keyword(keyword)?.as_number()?.clone(), is_exclusive))
        })
    };
    let floors = bounds(high, "minimum", "exclusiveMinimum");
    let mut ceilings = bounds(low, "maximum", "exclusiveMaximum")
        .into_iter()
        .flatten();
    ceilings.any(|(ceiling, excludes_ceiling)| {
        floors.iter().flatten().any(|(floor, excludes_floor)| {
            let order = compare_numbers(&ceiling, floor);
            order.is_lt() || (order.is_eq() && (excludes_ceiling || *excludes_floor))
        })
    })
}

/// Whether `one` requires a member that `other` refuses, whatever value `one` allows it.
fn requires_apart(one: &Shape, other: &Shape, depth: usize) -> bool {
    one.required().any(|name| {
        let (ours, theirs) = (View::of_member(one, name), View::of_member(other, name));
        let is_apart = |shape: &Shape| {
            let mut others = theirs.shapes().iter();
            others.all(|it| are_disjoint(shape, it, depth))
        };
        !(ours.is_nullable() && theirs.is_nullable()) && ours.shapes().iter().all(is_apart)
    })
}
