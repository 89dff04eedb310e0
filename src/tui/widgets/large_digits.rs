//! Figures three rows high, to be read from across a room.

const DIGITS: [[&str; 3]; 10] = [
    ["█▀█", "█ █", "▀▀▀"],
    ["▀█ ", " █ ", "▀▀▀"],
    ["▀▀█", "█▀▀", "▀▀▀"],
    ["▀▀█", "▀▀█", "▀▀▀"],
    ["█ █", "▀▀█", "  ▀"],
    ["█▀▀", "▀▀█", "▀▀▀"],
    ["█▀▀", "█▀█", "▀▀▀"],
    ["▀▀█", "  █", "  ▀"],
    ["█▀█", "█▀█", "▀▀▀"],
    ["█▀█", "▀▀█", "▀▀▀"],
];

/// Anything but a digit, such as a group separator, becomes a gap.
pub fn large_digits(number: &str) -> [String; 3] {
    [0, 1, 2].map(|row| {
        let glyph = |letter: char| {
            letter
                .to_digit(10)
                .map_or("", |digit| DIGITS[digit as usize][row])
        };
        number.chars().map(glyph).collect::<Vec<_>>().join(" ")
    })
}
