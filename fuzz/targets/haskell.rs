//! Haskell's front end. A text with a bird track or a code environment is read as literate.
#![cfg_attr(fuzzing, no_main)]

forkwise_fuzz::target!(check);

fn check(bytes: &[u8]) {
    let is_code = |line: &[u8]| line.starts_with(b">") || line.starts_with(b"\\begin{code}");
    let name = if bytes.split(|byte| *byte == b'\n').any(is_code) { "Fuzz.lhs" } else { "Fuzz.hs" };
    forkwise_fuzz::front_end::<forkwise_haskell::Haskell>(name, bytes);
}
