//! The tests of a suite.

use forkwise_core::{Expected, Test};

/// The call of `test` with its input, as a line of a file of calls.
pub(crate) fn call_text(test: &Test) -> String {
    let input: Vec<_> = test.input.iter().map(ToString::to_string).collect();
    if input.is_empty() {
        test.call.clone()
    } else {
        format!("{} --input {}", test.call, input.join(","))
    }
}

/// What follows the call of `test` in a sentence.
pub(crate) fn expected_text(test: &Test) -> String {
    match &test.expected {
        Some(Expected::Returns(value)) => {
            format!("returns {value}{}", probed(test, test.probed.as_ref().map(|it| &it.1)))
        }
        Some(Expected::Throws(error)) => format!("throws {error}"),
        _ => String::new(),
    }
}

/// What was `seen` of a result that is not plain data, after a comma.
pub(crate) fn probed(test: &Test, seen: Option<&String>) -> String {
    let Some(((probes, _), seen)) = test.probed.as_ref().zip(seen) else { return String::new() };
    if probes.is_empty() {
        return format!(", seen as {seen}");
    }
    let verb = if seen.starts_with("throws ") { "" } else { "gives " };
    format!(", which {verb}{seen} when applied to {}", probes.join(", "))
}
