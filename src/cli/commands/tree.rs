//! `show tree`.

use serde_json::json;

use crate::cli::args::ShowTree;
use crate::cli::session::Session;
use crate::cli::status::{Done, Status};

pub(super) fn tree(session: &Session, args: &ShowTree) -> Done {
    let program = session.load(&args.file, &args.loading)?;
    let is_name = |text: &str| text.chars().all(|c| c.is_alphanumeric() || "_.'".contains(c));
    let entries = match &args.name {
        Some(text) if is_name(text) => program.variants(text)?,
        Some(text) => vec![program.function(text).or_else(|_| program.query(text))?],
        None => super::functions::public(&program, &args.file)?,
    };
    session.start();
    for (index, entry) in entries.iter().enumerate().take_while(|_| !session.interrupted()) {
        let tree = entry.stage()?.to_string();
        if entries.len() > 1 {
            let gap = if index > 0 { "\n" } else { "" };
            session.remark(&format!("{gap}== {} ==", entry.title()));
        }
        let json = || json!({ "type": "tree", "function": entry.title(), "tree": tree });
        session.record(json, || tree.trim_end().to_owned());
        session.add_results(1);
    }
    Ok(Status::Fine)
}
