//! One pass over the source files, by patterns. No language is parsed.

use super::leads::LeadSearch;
use super::tree::Tree;
use crate::judge::rules::FileLine;
use crate::judge::rules::evidence::{LIFECYCLE, Project};
use crate::{msg, pattern};

const LARGEST_FILE: usize = 2 << 20;
const MOST_BYTES: usize = 64 << 20;
/// A longer line is taken for a bundler's output, and skipped.
const LONGEST_LINE: usize = 500;
const MOST_LOCALE_LISTS: usize = 100;

const EXTENSIONS: [&str; 13] = [
    "ts", "tsx", "mts", "cts", "js", "jsx", "mjs", "cjs", "py", "rs", "html", "vue", "svelte",
];

pub fn scan(tree: &Tree, project: &mut Project) {
    let mut leads = LeadSearch::new();
    let mut bytes = 0;
    let wanted = |file: &&String| is_unit_test(file) || (is_source(file) && !is_aside(file));
    for file in tree.files.iter().filter(wanted) {
        if bytes > MOST_BYTES {
            project.unread_source = Some(msg!("project-too-much-source", limit = MOST_BYTES >> 20));
            break;
        }
        match tree.text(file, LARGEST_FILE) {
            Ok(text) if is_unit_test(file) => {
                bytes += text.len();
                let words = words(file).chain(words(&text)).map(str::to_owned);
                project.unit_test_words.extend(words);
            }
            Ok(text) => {
                bytes += text.len();
                scan_file(file, &text, &mut leads, project);
            }
            // A test's fixture may well be a picture.
            Err(_) if !is_source(file) => {}
            Err(cause) => project.unread_source = project.unread_source.take().or(Some(cause)),
        }
    }
    project.leads = leads.finish();
}

fn scan_file(file: &str, text: &str, leads: &mut LeadSearch, project: &mut Project) {
    let locale_list = pattern!(
        r#"(?x) ["'](?:en|fr)(?:[-_][A-Z]{2})?["'] \s* [,|] \s*
                (?: ["'][a-z]{2}(?:[-_][A-Z]{2})?["'] \s* [,|] \s* )*
                ["'](?:en|fr)(?:[-_][A-Z]{2})?["']"#
    );
    let holds_hooks = file.contains("/hooks/") || stem(file) == "extension";
    for (index, line) in text.lines().enumerate() {
        let line = line.trim();
        if line.len() > LONGEST_LINE || is_comment(line) {
            continue;
        }
        let here = || FileLine::new(file, Some(index + 1));
        leads.look_at(line, here);
        if project.locale_lists.len() < MOST_LOCALE_LISTS && locale_list.is_match(line) {
            project.locale_lists.push(here());
        }
        if line.contains("register_tools") && file.ends_with(".py") {
            project.tool_registrars.insert(file.to_owned());
        }
        if holds_hooks {
            for hook in exported_names(file, line)
                .into_iter()
                .filter_map(hook_named)
            {
                project.hooks.entry(hook).or_insert_with(here);
            }
        }
    }
}

fn exported_names<'a>(file: &'a str, line: &'a str) -> Vec<&'a str> {
    let declaration = pattern!(
        r"(?x) ^ (?: export \s+ (?:default\s+)? (?:async\s+)? (?:function|const|let) \s+
                   | (?:async\s+)? def \s+
                   | pub \s+ (?:async\s+)? fn \s+
                   | (?:module\.)? exports \. ) (\w+)"
    );
    if let Some(name) = declaration.captures(line).and_then(|found| found.get(1)) {
        return vec![name.as_str()];
    }
    if line.starts_with("export default") {
        return vec![stem(file)];
    }
    let listed = line.strip_prefix("export {");
    let listed = listed.and_then(|rest| rest.split('}').next());
    let names = listed.into_iter().flat_map(|names| names.split(','));
    names
        .filter_map(|it| it.split_whitespace().last())
        .collect()
}

/// `before_call`, `beforeCall`, `before-call` and `onBeforeCall` are one hook.
fn hook_named(name: &str) -> Option<&'static str> {
    let plain = |name: &str| {
        let letters = name.replace(['_', '-'], "").to_lowercase();
        letters.trim_start_matches("on").to_owned()
    };
    let name = plain(name);
    LIFECYCLE.into_iter().find(|hook| plain(hook) == name)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let in_name = |it: char| it.is_alphanumeric() || matches!(it, '_' | '-' | '.');
    let names = text.split(move |it| !in_name(it));
    // `tools.get_book` and `test_get_book.py` both name `get_book`.
    let parts = names.flat_map(|name| name.split('.').chain([name]));
    let bare = parts.flat_map(|part| [part, part.strip_prefix("test_").unwrap_or(part)]);
    bare.filter(|word| !word.is_empty())
}

fn stem(file: &str) -> &str {
    let name = file.rsplit('/').next().unwrap_or(file);
    name.split('.').next().unwrap_or(name)
}

fn is_source(file: &str) -> bool {
    let extension = file.rsplit('.').next().unwrap_or_default();
    EXTENSIONS.contains(&extension) && !file.ends_with(".min.js") && !file.ends_with(".d.ts")
}

fn is_unit_test(file: &str) -> bool {
    file.starts_with("tests/unit/")
}

/// Tests, examples and docs are not what the server runs.
fn is_aside(file: &str) -> bool {
    let aside = pattern!(
        r"(?:^|/)(?:tests?|__tests__|examples|docs|evals|benches)/|\.(?:test|spec)\.|(?:^|/)test_"
    );
    aside.is_match(file)
}

fn is_comment(line: &str) -> bool {
    ["//", "# ", "/*", "* "]
        .iter()
        .any(|it| line.starts_with(it))
}
