//! What a line typed at the prompt asks for.

use forkwise_core::Diagnostic;

pub(super) const HELP: &str = "\
EXPR                 evaluate an expression
QUERY                solve for its unbound names; Enter gives the next answer, and :all the rest
:load FILE           load a file or a folder; it takes --with and --lang
:reload              load it again
:functions           list its functions
:check [NAME…]       look for a crash, or for a `prop_` function that is not true
:paths NAME          list a call for each path through a function
:diff OTHER [NAME…]  compare it with another version
:{ … :}              take several lines as one
:quit                leave, as Ctrl-D does

The other commands work too, without their FILE: :run, :solve, :explain, :reach, :show, :suite,
:replay, :score and :grade. Flags go at the end of a line, and a name may be cut short, as in :r.
Tab completes a word. Ctrl-C stops a search. Definitions go in the file, and count after :reload.";

/// A name that is cut short means the first of these that it starts.
pub(super) const COMMANDS: [&str; 17] = [
    "load",
    "reload",
    "check",
    "paths",
    "diff",
    "functions",
    "help",
    "quit",
    "solve",
    "run",
    "explain",
    "reach",
    "show",
    "suite",
    "replay",
    "score",
    "grade",
];

/// What `:show` takes.
pub(super) const VIEWS: [&str; 3] = ["tree", "cfg", "summary"];

#[derive(Debug, PartialEq)]
pub(super) enum Line {
    Blank,
    Help,
    Quit,
    Functions,
    Reload,
    Load(Vec<String>),
    /// An expression or a query, and flags.
    Expression(String, Vec<String>),
    /// The words of a command line before the file, and those after it.
    Command(Vec<&'static str>, Vec<String>),
}

impl Line {
    pub(super) fn parse(text: &str) -> Result<Line, Diagnostic> {
        let Some(rest) = text.trim().strip_prefix(':') else {
            let (expression, flags) = with_flags(text)?;
            return Ok(expression.map_or(Line::Blank, |it| Line::Expression(it, flags)));
        };
        let (name, rest) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
        Ok(match command(name)? {
            "help" => Line::Help,
            "quit" => Line::Quit,
            "functions" => Line::Functions,
            "reload" => Line::Reload,
            "load" if rest.trim().is_empty() => {
                return Err(Diagnostic::new("`:load` takes a file or a folder")
                    .with_help("`:reload` reads the same one again"));
            }
            "load" => Line::Load(words(rest)?),
            verb @ ("run" | "solve" | "explain") => {
                let (expression, flags) = with_flags(rest)?;
                Line::Command(vec![verb], expression.into_iter().chain(flags).collect())
            }
            "show" => {
                let words = words(rest)?;
                let view =
                    VIEWS.into_iter().find(|view| words.first().is_some_and(|it| it == view));
                let error = || Diagnostic::new("`:show` takes `tree`, `cfg` or `summary`");
                Line::Command(vec!["show", view.ok_or_else(error)?], words[1..].to_vec())
            }
            verb => Line::Command(vec![verb], words(rest)?),
        })
    }
}

/// The command that `name` is, or is the start of.
pub(super) fn command(name: &str) -> Result<&'static str, Diagnostic> {
    match name {
        "" | "?" => Ok("help"),
        "more" | "all" => Err(Diagnostic::new("no search is waiting to go on")),
        _ => COMMANDS.into_iter().find(|command| command.starts_with(name)).ok_or_else(|| {
            let error = Diagnostic::new(format!("there is no command `:{name}`"));
            error.with_help("`:help` lists them").suggesting(name, COMMANDS)
        }),
    }
}

/// The source text that `text` starts with, if any, and the flags after it.
fn with_flags(text: &str) -> Result<(Option<String>, Vec<String>), Diagnostic> {
    let is_flag = |&at: &usize| {
        let (before, after) = (&text[..at], &text[at + 2..]);
        let is_in_string = before.replace("\\\"", "").matches('"').count() % 2 == 1;
        before.chars().next_back().is_none_or(char::is_whitespace)
            && after.starts_with(|c: char| c.is_ascii_lowercase())
            && !is_in_string
    };
    let start = text.match_indices("--").map(|(at, _)| at).find(is_flag);
    let (source, flags) = text.split_at(start.unwrap_or(text.len()));
    Ok((Some(source.trim().to_owned()).filter(|it| !it.is_empty()), words(flags)?))
}

/// Words as a shell splits them, except that a prime at the end of a name opens no quotation.
fn words(text: &str) -> Result<Vec<String>, Diagnostic> {
    let is_quoted = text.split_whitespace().any(|word| word.starts_with(['\'', '"']));
    let text = if is_quoted { text.to_owned() } else { text.replace('\'', "\\'") };
    shlex::split(&text).ok_or_else(|| Diagnostic::new("a quotation is not closed"))
}

#[cfg(test)]
mod tests {
    use super::Line;

    fn strings(words: &[&str]) -> Vec<String> {
        words.iter().map(|word| word.to_string()).collect()
    }

    #[test]
    fn flags_end_an_expression_but_not_within_a_string_or_a_comment() {
        let cases: [(&str, &str, &[&str]); 4] = [
            ("f 1 --input 1,2", "f 1", &["--input", "1,2"]),
            ("length \"a --b\"", "length \"a --b\"", &[]),
            ("x -- why", "x -- why", &[]),
            ("a --b", "a", &["--b"]),
        ];
        for (text, source, flags) in cases {
            assert_eq!(Line::parse(text).unwrap(), Line::Expression(source.into(), strings(flags)));
        }
    }

    #[test]
    fn commands_may_be_cut_short_and_names_may_have_primes() {
        assert_eq!(Line::parse(":r").unwrap(), Line::Reload);
        assert_eq!(Line::parse(":l 'a b.pat'").unwrap(), Line::Load(strings(&["a b.pat"])));
        let check = Line::Command(vec!["check"], strings(&["go'", "sum'"]));
        assert_eq!(Line::parse(":c go' sum'").unwrap(), check);
    }
}
