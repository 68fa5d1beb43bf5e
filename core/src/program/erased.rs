//! A language as a trait object.

use std::sync::Arc;

use super::start::{self, Start};
use crate::diagnostic::Diagnostic;
use crate::fact::Fact;
use crate::language::{Function, Language};
use crate::name::Name;
use crate::source::{Source, Span};
use crate::term::Term;
use crate::test_case::Test;

/// The part of [`Language`] that does not name its types.
pub(super) trait AnyLanguage: Send + Sync {
    fn call(self: Arc<Self>, function: Function) -> Arc<dyn Start>;
    fn query(self: Arc<Self>, source: &Source) -> Result<Arc<dyn Start>, Diagnostic>;
    fn queries(self: Arc<Self>) -> Vec<Arc<dyn Start>>;
    fn other_uses(self: Arc<Self>) -> Option<Arc<dyn Start>>;
    fn names(&self) -> Vec<Name>;
    fn library(&self) -> Vec<Source>;
    fn show(&self, value: &Term) -> String;
    fn show_call(&self, function: &Function, args: &[Term]) -> String;
    fn show_typed_call(&self, function: &Function, args: &[Term]) -> Option<String>;
    fn is_lazy(&self) -> bool;
    fn may_keep_state(&self) -> bool;
    fn expressions(&self) -> Vec<Span>;
    fn show_fact(&self, fact: &Fact) -> String;
    fn show_output(&self, value: &Term) -> String;
    fn show_error(&self, error: &Term) -> String;
    fn error_message(&self, error: &Term) -> Option<String>;
    fn name(&self) -> &'static str;
    fn frameworks(&self) -> &'static [&'static str];
    fn emit(&self, framework: &str, name: &str, remark: &str, tests: &[Test]) -> String;
}

impl<L: Language> AnyLanguage for L {
    fn call(self: Arc<Self>, function: Function) -> Arc<dyn Start> {
        start::of_function(self, function)
    }

    fn query(self: Arc<Self>, source: &Source) -> Result<Arc<dyn Start>, Diagnostic> {
        let query = self.parse_query(source)?;
        Ok(start::of_query(self, query))
    }

    fn queries(self: Arc<Self>) -> Vec<Arc<dyn Start>> {
        let start = |query| start::of_query(self.clone(), query);
        Language::queries(&*self).into_iter().map(start).collect()
    }

    fn other_uses(self: Arc<Self>) -> Option<Arc<dyn Start>> {
        Language::other_uses(&*self).map(|query| start::of_query(self, query))
    }

    fn names(&self) -> Vec<Name> {
        Language::names(self)
    }

    fn library(&self) -> Vec<Source> {
        Language::library(self)
    }

    fn show(&self, value: &Term) -> String {
        Language::show(self, value)
    }

    fn show_call(&self, function: &Function, args: &[Term]) -> String {
        Language::show_call(self, function, args)
    }

    fn show_typed_call(&self, function: &Function, args: &[Term]) -> Option<String> {
        Language::show_typed_call(self, function, args)
    }

    fn is_lazy(&self) -> bool {
        L::IS_LAZY
    }

    fn may_keep_state(&self) -> bool {
        Language::may_keep_state(self)
    }

    fn expressions(&self) -> Vec<Span> {
        Language::expressions(self)
    }

    fn show_fact(&self, fact: &Fact) -> String {
        Language::show_fact(self, fact)
    }

    fn show_output(&self, value: &Term) -> String {
        Language::show_output(self, value)
    }

    fn show_error(&self, error: &Term) -> String {
        Language::show_error(self, error)
    }

    fn error_message(&self, error: &Term) -> Option<String> {
        Language::error_message(self, error)
    }

    fn name(&self) -> &'static str {
        L::NAME
    }

    fn frameworks(&self) -> &'static [&'static str] {
        L::FRAMEWORKS
    }

    fn emit(&self, framework: &str, name: &str, remark: &str, tests: &[Test]) -> String {
        Language::emit(self, framework, name, remark, tests)
    }
}
