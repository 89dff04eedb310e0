//! Example values that fit a format or a field's name. Addresses and numbers are those reserved for documentation, so
//! none reaches anybody. In a sample, `#` is a digit and `|` separates alternatives: each field gets its own.

use crate::base::text::words;

const DATE_TIME: &str = "2025-01-1#T09:30:00Z";
const DATE: &str = "2025-01-1#";
const EMAIL: &str = "someone#@example.invalid";
const HOST: &str = "host#.example.invalid";
const ADDRESS: &str = "https://example.invalid/page#";
const UUID: &str = "00000000-0000-4000-8000-00000000000#";

pub fn of_format(format: &str, seed: usize) -> Option<String> {
    let samples = match format {
        "date-time" => DATE_TIME,
        "date" => DATE,
        "time" => "1#:30:00Z",
        "duration" => "PT#H",
        "email" | "idn-email" => EMAIL,
        "hostname" | "idn-hostname" => HOST,
        "ipv4" => "192.0.2.#",
        "ipv6" => "2001:db8::#",
        "uri" | "url" | "iri" | "uri-reference" | "uri-template" => ADDRESS,
        "uuid" => UUID,
        "json-pointer" => "/example#",
        "relative-json-pointer" => "0/example#",
        _ => return None,
    };
    Some(pick(samples, seed))
}

/// A sample that suits the last words of `name`, such as an address for `home_url`, or else repeats the name.
pub fn text_named(name: &str, seed: usize) -> Option<String> {
    let words = words(name);
    let samples = match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => return None,
        [.., "email" | "emails" | "mail" | "courriel"] | [.., "email", "address"] => EMAIL,
        [.., "phone" | "telephone" | "mobile"] | [.., "phone", "number"] => "+3319900000#",
        [.., "iban"] => "FR7630006000011234567890189|GB82WEST12345698765432|DE89370400440532013000",
        [.., "card", "number"] => "4242424242424242|5555555555554444",
        [.., "url" | "uri" | "link" | "website"] => ADDRESS,
        [.., "host" | "hostname" | "domain"] => HOST,
        [.., "ip"] | [.., "ip", "address"] => "192.0.2.#",
        [.., "uuid"] => UUID,
        [.., "birthday" | "birthdate" | "dob" | "birth"] | [.., "birth", "date"] => "1990-06-1#",
        [.., "date" | "day"] | ["date", ..] => DATE,
        [.., "timestamp" | "datetime" | "at" | "since" | "until"] => DATE_TIME,
        [.., "timezone" | "tz"] | [.., "time", "zone"] => "Europe/Paris|America/Toronto",
        [.., "firstname" | "prenom"] | [.., "first" | "given", "name"] => "Camille|Dominique",
        [.., "lastname" | "surname"] | [.., "last" | "family", "name"] => "Tremblay|Lefebvre",
        [.., "full" | "customer" | "client" | "contact", "name"] | ["customer" | "author"] => {
            "Jane Doe|John Roe|Mary Major"
        }
        [.., "street" | "address" | "adresse"] => "1# Example Street",
        [.., "city" | "ville"] => "Paris|Lyon|Ottawa",
        [.., "zip" | "zipcode" | "postcode"] | [.., "zip" | "postal", "code"] => "7500#",
        [.., "country" | "pays"] | [.., "country", "code"] => "FR|CA|BE",
        [.., "currency" | "devise"] | [.., "currency", "code"] => "EUR|CAD|USD",
        [.., "language" | "lang" | "locale"] => "en|fr",
        [.., "color" | "colour"] => "teal|coral",
        _ => {
            let number = if seed == 0 {
                String::new()
            } else {
                (seed + 1).to_string()
            };
            return Some(format!("example{number}-{}", words.join("-")));
        }
    };
    Some(pick(samples, seed))
}

pub fn number_named(name: &str) -> Option<f64> {
    Some(match words(name).last()?.as_str() {
        "offset" | "skip" => 0.0,
        "quantity" | "qty" => 2.0,
        "limit" | "size" | "results" => 10.0,
        "percent" | "percentage" => 20.0,
        "timeout" | "seconds" => 30.0,
        "age" => 36.0,
        "amount" | "price" | "total" => 120.0,
        "year" => 2025.0,
        "port" => 8080.0,
        "lat" | "latitude" => 48.85,
        "lon" | "lng" | "longitude" => 2.35,
        _ => return None,
    })
}

fn pick(samples: &str, seed: usize) -> String {
    let sample = samples.split('|').cycle().nth(seed).unwrap_or(samples);
    sample.replace('#', &(seed % 9 + 1).to_string())
}
