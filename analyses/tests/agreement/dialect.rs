//! Scala and Haskell programs, from their grammars. A load costs more than most properties do, so
//! one file holds several programs, which share only its prelude.

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;
use std::sync::LazyLock;

use fastrand::Rng;
use forkwise_analyses::Target;
use forkwise_core::{Diagnostic, Entry, Program, Source};
use forkwise_haskell::Haskell;
use forkwise_scala::Scala;

use crate::grammar::{Draft, Grammar};
use crate::runner::Generator;
use crate::subject::{Parser, Subject};

pub(crate) struct Dialect {
    pub(crate) grammar: LazyLock<Grammar>,
    parse: Parser,
    /// How to write the call of a function on some names.
    call: fn(&str, &[&str]) -> String,
    /// Names that may get a cost of their own.
    pub(crate) costed: &'static [&'static str],
}

pub(crate) static SCALA: Dialect = Dialect {
    grammar: LazyLock::new(|| Grammar::read("scala")),
    parse: |text| Program::parse::<Scala>(&[Source::new("Generated.scala", text)]),
    call: |function, args| format!("{function}({})", args.join(", ")),
    costed: &["scala.Some", "Node", "Red"],
};

pub(crate) static HASKELL: Dialect = Dialect {
    grammar: LazyLock::new(|| Grammar::read("haskell")),
    parse: |text| Program::parse::<Haskell>(&[Source::new("Generated.hs", text)]),
    call: |function, args| format!("{function} {}", args.join(" ")),
    costed: &["Just", "Node", "Red"],
};

/// Where the subjects of a dialect start.
#[derive(Clone, Copy)]
pub(crate) enum Start {
    Function,
    /// In a lazy language, one in four has arguments that may be undefined.
    PartialFunction,
    /// At an equation between the function's call and an unknown.
    Query,
}

impl Generator for (&'static Dialect, Start) {
    fn subjects(&self, seeds: Range<u64>) -> Vec<Subject> {
        let (dialect, start) = *self;
        let draft = |seed| {
            let mut rng = Rng::with_seed(seed);
            let draft = dialect.grammar.program(rng.u32(3..12), &mut rng);
            ((seed, draft), rng)
        };
        let (drafts, rngs): (_, Vec<_>) = seeds.map(draft).unzip();
        let loaded = load(dialect, start, drafts).unwrap_or_else(|error| panic!("{error}"));
        loaded.into_iter().zip(rngs).map(|(drafted, rng)| Subject::drafted(drafted, rng)).collect()
    }
}

/// One program in a loaded file. Its twin, which differs in one expression, is there too.
#[derive(Clone)]
pub(crate) struct Drafted {
    pub(crate) dialect: &'static Dialect,
    start: Start,
    seed: u64,
    draft: Draft,
    /// Where it is in the file.
    bytes: Range<usize>,
    program: Program,
    /// Those of the whole file.
    branches: Rc<OnceCell<Vec<Target>>>,
}

fn load(
    dialect: &'static Dialect,
    start: Start,
    drafts: Vec<(u64, Draft)>,
) -> Result<Vec<Drafted>, String> {
    let (prelude, mut places) = (dialect.grammar.prelude(), Vec::new());
    let mut text = prelude.clone();
    for (seed, draft) in &drafts {
        let start = text.len();
        text += &format!("{}\n", draft.text(&seed.to_string()));
        places.push(start..text.len());
        text += &twin(*seed, draft);
    }
    let refusal = |error: Diagnostic| format!("{}{error}", &text[prelude.len()..]);
    let (program, branches) = ((dialect.parse)(&text).map_err(refusal)?, Rc::default());
    let drafted = drafts.into_iter().zip(places).map(|((seed, draft), bytes)| {
        let (program, branches) = (program.clone(), Rc::clone(&branches));
        Drafted { dialect, start, seed, draft, bytes, program, branches }
    });
    Ok(drafted.collect())
}

fn twin(seed: u64, draft: &Draft) -> String {
    format!("{}\n", draft.twin(&mut Rng::with_seed(seed)).text(&format!("{seed}b")))
}

impl Drafted {
    pub(crate) fn text(&self) -> String {
        self.program.files()[0].text()[self.bytes.clone()].to_owned()
    }

    pub(crate) fn unnumbered(&self) -> String {
        self.draft.text("")
    }

    pub(crate) fn query(&self) -> Option<String> {
        let Start::Query = self.start else { return None };
        let (name, arity) = (format!("main{}", self.seed), self.function("").unknowns().len());
        Some(format!("{} == r", (self.dialect.call)(&name, &["p", "q"][..arity])))
    }

    pub(crate) fn entry(&self) -> Entry {
        let query = |query: String| self.program.query(&query).unwrap_or_else(|it| panic!("{it}"));
        self.query().map_or_else(|| self.function(""), query)
    }

    pub(crate) fn twin(&self) -> (Entry, String) {
        (self.function("b"), twin(self.seed, &self.draft))
    }

    fn function(&self, suffix: &str) -> Entry {
        let entry = self.program.function(&format!("main{}{suffix}", self.seed)).unwrap();
        match self.start {
            Start::PartialFunction if self.seed.is_multiple_of(4) => entry.partial(),
            _ => entry,
        }
    }

    pub(crate) fn branches(&self) -> Vec<Target> {
        let all = self.branches.get_or_init(|| Target::branches(&self.program).unwrap());
        all.iter().filter(|it| self.bytes.contains(&it.span().bytes().start)).cloned().collect()
    }

    pub(crate) fn smaller(&self) -> impl Iterator<Item = Drafted> {
        let loaded = |draft| load(self.dialect, self.start, vec![(self.seed, draft)]).ok()?.pop();
        self.draft.smaller().into_iter().filter_map(loaded)
    }
}
