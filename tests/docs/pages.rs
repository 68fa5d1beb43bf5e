//! The pages of the manual, and the blocks and links in them.

use std::fs;
use std::path::{Path, PathBuf};

pub(crate) struct Page {
    pub(crate) path: PathBuf,
    text: String,
}

/// Text between fences.
pub(crate) struct Block<'a> {
    pub(crate) language: &'a str,
    /// The name of a file, if that follows the language.
    pub(crate) file: Option<&'a str>,
    pub(crate) text: &'a str,
}

/// The README, and whatever is in `docs`.
pub(crate) fn pages() -> Vec<Page> {
    let mut paths = Vec::from_iter(fs::read_dir("docs").unwrap().map(|it| it.unwrap().path()));
    paths.retain(|path| path.extension().is_some_and(|it| it == "md"));
    paths.sort();
    paths.insert(0, "README.md".into());
    paths.iter().map(|path| Page::read(path)).collect()
}

impl Page {
    pub(crate) fn read(path: &Path) -> Page {
        Page { path: path.to_owned(), text: fs::read_to_string(path).unwrap() }
    }

    pub(crate) fn blocks(&self) -> impl Iterator<Item = Block<'_>> {
        self.text.split("\n```").skip(1).step_by(2).map(|block| {
            let (heading, text) = block.split_once('\n').unwrap();
            let mut words = heading.split(' ');
            Block { language: words.next().unwrap(), file: words.next(), text }
        })
    }

    /// What is outside the blocks.
    fn prose(&self) -> impl Iterator<Item = &str> {
        self.text.split("\n```").step_by(2)
    }

    /// The folder in which it says that its commands run, if that is not the project's.
    pub(crate) fn folder(&self) -> Option<String> {
        let words = Vec::from_iter(self.text.split_whitespace()).join(" ");
        Some(words.split_once("on this page run in `")?.1.split_once('`')?.0.to_owned())
    }

    /// The target of each link, which starts from its folder.
    pub(crate) fn links(&self) -> impl Iterator<Item = &str> {
        let words = self.prose().flat_map(|prose| prose.split("](").skip(1));
        let links = words.filter_map(|rest| Some(rest.split_once(')')?.0));
        links.filter(|link| link.contains(['.', '#']) && !link.contains([':', ' ']))
    }

    /// What may follow a `#` in a link to it.
    pub(crate) fn anchors(&self) -> impl Iterator<Item = String> {
        let headings = self.prose().flat_map(str::lines).filter(|line| line.starts_with('#'));
        headings.map(|heading| {
            let kept = heading.replace(|c: char| !c.is_alphanumeric() && !" -_".contains(c), "");
            kept.trim().to_lowercase().replace(' ', "-")
        })
    }
}

impl Block<'_> {
    /// Whether it runs `program`, as far as its words tell.
    pub(crate) fn runs(&self, program: &str) -> bool {
        let starts = self.text.split(['\n', '|', '&', ';', '(', '\'', '$']);
        let mut names = starts.filter_map(|command| command.split_whitespace().next());
        names.any(|name| name.trim_start_matches("scripts/") == program)
    }
}
