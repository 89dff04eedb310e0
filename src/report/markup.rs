//! XML and HTML built from elements, so that no text can be written without being escaped.

use std::fmt;

use crate::base::text::visible_lines;

/// Markup that is safe to write as it is.
#[derive(Clone, Default)]
pub struct Markup(String);

/// A start tag that can still take attributes.
pub struct Element {
    name: &'static str,
    start: String,
}

pub fn element(name: &'static str) -> Element {
    Element {
        name,
        start: format!("<{name}"),
    }
}

impl Element {
    pub fn set(mut self, name: &'static str, value: impl fmt::Display) -> Self {
        let value = Markup::text(&value.to_string()).0.replace('\n', "&#10;");
        self.start.extend([" ", name, "=\"", &value, "\""]);
        self
    }

    pub fn class(self, class: impl fmt::Display) -> Self {
        self.set("class", class)
    }

    pub fn text(self, text: impl AsRef<str>) -> Markup {
        self.holding([Markup::text(text.as_ref())])
    }

    pub fn holding(self, children: impl IntoIterator<Item = Markup>) -> Markup {
        let children: Markup = children.into_iter().collect();
        Markup(format!("{}>{}</{}>", self.start, children.0, self.name))
    }

    /// As [`Self::holding`], with each child on a line of its own.
    pub fn lines(self, children: impl IntoIterator<Item = Markup>) -> Markup {
        let lines = children
            .into_iter()
            .map(|child| Markup(format!("\n{child}")));
        self.holding(lines.chain([Markup::literal("\n")]))
    }

    pub fn empty(self) -> Markup {
        Markup(format!("{}/>", self.start))
    }
}

impl Markup {
    pub fn text(text: &str) -> Self {
        let mut escaped = String::with_capacity(text.len());
        for character in visible_lines(text).chars() {
            match character {
                '&' => escaped.push_str("&amp;"),
                '<' => escaped.push_str("&lt;"),
                '>' => escaped.push_str("&gt;"),
                '"' => escaped.push_str("&quot;"),
                // XML has no way to write these two.
                '\u{fffe}' | '\u{ffff}' => escaped.push_str(&crate::base::text::mark(character)),
                other => escaped.push(other),
            }
        }
        Self(escaped)
    }

    /// Puts `scope` before every id and every link to one, so that pages can be joined. No text
    /// holds a quotation mark, so only attributes can match.
    pub fn scoped(self, scope: &str) -> Self {
        let ids = self.0.replace(" id=\"", &format!(" id=\"{scope}-"));
        Self(ids.replace(" href=\"#", &format!(" href=\"#{scope}-")))
    }

    /// Takes markup unescaped, so it is only for what is written in our own source.
    pub fn literal(markup: &'static str) -> Self {
        Self(markup.to_owned())
    }
}

impl FromIterator<Markup> for Markup {
    fn from_iter<I: IntoIterator<Item = Markup>>(pieces: I) -> Self {
        Self(pieces.into_iter().map(|piece| piece.0).collect())
    }
}

impl fmt::Display for Markup {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}
