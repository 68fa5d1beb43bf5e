//! Interned names for constructors, functions and sorts.

use std::fmt;
use std::ops::Deref;
use std::sync::LazyLock;

use internment::Intern;

/// An interned string: one word wide, `Copy`, and compared by address.
///
/// Making one takes a hash and a lock, so a parser should store names in its syntax tree rather
/// than leave the interpreter to convert strings.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Name(Intern<String>);

impl Name {
    /// The name spelt `text`.
    pub fn new(text: &str) -> Name {
        Name(Intern::from_ref(text))
    }

    /// The constructor of a Boolean. In every language these are `true` and `false`.
    pub fn boolean(truth: bool) -> Name {
        static BOOLEANS: LazyLock<[Name; 2]> = LazyLock::new(|| ["false", "true"].map(Name::new));
        BOOLEANS[usize::from(truth)]
    }

    /// The spelling.
    pub fn as_str(self) -> &'static str {
        self.0.as_ref()
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        self
    }
}

impl From<&str> for Name {
    fn from(text: &str) -> Name {
        Name::new(text)
    }
}

impl From<&String> for Name {
    fn from(text: &String) -> Name {
        Name::new(text)
    }
}

impl From<&Name> for Name {
    fn from(name: &Name) -> Name {
        *name
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}
