//! The modules that are built in. They are written in Haskell, and each is parsed when first wanted.

use std::sync::{LazyLock, OnceLock};

use forkwise_core::{Name, Source, Width};
use indexmap::IndexMap;

use crate::syntax::ast::{self, Declaration, Entity, Export};
use crate::syntax::parse_module;

macro_rules! files {
    ($($path:literal)*) => {
        &[$(($path, include_str!(concat!("../library/", $path, ".hs"))),)*]
    };
}

const FILES: &[(&str, &str)] = files! {
    "Control/Applicative" "Control/Arrow" "Control/DeepSeq" "Control/Exception" "Control/Monad"
    "Control/Monad/Error/Class" "Control/Monad/Except" "Control/Monad/Fail" "Control/Monad/IO/Class"
    "Control/Monad/Identity" "Control/Monad/Reader" "Control/Monad/Reader/Class" "Control/Monad/ST"
    "Control/Monad/ST/Strict" "Control/Monad/State" "Control/Monad/State/Class"
    "Control/Monad/State/Lazy" "Control/Monad/Trans" "Control/Monad/Trans/Class"
    "Control/Monad/Trans/Except" "Control/Monad/Trans/Maybe" "Control/Monad/Trans/Reader"
    "Control/Monad/Trans/State" "Control/Monad/Trans/State/Lazy" "Control/Monad/Trans/Writer"
    "Control/Monad/Trans/Writer/Lazy" "Control/Monad/Writer" "Control/Monad/Writer/Class"
    "Control/Monad/Writer/Lazy" "Data/Array" "Data/Array/Base" "Data/Array/IArray" "Data/Array/IO"
    "Data/Array/MArray" "Data/Array/ST" "Data/Array/Unboxed" "Data/Bifunctor" "Data/Bits"
    "Data/Bool" "Data/Char" "Data/Complex" "Data/Either" "Data/Eq" "Data/Foldable" "Data/Function"
    "Data/Functor" "Data/Functor/Const" "Data/Functor/Identity" "Data/IORef" "Data/Int"
    "Data/IntMap" "Data/IntMap/Lazy" "Data/IntMap/Strict" "Data/IntSet" "Data/Ix" "Data/List"
    "Data/List/NonEmpty" "Data/List/Split" "Data/Map" "Data/Map/Lazy" "Data/Map/Strict" "Data/Maybe" "Data/Monoid"
    "Data/Ord" "Data/Ratio" "Data/STRef" "Data/Semigroup" "Data/Sequence" "Data/Set" "Data/String"
    "Data/Text" "Data/Text/IO" "Data/Traversable" "Data/Tree" "Data/Tuple" "Data/Void" "Data/Word" "Debug/Trace"
    "Forkwise/Array" "Forkwise/Base" "Forkwise/Bits" "Forkwise/Exception" "Forkwise/Floating"
    "Forkwise/IArray" "Forkwise/IO" "Forkwise/Ix" "Forkwise/List" "Forkwise/MArray" "Forkwise/Monad"
    "Forkwise/Mutable" "Forkwise/Number" "Forkwise/Read" "Forkwise/Show" "Forkwise/Sort"
    "Forkwise/Text" "Forkwise/Tree" "Forkwise/Tuples" "Numeric" "Numeric/Natural" "Prelude" "System/Environment"
    "System/Exit" "System/IO" "System/IO/Error" "System/IO/Unsafe" "Test/LazySmallCheck"
    "Test/QuickCheck" "Test/QuickCheck/All" "Test/QuickCheck/Arbitrary" "Test/QuickCheck/Function"
    "Test/QuickCheck/Gen" "Test/QuickCheck/Modifiers" "Test/QuickCheck/Property" "Text/Printf"
    "Text/Read" "Text/Show"
};

/// Each of these is a module for every one of [`FIXED`].
const TEMPLATES: &[(&str, &str)] = files! { "Forkwise/Fixed" "Forkwise/FixedInstances" };

/// For each module, the names that GHC's has and ours lacks.
const ABSENT: &str = include_str!("../library/absent.txt");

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

/// How a module comes from a text.
#[derive(Clone, Copy)]
enum Variant {
    Plain,
    Fixed(&'static str, Width),
    /// The strict twin of a lazy monad.
    Strict,
}

struct Entry {
    text: &'static str,
    variant: Variant,
    parsed: OnceLock<(Source, ast::Module)>,
}

static MODULES: LazyLock<IndexMap<String, Entry>> = LazyLock::new(|| {
    let entry = |path: &str, text, variant| {
        (path.replace('/', "."), Entry { text, variant, parsed: OnceLock::new() })
    };
    let plain = FILES.iter().map(|(path, text)| entry(path, *text, Variant::Plain));
    let fixed = TEMPLATES.iter().flat_map(|(path, text)| {
        FIXED.map(|(ty, width)| entry(&path.replace("Fixed", ty), *text, Variant::Fixed(ty, width)))
    });
    let lazy =
        FILES.iter().filter(|(path, _)| path.starts_with("Control") && path.ends_with("Lazy"));
    let strict =
        lazy.map(|(path, text)| entry(&path.replace("Lazy", "Strict"), *text, Variant::Strict));
    plain.chain(fixed).chain(strict).collect()
});

/// The module called `name`, if the library has one.
pub(crate) fn module(name: &str) -> Option<&'static ast::Module> {
    let entry = MODULES.get(name)?;
    let (_, module) = entry.parsed.get_or_init(|| {
        let text = match entry.variant {
            Variant::Plain => entry.text.to_owned(),
            Variant::Fixed(ty, width) => instantiate(entry.text, ty, width),
            Variant::Strict => entry.text.replace("Lazy", "Strict").replace("~(", "("),
        };
        let source = Source::library(format!("{}.hs", name.replace('.', "/")), text);
        let module = parse_module(&source, &[]).unwrap_or_else(|error| panic!("{error}"));
        (source, module)
    });
    Some(module)
}

/// A common module that exports the function `name`.
pub(crate) fn provider(name: Name) -> Option<&'static str> {
    const COMMON: &str = "Data.List Data.Char Data.Maybe Data.Either Data.Ord Data.Function \
        Data.Ratio Data.Tuple Data.Foldable Control.Monad Control.Applicative Text.Printf Text.Read";
    let exports = |module: &ast::Module| {
        let mut list = module.exports.iter().flatten();
        let defines =
            |it: &Declaration| matches!(it, Declaration::Function(it) if it.name.name == name);
        list.any(|export| match export {
            Export::Entity(entity) => matches!(entity, Entity::Value(it) if it.name == name),
            Export::Module(_) => module.declarations.iter().any(defines),
        })
    };
    COMMON.split(' ').find(|it| module(it).is_some_and(exports))
}

/// What a program may import from `module`, but not run.
pub(crate) fn absent(module: &str) -> impl Iterator<Item = &'static str> {
    let mut entries = ABSENT.split("\n\n").map(str::split_ascii_whitespace);
    entries
        .find_map(|mut words| (words.next() == Some(module)).then_some(words))
        .into_iter()
        .flatten()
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
        .replace("WIDTH", &(greatest - least).count_ones().to_string())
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
