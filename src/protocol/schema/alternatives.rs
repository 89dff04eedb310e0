//! The shapes that a place accepts, once each of its unions has been opened.

use std::cell::OnceCell;
use std::ptr;
use std::rc::Rc;

use foldhash::HashSet;
use serde_json::Value;

use super::decimal::ByValue;
use super::memo::{Address, FEWEST_SHARED};
use super::{Shape, Type, Types, is_marked_private};

/// How many branches may be opened for one place. Unions of unions multiply.
const MOST_BRANCHES: usize = 2_048;

#[derive(Debug, Default)]
pub(super) struct Alternatives<'a> {
    /// The shapes other than null. Each has one type, or takes anything.
    pub shapes: Vec<Shape<'a>>,
    pub types: Types,
    pub takes_anything: bool,
    /// A reference is broken, or there was too much to merge or to open.
    pub is_partial: bool,
    branches: usize,
    is_private: OnceCell<bool>,
    choices: OnceCell<Option<Rc<[Choice<'a>]>>>,
}

/// The alternatives of one place, which other places may share.
pub(super) struct OpenedBranch<'a> {
    pub alternatives: Rc<Alternatives<'a>>,
    pub is_nullable: bool,
    /// The place's own descriptions and defaults, which shared shapes cannot hold.
    pub notes: Vec<&'a Value>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice<'a> {
    pub value: &'a Value,
    pub title: Option<&'a str>,
}

impl<'a> OpenedBranch<'a> {
    /// Opens the unions of `pending`, last shape first. `None` where there are too many branches.
    pub fn of(mut pending: Vec<Shape<'a>>) -> Option<Self> {
        let (mut own, mut notes) = (Alternatives::default(), Vec::new());
        let mut shared: Option<Rc<Alternatives>> = None;
        while let Some(shape) = pending.pop() {
            if shape.next_union_size() < Some(FEWEST_SHARED) {
                own.step(shape, &mut pending)?;
                continue;
            }
            let (bare, own_notes) = shape.without_notes();
            notes.extend(own_notes);
            let unions = &shape.schema().shared.unions;
            let wide = unions.get_or(bare.constraints(), || Alternatives::of(bare).map(Rc::new))?;
            own.count(wide.branches)?;
            match shared {
                None if own.shapes.is_empty() => shared = Some(wide),
                _ => own.copy(&wide),
            }
        }
        let is_nullable = own.is_nullable() || shared.iter().any(|it| it.is_nullable());
        let alternatives = match shared {
            Some(wide) if own.shapes.is_empty() && !own.is_partial => wide,
            Some(wide) => {
                let mut both = Alternatives::default();
                both.copy(&wide);
                both.copy(&own);
                Rc::new(both)
            }
            None => Rc::new(own),
        };
        Some(Self {
            alternatives,
            is_nullable,
            notes,
        })
    }

    /// Stands for a place whose unions could not be opened: only what they have in common is known.
    pub fn partial(outer: Shape<'a>) -> Self {
        let mut alternatives = Alternatives::default();
        alternatives.add(outer);
        alternatives.is_partial = true;
        Self {
            is_nullable: alternatives.is_nullable(),
            alternatives: Rc::new(alternatives),
            notes: Vec::new(),
        }
    }
}

impl<'a> Alternatives<'a> {
    fn of(shape: Shape<'a>) -> Option<Self> {
        let (mut alternatives, mut pending) = (Self::default(), vec![shape]);
        while let Some(shape) = pending.pop() {
            alternatives.step(shape, &mut pending)?;
        }
        Some(alternatives)
    }

    /// Opens the next union of `shape`, or adds the shape if none is left.
    fn step(&mut self, shape: Shape<'a>, pending: &mut Vec<Shape<'a>>) -> Option<()> {
        self.count(shape.next_union_size().unwrap_or(0))?;
        match shape.next_union_size().and_then(|_| shape.decide()) {
            Some(decided) => pending.extend(decided.rev()),
            None => self.add(shape),
        }
        Some(())
    }

    fn count(&mut self, branches: usize) -> Option<()> {
        self.branches += branches;
        (self.branches <= MOST_BRANCHES).then_some(())
    }

    fn add(&mut self, shape: Shape<'a>) {
        let types = shape.types();
        self.types = self.types | types;
        self.is_partial |= !shape.is_whole();
        if types == Types::ANY {
            self.takes_anything = true;
            return self.shapes.push(shape);
        }
        let mut others = types.iter().filter(|it| *it != Type::Null).peekable();
        while let Some(single) = others.next() {
            if others.peek().is_none() {
                return self.shapes.push(shape.narrowed(single.into()));
            }
            self.shapes.push(shape.clone().narrowed(single.into()));
        }
    }

    fn copy(&mut self, other: &Self) {
        self.shapes.extend_from_slice(&other.shapes);
        self.types = self.types | other.types;
        self.takes_anything |= other.takes_anything;
        self.is_partial |= other.is_partial;
    }

    fn is_nullable(&self) -> bool {
        self.types.contains(Type::Null)
    }

    pub fn is_private(&self) -> bool {
        *self.is_private.get_or_init(|| {
            let mut parts = self.shapes.iter().flat_map(Shape::parts);
            parts.any(|part| is_marked_private(part))
        })
    }

    pub fn choices(&self) -> Option<Rc<[Choice<'a>]>> {
        let choices = self.choices.get_or_init(|| self.find_choices());
        choices.clone().filter(|choices| !choices.is_empty())
    }

    fn find_choices(&self) -> Option<Rc<[Choice<'a>]>> {
        let is_union = self.shapes.len() > 1;
        let lists = self.shapes.iter().map(|it| ChoiceList::of(it, is_union));
        let lists: Vec<_> = lists.collect::<Option<_>>()?;
        if lists.iter().all(|it| it.values.len() < FEWEST_SHARED) {
            return Some(distinct_choices(&lists));
        }
        let known = &self.shapes.first()?.schema().shared.choices;
        let key = lists.iter().flat_map(ChoiceList::identity).collect();
        Some(known.get_or(key, || distinct_choices(&lists)))
    }
}

/// The allowed values of one shape, with the titles that the schema gives them.
struct ChoiceList<'a> {
    values: Rc<[&'a Value]>,
    names: Option<&'a Value>,
    /// The title of a branch that has only one value, which then names that value.
    title: Option<&'a str>,
}

impl<'a> ChoiceList<'a> {
    fn of(shape: &Shape<'a>, is_branch: bool) -> Option<Self> {
        let values = shape.values()?;
        let title = || (shape.own_text("title")).or_else(|| shape.own_text("description"));
        Some(Self {
            title: (is_branch && values.len() == 1).then(title).flatten(),
            names: shape.keyword("enumNames"),
            values,
        })
    }

    /// A cache key for the list. A long list is stored once per document, so its address alone identifies its values.
    fn identity(&self) -> Vec<Address> {
        let names = self.names.map_or(ptr::null(), ptr::from_ref).cast();
        let title = self.title.map_or(ptr::null(), str::as_ptr).cast();
        let mut identity = vec![names, title];
        if self.values.len() < FEWEST_SHARED {
            identity.extend(self.values.iter().map(|it| ptr::from_ref(*it).cast()));
        } else {
            identity.push(self.values.as_ptr().cast());
        }
        identity
    }
}

fn distinct_choices<'a>(lists: &[ChoiceList<'a>]) -> Rc<[Choice<'a>]> {
    let (mut choices, mut seen) = (Vec::new(), HashSet::default());
    for list in lists {
        for (position, value) in list.values.iter().copied().enumerate() {
            let name = list.names.and_then(|names| names.get(position)?.as_str());
            if seen.insert(ByValue(value)) {
                let title = name.or(list.title);
                choices.push(Choice { value, title });
            }
        }
    }
    choices.into()
}
