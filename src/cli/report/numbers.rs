//! Counts in words.

/// "no answer", "1 answer", "12,345 answers".
pub(crate) fn counted(count: u64, noun: &str) -> String {
    match count {
        0 => format!("no {noun}"),
        1 => format!("1 {noun}"),
        _ => format!("{} {noun}s", grouped(count)),
    }
}

/// "12,345".
pub(crate) fn grouped(count: u64) -> String {
    let mut digits = count.to_string();
    for end in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(end, ',');
    }
    digits
}

#[cfg(test)]
mod tests {
    #[test]
    fn counts_have_separators_and_plurals() {
        let counts = [0, 1, 999, 1000, 1234567].map(|count| super::counted(count, "path"));
        assert_eq!(counts, ["no path", "1 path", "999 paths", "1,000 paths", "1,234,567 paths"]);
    }
}
