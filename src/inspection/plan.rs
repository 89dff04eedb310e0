//! What an inspection finds out by itself. This is all that differs between the commands and the screen.

use std::path::PathBuf;

use crate::judge::rules::Selection;
use crate::protocol::catalog::List;
use crate::protocol::catalog::translation::SubjectKind;

#[derive(Clone, Debug, Default)]
pub struct InspectionPlan {
    /// The lists to ask a live server for. A file gives all that it holds.
    pub lists: Vec<List>,
    pub translations: Translations,
    /// The rules to judge by. With none, nothing is counted or judged.
    pub rules: Option<Selection>,
    /// Whether the inspection stays current: it lists again when the server announces a change, reads the
    /// project again with each list, and judges as evidence comes. If not, it lists once, judges when told
    /// to, and leaves the server's events to the command.
    pub stays_current: bool,
    /// Whether the project may be looked up in public services, as `--gate` allows.
    pub may_look_up: bool,
    /// With no project named, the one that holds the server's code is read if it is in this folder.
    pub finds_project_in: Option<PathBuf>,
}

/// Which lists are asked for a second time, in which language.
#[derive(Clone, Debug, Default)]
pub enum Translations {
    #[default]
    None,
    /// These parts in these languages, as soon as the lists are in.
    AtOnce {
        languages: Vec<String>,
        kinds: Vec<SubjectKind>,
    },
    /// What the rules and a reader of this language need, once the first verdicts are shown.
    ForReader(String),
}

impl InspectionPlan {
    /// Gets these lists, and does no more.
    pub fn listing(lists: &[List]) -> Self {
        Self {
            lists: lists.to_vec(),
            ..Self::default()
        }
    }

    pub fn listing_everything() -> Self {
        Self::listing(&List::ALL)
    }

    /// The screen's plan: every list and every rule, kept current, for a reader of `language`.
    pub fn for_screen(language: &str) -> Self {
        Self {
            translations: Translations::ForReader(language.to_owned()),
            rules: Some(Selection::default()),
            stays_current: true,
            ..Self::listing_everything()
        }
    }
}
