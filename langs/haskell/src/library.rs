//! The modules that are built in. They are written in Haskell, and each is parsed when first wanted.

use std::sync::{LazyLock, OnceLock};

use forkwise_core::{Source, Width};
use indexmap::IndexMap;

use crate::syntax::{ast, parse_module};

macro_rules! files {
    ($($path:literal)*) => {
        &[$(($path, include_str!(concat!("../library/", $path, ".hs"))),)*]
    };
}

const FILES: &[(&str, &str)] = files! {
    "Control/Applicative" "Control/Arrow" "Control/Monad" "Control/Monad/Fail" "Data/Bifunctor"
    "Data/Bool" "Data/Char" "Data/Either" "Data/Eq" "Data/Foldable" "Data/Function" "Data/Functor"
    "Data/Functor/Const" "Data/Functor/Identity" "Data/List" "Data/List/NonEmpty" "Data/Map"
    "Data/Map/Lazy" "Data/Map/Strict" "Data/Maybe" "Data/Monoid" "Data/Ord" "Data/Ratio"
    "Data/Semigroup" "Data/Set" "Data/String" "Data/Traversable" "Data/Tuple" "Forkwise/Base"
    "Forkwise/Floating" "Forkwise/IO" "Forkwise/List" "Forkwise/Monad" "Forkwise/Number"
    "Forkwise/Read" "Forkwise/Show" "Forkwise/Sort" "Forkwise/Tree" "Prelude" "Test/LazySmallCheck"
    "Test/QuickCheck" "Test/QuickCheck/All" "Test/QuickCheck/Arbitrary" "Test/QuickCheck/Function"
    "Test/QuickCheck/Gen" "Test/QuickCheck/Modifiers" "Test/QuickCheck/Property" "Text/Read"
    "Text/Show"
};

/// Each of these is a module for every one of [`FIXED`].
const TEMPLATES: &[(&str, &str)] = files! { "Forkwise/Fixed" };

pub(crate) const FIXED: [(&str, Width); 9] = [
    ("Int8", Width::I8),
    ("Int16", Width::I16),
    ("Int32", Width::I32),
    ("Int64", Width::I64),
    ("Word", Width::U64),
    ("Word8", Width::U8),
    ("Word16", Width::U16),
    ("Word32", Width::U32),
    ("Word64", Width::U64),
];

struct Entry {
    text: &'static str,
    fixed: Option<(&'static str, Width)>,
    parsed: OnceLock<(Source, ast::Module)>,
}

static MODULES: LazyLock<IndexMap<String, Entry>> = LazyLock::new(|| {
    let entry = |path: &str, text, fixed| {
        (path.replace('/', "."), Entry { text, fixed, parsed: OnceLock::new() })
    };
    let plain = FILES.iter().map(|(path, text)| entry(path, *text, None));
    let fixed = TEMPLATES.iter().flat_map(|(path, text)| {
        FIXED.map(|fixed| entry(&path.replace("Fixed", fixed.0), *text, Some(fixed)))
    });
    plain.chain(fixed).collect()
});

/// The module called `name`, if the library has one.
pub(crate) fn module(name: &str) -> Option<&'static ast::Module> {
    let entry = MODULES.get(name)?;
    let (_, module) = entry.parsed.get_or_init(|| {
        let text = match entry.fixed {
            Some((ty, width)) => instantiate(entry.text, ty, width),
            None => entry.text.to_owned(),
        };
        let source = Source::library(format!("{}.hs", name.replace('.', "/")), text);
        let module = parse_module(&source).unwrap_or_else(|error| panic!("{error}"));
        (source, module)
    });
    Some(module)
}

/// The names of all its modules.
pub(crate) fn names() -> impl Iterator<Item = &'static str> {
    MODULES.keys().map(String::as_str)
}

/// The sources of the modules that have been wanted so far.
pub(crate) fn sources() -> impl Iterator<Item = &'static Source> {
    MODULES.values().filter_map(|entry| Some(&entry.parsed.get()?.0))
}

fn instantiate(template: &str, ty: &str, width: Width) -> String {
    let (least, greatest) = width.range().expect("the width is fixed");
    template
        .replace("Fixed", ty)
        .replace("fixed", &ty.to_lowercase())
        .replace("LEAST", &least.to_string())
        .replace("GREATEST", &greatest.to_string())
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_module_has_the_name_of_its_file() {
        for name in super::names() {
            assert_eq!(&*super::module(name).unwrap().name.unwrap().name, name);
        }
    }
}
