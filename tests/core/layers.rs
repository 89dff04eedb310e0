//! The boundaries between modules, read from the paths that their code names.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use syn::visit::{self, Visit};
use syn::{ItemUse, UseTree};

use crate::sources;

/// From the top. A layer may import those after it.
const LAYERS: [&str; 10] = [
    "cli",
    "demo",
    "tui",
    "report",
    "inspection",
    "sources",
    "system",
    "judge",
    "protocol",
    "base",
];
const FACES: [&str; 2] = ["cli", "tui"];
const PURE_LAYERS: [&str; 3] = ["judge", "protocol", "base"];

type ModulePath = Vec<String>;

/// For each module, the absolute paths that it names. Ours start with `crate`.
struct Imports(BTreeMap<ModulePath, Vec<ModulePath>>);

#[derive(Default)]
struct NamedPaths(Vec<ModulePath>);

impl NamedPaths {
    fn add_tree(&mut self, prefix: &[String], tree: &UseTree) {
        let with = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
        match tree {
            UseTree::Path(path) => self.add_tree(&with(&path.ident), &path.tree),
            UseTree::Name(name) => self.0.push(with(&name.ident)),
            UseTree::Rename(rename) => self.0.push(with(&rename.ident)),
            UseTree::Glob(_) => self.0.push(prefix.to_vec()),
            UseTree::Group(group) => group.items.iter().for_each(|it| self.add_tree(prefix, it)),
        }
    }
}

impl Visit<'_> for NamedPaths {
    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add_tree(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            let names = path.segments.iter().map(|it| it.ident.to_string());
            self.0.push(names.collect());
        }
        visit::visit_path(self, path);
    }
}

impl Imports {
    fn of_the_crate() -> Self {
        Self::of(sources::files("src", "rs"))
    }

    fn planted(files: &[(&str, &str)]) -> Self {
        let owned = |(path, text): &(&str, &str)| (PathBuf::from(path), text.to_string());
        Self::of(files.iter().map(owned).collect())
    }

    fn of(files: Vec<(PathBuf, String)>) -> Self {
        let parsed = files.into_iter().map(|(path, text)| {
            let path = path.with_extension("");
            let names = path.iter().skip(1).map(|it| it.to_str().unwrap());
            let names = names.filter(|name| !["mod", "lib"].contains(name));
            let module = ["crate"].into_iter().chain(names).map(str::to_owned);
            let mut named = NamedPaths::default();
            named.visit_file(&syn::parse_file(&text).unwrap());
            (module.collect::<ModulePath>(), named.0)
        });
        let parsed: BTreeMap<_, _> = parsed.collect();
        let absolute = |module: &ModulePath, path: &ModulePath| {
            let ups = path.iter().take_while(|name| *name == "super").count();
            let is_child = parsed.contains_key(&[module, &path[..1]].concat());
            match ups > 0 || is_child {
                true => [&module[..module.len() - ups], &path[ups..]].concat(),
                false => path.clone(),
            }
        };
        let resolved = parsed.iter().map(|(module, paths)| {
            let paths = paths.iter().map(|path| absolute(module, path));
            (module.clone(), paths.collect())
        });
        Self(resolved.collect())
    }

    fn all(&self) -> impl Iterator<Item = (&ModulePath, &ModulePath)> {
        let modules = self.0.iter();
        modules.flat_map(|(module, paths)| paths.iter().map(move |path| (module, path)))
    }

    fn listed_if(&self, is_listed: impl Fn(&[String], &[String]) -> bool) -> Vec<String> {
        let found = self.all().filter(|(module, path)| is_listed(module, path));
        let line = |(module, path): (&ModulePath, &ModulePath)| {
            format!("{} names {}", module.join("::"), path.join("::"))
        };
        found.map(line).collect()
    }

    fn running_up(&self) -> Vec<String> {
        let rank = |path: &[String]| {
            let layer = path.get(1).filter(|_| path[0] == "crate")?;
            LAYERS.iter().position(|it| it == layer)
        };
        self.listed_if(|module, path| matches!((rank(module), rank(path)), (Some(own), Some(other)) if other < own))
    }

    /// The child of `parent` that holds what `path` names, even where `parent` exports it as its own.
    fn child_holding(&self, parent: &[String], path: &[String]) -> Option<String> {
        let name = path.strip_prefix(parent)?.first()?;
        if self.0.contains_key(&path[..=parent.len()]) {
            return Some(name.clone());
        }
        let exported = self.0.get(parent)?.iter().find_map(|export| {
            let inside = export.strip_prefix(parent)?;
            (inside.len() > 1 && inside.last() == Some(name)).then(|| &inside[0])
        });
        exported.cloned()
    }

    /// The children of `parent` that lead back to themselves.
    fn in_a_cycle(&self, parent: &[String]) -> Vec<String> {
        let edge = |(module, path): (&ModulePath, &ModulePath)| {
            let from = module.strip_prefix(parent)?.first()?.clone();
            let to = self.child_holding(parent, path)?;
            (from != to).then_some((from, to))
        };
        let mut edges: BTreeSet<_> = self.all().filter_map(edge).collect();
        // What is left once every dead end and every start is cut away lies on a cycle, or between two.
        loop {
            let before = edges.clone();
            edges.retain(|(from, to)| {
                before.iter().any(|it| it.0 == *to) && before.iter().any(|it| it.1 == *from)
            });
            if edges == before {
                let line = |(from, to)| format!("{}: {from} → {to}", parent.join("::"));
                return edges.into_iter().map(line).collect();
            }
        }
    }

    fn cycles(&self) -> Vec<String> {
        let is_checked = |module: &&ModulePath| match &module[1..] {
            [layer] => !FACES.contains(&layer.as_str()),
            [layer, _] => layer == "sources",
            _ => false,
        };
        let parents = self.0.keys().filter(is_checked);
        parents.flat_map(|parent| self.in_a_cycle(parent)).collect()
    }
}

#[test]
fn every_folder_is_a_layer_and_no_import_runs_up() {
    let imports = Imports::of_the_crate();
    let folders = imports.0.keys().filter_map(|module| module.get(1));
    let folders: BTreeSet<_> = folders
        .map(String::as_str)
        .filter(|it| *it != "main")
        .collect();
    assert_eq!(folders, BTreeSet::from(LAYERS));
    assert_eq!(imports.running_up(), [""; 0]);
    assert_eq!(imports.cycles(), [""; 0]);

    let is_in = |path: &[String], folder: &[&str]| {
        path.iter().zip(folder).all(|(a, b)| a == b) && path.len() >= folder.len()
    };
    let crosses_sources = |module: &[String], path: &[String]| {
        let source = |it: &[String]| {
            it.get(2)
                .filter(|_| is_in(it, &["crate", "sources"]))
                .cloned()
        };
        matches!((source(module), source(path)), (Some(own), Some(other)) if own != other)
    };
    assert_eq!(imports.listed_if(crosses_sources), [""; 0]);

    let outside: [&[&str]; 11] = [
        &["ratatui"],
        &["crossterm"],
        &["tokio", "fs"],
        &["tokio", "io"],
        &["tokio", "net"],
        &["tokio", "process"],
        &["tokio", "spawn"],
        &["reqwest"],
        &["std", "fs"],
        &["std", "net", "TcpStream"],
        &["std", "process"],
    ];
    let is_impure = |module: &[String], path: &[String]| {
        let is_pure = PURE_LAYERS.iter().any(|it| is_in(module, &["crate", it]))
            || is_in(module, &["crate", "report", "document"])
            || is_in(module, &["crate", "inspection", "model"]);
        is_pure && outside.iter().any(|it| is_in(path, it))
    };
    assert_eq!(imports.listed_if(is_impure), [""; 0]);

    let leaks_rmcp = |module: &[String], path: &[String]| {
        path[0] == "rmcp" && !is_in(module, &["crate", "sources", "session"])
    };
    assert_eq!(imports.listed_if(leaks_rmcp), [""; 0]);
}

#[test]
fn a_planted_import_that_runs_up_is_refused() {
    let planted = Imports::planted(&[
        ("src/judge/a.rs", "use crate::{base::B, system::storage};"),
        ("src/base/b.rs", "fn f() { super::super::tui::draw() }"),
        ("src/tui/c.rs", "use crate::judge::a; // use crate::cli;"),
    ]);
    let expected = [
        "crate::base::b names crate::tui::draw",
        "crate::judge::a names crate::system::storage",
    ];
    assert_eq!(planted.running_up(), expected);
}

#[test]
fn a_planted_cycle_is_refused_even_through_an_export() {
    let with = |second| {
        Imports::planted(&[
            ("src/judge/mod.rs", "pub use a::A;"),
            ("src/judge/a.rs", "use super::b::B;"),
            ("src/judge/b/mod.rs", second),
            ("src/judge/c.rs", "use super::A;"),
        ])
    };
    let expected = ["crate::judge: a → b", "crate::judge: b → a"];
    assert_eq!(with("use crate::judge::A;").cycles(), expected);
    assert_eq!(with("use crate::base::A;").cycles(), [""; 0]);
}
