//! Numbers as people read them.

/// For example "1 body" or "12,000 bodies".
pub fn counted(count: u64, one: &str, many: &str) -> String {
    let noun = if count == 1 { one } else { many };
    format!("{} {noun}", indicatif::HumanCount(count))
}

/// Rounds to the decimal place of the fourth significant digit of `scale`, and drops trailing
/// zeros. Numbers that share a scale thus read alike, and rounding noise beside them reads as 0.
pub fn rounded(value: f64, scale: f64) -> String {
    const DIGITS: f64 = 4.0;
    const MOST_DECIMALS: f64 = 12.0;
    let decimals = (DIGITS - 1.0 - scale.abs().log10().floor()).clamp(0.0, MOST_DECIMALS) as usize;
    let text = format!("{value:.decimals$}");
    let text = match decimals {
        0 => &text,
        _ => text.trim_end_matches('0').trim_end_matches('.'),
    };
    if text == "-0" { "0" } else { text }.to_owned()
}

/// Four significant digits.
pub fn short(value: impl Into<f64>) -> String {
    let value = value.into();
    rounded(value, value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_short_and_never_minus_zero() {
        assert_eq!(short(0.0), "0");
        assert_eq!(short(0.5), "0.5");
        assert_eq!(short(-1.23456), "-1.235");
        assert_eq!(short(120000.4), "120000");
        assert_eq!(short(0.00012344), "0.0001234");
        assert_eq!(rounded(-1e-7, 3.0), "0");
    }

    #[test]
    fn counts_agree_with_their_nouns() {
        assert_eq!(counted(1, "body", "bodies"), "1 body");
        assert_eq!(counted(12000, "body", "bodies"), "12,000 bodies");
    }
}
