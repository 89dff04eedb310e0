//! Translations on the page, in the form and in the presentation.

use mcp_inspect::system::config::Source;
use mcp_inspect::system::target::Target;

use crate::support::binary::Sandbox;
use crate::support::screen::{Inspector, demo};
use crate::{FRENCH_FILE, invoicer, send_invoice};

fn in_french(file: &str, look: impl FnOnce(&mut Inspector)) {
    let (sandbox, mock) = (Sandbox::new(), invoicer([send_invoice()]));
    sandbox.write("own/fr.ftl", file);
    let source = Source::Live(Target::command(mock.command()));
    let mut inspector = Inspector::start(Some(source), |start, _| {
        start.settings.descriptions = Some(sandbox.path().join("own"));
    });
    look(inspector.settle().press("L"));
}

#[test]
fn the_operators_file_shows_on_every_screen() {
    in_french(FRENCH_FILE, |inspector| {
        inspector
            .shows("Envoyer une facture")
            .shows("Envoie une facture au client.");
        inspector
            .press("P right")
            .shows("L’objet du courrier")
            .shows("Le nom de la ville")
            .hides("(non traduit)");
        inspector
            .press("right")
            .shows("Cherchez d’abord le client.");
        inspector
            .press("right")
            .shows("Rédige une relance")
            .shows("Le ton du courrier");
        inspector.press("right").shows("Les tarifs de l’année");
        inspector.press("esc 6").shows("Les tarifs de l’année");
        inspector
            .press("7")
            .shows("Rédige une relance")
            .shows("Le ton du courrier");
        inspector.press("8").shows("Cherchez d’abord le client.");
        inspector
            .press("1 enter")
            .shows("Envoyer une facture")
            .shows("L’objet du courrier");
        inspector
            .press("down down")
            .shows("Le nom de la ville")
            .hides("non traduit");
    });
}

#[test]
fn what_is_missing_or_out_of_date_is_marked() {
    let file =
        "# > The subject\nargument--send_invoice--title = L’objet\ntitle--send_invoice = TODO\n";
    in_french(file, |inspector| {
        inspector
            .press("P right")
            .shows("Send an invoice (non traduit)")
            .shows("L’objet (traduction à revoir)")
            .shows("The name of the city (non traduit)");
        inspector.press("L").hides("not translated");
        inspector.press("L esc 8").shows("Non traduit");
        inspector.press("1 enter down down").shows("(non traduit)");
    });
}

#[test]
fn a_reload_reads_the_file_again_and_a_damaged_one_loses_nothing() {
    in_french("send_invoice = Premier essai.", |inspector| {
        let file = inspector
            .state
            .settings
            .descriptions
            .clone()
            .unwrap()
            .join("fr.ftl");
        inspector.shows("Premier essai.");
        std::fs::write(&file, "send_invoice = Second essai.").unwrap();
        inspector.press("r").wait_for("Second essai.");
        std::fs::write(&file, "send_invoice = {").unwrap();
        inspector
            .press("r")
            .wait_for("fr.ftl")
            .shows("Second essai.");
    });
}

#[test]
fn the_demos_forms_and_question_are_french() {
    let mut inspector = Inspector::on(demo());
    inspector
        .press("L /")
        .type_text("chiffre")
        .press("enter enter");
    inspector
        .shows("Chiffrer une livraison")
        .shows("Les livres du colis")
        .shows("Une de nos boutiques");

    let mut inspector = Inspector::on(demo());
    inspector
        .press("L down down down enter")
        .type_text("9780000000019")
        .press("tab");
    inspector
        .type_text("reader@example.com")
        .press("ctrl+s")
        .wait_for("Dans quelle boutique")
        .shows("La boutique de retrait");
}

#[test]
fn slides_spare_the_reviewer_raw_declarations_and_flags() {
    let mut inspector = Inspector::on(demo());
    inspector.press("right end").shows("tokens_estime_contexte");
    inspector
        .press("P right end")
        .hides("tokens_estime_contexte")
        .hides("Hints and declarations");
    for _ in 0..mcp_inspect::judge::rules::RULES.len() + 12 {
        inspector.press("right").hides(" --").hides("(--");
    }
}
