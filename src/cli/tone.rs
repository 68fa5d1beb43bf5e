//! The colours of verdicts, on a terminal and on a page.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tone {
    Plain,
    Good,
    /// Worth a look, but no fault.
    Odd,
    Bad,
}

impl Tone {
    /// That of a verdict's word.
    pub(super) fn of(verdict: &str) -> Tone {
        match verdict {
            "holds" | "equivalent" | "reached" => Tone::Good,
            "fails" | "differs" | "invalid" | "unreachable" | "missed" => Tone::Bad,
            _ => Tone::Odd,
        }
    }
}
