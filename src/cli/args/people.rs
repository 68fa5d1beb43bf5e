//! The flags of what is only for people: the prompt, the page and shell completions.

use std::path::{Path, PathBuf};

use clap::Args;
use clap_complete::Shell;

use super::{Command, Loading};

#[derive(Args, Clone)]
pub(in crate::cli) struct Repl {
    /// A source file, or a folder of them
    pub(in crate::cli) file: Option<PathBuf>,
    #[command(flatten)]
    pub(in crate::cli) loading: Loading,
}

#[derive(Args)]
pub(in crate::cli) struct Completions {
    /// The shell
    pub(in crate::cli) shell: Shell,
}

#[derive(Args)]
pub(in crate::cli) struct Page {
    /// Write a page to explore in a browser: the source, its coverage and a tree of the results
    #[arg(long, value_name = "FILE")]
    pub(in crate::cli) html: Option<PathBuf>,
}

impl Command {
    /// Where its page is to be written, and the title.
    pub(in crate::cli) fn page(&self) -> Option<(&Path, String)> {
        let (page, verb, files) = match self {
            Command::Paths(args) => (&args.page, "paths", vec![&args.file]),
            Command::Check(args) => (&args.page, "check", vec![&args.file]),
            Command::Diff(args) => (&args.page, "diff", vec![&args.reference, &args.other]),
            Command::Reach(args) => (&args.page, "reach", vec![&args.file]),
            Command::Score(args) => (&args.page, "score", vec![&args.suite, &args.file]),
            Command::Grade(args) => (&args.page, "grade", vec![&args.reference]),
            _ => return None,
        };
        let files = Vec::from_iter(files.iter().map(|file| file.to_string_lossy()));
        Some((page.html.as_ref()?, format!("{verb} {}", files.join(" "))))
    }
}
