//! Tests of the front end, which run no program.

use forkwise_core::Name;

use super::{Compiler, ValueId};
use crate::library;

#[test]
fn every_definition_of_the_library_is_well_typed() {
    let mut compiler =
        Compiler::new().unwrap_or_else(|it| panic!("{}", it.within(library::sources())));
    let mut errors = Vec::new();
    for name in library::names() {
        errors.extend(compiler.load_library(Name::new(name)).err());
    }
    for id in (0..compiler.values.len()).map(ValueId) {
        errors.extend(compiler.check_value(id).err());
    }
    let show = |error: forkwise_core::Diagnostic| error.within(library::sources()).to_string();
    let errors: Vec<_> = errors.into_iter().map(show).collect();
    assert!(errors.is_empty(), "{}", errors.join("\n"));
}
