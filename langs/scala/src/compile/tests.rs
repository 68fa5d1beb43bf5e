//! The library is read only as far as it is used, so nothing else would find a slip in it.

use super::Compiler;
use super::symbols::ClassId;
use crate::ir::Kind;
use crate::library::LIBRARY;

#[test]
fn all_of_the_library_resolves() {
    let mut compiler = Compiler::new(&LIBRARY.files, &[], &[]);
    let mut next = 0;
    while next < compiler.classes.len() {
        compiler.check_class(ClassId(next));
        next += 1;
    }
    let placed =
        |error: &forkwise_core::Diagnostic| error.clone().within(&LIBRARY.sources).to_string();
    let mut slips: Vec<_> = compiler.errors.iter().map(placed).collect();
    for function in compiler.globals.values().flatten() {
        function.body.walk(|expr| {
            if let Kind::Unsupported(what) = &expr.kind {
                let is_meant =
                    LIBRARY.sources.iter().any(|it| it.text().contains(&format!("\"{what}\"")));
                let slip = placed(&forkwise_core::Diagnostic::at(expr.span, &**what));
                slips.extend((!is_meant).then_some(slip));
            }
            true
        });
    }
    slips.sort();
    assert!(slips.is_empty(), "{}", slips.join("\n"));
}
