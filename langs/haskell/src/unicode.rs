//! What Unicode says of a character. The library deals with ASCII itself.

use std::sync::LazyLock;

use forkwise_core::{Int, Primitive, Term};
use unicode_general_category::get_general_category;

/// In the order of Haskell's `GeneralCategory`.
const CATEGORIES: [&str; 30] = [
    "Lu", "Ll", "Lt", "Lm", "Lo", "Mn", "Mc", "Me", "Nd", "Nl", "No", "Pc", "Pd", "Ps", "Pe", "Pi",
    "Pf", "Po", "Sm", "Sc", "Sk", "So", "Zs", "Zl", "Zp", "Cc", "Cf", "Cs", "Co", "Cn",
];

static PRIMITIVES: [Primitive; 3] = [
    Primitive::new("charCategory", |args| on_code(args, category)),
    Primitive::new("charUpper", |args| on_code(args, |code| recased(code, char::to_uppercase))),
    Primitive::new("charLower", |args| on_code(args, |code| recased(code, char::to_lowercase))),
];

/// The primitive called `name`, which takes one character.
pub(crate) fn primitive(name: &str) -> Option<&'static Primitive> {
    PRIMITIVES.iter().find(|it| it.name() == name)
}

/// The values at which an unknown character is tried: one of each common category.
pub(crate) fn samples() -> &'static [Int] {
    const TEXT: &str = "aA0 éÉª²¿£\u{A0}\u{80}\u{301}";
    static CODES: LazyLock<Vec<Int>> =
        LazyLock::new(|| TEXT.chars().map(|c| u32::from(c).into()).collect());
    &CODES
}

fn on_code(args: &[Term], function: fn(u32) -> u32) -> Result<Term, String> {
    let code = match args {
        [Term::Int(code)] => code.to_i64().and_then(|it| u32::try_from(it).ok()),
        _ => None,
    };
    Ok(Term::int(function(code.ok_or("expected a character")?)))
}

fn category(code: u32) -> u32 {
    let name = char::from_u32(code).map_or("Cs", |c| get_general_category(c).abbreviation());
    CATEGORIES.iter().take_while(|it| **it != name).count() as u32
}

/// A character whose other case is several characters stays as it is.
fn recased<I: ExactSizeIterator<Item = char>>(code: u32, change: fn(char) -> I) -> u32 {
    let changed = char::from_u32(code).map(change).filter(|it| it.len() == 1);
    changed.and_then(|mut it| it.next()).map_or(code, u32::from)
}
