//! Tests of the front end, which run no program.

mod errors;
mod sizes;
mod types;

use forkwise_core::{Diagnostic, Name, Source};

use super::entities::Definition;
use super::{Compiler, Mode, ValueId};
use crate::library;

/// A program, in which a line `-- Name.hs` starts another file.
fn load(text: &str) -> Result<Compiler, String> {
    let mut files = vec![("Main.hs", String::new())];
    for line in text.lines() {
        match line.strip_prefix("-- ").filter(|it| it.ends_with(".hs")) {
            Some(name) => files.push((name, String::new())),
            None => files.last_mut().unwrap().1 += &format!("{line}\n"),
        }
    }
    let sources: Vec<_> = files.into_iter().map(|(name, text)| Source::new(name, text)).collect();
    Compiler::load(&sources).map_err(|error| error.within(&sources).to_string())
}

fn value(compiler: &Compiler, name: &str) -> ValueId {
    compiler.modules[compiler.user_modules[0].0].own.values[&Name::new(name)]
}

fn whole_library() -> Compiler {
    let show = |error: Diagnostic| error.within(library::sources()).to_string();
    let mut compiler = Compiler::new().map_err(show).unwrap();
    for name in library::names() {
        compiler.load_library(Name::new(name)).map_err(show).unwrap();
    }
    compiler
}

#[test]
fn every_definition_of_the_library_is_well_typed() {
    let mut compiler = whole_library();
    for id in (1..compiler.values.len()).map(ValueId) {
        let error =
            compiler.check_value(id).err().map(|it| it.within(library::sources()).to_string());
        assert_eq!(error, None);
        let value = &compiler.values[id.0];
        match &value.definition {
            Definition::Unsupported(why) => panic!("{}: {why}", value.name),
            Definition::Primitive(name) => {
                let is_special = ["seq", "typeName", "compareIfAny"].contains(&name.as_str());
                assert!(is_special || crate::primitives::named(name).is_some(), "{name}");
            }
            _ => {}
        }
    }
}

#[test]
fn what_is_listed_as_absent_is_so() {
    let compiler = whole_library();
    for (name, module) in &compiler.library {
        let exports = &compiler.modules[module.0].exports;
        for absent in library::absent(name).map(Name::new) {
            let is_there =
                exports.values.contains_key(&absent) || exports.types.contains_key(&absent);
            assert!(!is_there, "{name} has {absent}");
        }
    }
}

#[test]
fn only_the_library_that_is_used_is_loaded_and_compiled() {
    let mut compiler = load("f = take 2 [1 :: Int ..]").unwrap();
    assert!(compiler.library.len() <= 10);
    let query = compiler.query(&Source::new("query", "f")).unwrap();
    compiler.compile_query(&query, Mode::Fast);
    assert!(compiler.take_new_globals().len() < 30);
    let checked =
        compiler.values.iter().filter(|it| matches!(it.definition, Definition::Checked(_)));
    assert!(checked.count() < 30);
}
