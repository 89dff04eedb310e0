use mcp_inspect::protocol::catalog::declarations::{Declarations, Verb};
use mcp_inspect::protocol::catalog::translation::{
    ListedTranslations, OwnTranslations, ShownText, TextMember, TextOrigin, TextOwner, TextPart,
    Translator,
};
use mcp_inspect::protocol::catalog::{Catalog, Listing, Tool};
use mcp_inspect::system::languages;
use serde_json::{Value, json};

use crate::support::binary::Sandbox;

fn described(text: &str) -> Tool {
    Tool::new(json!({"name": "get.book", "description": text}))
}

fn text_in(tool: &Tool, language: &str) -> Option<String> {
    served(tool, language, &ListedTranslations::default()).map(|description| description.text)
}

fn served(tool: &Tool, language: &str, listed: &ListedTranslations) -> Option<ShownText> {
    let text = TextOwner::tool(tool).text(TextMember::Description);
    mcp_inspect::protocol::catalog::translation::served(&text, language, listed)
}

fn offering(tool: Tool) -> Catalog {
    Catalog {
        tools: Listing::complete([tool]),
        ..Catalog::default()
    }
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
    let plain = offering(described("Returns a book."));
    let mut listed = ListedTranslations::default();
    listed.insert("fr", &plain, &plain);
    assert_eq!(served(&plain.tools.entries[0], "fr", &listed), None);
    listed.insert("fr", &offering(described("Renvoie un livre.")), &plain);
    assert_eq!(
        served(&plain.tools.entries[0], "fr", &listed)
            .unwrap()
            .origin,
        TextOrigin::Listing
    );
}

#[test]
fn the_operators_own_file_comes_last_and_is_marked() {
    let sandbox = Sandbox::new();
    sandbox.write("own/fr.ftl", "get-book = Ma traduction.");
    let own = OwnTranslations::new(&languages::read_folder(&sandbox.path().join("own")).unwrap());
    let origin = |text: &str, own: &OwnTranslations| {
        let shown = Translator::new("fr", &ListedTranslations::default(), own)
            .description(TextOwner::tool(&described(text)));
        shown.unwrap().origin
    };
    assert_eq!(origin("Returns a book.", &own), TextOrigin::Own);
    assert_eq!(
        origin("Returns a book.", &OwnTranslations::default()),
        TextOrigin::Untranslated
    );
    assert_eq!(origin("Renvoie un livre.", &own), TextOrigin::Plain);
}

#[test]
fn each_field_gets_its_own_translation_wherever_the_server_puts_it() {
    let named = |french: &str| json!({"properties": {"name": {"description": "Its name", "description@fr": french}}});
    let tool = Tool::new(json!({
        "name": "move",
        "inputSchema": {"properties": {
            "shops": {"type": "array", "items": named("Le nom de la boutique")},
            "town": named("Le nom de la ville"),
            "state": {"description": "Not sent yet", "description_fr": "En attente"},
            "note": {"description": "A note for the driver", "description@fr": "TODO"},
            "day": {"description": "The day of the move"},
            "hour": {"description@fr": "L’heure"},
            "floor": {},
        }},
        "_meta": {"inputSchema@fr": {"properties": {"day": {"description": "Le jour du départ"}}}},
    }));
    let (listed, own) = Default::default();
    let glossary =
        Translator::new("fr", &listed, &own).glossary(TextOwner::tool(&tool), TextPart::Argument);
    let cases = [
        ("/shops/3/name", Some("Its name"), "Le nom de la boutique"),
        ("/town/name", Some("Its name"), "Le nom de la ville"),
        ("/state", Some("Not sent yet"), "En attente"),
        ("/day", Some("The day of the move"), "Le jour du départ"),
        ("/hour", None, "L’heure"),
    ];
    for (pointer, original, french) in cases {
        assert_eq!(glossary.shown(pointer, original).unwrap().text, french);
    }
    let note = glossary
        .shown("/note", Some("A note for the driver"))
        .unwrap();
    assert_eq!(note.origin, TextOrigin::Untranslated);
    assert_eq!(glossary.shown("/floor", None), None);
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
