//! What changed between two catalogs, and whether it breaks a client written for the older one.

mod change;
mod entries;
mod schemas;
mod values;
mod words;

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::catalog::{Catalog, List, Listing, Tool};
use crate::protocol::json::Parsed;

pub use change::{Change, ChangeKind, ChangeSubject, Rewording};
pub use words::{PieceKind, WordRun, abridged, lines, wrapped};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Diff {
    /// The server's changes first, then those of tools, resources, templates and prompts, grouped by subject.
    pub changes: Vec<Change>,
    /// Lists that did not come whole on one side, where an addition or a removal may have been
    /// missed.
    pub unfinished: Vec<List>,
}

impl Diff {
    pub fn between(old: &Catalog, new: &Catalog) -> Self {
        let mut diff = Self {
            changes: entries::server(&old.server, &new.server),
            unfinished: Vec::new(),
        };
        let tools = Comparison::<Tool> {
            list: List::Tools,
            key: Tool::name,
            subject: ChangeSubject::Tool,
            compare: entries::tool,
        };
        let resources = Comparison::<Parsed> {
            list: List::Resources,
            key: |entry| entry.get("uri")?.as_str(),
            subject: ChangeSubject::Resource,
            compare: |subject, old, new| entries::resource(subject, old, new),
        };
        let templates = Comparison::<Parsed> {
            list: List::Templates,
            key: |entry| entry.get("uriTemplate")?.as_str(),
            subject: ChangeSubject::Template,
            compare: |subject, old, new| entries::resource(subject, old, new),
        };
        let prompts = Comparison::<Parsed> {
            list: List::Prompts,
            key: |entry| entry.get("name")?.as_str(),
            subject: ChangeSubject::Prompt,
            compare: |subject, old, new| entries::prompt(subject, old, new),
        };
        tools.run(&mut diff, old, new, |catalog| &catalog.tools);
        resources.run(&mut diff, old, new, |catalog| &catalog.resources);
        templates.run(&mut diff, old, new, |catalog| &catalog.templates);
        prompts.run(&mut diff, old, new, |catalog| &catalog.prompts);
        diff
    }

    pub fn breaking(&self) -> impl Iterator<Item = &Change> {
        self.changes.iter().filter(|change| change.breaking)
    }

    pub fn caveats(&self) -> impl Iterator<Item = Message> {
        let lists = self.unfinished.iter();
        lists.map(|list| msg!("diff-unfinished", method = list.method()))
    }

    /// The changes of each subject, those with a breaking one first.
    pub fn by_subject(&self) -> Vec<(&ChangeSubject, &[Change])> {
        let runs = self
            .changes
            .chunk_by(|one, next| one.subject == next.subject);
        let mut groups: Vec<_> = runs.map(|run| (&run[0].subject, run)).collect();
        groups.sort_by_key(|(_, run)| !run.iter().any(|change| change.breaking));
        groups
    }
}

/// How the entries of one list are told apart and compared.
struct Comparison<T> {
    list: List,
    key: fn(&T) -> Option<&str>,
    subject: fn(Option<String>) -> ChangeSubject,
    compare: fn(&ChangeSubject, &T, &T) -> Vec<Change>,
}

impl<T> Comparison<T> {
    fn run(
        &self,
        diff: &mut Diff,
        old: &Catalog,
        new: &Catalog,
        listing: fn(&Catalog) -> &Listing<T>,
    ) {
        let (old_is_whole, new_is_whole) = (old.is_whole(self.list), new.is_whole(self.list));
        if !(old_is_whole && new_is_whole) {
            diff.unfinished.push(self.list);
        }
        let subject = |entry| (self.subject)((self.key)(entry).map(str::to_owned));
        for pair in pair_up(&listing(old).entries, &listing(new).entries, self.key) {
            match pair {
                (Some(before), Some(after)) => {
                    let changes = (self.compare)(&subject(after), before, after);
                    diff.changes.extend(changes);
                }
                (None, Some(added)) if old_is_whole => {
                    diff.changes.push(Change::arrival(subject(added)));
                }
                (Some(removed), None) if new_is_whole => {
                    diff.changes.push(Change::departure(subject(removed)));
                }
                _ => {}
            }
        }
    }
}

/// The entries in the new order, then those that are gone. Entries that share a key, or have none,
/// are paired in their order.
fn pair_up<'a, T>(
    old: &'a [Arc<T>],
    new: &'a [Arc<T>],
    key: fn(&T) -> Option<&str>,
) -> Vec<(Option<&'a T>, Option<&'a T>)> {
    let mut waiting: HashMap<_, VecDeque<&T>> = HashMap::with_capacity(old.len());
    for entry in old {
        waiting.entry(key(entry)).or_default().push_back(entry);
    }
    let mut take = |entry: &'a T| waiting.get_mut(&key(entry))?.pop_front();
    let mut pairs: Vec<_> = new.iter().map(|it| (take(it), Some(&**it))).collect();
    let gone = old.iter().filter_map(|entry| take(entry));
    pairs.extend(gone.map(|entry| (Some(entry), None)));
    pairs
}
