//! Which names say that a field holds personal data. Rule T-13 and the masker share this list.

use crate::base::text::words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Personal {
    /// Data that is enough for fraud: a bank account, a card, a national id number, a date of birth.
    Identifier,
    /// A person's name, or a way to reach them.
    Contact,
}

/// These words mark an identifier wherever they stand in a name, as in `iban_payee`.
const IDENTIFIER_WORDS: [&str; 6] = ["iban", "ibans", "bban", "ssn", "passport", "passeport"];
/// After an identifier word, these describe the thing without giving it away, as in `iban_country`.
const DESCRIPTORS: [&str; 12] = [
    "country", "pays", "format", "type", "length", "prefix", "valid", "required", "status",
    "count", "field", "column",
];
const IDENTIFIER_ENDINGS: [&str; 38] = [
    "account number",
    "bank account",
    "routing number",
    "sort code",
    "card number",
    "cardnumber",
    "credit card",
    "debit card",
    "cc number",
    "cvc",
    "card security code",
    "social security",
    "social insurance",
    "national insurance",
    "national id",
    "identity card",
    "tax id",
    "tax number",
    "taxpayer id",
    "driver license",
    "drivers license",
    "driving licence",
    "dob",
    "birthdate",
    "birthday",
    "birth date",
    "date of birth",
    "naissance",
    "rib",
    "nir",
    "compte bancaire",
    "carte bancaire",
    "numero compte",
    "numero carte",
    "numero fiscal",
    "numero secu",
    "securite sociale",
    "permis conduire",
];
/// Before `address`, these make it a place where someone lives. Most others are a machine's.
const POSTAL: [&str; 12] = [
    "billing",
    "customer",
    "delivery",
    "email",
    "home",
    "mail",
    "mailing",
    "postal",
    "recipient",
    "shipping",
    "street",
    "user",
];
/// Before `name`, these make it a person's.
const OF_A_PERSON: [&str; 7] = [
    "customer", "family", "first", "full", "given", "last", "middle",
];

impl Personal {
    /// The kind of personal data that a name stands for. Its ending decides: `email_subject` is no address.
    pub fn named(name: &str) -> Option<Self> {
        let words = words(&name.replace('é', "e"));
        let words = words.iter().map(String::as_str).filter(|it| *it != "de");
        let words: Vec<_> = words.collect();
        if is_identifier(&words) {
            return Some(Self::Identifier);
        }
        is_contact(&words).then_some(Self::Contact)
    }
}

fn is_identifier(words: &[&str]) -> bool {
    let Some((last, before)) = words.split_last() else {
        return false;
    };
    let ends_with_one = |words: &[&str]| {
        let name = [" ", &words.join(" ")].concat();
        let start = |ending| name.strip_suffix(ending);
        (IDENTIFIER_ENDINGS.into_iter().filter_map(start)).any(|start| start.ends_with(' '))
    };
    (words.iter().any(|it| IDENTIFIER_WORDS.contains(it)) && !DESCRIPTORS.contains(last))
        || ends_with_one(words)
        || (["number", "no", "num"].contains(last) && ends_with_one(before))
}

fn is_contact(words: &[&str]) -> bool {
    match *words {
        [
            ..,
            "email" | "emails" | "courriel" | "phone" | "telephone" | "surname" | "prenom",
        ] => true,
        [.., "e", "mail"]
        | [.., "phone" | "mobile" | "telephone", "number"]
        | [.., "nom", "complet"] => true,
        ["address" | "adresse" | "fullname" | "firstname" | "lastname"]
        | ["adresse", "postale" | "mail"] => true,
        // A repository has a full name too.
        [.., "repo" | "repository" | "table" | "file", _, "name"] => false,
        [.., before, "name"] => OF_A_PERSON.contains(&before),
        [.., before, "address" | "addresses"] => POSTAL.contains(&before),
        _ => false,
    }
}
