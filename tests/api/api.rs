//! Compares every item that `cargo doc` shows of the published crates with `pinned.txt`.
//!
//! `INSTA_UPDATE=always` adds new items to that file. It takes none away, since users rely on them.

mod listing;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs};

use listing::Api;

const PINNED: &str = "pinned.txt";

static API: LazyLock<Api> = LazyLock::new(Api::of_published_crates);

/// The lines of `text` that `other` lacks.
fn only_in(text: &str, other: &str) -> String {
    let known: HashSet<_> = other.lines().collect();
    text.lines().filter(|line| !known.contains(line)).flat_map(|line| [line, "\n"]).collect()
}

#[test]
fn items_are_only_added() {
    let (pinned, present) = (fs::read_to_string(PINNED).unwrap(), API.lines.join("\n") + "\n");
    let (lost, added) = (only_in(&pinned, &present), only_in(&present, &pinned));
    assert!(lost.is_empty(), "users rely on these:\n{lost}\nThese are new:\n{added}");
    let is_sealed = |line: &str| line.contains("forkwise_core::Effects::");
    let burden = added.lines().find(|line| line.ends_with("// required") && !is_sealed(line));
    assert!(burden.is_none(), "this needs a default: {burden:?}");
    if env::var("INSTA_UPDATE").is_ok_and(|it| it == "always") {
        return fs::write(PINNED, present).unwrap();
    }
    assert!(added.is_empty(), "if users need these, pin them with INSTA_UPDATE=always:\n{added}");
}

#[test]
fn only_std_s_types_and_public_ones_are_mentioned() {
    // A user cannot name or take apart these, but for `Thread`, which has no public method.
    assert_eq!(Vec::from_iter(&API.outside), ["Follower", "Sealed", "Thread", "World"]);
}

#[test]
fn types_can_grow() {
    let orders = ["BreadthFirst", "Deepening", "DepthFirst", "Nearest", "TimeSplit"];
    let closed = API.closed.iter().filter(|name| !orders.contains(&name.as_str()));
    assert_eq!(Vec::from_iter(closed), ["Relation", "Step", "Verdict"]);
}

#[test]
fn the_root_crate_has_every_name() {
    let last = |line: &str| line.rsplit("::").next().unwrap().to_owned();
    let uses = API.lines.iter().filter(|line| line.starts_with("pub use forkwise::"));
    let names: HashSet<_> = uses.map(|line| last(line)).collect();
    for file in ["core", "strategies", "analyses"].map(|it| format!("../../{it}/src/lib.rs")) {
        let text = fs::read_to_string(&file).unwrap();
        for item in text.split("pub use ").skip(1).map(|it| it.split(';').next().unwrap()) {
            for name in last(item).split(['{', '}', ',']).map(str::trim) {
                assert!(name.is_empty() || names.contains(name), "{file} has `{name}`");
            }
        }
    }
}

/// The Rust files under `folder`, and their texts.
fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
    let read = |path: PathBuf| match path.extension().is_some_and(|it| it == "rs") {
        true => vec![(path.clone(), fs::read_to_string(path).unwrap())],
        false if path.is_dir() && !path.ends_with("target") => sources(&path),
        false => Vec::new(),
    };
    folder.read_dir().unwrap().flat_map(|entry| read(entry.unwrap().path())).collect()
}

#[test]
fn languages_and_examples_use_nothing_hidden() {
    let under = |folder: &&str| sources(&Path::new("../..").join(folder));
    let mut hidden = vec!["::internal".to_owned()];
    for (_, text) in ["core/src", "strategies/src", "analyses/src"].iter().flat_map(under) {
        for (at, attribute) in text.match_indices("#[doc(hidden)]") {
            let item = &text[at + attribute.len()..];
            let owner = text[..at].rsplit("\nimpl ").next().unwrap().split(' ').next().unwrap();
            let words = item.split(|c: char| !c.is_alphanumeric() && c != '_');
            let words =
                Vec::from_iter(words.filter(|it| !["", "inline", "pub"].contains(it)).take(2));
            match words[..] {
                ["fn", name] if item.split(')').next().unwrap().contains("self") => {
                    hidden.push(format!(".{name}("));
                }
                ["fn" | "const", name] => hidden.push(format!("{owner}::{name}")),
                _ => {}
            }
        }
    }
    assert!(hidden.len() > 1);
    for (file, text) in ["langs", "examples"].iter().flat_map(under) {
        let used = hidden.iter().find(|name| text.contains(*name));
        assert!(used.is_none(), "{} has {used:?}", file.display());
    }
}
