//! Writes tests as a Haskell program for HUnit or hspec.
//!
//! A result is checked with `==` where its type has `Eq` and `Show`. Otherwise it is checked with a
//! pattern, which needs no instance, can stop short of an endless value, and can pick out the part
//! that throws.

use std::fmt::Write;

use forkwise_core::{
    Bounds, Errors, Expected, Function, Language, Name, Oracle, Outcome, Program, Sorts, Source,
    Term, Test, recurse,
};
use indexmap::IndexSet;

use crate::compile::{Constraint, Type};
use crate::show::{Printer, quoted};
use crate::subjects::Ending;
use crate::syntax::{ast, parse_module};
use crate::{Haskell, library};

pub(crate) const FRAMEWORKS: &[&str] = &["hspec", "hunit"];

/// The most calls of a test, as in a search.
const STEPS: u64 = 1_000_000;

/// The most parts of one result that are checked to throw.
const MOST_HOLES: usize = 8;

const LONGEST_TITLE: usize = 150;

const HEADER: &str = "\
{-# LANGUAGE BangPatterns, ExtendedDefaultRules, ViewPatterns #-}
{-# OPTIONS_GHC -w #-}";

const HELPERS: &str = r#"
-- Checks that an action throws an exception of the type with this name.
raises' :: P.String -> P.IO a -> P.IO ()
raises' name action = E.try action P.>>= P.either check (\_ -> failure' ("expected " P.++ name))
  where check (E.SomeException error) = gives' (P.show (Typeable.typeOf error)) name
"#;

pub(crate) fn source(
    haskell: &Haskell,
    framework: &str,
    stem: &str,
    remark: &str,
    tests: &[Test],
) -> String {
    let writer = Writer { haskell, program: Program::parse::<Haskell>(&haskell.sources).ok() };
    let is_hspec = framework == "hspec";
    let mut body = String::new();
    for (test, number) in tests.iter().zip(1..) {
        let title = test.title().chars().take(LONGEST_TITLE).collect::<String>();
        let (title, checks) = (string(&title), writer.checks(test).join("\n    "));
        let _ = match (is_hspec, number) {
            (true, _) => writeln!(body, "  T.it {title} P.$ do\n    {checks}"),
            (false, 1) => {
                writeln!(body, "  [ T.TestLabel {title} P.$ T.TestCase P.$ do\n    {checks}")
            }
            (false, _) => {
                writeln!(body, "  , T.TestLabel {title} P.$ T.TestCase P.$ do\n    {checks}")
            }
        };
    }
    let (module, main, gives, failure) = match is_hspec {
        true => (
            "Test.Hspec",
            format!("main = T.hspec spec'\n\nspec' :: T.Spec\nspec' = do\n{body}  P.return ()\n"),
            "T.shouldBe actual expected",
            "T.expectationFailure",
        ),
        false => (
            "Test.HUnit",
            format!(
                "main = T.runTestTTAndExit (T.TestList tests')\n\ntests' :: [T.Test]\ntests' =\n{}  ]\n",
                if body.is_empty() { "  [\n" } else { &body }
            ),
            "T.assertEqual \"\" expected actual",
            "T.assertFailure",
        ),
    };
    let mut text = format!("-- {remark}\n{HEADER}\n{}", imports(&haskell.sources, stem));
    // A test names in full what the program has not imported.
    for name in library::names().filter(|it| it.contains('.') && body.contains(&format!("{it}."))) {
        let _ = writeln!(text, "import qualified {name}");
    }
    let _ = write!(
        text,
        "import qualified Control.Exception as E\nimport qualified Data.Typeable as Typeable\n\
         import qualified Prelude as P\nimport qualified {module} as T\n\n\
         main :: P.IO ()\n{main}\n\
         gives' :: (P.Eq a, P.Show a) => a -> a -> P.IO ()\ngives' actual expected = {gives}\n\n\
         failure' :: P.String -> P.IO ()\nfailure' = {failure}\n{HELPERS}"
    );
    text
}

fn string(text: &str) -> String {
    quoted(text.chars().map(u32::from), '"')
}

/// The header and the imports that put a test in the scope of the program's modules.
fn imports(sources: &[Source], stem: &str) -> String {
    let mut modules: Vec<_> =
        sources.iter().filter_map(|it| Some((it, parse_module(it, sources).ok()?))).collect();
    let included: Vec<_> = modules.iter().flat_map(|it| it.1.includes.clone()).collect();
    modules.retain(|(source, _)| included.iter().all(|it| sources[*it].name() != source.name()));
    let name = |module: &ast::Module| module.name.map_or("Main", |it| it.name.as_str());
    let mut text = "module Main (main) where\n\n".to_owned();
    if modules.iter().any(|it| name(&it.1) == "Main") {
        let own: String = stem.chars().filter(char::is_ascii_alphanumeric).collect();
        let own = if own.starts_with(char::is_uppercase) { own } else { format!("Test{own}") };
        text = format!(
            "-- The program is the module `Main`, which must export what is tested.\n\
             -- Compile both files with `-main-is {own}`.\nmodule {own} ({own}.main) where\n\n"
        );
    }
    let mut lines = IndexSet::new();
    lines.extend(modules.iter().map(|it| format!("import {} hiding (main)", name(&it.1))));
    let own = modules.first().map_or(&[][..], |it| &it.1.imports);
    lines.extend(own.iter().filter_map(|import| written(modules[0].0, import)));
    if own.iter().all(|it| &*it.module.name != "Prelude") {
        lines.insert("import Prelude".to_owned());
    }
    text.extend(lines.into_iter().map(|line| line + "\n"));
    text
}

/// `import` on one line. Its list is taken from `source`, where it follows the module's name.
fn written(source: &Source, import: &ast::Import) -> Option<String> {
    let qualified = if import.qualified { "qualified " } else { "" };
    let alias = import.alias.map(|it| format!(" as {}", it.name)).unwrap_or_default();
    let mut line = format!("import {qualified}{}{alias}", import.module.name);
    if import.entities.is_some() {
        let rest = source.text().get(import.module.span.bytes().end..)?;
        let (rest, mut depth) = (&rest[rest.find('(')?..], 0);
        let end = rest.find(|c| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            depth == 0
        })?;
        let code = |it: &'_ str| {
            it.trim_start_matches('>').split("-- ").next().unwrap_or(it).trim().to_owned()
        };
        let list: Vec<_> = rest[..=end].lines().map(code).collect();
        line += &format!(" {}{}", if import.hiding { "hiding " } else { "" }, list.join(" "));
    }
    Some(line)
}

struct Writer<'h> {
    haskell: &'h Haskell,
    /// The same program, to run tests on.
    program: Option<Program>,
}

impl Writer<'_> {
    /// The statements of one test.
    fn checks(&self, test: &Test) -> Vec<String> {
        let Some((ending, ty)) = self.type_of(&test.call) else {
            return vec![format!("failure' {}", string("the call cannot be read"))];
        };
        let call = match ty.constructor().map(Name::as_str) {
            Some("Property") => return vec![Self::property(test)],
            _ => format!("({})", test.call),
        };
        let (start, call) = match ending {
            Ending::Action => (Some(format!("result' <- {call}")), "result'".to_owned()),
            _ => (None, call),
        };
        let checks = match (self.outcome(test), &test.expected) {
            (Some(Outcome::Returns(value)), _) => self.parts(&call, &ty, &value),
            (_, Some(Expected::Throws(class))) if start.is_some() => {
                return vec![format!("raises' {} ({})", string(class), test.call)];
            }
            (_, Some(Expected::Throws(class))) => vec![raises(class, &call)],
            _ => vec![raises("ErrorCall", &call)],
        };
        start.into_iter().chain(checks).collect()
    }

    /// A `Property` can only be run by QuickCheck, which a file that has one imports.
    fn property(test: &Test) -> String {
        let holds = test.expected == Some(Expected::Returns("True".to_owned()));
        let run = "quickCheckWithResult stdArgs {chatty = P.False} P.$ once";
        let holds = if holds { "P.True" } else { "P.False" };
        format!("({run} ({})) P.>>= \\r -> gives' (isSuccess r) {holds}", test.call)
    }

    fn type_of(&self, call: &str) -> Option<(Ending, Type)> {
        let mut catalogue = self.haskell.catalogue();
        let query = catalogue.compiler.query(&Source::new("<query>", call)).ok()?;
        Some(catalogue.ending(&query.ty))
    }

    /// What `test` gives, with each error left in its place.
    fn outcome(&self, test: &Test) -> Option<Outcome> {
        let program = self.program.as_ref()?;
        let own = program.functions().iter().find(|it| Some(&*it.name) == test.function.as_deref());
        let mut function = Function::new("test", [""; 0]);
        function.observed = own.and_then(|it| it.observed);
        // Its constructors are known to the printer only once they have been asked for.
        Sorts::new(function.observed, |name| self.haskell.constructors(name)).ok()?;
        let entry = program.expression(&test.call).ok()?.partial().as_result_of(&function);
        let bounds = Bounds::default().with_steps(STEPS);
        Some(entry.observed(Errors::ByKind).run(&[], Oracle::default(), &bounds).outcome)
    }

    /// Checks that `call`, of type `ty`, is `value`.
    fn parts(&self, call: &str, ty: &Type, value: &Term) -> Vec<String> {
        let printer = Printer::new(self.haskell);
        let is_special =
            |it: &Term| self.thrown(it).is_some() || *it == Term::elided() || printer.is_hidden(it);
        let has =
            |class| self.haskell.catalogue().compiler.holds(&Constraint::new(class, ty.clone()));
        let pattern = printer.pattern(value);
        if !value.parts().any(is_special) && !pattern.contains(" -> ") && has("Eq") && has("Show") {
            return vec![format!("gives' {call} ({pattern})")];
        }
        let why = string(&format!("expected {pattern}"));
        let whole = format!("case {call} of {{ {pattern} -> P.return (); _ -> failure' {why} }}");
        let mut holes = Vec::new();
        self.holes(value, &|hole| hole, &mut holes);
        let hole = |(class, way): &(String, Term)| {
            raises(class, &format!("(case {call} of {{ {} -> hole' }})", printer.pattern(way)))
        };
        [whole].into_iter().chain(holes.iter().map(hole)).collect()
    }

    /// The class of the error that `part` stands for.
    fn thrown(&self, part: &Term) -> Option<String> {
        let error = part.as_thrown().or((*part == Term::undefined()).then_some(part))?;
        Some(self.haskell.show_error(error))
    }

    /// Finds the parts of `term` that throw, and the way to each. `around` puts `term` in its place.
    fn holes(&self, term: &Term, around: &dyn Fn(Term) -> Term, found: &mut Vec<(String, Term)>) {
        let Term::Data(name, fields) = term else { return };
        if found.len() == MOST_HOLES || Printer::new(self.haskell).is_hidden(term) {
            return;
        } else if let Some(class) = self.thrown(term) {
            return found.push((class, around(Term::Variable("hole'".into()))));
        }
        for (index, field) in fields.iter().enumerate() {
            let around = |inner: Term| {
                let part = |it| if it == index { inner.clone() } else { Term::Any };
                recurse(|| around(Term::data(name, (0..fields.len()).map(part))))
            };
            recurse(|| self.holes(field, &around, found));
        }
    }
}

fn raises(class: &str, value: &str) -> String {
    format!("raises' {} (E.evaluate {value})", string(class))
}
