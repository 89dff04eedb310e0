//! What an app's HTML loads from elsewhere, and what it touches outside its frame.

use std::collections::BTreeSet;

use crate::base::text::Pattern;
use crate::pattern;

/// The addresses that the page needs in order to be drawn.
pub fn external_references(html: &str) -> BTreeSet<&str> {
    let mut found = BTreeSet::new();
    // Scripts and comments are taken whole, since the tags that they spell out load nothing.
    let pieces = pattern!(
        r"(?is)<!--.*?-->|<script(\s[^>]*)?>(.*?)</script|<style[^>]*>(.*?)</style|<([a-z]+)(\s[^>]*)>"
    );
    for piece in pieces.captures_iter(html) {
        let [script_attributes, script, style, tag, attributes] =
            [1, 2, 3, 4, 5].map(|group| piece.get(group).map_or("", |it| it.as_str()));
        found.extend(firsts(source(), script_attributes));
        let imports = pattern!(r#"(?:from|import)\s*\(?\s*["'](https?://[^"']+)["']"#);
        found.extend(firsts(imports, script));
        let urls = pattern!(r#"(?:url\(\s*["']?|@import\s+["'])([^"')\s]+)"#);
        found.extend(firsts(urls, style));
        found.extend(firsts(source(), attributes));
        let is_loaded = pattern!(r#"(?i)\srel\s*=\s*["']?(?:stylesheet|(?:module)?preload)"#);
        if tag.eq_ignore_ascii_case("link") && is_loaded.is_match(attributes) {
            let target = pattern!(r#"(?i)\shref\s*=\s*["']?([^"'\s]+)"#);
            found.extend(firsts(target, attributes));
        }
    }
    let inline = ["data:", "blob:", "about:", "#", "%23"];
    found.retain(|address| !inline.iter().any(|start| address.starts_with(start)));
    found
}

/// Each use of `localStorage`, or of the parent window for anything but a message.
pub fn sandbox_escapes(html: &str) -> BTreeSet<&str> {
    let storage = firsts(pattern!(r"(localStorage)(?:\??\.[A-Za-z_]|\[)"), html);
    let parent = firsts(pattern!(r"(window\.parent\??\.[A-Za-z_$]+)"), html);
    let parent = parent.filter(|used| !used.ends_with(".postMessage"));
    storage.chain(parent).collect()
}

fn source() -> &'static Pattern {
    pattern!(r#"(?i)\ssrc\s*=\s*["']?([^"'\s]+)"#)
}

fn firsts<'a>(pattern: &'static Pattern, text: &'a str) -> impl Iterator<Item = &'a str> {
    let groups = pattern.captures_iter(text).filter_map(|it| it.get(1));
    groups.map(|group| group.as_str())
}
