//! The boundaries between modules, read from the paths that their code names.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Expr, Ident, Item, ItemUse, Token, UseTree};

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
const PURE_LAYERS: [&str; 3] = ["judge", "protocol", "base"];

type ModulePath = Vec<String>;

/// For each module, the absolute paths that it names. Ours start with `crate`.
struct Imports(BTreeMap<ModulePath, NamedPaths>);

#[derive(Default)]
struct NamedPaths {
    all: Vec<ModulePath>,
    /// What each name that a `use` brings in stands for.
    used: BTreeMap<String, ModulePath>,
    globs: Vec<ModulePath>,
    defined: BTreeSet<String>,
}

impl NamedPaths {
    fn of(file: &syn::File) -> Self {
        let defined = file.items.iter().filter_map(|item| match item {
            Item::Const(it) => Some(&it.ident),
            Item::Enum(it) => Some(&it.ident),
            Item::Fn(it) => Some(&it.sig.ident),
            Item::Static(it) => Some(&it.ident),
            Item::Struct(it) => Some(&it.ident),
            Item::Trait(it) => Some(&it.ident),
            Item::Type(it) => Some(&it.ident),
            _ => None,
        });
        let mut named = Self {
            defined: defined.map(Ident::to_string).collect(),
            ..Self::default()
        };
        named.visit_file(file);
        named
    }

    fn add_tree(&mut self, prefix: &[String], tree: &UseTree) {
        let with = |name: &Ident| [prefix, &[name.to_string()]].concat();
        match tree {
            UseTree::Path(path) => self.add_tree(&with(&path.ident), &path.tree),
            UseTree::Name(name) => self.add_use(&name.ident, with(&name.ident)),
            UseTree::Rename(rename) => self.add_use(&rename.rename, with(&rename.ident)),
            UseTree::Glob(_) => {
                self.all.push(prefix.to_vec());
                self.globs.push(prefix.to_vec());
            }
            UseTree::Group(group) => group.items.iter().for_each(|it| self.add_tree(prefix, it)),
        }
    }

    fn add_use(&mut self, name: &Ident, path: ModulePath) {
        self.all.push(path.clone());
        self.used.insert(name.to_string(), path);
    }

    fn paths_mut(&mut self) -> impl Iterator<Item = &mut ModulePath> {
        let of_uses = self.used.values_mut().chain(&mut self.globs);
        self.all.iter_mut().chain(of_uses)
    }
}

impl Visit<'_> for NamedPaths {
    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add_tree(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            let names = path.segments.iter().map(|it| it.ident.to_string());
            self.all.push(names.collect());
        }
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let arguments = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated);
        for argument in arguments.iter().flatten() {
            self.visit_expr(argument);
        }
        visit::visit_macro(self, call);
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
            let named = NamedPaths::of(&syn::parse_file(&text).unwrap());
            (module.collect::<ModulePath>(), named)
        });
        let mut parsed: BTreeMap<_, _> = parsed.collect();
        let modules: BTreeSet<_> = parsed.keys().cloned().collect();
        for (module, named) in &mut parsed {
            for path in named.paths_mut() {
                let ups = path.iter().take_while(|name| *name == "super").count();
                if ups > 0 || modules.contains(&[module, &path[..1]].concat()) {
                    *path = [&module[..module.len() - ups], &path[ups..]].concat();
                }
            }
        }
        Self(parsed)
    }

    fn all(&self) -> impl Iterator<Item = (&ModulePath, &ModulePath)> {
        let modules = self.0.iter();
        modules.flat_map(|(module, named)| named.all.iter().map(move |path| (module, path)))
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

    /// The module that `path` names a part of, then each one that an export leads on to.
    fn modules_behind<'a>(&'a self, path: &[String]) -> Vec<&'a ModulePath> {
        let mut starts = (1..=path.len()).rev().map(|length| &path[..length]);
        let Some((module, named)) = starts.find_map(|it| self.0.get_key_value(it)) else {
            return Vec::new();
        };
        let name = path.get(module.len());
        let origin = name
            .filter(|it| !named.defined.contains(*it))
            .and_then(|name| {
                let defines = |glob: &&ModulePath| {
                    self.0
                        .get(*glob)
                        .is_some_and(|it| it.defined.contains(name))
                };
                named.used.get(name).or(named.globs.iter().find(defines))
            });
        let further = origin.map(|it| self.modules_behind(it));
        [vec![module], further.unwrap_or_default()].concat()
    }

    /// Each import counts between the two siblings at which the paths of its modules part.
    fn cycles(&self) -> Vec<String> {
        let mut edges = BTreeMap::<&[String], BTreeSet<_>>::new();
        for (module, path) in self.all() {
            for other in self.modules_behind(path) {
                let depth = module.iter().zip(other).take_while(|(a, b)| a == b).count();
                if let (Some(from), Some(to)) = (module.get(depth), other.get(depth)) {
                    edges
                        .entry(&module[..depth])
                        .or_default()
                        .insert((from, to));
                }
            }
        }
        let lines = edges.into_iter().flat_map(|(parent, edges)| {
            let line = move |(from, to)| format!("{}: {from} → {to}", parent.join("::"));
            on_cycles(edges).into_iter().map(line)
        });
        lines.collect()
    }
}

/// What is left once every dead end and every start is cut away lies on a cycle, or between two.
fn on_cycles<T: Copy + Ord>(mut edges: BTreeSet<(T, T)>) -> BTreeSet<(T, T)> {
    loop {
        let before = edges.clone();
        edges.retain(|(from, to)| {
            before.iter().any(|it| it.0 == *to) && before.iter().any(|it| it.1 == *from)
        });
        if edges == before {
            return edges;
        }
    }
}

fn is_in(path: &[String], folder: &[&str]) -> bool {
    path.iter().zip(folder).all(|(a, b)| a == b) && path.len() >= folder.len()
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
fn the_children_of_no_module_form_a_cycle() {
    assert_eq!(Imports::of_the_crate().cycles(), [""; 0]);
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

#[test]
fn a_planted_cycle_is_refused_at_any_depth_however_it_is_spelled() {
    let with = |second| {
        Imports::planted(&[
            ("src/tui/screens/mod.rs", "pub use deep::A as Renamed;"),
            ("src/tui/screens/deep/mod.rs", "pub use a::*;"),
            ("src/tui/screens/deep/a.rs", "pub struct A(super::b::B);"),
            ("src/tui/screens/deep/b.rs", second),
        ])
    };
    let expected = [
        "crate::tui::screens::deep: a → b",
        "crate::tui::screens::deep: b → a",
    ];
    for second in [
        "use super::a::A;",
        "use super::A;",
        "use crate::tui::screens::Renamed;",
        "fn f() { vec![super::a::A::new()]; }",
    ] {
        assert_eq!(with(second).cycles(), expected, "{second}");
    }
    assert_eq!(with("use super::Other;").cycles(), [""; 0]);
}
