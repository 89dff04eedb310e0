use mcp_inspect::catalog::declarations::{Declarations, Verb};
use mcp_inspect::catalog::translation::{Listed, Origin, served, shown};
use mcp_inspect::catalog::{Listing, Tool};
use mcp_inspect::i18n::Locales;
use serde_json::{Value, json};

use crate::support::binary::Sandbox;

fn described(text: &str) -> Tool {
    Tool::new(json!({"name": "get.book", "description": text}))
}

fn text_in(tool: &Tool, language: &str) -> Option<String> {
    served(tool, language, &Listed::default()).map(|description| description.text)
}

#[test]
fn a_french_key_is_found_wherever_it_is_put() {
    let places: [Value; 4] = [
        json!({"description_fr": "Un livre."}),
        json!({"description@fr": "Un livre."}),
        json!({"_meta": {"shop.example/description@fr": "Un livre."}}),
        json!({"annotations": {"description_fr": "Un livre."}}),
    ];
    for place in places {
        assert_eq!(
            text_in(&Tool::new(place), "fr").as_deref(),
            Some("Un livre.")
        );
    }
}

#[test]
fn a_slash_splits_only_a_real_translation() {
    let both =
        described("Read / write the files of a folder. / Lit et écrit les fichiers d’un dossier.");
    assert_eq!(
        text_in(&both, "en").unwrap(),
        "Read / write the files of a folder."
    );
    assert_eq!(
        text_in(&both, "fr").unwrap(),
        "Lit et écrit les fichiers d’un dossier."
    );
    for english in [
        "Gives read / write access to the files.",
        "Finds a café / restaurant in the city.",
    ] {
        assert_eq!(text_in(&described(english), "fr"), None);
        assert_eq!(text_in(&described(english), "en").unwrap(), english);
    }
}

#[test]
fn a_french_description_is_not_taken_for_english() {
    let tool = described("Renvoie la fiche d’un livre à partir de son ISBN.");
    assert_eq!(text_in(&tool, "en"), None);
    assert!(text_in(&tool, "fr").is_some());
}

#[test]
fn a_second_listing_counts_only_where_it_differs() {
    let plain = Listing::complete([described("Returns a book.")]);
    let mut listed = Listed::default();
    listed.insert("fr", &plain, &plain);
    assert_eq!(served(&plain.entries[0], "fr", &listed), None);
    listed.insert(
        "fr",
        &Listing::complete([described("Renvoie un livre.")]),
        &plain,
    );
    assert_eq!(
        served(&plain.entries[0], "fr", &listed).unwrap().origin,
        Origin::Listing
    );
}

#[test]
fn the_operators_own_file_comes_last_and_is_marked() {
    let sandbox = Sandbox::new();
    sandbox.write("own/fr.ftl", "get-book = Ma traduction.");
    let own = Locales::read_folder(&sandbox.path().join("own")).unwrap();
    let origin = |tool: &Tool, own| shown(tool, "fr", &Listed::default(), own).unwrap().origin;
    assert_eq!(
        origin(&described("Returns a book."), own.first()),
        Origin::Local
    );
    assert_eq!(
        origin(&described("Returns a book."), None),
        Origin::Untranslated
    );
    assert_eq!(
        origin(&described("Renvoie un livre."), own.first()),
        Origin::Plain
    );
}

#[test]
fn meta_is_read_before_the_other_places() {
    let tool =
        Tool::new(json!({"verb": "get", "_meta": {"a.example/verb": "delete", "adverb": "list"}}));
    let declarations = Declarations::of_tool(&tool, None);
    assert_eq!(declarations.verb(), Some(Verb::Delete));
    assert_eq!(
        declarations.get("verb").unwrap().pointer().unwrap(),
        "/_meta/a.example~1verb"
    );
    assert!(tool.says_it_is_destructive());
}
