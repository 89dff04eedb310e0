//! Tells English from French in a title or a few words, which have too few function words to go by.

use std::cell::LazyCell;
use std::cmp::Ordering;
use std::collections::HashSet;
use std::sync::LazyLock;

use super::{Language, guess_language};
use crate::pattern;

const WORDS_READ: usize = 40;
const MOST_WORDS_OF_A_SHORT_TEXT: usize = 7;
/// A known word outweighs a guess from a word's spelling.
const KNOWN: usize = 2;

/// English words that are common in tools' descriptions and are not French as well, in the singular.
const ENGLISH: &str = "\
    about account add address always amount analyze append apply ask at author available book buy calculate call cancel \
    cart choice city clear close compute convert copy count country create current customer day delete deploy disable \
    display down edit employee enable end entry event execute fetch field fill filter find finder fix folder generate \
    get give health hello hour if in insert into invoice language last launch leave line link list load look make manage \
    member move name new next number only open order out pay previous price print product project query read remove \
    rename reply request restart result retrieve return rule run save say search sell send server show sign size status \
    submit sum summarize task team text then time title today tool translate up update upload user validate value verify \
    view weather word write year";

/// Common French words of tools' descriptions, with verbs in the third person. An accented word needs no entry, since
/// its accent counts for French.
const FRENCH: &str = "\
    achat actuel actuelle additionne adresse affiche aide ajout ajoute annonce annuaire annule appel appelle applique \
    arrete attend auteur avis billet boutique calcul calculatrice calcule calendrier carte champ chaque chemin cherche \
    cle commande compte connexion consulte contenu convertit copie courriel couverture cree creer decrit demande dessine \
    devis divise donne donnee ecrit efface emet en enregistre envoi envoie envoyer estime etat extrait facture ferme \
    fiche fichier filtre fournit fusionne genere heure identifiant importe imprime interroge inventaire inverse \
    itineraire jeton jour journalier lance langue lecture lien ligne lire liste lit livraison livre mensuel mensuelle \
    mesure meteo mise modifie mois montant montre mot multiplie nettoie nom nombre nouveau nouvel nouvelle obtenir \
    obtient ouvre ouvrir paiement panier partage pays prix produit projet publie quotidien rappel rapport recette \
    recherche recupere releve renomme renvoie requete retire retourne sauvegarde serveur solde somme sondage soustrait \
    statut supprime tache taille tarif telecharge temps texte titre traduit traite trie trouve utilise valide verifie \
    ville virement vol";

/// As [`guess_language`], and where that cannot tell, from the words themselves and their spelling.
pub fn guess_short_language(text: &str) -> Option<Language> {
    let words = LazyCell::new(|| Vec::from_iter(prose_words(text)));
    // In a few words, one name such as "EST" would pass for a function word and decide.
    let is_short = text
        .split_whitespace()
        .nth(MOST_WORDS_OF_A_SHORT_TEXT)
        .is_none();
    let guessed = if is_short {
        guess_language(&words.join(" "))
    } else {
        guess_language(text)
    };
    guessed.or_else(|| {
        let weights = words.iter().map(|word| weights(word));
        let (english, french) = weights.fold((0, 0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
        // French borrows words such as "ping" and "stock", so one English spelling proves nothing.
        match english.cmp(&french) {
            Ordering::Greater if english >= KNOWN => Some(Language::English),
            Ordering::Less => Some(Language::French),
            _ => None,
        }
    })
}

/// Names and identifiers are left out, since they are the same in every language.
fn prose_words(text: &str) -> impl Iterator<Item = String> {
    let words = text.split_whitespace().take(WORDS_READ);
    let words: Vec<_> = words
        .filter(|word| !word.contains(['`', '_', '/', '=']))
        .collect();
    let is_title_case = words.iter().all(|it| it.starts_with(char::is_uppercase));
    let is_name = move |position: usize, word: &str| {
        position > 0 && !is_title_case && word.starts_with(char::is_uppercase)
    };
    let words = words.into_iter().enumerate();
    words
        .filter(move |(position, word)| !is_name(*position, word))
        .map(|(_, word)| {
            word.trim_matches(|it: char| !it.is_alphabetic())
                .to_lowercase()
        })
}

/// How much a word speaks for English, and for French.
fn weights(word: &str) -> (usize, usize) {
    static LEXICONS: LazyLock<[HashSet<&str>; 2]> =
        LazyLock::new(|| [ENGLISH, FRENCH].map(|it| it.split_whitespace().collect()));
    let [english, french] = &*LEXICONS;
    // "Copies" is more often English than the plural of « copie ».
    let singular = word
        .strip_suffix('s')
        .filter(|it| !it.ends_with("ie"))
        .unwrap_or(word);
    // « ajouter » and « ajoutez » are « ajoute ».
    let conjugated = word.strip_suffix(['r', 'z']).unwrap_or(word);
    if !french.contains(word) && (english.contains(word) || english.contains(singular)) {
        (KNOWN, 0)
    } else if [word, singular, conjugated]
        .iter()
        .any(|it| french.contains(it))
    {
        (0, KNOWN)
    } else if pattern!(r"[àâçèéêîôùûœ]|^[dl]['’]|(?:ez|eurs?|aires?|oires?|eaux?|eux|euses?)$")
        .is_match(word)
    {
        (0, 1)
    } else {
        let is_english = pattern!(r"[wk]|th|sh|gh|oo|ee|(?:ing|ed|y|ies)$").is_match(word);
        (usize::from(is_english), 0)
    }
}
