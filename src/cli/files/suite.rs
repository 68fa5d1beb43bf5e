//! Suite files, and text files with one call a line. `docs/suites.md` describes both.

use std::path::Path;

use forkwise_core::{Diagnostic, Expected, Int, Program, Source, Span, Test};
use serde_json::{Map, Value, json};

use super::read;

/// A file of this format must open in every later version.
const FORMAT: u64 = 1;

const MEND: &str = "mend it, or write it again with `suite --force`";

const LARGEST_MIB: u64 = 2048;

/// What a suite file holds.
pub(crate) struct SuiteFile {
    pub(crate) language: String,
    /// Every public function of the program that it was made from, tested or not.
    pub(crate) functions: Vec<String>,
    pub(crate) tests: Vec<Test>,
}

/// The tests of a file of either kind.
pub(crate) enum TestFile {
    Suite(SuiteFile),
    /// Each call, with its line.
    Calls(Source, Vec<Test>, Vec<Span>),
}

impl TestFile {
    pub(crate) fn read(folder: &Path, path: &Path) -> Result<TestFile, Diagnostic> {
        let source = read::source_within(&folder.join(path), &path.to_string_lossy(), LARGEST_MIB)?;
        let is_object = source
            .text()
            .trim_start()
            .strip_prefix('{')
            .is_some_and(|it| it.trim_start().starts_with('"'));
        if is_object || path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json")) {
            return SuiteFile::parse(&source).map(TestFile::Suite);
        }
        let (tests, lines) = calls(&source)?.into_iter().unzip();
        Ok(TestFile::Calls(source, tests, lines))
    }
}

impl SuiteFile {
    pub(crate) fn of(program: &Program, tests: Vec<Test>) -> SuiteFile {
        SuiteFile {
            language: program.language().to_owned(),
            functions: public_names(program),
            tests,
        }
    }

    /// Fails unless its tests are in the language of `program`.
    pub(crate) fn must_suit(&self, path: &Path, program: &Program) -> Result<(), Diagnostic> {
        let (path, theirs, ours) = (path.display(), &self.language, program.language());
        let error =
            || Diagnostic::new(format!("{path} tests a `{theirs}` program, not a `{ours}` one"));
        if theirs == ours { Ok(()) } else { Err(error()) }
    }

    /// Each test has a line of its own and no place in the source, so that `git diff` shows only
    /// the tests that have changed.
    pub(crate) fn to_text(&self) -> String {
        let (language, functions) = (json!(self.language), spaced(&json!(self.functions)));
        let tests: Vec<_> =
            self.tests.iter().map(|test| format!("\n    {}", spaced(&test_json(test)))).collect();
        format!(
            "{{\n  \"format\": {FORMAT},\n  \"language\": {language},\n  \"functions\": {functions},\n  \
             \"tests\": [{}\n  ]\n}}\n",
            tests.join(",")
        )
    }

    pub(crate) fn parse(source: &Source) -> Result<SuiteFile, Diagnostic> {
        let name = source.name();
        let value: Value =
            serde_json::from_str(source.text()).map_err(|error| not_json(source, &error))?;
        match value.get("format") {
            Some(format) if format.as_u64() == Some(FORMAT) => {}
            Some(format) => {
                let message = format!(
                    "{name} is a suite of format {format}, and this version reads format {FORMAT}"
                );
                return Err(Diagnostic::new(message)
                    .with_help("use the version that wrote it, or a later one"));
            }
            None => {
                let error = Diagnostic::new(format!("{name} is not a suite: it has no `format`"));
                return Err(error.with_help("give a file that `suite` wrote"));
            }
        }
        SuiteFile::from_json(&value)
            .map_err(|why| Diagnostic::new(format!("{name} is damaged: {why}")).with_help(MEND))
    }

    fn from_json(value: &Value) -> Result<SuiteFile, String> {
        let tests = value["tests"].as_array().ok_or("`tests` should be a list")?.iter().zip(1..);
        let tests = tests.map(|(test, number)| {
            parse_test(test).map_err(|why| format!("in test {number}, {why}"))
        });
        let (language, functions) = (text(value, "language")?, texts(value, "functions")?);
        Ok(SuiteFile { language, functions, tests: tests.collect::<Result<_, _>>()? })
    }
}

pub(crate) fn public_names(program: &Program) -> Vec<String> {
    program.functions().iter().filter(|it| it.public).map(|it| it.name.to_string()).collect()
}

/// `{"returns": …}` or `{"throws": …}`.
pub(crate) fn expected_json(expected: Option<&Expected>) -> Value {
    match expected {
        Some(Expected::Returns(value)) => json!({ "returns": value }),
        Some(Expected::Throws(error)) => json!({ "throws": error }),
        _ => Value::Null,
    }
}

/// The keys of a test, which records of the command line share.
pub(crate) fn test_json(test: &Test) -> Value {
    let mut object = Map::new();
    let mut put = |key: &str, value: Value| {
        if !value.is_null() && value != json!([]) {
            object.insert(key.to_owned(), value);
        }
    };
    put("function", json!(test.function));
    put("call", json!(test.call));
    put("input", test.input.iter().map(ToString::to_string).collect());
    put("expected", expected_json(test.expected.as_ref()));
    put("probes", json!(test.probed.as_ref().map(|it| &it.0)));
    put("observed", json!(test.probed.as_ref().map(|it| &it.1)));
    put("condition", json!(test.condition));
    put("caveats", json!(test.caveats));
    Value::Object(object)
}

/// `value` on one line, with a space after each comma and colon.
fn spaced(value: &Value) -> String {
    match value {
        Value::Array(items) => {
            format!("[{}]", items.iter().map(spaced).collect::<Vec<_>>().join(", "))
        }
        Value::Object(object) => {
            let pairs: Vec<_> =
                object.iter().map(|(key, it)| format!("{}: {}", json!(key), spaced(it))).collect();
            format!("{{{}}}", pairs.join(", "))
        }
        other => other.to_string(),
    }
}

fn parse_test(value: &Value) -> Result<Test, String> {
    let mut test = Test::new(text(value, "call")?);
    test.function = value.get("function").map(|_| text(value, "function")).transpose()?;
    (test.condition, test.caveats) = (texts(value, "condition")?, texts(value, "caveats")?);
    let input = texts(value, "input")?;
    test.input =
        integers(input.iter().map(String::as_str)).ok_or("`input` should hold integers")?;
    let expected = &value["expected"];
    test.expected = Some(match (expected.get("returns"), expected.get("throws")) {
        (Some(_), None) => Expected::Returns(text(expected, "returns")?),
        (None, Some(_)) => Expected::Throws(text(expected, "throws")?),
        _ => return Err("`expected` should have either `returns` or `throws`".into()),
    });
    if value.get("probes").or(value.get("observed")).is_some() {
        test.probed = Some((texts(value, "probes")?, text(value, "observed")?));
    }
    Ok(test)
}

fn text(object: &Value, key: &str) -> Result<String, String> {
    object[key].as_str().map(str::to_owned).ok_or_else(|| format!("`{key}` should be a string"))
}

/// A list that is absent is empty.
fn texts(object: &Value, key: &str) -> Result<Vec<String>, String> {
    let Some(list) = object.get(key) else { return Ok(Vec::new()) };
    let texts = list
        .as_array()
        .and_then(|list| list.iter().map(|it| it.as_str().map(str::to_owned)).collect());
    texts.ok_or_else(|| format!("`{key}` should be a list of strings"))
}

fn integers<'t>(texts: impl Iterator<Item = &'t str>) -> Option<Vec<Int>> {
    texts.map(|text| text.trim().parse().ok()).collect()
}

fn not_json(source: &Source, error: &serde_json::Error) -> Diagnostic {
    let text = source.text();
    let before: usize =
        text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let start = text.floor_char_boundary(before + error.column().saturating_sub(1));
    let why = error.to_string();
    let why = why.split(" at line ").next().unwrap_or_default();
    let why = if error.is_eof() { "it ends too early" } else { why };
    Diagnostic::at(source.span(start..start), format!("{} is damaged: {why}", source.name()))
        .with_help(MEND)
        .within([source])
}

/// Lines that are empty or start a comment are left out. One may end as a witness does, with
/// `--input 1,2`.
fn calls(source: &Source) -> Result<Vec<(Test, Span)>, Diagnostic> {
    let (mut tests, mut start) = (Vec::new(), 0);
    for line in source.text().split_inclusive('\n') {
        let span = source.span(start..start + line.trim_end().len());
        start += line.len();
        let line = line.trim();
        if line.is_empty() || ["#", "//", "-- "].iter().any(|comment| line.starts_with(comment)) {
            continue;
        }
        let (call, input) =
            line.rsplit_once(" --input ").map_or((line, None), |(call, it)| (call, Some(it)));
        let mut test = Test::new(call);
        if let Some(input) = input {
            let error = || {
                Diagnostic::at(span, "`--input` takes integers, as in `--input 1,2`")
                    .within([source])
            };
            test.input = integers(input.split(',')).ok_or_else(error)?;
        }
        tests.push((test, span));
    }
    Ok(tests)
}
