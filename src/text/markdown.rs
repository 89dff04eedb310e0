//! Markdown laid out as styled lines, with the place in the source of each piece.
