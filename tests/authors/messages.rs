//! A snapshot of each message to the author of an interpreter, after the Rust that earns it.

use forkwise::analyses::{self, Error, LawReport, Options, check_laws};
use forkwise::{
    Bounds, CommandLine, Entry, Int, IntOp, Oracle, Outcome, Program, Source, Term, Width, testing,
};

use crate::common::{Desk, snapshot};
use crate::mistakes::Mistaken;

/// The arm of the interpreter for `mistake`.
fn rust(mistake: &str) -> String {
    let (start, indent) = (format!("\"{mistake}\" =>"), " ".repeat(12));
    let source = include_str!("mistakes.rs");
    let Some(at) = source.rfind(&start) else { return String::new() };
    let mut lines = source[at..].lines().map(|line| line.strip_prefix(&indent).unwrap_or(line));
    let first = lines.next().into_iter();
    let arm = first.chain(lines.take_while(|line| !line.starts_with(['"', '_'])));
    arm.map(|line| format!("{line}\n")).collect()
}

fn desk(mistake: &str) -> Desk {
    Desk::of(&[("a.mistake", mistake)]).using(CommandLine::new().language::<Mistaken>())
}

fn function(mistake: &str) -> Entry {
    let program = Program::parse::<Mistaken>(&[Source::new("a.mistake", mistake)]).unwrap();
    program.function("f").unwrap()
}

fn checked(mistake: &str) -> Result<LawReport, Error> {
    check_laws(&function(mistake), &Options::default())
}

#[test]
fn a_lawful_interpreter_passes() {
    let report = checked("none").unwrap();
    assert_eq!((report.paths, report.stopped_by), (3, None));
    assert!(report.inputs > 3);
}

#[test]
fn check_laws_names_each_breach() {
    let mistakes = [
        "catches a throw",
        "catches a throw and returns",
        "catches a stuck test",
        "catches a stuck test and returns",
        "catches a stuck test and throws",
        "catches in a loop",
        "keeps a field",
        "captures in a global",
        "jumps out of a function",
        "recurses on a value",
        "recurses for ever",
        "loops on a value",
        "counts in Rust",
    ];
    let told = mistakes.map(|it| format!("{}=> {}\n", rust(it), checked(it).expect_err(it)));
    snapshot("authors", "laws", &told.join("\n"));
}

#[test]
fn a_command_names_each_mistake() {
    let cases = [
        ("catches a throw", "run a.mistake main"),
        ("jumps out of a function", "run a.mistake main"),
        ("counts in Rust", "paths a.mistake f"),
        ("hides a guard", "run a.mistake main"),
        ("reads what is no cell", "run a.mistake main"),
        ("shifts backward", "run a.mistake main"),
        ("makes no value in a primitive", "run a.mistake main"),
        ("gives a primitive a cell", "run a.mistake main --direction backward"),
        ("curries no parameters", "run a.mistake main --direction backward"),
        ("has endless types", "paths a.mistake f"),
        ("builds no value", "paths a.mistake f"),
        ("cannot read its own calls", "suite a.mistake -o a.json"),
    ];
    let told = cases.map(|(mistake, command)| {
        let desk = desk(mistake);
        format!("{}{}\n{}", rust(mistake), desk.run("cat a.mistake"), desk.run(command))
    });
    snapshot("authors", "commands", &told.join("\n"));
}

#[test]
fn a_fault_of_the_language_costs_a_class_only_one_submission() {
    let desk = desk("none");
    desk.write("class/ann.mistake", "panics in its parser");
    desk.write("class/bob.mistake", "counts in Rust");
    desk.write("class/eve.mistake", "none");
    let commands = ["grade a.mistake class --feedback notes", "cat notes/ann.txt"];
    desk.snapshot("authors", "class", &commands);
}

#[test]
fn the_library_says_how_it_was_misused() {
    let (f, options) = (function("forces"), Options::default());
    let run = |args: &[Term]| match f.run(args, Oracle::default(), &Bounds::default()).outcome {
        Outcome::Unsupported(refusal) => refusal.to_string(),
        other => panic!("{other:?}"),
    };
    let (desk, command_line) = (desk("none"), CommandLine::new().language::<Mistaken>());
    let in_desk = |error: std::io::Error| {
        error.to_string().replace(&*desk.path("").to_string_lossy(), "examples")
    };
    let no_command = testing::transcripts(&command_line, desk.path("")).map_err(in_desk);
    desk.write("a.mistake", "-- $ it paths a.mistake f\nis not parsed");
    let no_path = testing::laws::<Mistaken>(desk.path("")).map_err(in_desk);
    let too_large = IntOp::Shl.apply(Width::Unbounded, &1.into(), &Int::from(u32::MAX));
    let told = [
        ("f.run(&[], …)", run(&[])),
        ("f.run(&[Term::data(\"C\", [Term::Opaque])], …)", run(&[Term::data("C", [Term::Opaque])])),
        ("f.run(&[Term::Any], …)", run(&[Term::Any])),
        ("f.run(&[Term::Unknown(0)], …)", run(&[Term::Unknown(0)])),
        ("diff(&[], &f, …)", analyses::diff(&[], &f, &options).unwrap_err().to_string()),
        ("transcripts(…, \"examples\")", no_command.unwrap_err()),
        ("laws(\"examples\")", no_path.unwrap_err()),
        ("\"0x1\".parse::<Int>()", "0x1".parse::<Int>().unwrap_err().to_string()),
        ("IntOp::Shl.apply(…, 1, u32::MAX)", too_large.unwrap_err().to_string()),
    ];
    snapshot("authors", "library", &told.map(|(call, it)| format!("{call}\n=> {it}\n")).join("\n"));
}
