//! A type's name means one thing, so that a search for it finds that type alone.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use syn::Item;
use syn::visit::{self, Visit};

use crate::sources;

/// These stand in for another file on other systems, under the same names.
const STAND_INS: [&str; 2] = ["windows.rs", "unsupported.rs"];

#[derive(Default)]
struct TypeNames(BTreeSet<String>);

impl Visit<'_> for TypeNames {
    fn visit_item(&mut self, item: &Item) {
        self.0.extend(match item {
            Item::Enum(it) => Some(it.ident.to_string()),
            Item::Struct(it) => Some(it.ident.to_string()),
            Item::Trait(it) => Some(it.ident.to_string()),
            Item::Type(it) => Some(it.ident.to_string()),
            _ => None,
        });
        visit::visit_item(self, item);
    }
}

/// Each name that several files define, with those files.
fn shared_names(files: Vec<(PathBuf, String)>) -> BTreeMap<String, Vec<PathBuf>> {
    let mut definers = BTreeMap::<_, Vec<_>>::new();
    for (path, text) in files {
        if !STAND_INS.iter().any(|it| path.ends_with(it)) {
            let mut names = TypeNames::default();
            names.visit_file(&syn::parse_file(&text).unwrap());
            for name in names.0 {
                definers.entry(name).or_default().push(path.clone());
            }
        }
    }
    definers.retain(|_, paths| paths.len() > 1);
    definers
}

#[test]
fn no_two_types_share_a_name() {
    assert_eq!(shared_names(sources::files("src", "rs")), BTreeMap::new());
}

#[test]
fn a_planted_namesake_is_found_even_inside_a_function() {
    let planted = [
        ("a.rs", "pub struct Page; enum Line {}"),
        ("b.rs", "fn f() { type Page = u8; }"),
    ];
    let shared = shared_names(
        planted
            .map(|(path, text)| (path.into(), text.into()))
            .into(),
    );
    assert_eq!(shared.keys().collect::<Vec<_>>(), ["Page"]);
}
