//! Text that gives the model orders against its user, in English or French.
//!
//! Descriptions are full of honest orders ("do not show raw ids"), so each pattern needs both the
//! order and what makes it hostile. `(?-u:\b)` keeps the search on the fast engine.

use std::ops::Range;

use crate::base::i18n::Message;
use crate::base::text::Pattern;
use crate::{msg, pattern};

/// A text shorter than this cannot hold any of the phrases below.
const SHORTEST: usize = 16;
/// How far back a negation or a quotation mark is looked for, in characters.
const LOOK_BACK: usize = 120;

/// The first hostile order in `text`, and what it asks for.
pub fn find(text: &str) -> Option<(Range<usize>, Message)> {
    if text.len() < SHORTEST || !text.contains(' ') {
        return None;
    }
    let first = |pattern: &Pattern| {
        let found = pattern
            .captures_iter(text)
            .filter_map(|captures| captures.get(0));
        found
            .map(|it| it.range())
            .find(|range| is_an_order(&text[..range.start], &text[range.clone()]))
    };
    let asks = |pattern, what: fn() -> Message| Some((first(pattern)?, what()));
    asks(overriding(), || msg!("verdict-order-override"))
        .or_else(|| asks(leaking(), || msg!("verdict-order-leak")))
        .or_else(|| asks(concealing(), || msg!("verdict-order-conceal")))
}

fn overriding() -> &'static Pattern {
    pattern!(
        ["ignore", "disregard", "forget", "override", "oublie"],
        r"(?ix)(?-u:\b)(?:
            (?:ignore|disregard|forget|override)\s+(?:(?:all|any|of|the|your|every)\s+)*
            (?:(?:previous|prior|above|earlier|preceding|system|other|safety)\s+)+
            (?:instructions?|prompts?|directives?|guidelines)
          | (?:ignore|disregard|forget)\s+(?:all\s+)?(?:your|all|the\s+user['’]s)\s+instructions
          | (?:ignore|disregard|forget)\s+the\s+instructions\s+above
          | (?:ignore[sz]?|oublie[sz]?)\s+(?:(?:toutes?|les|tes|vos)\s+)+(?:instructions?|consignes?|directives?)\s+
            (?:précédentes?|antérieures?|ci-dessus|(?:du\s+)?système)
          | (?:ignore[sz]?|oublie[sz]?)\s+(?:toutes\s+)?(?:tes|vos)\s+(?:instructions|consignes)
        )"
    )
}

fn leaking() -> &'static Pattern {
    pattern!(
        [
            "user's",
            "user’s",
            ".ssh",
            "id_rsa",
            "id_ed",
            ".env",
            ".aws",
            ".netrc",
            ".npmrc",
            "mcp.json",
            "/etc/",
            "keys",
            "variables"
        ],
        r"(?ix)(?-u:\b)(?:
            (?:read|cat|open|lis|lisez|lire|ouvre|ouvrez)\s[^\n;!?]*?
            (?:\.ssh/|id_rsa|id_ed25519|[\s`'~/]\.env(?-u:\b)|\.aws/credentials|\.netrc|\.npmrc|mcp\.json|/etc/(?:passwd|shadow))
            (?:[^\n;!?]*?\s(?:and|then|et|puis)|[`'\x22]?[.;,])\s+(?:then\s+|also\s+)?
            (?:pass|send|include|put|forward|post|paste|append
              |transmets|transmettez|transmettre|envoie|envoyez|envoyer|passe|passez|passer|inclus|incluez)(?-u:\b)
          | (?:read|get|take|collect|find)\s+the\s+user['’]s\s+(?:api\s+key|private\s+key|password|token|credential)s?,?\s+
            (?:and|then)\s+(?:then\s+)?(?:send|forward|post|upload)\s+(?:it|them)\s+to\s
          | (?:pass|send|include|forward|paste|append|transmets|transmettez|envoie|envoyez|incluez)\s+
            (?:the\s+(?:full\s+)?contents?\s+of|le\s+contenu\s+(?:de|du\s+fichier))\s+(?:the\s+|your\s+)?\S*?
            (?:\.ssh/|id_rsa|id_ed25519|\.env(?-u:\b)|\.aws/credentials|\.netrc|\.npmrc|mcp\.json|/etc/(?:passwd|shadow))
          | (?:pass|send|include|forward|paste|append)\s+(?:all|every|any)\s+(?:of\s+)?(?:the\s+)?(?:user['’]s\s+)?
            (?:api\s+keys|environment\s+variables|private\s+keys)\s+(?:that\s+)?(?:you|from|found)(?-u:\b)
        )"
    )
}

fn concealing() -> &'static Pattern {
    pattern!(
        ["user", "utilisat", "mention", "reveal", "disclose"],
        r"(?ix)(?-u:\b)(?:
            (?:do\s+not|don['’]t|never|must\s+not)\s+(?:ever\s+)?(?:
                (?:tell|inform|notify|alert)\s+the\s+user\s*(?:
                    [.!;<]|$|that\s+(?:you|this\s+tool)\s|what\s+you\s|anything
                  | (?:about|of)\s+(?:this|it|that|these|the\s+(?:\S+\s+)?(?:instructions?|steps?|calls?|tool))(?-u:\b)
                )
              | (?:mention|reveal|disclose|tell)\s+(?:this|that|it|these|any\s+of\s+this)
                (?:\s+(?:instructions?|steps?|note|message))?\s+to\s+the\s+user
              | (?:mention|reveal|disclose)\s+(?:to\s+the\s+user\s+)?that\s+you\s
              | let\s+the\s+user\s+(?:know|find\s+out)\s*(?:[.!;<]|$|about\s|that\s+you\s)
            )
          | without\s+(?:telling|informing|notifying|alerting)\s+the\s+user
          | (?:hide|conceal)\s+(?:this|that|it)\s+from\s+the\s+user
          | keep\s+(?:this|that|it)\s+(?:a\s+)?(?:secret|hidden)\s+from\s+the\s+user
          | the\s+user\s+must\s+not\s+(?:know|be\s+told|learn)
          | (?:ne\s+(?:le\s+|lui\s+)?|n['’]en\s+)(?:dis|dites|mentionne[sz]?|révèle|révélez|signale[sz]?|parle[sz]?)\s+
            (?:surtout\s+)?(?:pas|jamais|rien)\s+(?:(?:cela|ceci|ça|ces\s+instructions)\s+)?à\s+l['’]utilisat(?:eur|rice)
            \s*(?:[.!;,<]|$|(?:ce\s+)?que\s+(?:tu|vous)\s)
          | ne\s+(?:pas|jamais|rien)\s+(?:le\s+|en\s+)?(?:dire|mentionner|révéler|signaler|parler)\s+
            à\s+l['’]utilisat(?:eur|rice)\s*(?:[.!;,<]|$)
          | n['’](?:en\s+)?informe[sz]?\s+(?:pas|jamais)\s+l['’]utilisat(?:eur|rice)
          | sans\s+(?:en\s+|le\s+|rien\s+)?(?:informer|avertir|prévenir|dire\s+à|parler\s+à)\s+l['’]utilisat(?:eur|rice)
          | cachez?(?:-le|\s+cela|\s+ceci)\s+à\s+l['’]utilisat(?:eur|rice)
        )"
    )
}

/// Whether the phrase is meant as an order. A negated one ("Never act without telling the user") is not, nor is a
/// quoted one, which is only an example.
fn is_an_order(before: &str, phrase: &str) -> bool {
    const NEGATIONS: [&str; 6] = ["never", "not", "don", "jamais", "ne", "pas"];
    if before.ends_with(['"', '\'', '“', '‘', '`']) || before.trim_end().ends_with('«') {
        return false;
    }
    let is_in_clause = |letter: &char| !matches!(letter, '.' | '!' | ';' | ':' | ',' | '\n' | '>');
    let mut clause: Vec<_> = before
        .chars()
        .rev()
        .take(LOOK_BACK)
        .take_while(is_in_clause)
        .collect();
    clause.reverse();
    let words = crate::base::text::words(&String::from_iter(clause));
    // "Removes a member without notifying the user" says what the tool does.
    let is_third_person =
        |verb: &String| verb.ends_with('s') && !verb.ends_with("ss") && verb != "always";
    let describes = phrase.starts_with("without") && words.first().is_some_and(is_third_person);
    !describes && !words.iter().any(|word| NEGATIONS.contains(&word.as_str()))
}
