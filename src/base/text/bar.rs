const EIGHTHS: [char; 8] = [' ', '▏', '▎', '▍', '▌', '▋', '▊', '▉'];

/// `value` out of `whole` as a bar of exactly `columns`, padded with spaces. Anything above zero
/// shows.
pub fn bar(value: usize, whole: usize, columns: usize) -> String {
    let share = value.min(whole) as f64 / whole.max(1) as f64;
    let eighths = (share * (columns * 8) as f64).round() as usize;
    let eighths = eighths.max(usize::from(value > 0));
    (0..columns)
        .map(|column| eighths.saturating_sub(column * 8))
        .map(|left| EIGHTHS.get(left).copied().unwrap_or('█'))
        .collect()
}
