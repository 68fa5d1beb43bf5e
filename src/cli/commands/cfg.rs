//! `show cfg`.

use std::collections::HashSet;

use forkwise_analyses::internal::{self as analyses, BasicBlock, Cfg, Destination};
use forkwise_core::Entry;
use serde_json::{Value, json};

use super::functions::chosen;
use crate::cli::args::ShowCfg;
use crate::cli::report::{failure, place};
use crate::cli::session::Session;
use crate::cli::status::{Done, Status};

pub(super) fn cfg(session: &Session, args: &ShowCfg) -> Done {
    let program = session.load(&args.file, &args.loading)?;
    let entries = chosen(&program, &args.file, args.name.as_slice())?;
    session.start();
    let mut count = 0;
    if args.dot {
        session.remark(
            "digraph {\n  node [shape=box, fontname=monospace]\n  edge [fontname=monospace]",
        );
    }
    for entry in entries.iter().take_while(|_| !session.interrupted()) {
        for graph in analyses::cfg(entry).map_err(failure)? {
            let gap = if count > 0 { "\n" } else { "" };
            let text = || {
                if args.dot {
                    dot(entry, &graph, count)
                } else {
                    gap.to_owned() + &text(entry, &graph)
                }
            };
            session.record(|| json(entry, &graph), text);
            count += 1;
        }
    }
    if args.dot {
        session.remark("}");
    }
    session.add_results(count);
    Ok(Status::Fine)
}

/// Blocks are numbered from 1.
fn name(destination: &Destination) -> String {
    match destination {
        Destination::Block(position) => (position + 1).to_string(),
        Destination::Exit(how) => how.clone(),
        other => format!("{other:?}"),
    }
}

/// The condition of each edge of `block`, and the name of its end.
fn edges(block: &BasicBlock) -> impl Iterator<Item = (&str, String)> {
    block.edges.iter().map(|(condition, destination)| {
        let is_last_resort = condition.is_empty() && block.edges.len() > 1;
        (if is_last_resort { "otherwise" } else { condition }, name(destination))
    })
}

fn heading(entry: &Entry, position: usize, block: &BasicBlock) -> String {
    let line = entry.locate(block.at).map(|place| format!(" (line {})", place.line));
    format!("{}{}", position + 1, line.unwrap_or_default())
}

fn json(entry: &Entry, graph: &Cfg) -> Value {
    let block = |block: &BasicBlock| {
        let edges = edges(block).map(|(condition, to)| json!({ "condition": condition, "to": to }));
        json!({
            "at": place(entry, block.at).unwrap_or_default(),
            "lines": block.lines,
            "edges": Value::from_iter(edges),
        })
    };
    json!({
        "type": "cfg",
        "function": graph.name.as_str(),
        "at": place(entry, graph.at).unwrap_or_default(),
        "blocks": Value::from_iter(graph.blocks.iter().map(block)),
    })
}

fn text(entry: &Entry, graph: &Cfg) -> String {
    let mut lines =
        vec![format!("{} at {}", graph.name, place(entry, graph.at).unwrap_or_default())];
    for (position, block) in graph.blocks.iter().enumerate() {
        lines.push(format!("  {}", heading(entry, position, block)));
        lines.extend(block.lines.iter().map(|line| format!("      {line}")));
        lines.extend(edges(block).map(|(condition, to)| match condition {
            "" => format!("      -> {to}"),
            "otherwise" => format!("      -> {to}  otherwise"),
            _ => format!("      -> {to}  if {condition}"),
        }));
    }
    lines.join("\n")
}

/// One cluster of a Graphviz graph, whose nodes' names start with `number`.
fn dot(entry: &Entry, graph: &Cfg, number: u64) -> String {
    let escaped = |text: &str| text.replace('\\', "\\\\").replace('"', "\\\"");
    let node = |name: &str| format!("\"{number} {}\"", escaped(name));
    let mut exits = HashSet::new();
    let mut lines = vec![format!("label=\"{}\"", escaped(&graph.name))];
    for (position, block) in graph.blocks.iter().enumerate() {
        let (from, heading) = (node(&(position + 1).to_string()), heading(entry, position, block));
        let label: String =
            [&heading].into_iter().chain(&block.lines).map(|it| escaped(it) + "\\l").collect();
        lines.push(format!("{from} [label=\"{label}\"]"));
        for ((condition, to), (_, destination)) in edges(block).zip(&block.edges) {
            if matches!(destination, Destination::Exit(_)) && exits.insert(to.clone()) {
                lines.push(format!("{} [label=\"{}\", shape=oval]", node(&to), escaped(&to)));
            }
            lines.push(format!("{from} -> {} [label=\"{}\"]", node(&to), escaped(condition)));
        }
    }
    format!("  subgraph cluster_{number} {{\n    {}\n  }}", lines.join("\n    "))
}
