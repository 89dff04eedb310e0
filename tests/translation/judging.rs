//! C-19 passes only with real French.

use mcp_inspect::judge::rules::RuleState;
use serde_json::json;

use crate::support::rules::Case;

const ENGLISH: &str =
    "Sends an email. Use this when the user writes one, even if they don’t say “send”.";

fn offering(french: &str) -> Case {
    Case::tool(json!({"description": ENGLISH, "_meta": {"description@fr": french}}))
}

#[test]
fn a_placeholder_is_no_translation() {
    let placeholders = "TODO|todo|TODO: traduire|Envoie un courriel. FIXME|[TBD]|xxx|...|N/A|À traduire|à faire|\
        Traduction à venir|Description en français|Lorem ipsum dolor sit amet|tools.send.description|{{description}}";
    for text in placeholders.split('|') {
        offering(text)
            .fails("C-19")
            .count(1)
            .saying("placeholder")
            .at(&["/_meta/description@fr"]);
    }
}

#[test]
fn a_copy_is_no_translation() {
    for text in [
        ENGLISH,
        &ENGLISH.to_uppercase(),
        &format!("[FR] {ENGLISH}"),
        &format!("{ENGLISH} (en français)"),
    ] {
        offering(text).fails("C-19").count(1).saying("a copy");
    }
}

#[test]
fn another_language_is_no_translation() {
    let english = "Send email|Fetch weather|Add numbers|Delivers a message to the recipient.|Search Books|\
        Books a café table|Uploads files|Time in EST";
    for text in english.split('|') {
        offering(text).fails("C-19").count(1).saying("in English");
    }
    offering("Schickt eine Nachricht an den Empfänger, wenn der Benutzer eine schreiben möchte.")
        .fails("C-19")
        .saying("another language");
}

#[test]
fn short_french_passes() {
    let french = "Envoie un e-mail.|Envoie courriel|Additionne.|Météo locale|Calculatrice|Liste clients|Heure actuelle|\
        Crée une issue GitHub|Envoyer message Slack|Ajoute un todo|Tâches à faire|Ping du serveur|Inventaire|Pays voisins|Planning mensuel|Annuler commande";
    for text in french.split('|') {
        offering(text).is("C-19", RuleState::Present);
    }
}

#[test]
fn words_of_no_telling_language_are_not_judged() {
    offering("Ping HTTP").is("C-19", RuleState::CouldNotJudge);
}

#[test]
fn the_other_places_are_held_to_the_same() {
    let french = "Envoie un courriel. À utiliser quand l’utilisateur en écrit un, même s’il ne dit pas « envoyer ».";
    Case::tool(json!({"description": "TODO", "description_fr": french}))
        .fails("C-19")
        .saying("no English");
    Case::tool(json!({"description": ENGLISH, "description_fr": "TODO"}))
        .fails("C-19")
        .at(&["/description_fr"]);
    Case::tool(json!({"description": format!("{ENGLISH} / TODO")}))
        .fails("C-19")
        .saying("no French");
}
