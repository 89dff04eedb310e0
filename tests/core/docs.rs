use regex::Regex;

use crate::sources::files;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const ENGLISH: &str = include_str!("../../README.md");
const FRENCH: &str = include_str!("../../README.fr.md");

#[test]
fn every_link_leads_to_a_file_and_the_readmes_list_every_page() {
    let link = Regex::new(r"\]\(([^):#]+)[#)]").unwrap();
    let readmes = [("README.md", ENGLISH), ("README.fr.md", FRENCH)];
    let pages = files("docs", "md");
    for (path, text) in pages
        .iter()
        .cloned()
        .chain(readmes.map(|(name, text)| (name.into(), text.to_owned())))
    {
        let folder = std::path::Path::new(ROOT).join(path.parent().unwrap());
        for found in link.captures_iter(&text) {
            assert!(
                folder.join(&found[1]).exists(),
                "{} links to {}",
                path.display(),
                &found[1]
            );
        }
    }
    for (path, _) in pages {
        let name = format!("(docs/{})", path.file_name().unwrap().display());
        assert!(
            ENGLISH.contains(&name) && FRENCH.contains(&name),
            "{name} is not listed"
        );
    }
}

#[test]
fn the_french_readme_has_the_shape_of_the_english_one() {
    let shape = |text: &str| -> String {
        text.lines()
            .filter_map(|line| line.chars().next().filter(|first| "#|-!".contains(*first)))
            .collect()
    };
    assert_eq!(shape(FRENCH), shape(ENGLISH));
}
