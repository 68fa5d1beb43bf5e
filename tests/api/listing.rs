//! Reads the public API from rustdoc's JSON.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use public_api::PublicItem;
use public_api::tokens::Token;
use serde_json::Value;

const CRATES: [&str; 8] = [
    "forkwise",
    "forkwise-core",
    "forkwise-strategies",
    "forkwise-analyses",
    "forkwise-haskell",
    "forkwise-odefa",
    "forkwise-patterns",
    "forkwise-scala",
];

/// Traits that the compiler implements, and that follow from private fields. They are not promised.
const INCIDENTAL: [&str; 6] =
    ["Freeze", "RefUnwindSafe", "StructuralPartialEq", "Unpin", "UnsafeUnpin", "UnwindSafe"];

#[derive(Default)]
pub(crate) struct Api {
    /// One for each item, and for each implementation of a trait.
    pub(crate) lines: Vec<String>,
    /// The types that cannot get another field or variant.
    pub(crate) closed: BTreeSet<String>,
    /// The types and traits that items mention, and that are neither public nor the standard library's.
    pub(crate) outside: BTreeSet<String>,
}

impl Api {
    pub(crate) fn of_published_crates() -> Api {
        let (mut api, mut defined) = (Api::default(), BTreeSet::new());
        for file in document() {
            let json: Value = serde_json::from_slice(&fs::read(&file).unwrap()).unwrap();
            let builder = public_api::Builder::from_rustdoc_json(file).omit_blanket_impls(true);
            for item in builder.build().expect("`public-api` reads this Rust's format").items() {
                let own = &json["index"][item.id().0.to_string()];
                let parent = item.parent_id().map(|it| &json["index"][it.0.to_string()]["inner"]);
                let parent = parent.unwrap_or(&Value::Null);
                if is_promised(&own["inner"], parent) {
                    api.add(item, own, parent);
                    defined.extend(own["name"].as_str().map(str::to_owned));
                }
            }
        }
        api.outside.retain(|name| !defined.contains(name));
        api
    }

    fn add(&mut self, item: &PublicItem, json: &Value, parent: &Value) {
        let line = self.render(item, json["inner"].get("impl").is_none());
        let inner = &json["inner"];
        let is_closed = inner.get("enum").is_some()
            || inner["struct"]["kind"] == "unit"
            || inner["struct"]["kind"]["plain"]["has_stripped_fields"] == false
            || inner["struct"]["kind"]["tuple"]
                .as_array()
                .is_some_and(|it| !it.contains(&Value::Null));
        if is_closed && !line.starts_with("#[non_exhaustive]") {
            self.closed.insert(json["name"].as_str().unwrap().to_owned());
        }
        // A language or a strategy of an outsider's would stop compiling if it had to give one more.
        let is_required = inner["function"]["has_body"] == false
            || inner.get("assoc_const").is_some_and(|it| it["value"].is_null())
            || inner.get("assoc_type").is_some();
        let is_required = is_required && parent.get("trait").is_some();
        self.lines.push(if is_required { format!("{line} // required") } else { line });
    }

    /// The item, with each type by its name alone, so that moving one to another file changes nothing.
    fn render(&mut self, item: &PublicItem, mut keeps_path: bool) -> String {
        let (mut line, mut path) = (String::new(), Vec::new());
        let mut tokens = item.tokens().peekable();
        while let Some(token) = tokens.next() {
            let is_name = matches!(token, Token::Identifier(_) | Token::Type(_));
            if matches!(token, Token::Identifier(_))
                && tokens.next_if(|it| it.text() == "::").is_some()
            {
                path.push(token.text());
                continue;
            }
            if keeps_path && !path.is_empty() {
                line += &(path.join("::") + "::");
                keeps_path = false;
            } else if is_name
                && path.first().is_some_and(|it| !["core", "alloc", "std"].contains(it))
            {
                self.outside.insert(token.text().to_owned());
            }
            path.clear();
            line += token.text();
        }
        line
    }
}

/// Whether an item says something that its parent does not, and that a user can rely on.
fn is_promised(item: &Value, parent: &Value) -> bool {
    let implemented = parent["impl"]["trait"]["path"].as_str();
    // What a built-in language has for its expressions and extensions is its own affair.
    let is_detail =
        implemented.is_some_and(|it| item.get("function").is_some() || it.ends_with("Language"));
    let is_telling = |it: &Value| {
        let name = it["trait"]["path"].as_str().map(|path| path.rsplit("::").next().unwrap());
        it["is_negative"] == false && name.is_some_and(|name| !INCIDENTAL.contains(&name))
    };
    !is_detail && item.get("impl").is_none_or(is_telling)
}

/// Writes the JSON of each crate, and says where.
fn document() -> [PathBuf; CRATES.len()] {
    // Build scripts see `RUSTC_BOOTSTRAP`, so in the usual folder it would have everything built again.
    let target = &Path::new(env!("CARGO_TARGET_TMPDIR")).join("api");
    let mut doc = Command::new(env!("CARGO"));
    doc.args(["doc", "--quiet", "--lib", "--no-deps", "--locked", "--target-dir"]).arg(target);
    doc.args(CRATES.map(|name| format!("--package={name}")));
    doc.env("RUSTC_BOOTSTRAP", CRATES.join(",").replace('-', "_"));
    doc.env("RUSTDOCFLAGS", "-Z unstable-options --output-format json");
    assert!(doc.status().unwrap().success());
    CRATES.map(|name| target.join(format!("doc/{}.json", name.replace('-', "_"))))
}
