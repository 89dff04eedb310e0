//! Figures three rows tall, to be read from across a room.

const DIGITS: [[&str; 3]; 10] = [
    ["┏━┓", "┃ ┃", "┗━┛"],
    ["╺┓ ", " ┃ ", "╺┻╸"],
    ["╺━┓", "┏━┛", "┗━╸"],
    ["╺━┓", " ━┫", "╺━┛"],
    ["╻ ╻", "┗━┫", "  ╹"],
    ["┏━╸", "┗━┓", "╺━┛"],
    ["┏━╸", "┣━┓", "┗━┛"],
    ["╺━┓", "  ┃", "  ╹"],
    ["┏━┓", "┣━┫", "┗━┛"],
    ["┏━┓", "┗━┫", "╺━┛"],
];

/// Whatever is not a digit, such as a separator, stays as it is on the bottom row.
pub fn tall(number: &str) -> [String; 3] {
    std::array::from_fn(|row| {
        let piece = |letter: char| match letter.to_digit(10) {
            Some(digit) => format!("{} ", DIGITS[digit as usize][row]),
            None if row == 2 => letter.to_string(),
            None => " ".to_owned(),
        };
        number.chars().map(piece).collect()
    })
}
