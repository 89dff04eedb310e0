//! Exact arithmetic on numbers as they are spelled. `1e999999999` is never written out.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use serde_json::{Number, Value};

/// `digits` times ten to the `exponent`, with no zero at either end of `digits`.
#[derive(PartialEq, Eq, Hash)]
struct Decimal {
    negative: bool,
    digits: Vec<u8>,
    exponent: i128,
}

impl Decimal {
    fn new(number: &Number) -> Self {
        let text = number.as_str();
        let (mantissa, power) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let endless = if power.starts_with('-') {
            i64::MIN
        } else {
            i64::MAX
        };
        let decimals = mantissa.split_once('.').map_or(0, |(_, it)| it.len());
        let mut exponent = i128::from(power.parse().unwrap_or(endless)) - decimals as i128;
        let all = mantissa
            .bytes()
            .filter(u8::is_ascii_digit)
            .map(|it| it - b'0');
        let mut digits: Vec<_> = all.skip_while(|digit| *digit == 0).collect();
        while digits.pop_if(|digit| *digit == 0).is_some() {
            exponent += 1;
        }
        Self {
            negative: text.starts_with('-') && !digits.is_empty(),
            exponent: if digits.is_empty() { 0 } else { exponent },
            digits,
        }
    }

    fn magnitude(&self) -> (bool, i128, &[u8]) {
        let order = self.exponent + self.digits.len() as i128;
        (!self.digits.is_empty(), order, &self.digits)
    }
}

pub fn compare_numbers(left: &Number, right: &Number) -> Ordering {
    if let (Some(left), Some(right)) = (left.as_i64(), right.as_i64()) {
        return left.cmp(&right);
    }
    let (left, right) = (Decimal::new(left), Decimal::new(right));
    match (left.negative, right.negative) {
        (false, false) => left.magnitude().cmp(&right.magnitude()),
        (true, true) => right.magnitude().cmp(&left.magnitude()),
        (left, right) => right.cmp(&left),
    }
}

pub fn is_integer(number: &Number) -> bool {
    !number.as_str().contains(['.', 'e', 'E']) || Decimal::new(number).exponent >= 0
}

/// Whether `number` is a multiple of `step`. `None` where the step is zero or has too many digits to divide by.
pub(super) fn is_multiple(number: &Number, step: &Number) -> Option<bool> {
    const MOST_DIGITS: usize = 36;
    let (number, step) = (Decimal::new(number), Decimal::new(step));
    if step.digits.is_empty() || step.digits.len() > MOST_DIGITS {
        return None;
    }
    let Ok(zeros) = u128::try_from(number.exponent - step.exponent) else {
        return Some(number.digits.is_empty());
    };
    let append = |number: u128, digit: u8| number * 10 + u128::from(digit);
    let divisor = step.digits.into_iter().fold(0, append);
    // A divisor that fits 128 bits holds fewer than 128 twos and fives: more zeros change nothing.
    let zeros = std::iter::repeat_n(0, zeros.min(128) as usize);
    let digits = number.digits.into_iter().chain(zeros);
    Some(digits.fold(0, |rest, digit| append(rest, digit) % divisor) == 0)
}

/// Equality as JSON Schema has it: `1` equals `1.0`, and the order of members does not count.
pub fn same_value(left: &Value, right: &Value) -> bool {
    match (left, right) {
        (Value::Number(left), Value::Number(right)) => compare_numbers(left, right).is_eq(),
        (Value::Array(left), Value::Array(right)) => {
            left.len() == right.len() && left.iter().zip(right).all(|(a, b)| same_value(a, b))
        }
        (Value::Object(left), Value::Object(right)) => {
            let agrees = |(name, a)| right.get::<String>(name).is_some_and(|b| same_value(a, b));
            left.len() == right.len() && left.iter().all(agrees)
        }
        _ => left == right,
    }
}

/// A value that hashes and compares by [`same_value`].
pub struct ByValue<'a>(pub &'a Value);

impl PartialEq for ByValue<'_> {
    fn eq(&self, other: &Self) -> bool {
        same_value(self.0, other.0)
    }
}

impl Eq for ByValue<'_> {}

impl Hash for ByValue<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self.0 {
            Value::Number(number) => Decimal::new(number).hash(state),
            Value::Array(items) => items.iter().for_each(|item| ByValue(item).hash(state)),
            Value::Object(members) => {
                let mut sorted: Vec<_> = members.iter().collect();
                sorted.sort_by_key(|(name, _)| *name);
                for (name, member) in sorted {
                    (name, ByValue(member)).hash(state);
                }
            }
            other => other.hash(state),
        }
    }
}
