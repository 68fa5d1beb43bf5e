//! The standard library, which is written in Scala and parsed once in a process.

use std::sync::LazyLock;

use forkwise_core::Source;

use crate::syntax::{ast::Stat, parse_file};

pub(crate) struct Library {
    pub(crate) sources: Vec<Source>,
    pub(crate) files: Vec<Vec<Stat>>,
}

macro_rules! sources {
    ($($name:literal)*) => {
        vec![$(Source::library(
            concat!("<library>/", $name, ".scala"),
            include_str!(concat!("../library/", $name, ".scala")),
        )),*]
    };
}

pub(crate) static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    let sources = sources!(
        "Any" "Predef" "Runtime" "Numbers" "String" "Exceptions" "Option" "Ordering" "Iterable"
        "Seq" "List" "Vector" "Range" "Set" "Map" "Iterator" "LazyList" "Buffers" "Tables"
        "StringBuilder" "Format" "Regex" "Java" "Util" "Hashing" "Sorted" "Enumeration"
    );
    let parse = |source| parse_file(source).unwrap_or_else(|error| panic!("{error}"));
    Library { files: sources.iter().map(parse).collect(), sources }
});
