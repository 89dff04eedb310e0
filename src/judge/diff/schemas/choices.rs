//! Types, listed values and the branches of unions.

use std::collections::HashSet;

use serde_json::Value;

use super::{Consequence, Difference, Differences, SchemaComparer, SchemaSide, TooComplex};
use crate::base::i18n::Message;
use crate::judge::diff::ChangeKind;
use crate::judge::diff::values::excerpt;
use crate::msg;
use crate::protocol::schema::{ByValue, Member, Shape, Type, View};

const MOST_VALUES_SHOWN: usize = 8;

/// What a view accepts of one type. Here `Number` is the numbers that are not integers.
struct Accepted<'a, 'v> {
    listed: Vec<&'a Value>,
    lookup: HashSet<ByValue<'a>>,
    /// The shapes that describe their values instead of listing them.
    open: Vec<&'v Shape<'a>>,
}

impl<'a, 'v> Accepted<'a, 'v> {
    fn of(kind: Type, view: &'v View<'a>) -> Self {
        let (mut listed, mut open) = (Vec::new(), Vec::new());
        for shape in view.shapes().iter().filter(|it| it.types().contains(kind)) {
            match (shape.values(), kind) {
                (Some(values), _) => listed.extend(within_limits(values.to_vec(), shape)),
                (None, Type::Boolean) => listed.extend([&Value::Bool(true), &Value::Bool(false)]),
                (None, Type::Null) => {}
                (None, _) => open.push(shape),
            }
        }
        listed.extend(view.is_nullable().then_some(&Value::Null));
        let mut lookup = HashSet::new();
        listed.retain(|value| Type::of(value) == kind && lookup.insert(ByValue(value)));
        Self {
            listed,
            lookup,
            open,
        }
    }

    fn is_empty(&self) -> bool {
        self.listed.is_empty() && self.open.is_empty()
    }

    fn missing_from(&self, other: &Self) -> Vec<&'a Value> {
        let is_missing = |value: &&'a Value| {
            !other.lookup.contains(&ByValue(value)) && other.open.iter().all(|it| it.refuses(value))
        };
        self.listed.iter().copied().filter(is_missing).collect()
    }
}

/// The listed `values` that are really accepted: a limit beside the list may refuse some.
fn within_limits<'a>(mut values: Vec<&'a Value>, shape: &Shape<'a>) -> Vec<&'a Value> {
    let is_limit = |key: &String| {
        ["not", "pattern", "multipleOf"].contains(&key.as_str())
            || ["min", "max", "exclusive"]
                .iter()
                .any(|it| key.starts_with(it))
    };
    let parts = shape.parts().iter().filter_map(|part| part.as_object());
    if parts.flat_map(|part| part.keys()).any(is_limit) {
        values.retain(|value| !shape.refuses(value));
    }
    values
}

impl<'a> SchemaComparer<'a> {
    pub(super) fn choices(
        &mut self,
        old: &View<'a>,
        new: &View<'a>,
        kinds: &[Type],
        at: &'a Value,
    ) -> Differences<'a> {
        let (mut old_kinds, mut new_kinds, mut found) = (Vec::new(), Vec::new(), Vec::new());
        let values_at = new.keyword("enum").unwrap_or(at);
        // Strings come last among the types, and read best first.
        for kind in kinds.iter().rev().copied() {
            let (old, new) = (Accepted::of(kind, old), Accepted::of(kind, new));
            old_kinds.extend((!old.is_empty()).then_some(kind));
            new_kinds.extend((!new.is_empty()).then_some(kind));
            if old.is_empty() || new.is_empty() {
                continue;
            }
            self.spend(old.listed.len() * (1 + new.open.len()))?;
            self.spend(new.listed.len() * (1 + old.open.len()))?;
            found.extend(self.values(&old, &new, values_at));
            if !old.open.is_empty() && !new.open.is_empty() {
                found.extend(self.branches(kind, &old.open, &new.open)?);
            }
        }
        found.extend(self.overlap(old, new, at)?);
        let types = self.types(&old_kinds, &new_kinds, new.keyword("type").unwrap_or(at));
        Ok(types.into_iter().chain(found).collect())
    }

    fn types(&self, before: &[Type], after: &[Type], at: &'a Value) -> Option<Difference<'a>> {
        let lost = before.iter().any(|kind| !after.contains(kind));
        let gained = after.iter().any(|kind| !before.contains(kind));
        let (effect, what) = match (lost, gained) {
            (false, false) => return None,
            (true, false) => (Consequence::Narrows, msg!("diff-type-narrowed")),
            (false, true) => (Consequence::Widens, msg!("diff-type-widened")),
            (true, true) => (Consequence::Both, msg!("diff-type-changed")),
        };
        let (before, after) = (type_names(before), type_names(after));
        let what = msg!("diff-from-to", what = what, before = before, after = after);
        Some(Difference::new(
            at,
            ChangeKind::Changed,
            self.breaks(effect),
            what,
        ))
    }

    fn values(
        &self,
        old: &Accepted<'a, '_>,
        new: &Accepted<'a, '_>,
        at: &'a Value,
    ) -> Vec<Difference<'a>> {
        let mut found = Vec::new();
        let mut tell = |effect, what| {
            found.push(Difference::new(
                at,
                ChangeKind::Changed,
                self.breaks(effect),
                what,
            ));
        };
        let (lost, gained) = (old.missing_from(new), new.missing_from(old));
        if !lost.is_empty() {
            let what = msg!(
                "diff-values-removed",
                count = lost.len(),
                values = shown(&lost)
            );
            tell(Consequence::Narrows, what);
        }
        if !gained.is_empty() {
            let what = msg!(
                "diff-values-added",
                count = gained.len(),
                values = shown(&gained)
            );
            tell(Consequence::Widens, what);
        }
        match (old.open.is_empty(), new.open.is_empty()) {
            (false, true) => tell(
                Consequence::Narrows,
                msg!("diff-values-limited", values = shown(&new.listed)),
            ),
            (true, false) => tell(
                Consequence::Widens,
                msg!("diff-values-freed", values = shown(&old.listed)),
            ),
            _ => {}
        }
        found
    }

    /// Every old input must fit some new branch, and every new output some old one. So each old input branch, or each
    /// new output branch, is compared with the closest branch of the other schema.
    fn branches(&mut self, kind: Type, old: &[&Shape<'a>], new: &[&Shape<'a>]) -> Differences<'a> {
        if let ([old], [new]) = (old, new) {
            return self.shape(kind, old, new);
        }
        let input = self.direction == SchemaSide::Input;
        let (needy, offered) = if input { (old, new) } else { (new, old) };
        let mut matches = Vec::new();
        for (index, shape) in needy.iter().enumerate() {
            matches.push(self.closest(kind, shape, offered, index)?);
        }
        let mut best_claims = vec![None; offered.len()];
        for (index, (other, differences)) in matches.iter().enumerate() {
            let claim = Some((distance(differences), index));
            if best_claims[*other].is_none() || claim < best_claims[*other] {
                best_claims[*other] = claim;
            }
        }

        let mut found = Vec::new();
        for (index, (other, differences)) in matches.into_iter().enumerate() {
            if best_claims[other].is_some_and(|(_, claimant)| claimant == index) {
                found.extend(differences);
            } else {
                let fits_nowhere = differences.iter().any(|it| it.breaking);
                found.extend(branch(needy[index], !input, fits_nowhere));
            }
        }
        let unclaimed = offered
            .iter()
            .zip(best_claims)
            .filter(|(_, claim)| claim.is_none());
        found.extend(unclaimed.filter_map(|(shape, _)| branch(shape, input, false)));
        Ok(found)
    }

    fn closest(
        &mut self,
        kind: Type,
        shape: &Shape<'a>,
        offered: &[&Shape<'a>],
        own_index: usize,
    ) -> Result<(usize, Vec<Difference<'a>>), TooComplex> {
        let mut best: Option<(usize, Vec<Difference<'a>>)> = None;
        // Most branches keep their place, so the search starts there.
        for index in (0..offered.len()).map(|step| (own_index + step) % offered.len()) {
            let differences = match self.direction {
                SchemaSide::Input => self.shape(kind, shape, offered[index])?,
                SchemaSide::Output => self.shape(kind, offered[index], shape)?,
            };
            if differences.is_empty() {
                return Ok((index, differences));
            }
            if best
                .as_ref()
                .is_none_or(|(_, best)| distance(&differences) < distance(best))
            {
                best = Some((index, differences));
            }
        }
        Ok(best.unwrap_or_default())
    }
}

/// A match that breaks nothing beats any other; after that, the fewer differences the closer.
fn distance(differences: &[Difference]) -> (bool, usize) {
    (differences.iter().any(|it| it.breaking), differences.len())
}

fn branch<'a>(shape: &Shape<'a>, added: bool, breaking: bool) -> Option<Difference<'a>> {
    let (name, at) = (branch_name(shape), *shape.parts().last()?);
    let (kind, what) = if added {
        (ChangeKind::Added, msg!("diff-branch-added", name = name))
    } else {
        (
            ChangeKind::Removed,
            msg!("diff-branch-removed", name = name),
        )
    };
    Some(Difference::new(at, kind, breaking, what))
}

fn discriminator(shape: &Shape) -> Option<String> {
    Member::all_of(shape).iter().find_map(|member| {
        let value = excerpt(member.view().constant()?);
        Some(format!("{} = {value}", member.name))
    })
}

/// Names a branch by its discriminator, else by its fields, else by an excerpt of its JSON.
fn branch_name(shape: &Shape) -> String {
    let names: Vec<_> = Member::all_of(shape)
        .iter()
        .map(|member| member.name)
        .collect();
    discriminator(shape).unwrap_or_else(|| match shape.parts().last() {
        Some(last) if names.is_empty() => excerpt(last),
        _ => format!("{{{}}}", names.join(", ")),
    })
}

fn type_names(kinds: &[Type]) -> Message {
    let is_implied = |kind: Type| kind == Type::Integer && kinds.contains(&Type::Number);
    let names = kinds.iter().filter(|kind| !is_implied(**kind));
    match kinds.len() {
        0 => msg!("diff-type-none"),
        count if count == Type::ALL.len() => msg!("diff-type-any"),
        _ => Message::verbatim(
            names
                .map(|kind| kind.name())
                .collect::<Vec<_>>()
                .join(" | "),
        ),
    }
}

fn shown(values: &[&Value]) -> Vec<String> {
    let first = values.iter().take(MOST_VALUES_SHOWN).map(|it| excerpt(it));
    let more = (values.len() > MOST_VALUES_SHOWN).then(|| "…".to_owned());
    first.chain(more).collect()
}
