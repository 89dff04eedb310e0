//! URI templates (RFC 6570), expanded with text values. A brace with no match is kept as it is.
//!
//! The iri-string crate refuses a variable such as `{file-path}`, which servers do declare.

use std::fmt::Write;

use serde_json::Value;

const RESERVED: &[u8] = b":/?#[]@!$&'()*+,;=";

pub struct Variable<'a> {
    pub name: &'a str,
    /// The variable is in a query or a fragment, so the address is whole without it.
    pub is_optional: bool,
}

struct Expression<'a> {
    operator: Option<char>,
    list: &'a str,
}

/// The template's variables in order, with repeats.
pub fn variables(template: &str) -> impl Iterator<Item = Variable<'_>> {
    let expressions = pieces(template).filter_map(|(_, expression)| expression);
    expressions.flat_map(|expression| {
        let is_optional = matches!(expression.operator, Some('?' | '&' | '#' | ';'));
        expression
            .variables()
            .map(move |(name, _)| Variable { name, is_optional })
    })
}

/// A variable that is not a string in `values` is left out.
pub fn expand(template: &str, values: &Value) -> String {
    let mut uri = String::new();
    for (literal, expression) in pieces(template) {
        uri.push_str(literal);
        if let Some(expression) = expression {
            expression.expand(values, &mut uri);
        }
    }
    uri
}

fn pieces(template: &str) -> impl Iterator<Item = (&str, Option<Expression<'_>>)> {
    template.split_inclusive('}').map(|piece| {
        let Some((literal, inside)) = piece.strip_suffix('}').and_then(|it| it.rsplit_once('{'))
        else {
            return (piece, None);
        };
        let operator = inside
            .chars()
            .next()
            .filter(|first| "+#./;?&".contains(*first));
        let list = &inside[operator.map_or(0, char::len_utf8)..];
        (literal, Some(Expression { operator, list }))
    })
}

impl<'a> Expression<'a> {
    /// Each name, with how many characters of its value are used.
    fn variables(&self) -> impl Iterator<Item = (&'a str, usize)> + use<'a> {
        let variables = self.list.split(',').map(|variable| {
            let variable = variable.trim().trim_end_matches('*');
            let (name, length) = variable.split_once(':').unwrap_or((variable, ""));
            (name, length.parse().unwrap_or(usize::MAX))
        });
        variables.filter(|(name, _)| !name.is_empty())
    }

    fn expand(&self, values: &Value, uri: &mut String) {
        let separator = match self.operator {
            None | Some('+' | '#') => ',',
            Some('?') => '&',
            Some(same) => same,
        };
        let mut lead = self.operator.filter(|operator| *operator != '+');
        for (name, length) in self.variables() {
            let Some(value) = values[name].as_str() else {
                continue;
            };
            uri.extend(lead.replace(separator));
            match self.operator {
                Some(';') if value.is_empty() => uri.push_str(name),
                Some(';' | '?' | '&') => uri.extend([name, "="]),
                _ => {}
            }
            let value: String = value.chars().take(length).collect();
            encode(
                value.as_bytes(),
                matches!(self.operator, Some('+' | '#')),
                uri,
            );
        }
    }
}

fn encode(value: &[u8], keeps_reserved: bool, uri: &mut String) {
    for (at, byte) in value.iter().enumerate() {
        let is_hex = |pair: &[u8]| pair.iter().all(u8::is_ascii_hexdigit);
        let is_escape = *byte == b'%' && value.get(at + 1..at + 3).is_some_and(is_hex);
        let is_unreserved = byte.is_ascii_alphanumeric() || b"-._~".contains(byte);
        if is_unreserved || (keeps_reserved && (is_escape || RESERVED.contains(byte))) {
            uri.push(char::from(*byte));
        } else {
            // Writing to a string cannot fail.
            let _ = write!(uri, "%{byte:02X}");
        }
    }
}
