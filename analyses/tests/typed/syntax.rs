//! S-expressions, read from text that is taken to be well formed.

use std::sync::OnceLock;

use forkwise_core::{Int, Match, Name, Pattern, Shape, Source, Span};

/// A word, or a list of items.
pub(crate) struct Expr {
    pub(super) word: Name,
    pub(super) int: Option<Int>,
    pub(super) items: Vec<Expr>,
    pub(super) span: Span,
    /// Those of a `match`.
    pub(super) patterns: OnceLock<Match>,
}

pub(super) fn read(source: &Source) -> Vec<Expr> {
    let (mut items, mut outer, mut start) = (Vec::new(), Vec::new(), 0);
    let expr = |word: &str, items, bytes| Expr {
        word: word.into(),
        int: word.parse().ok(),
        items,
        span: source.span(bytes),
        patterns: OnceLock::new(),
    };
    for (end, mark) in source.text().match_indices(['(', ')', ' ', '\n']) {
        let word = &source.text()[start..end];
        items.extend((start < end).then(|| expr(word, Vec::new(), start..end)));
        start = end + 1;
        if mark == "(" {
            outer.push((end, std::mem::take(&mut items)));
        } else if mark == ")" {
            let (open, earlier) = outer.pop().expect("brackets are balanced");
            let list = expr("", std::mem::replace(&mut items, earlier), open..start);
            items.push(list);
        }
    }
    let rest = &source.text()[start..];
    items.extend((!rest.is_empty()).then(|| expr(rest, Vec::new(), start..start + rest.len())));
    items
}

/// `int`, `function`, a literal, a constant, or a constructor with a word for each field.
pub(super) fn shape(expr: &Expr) -> Shape {
    match (&expr.items[..], &expr.int, expr.word.as_str()) {
        ([name, fields @ ..], ..) => Shape::data(name.word, fields.len()),
        (_, Some(n), _) => Shape::Literal(n.clone()),
        (_, _, "int") => Shape::Int,
        (_, _, "function") => Shape::Function,
        _ => Shape::data(expr.word, 0),
    }
}

/// `_`, `?variable`, `(| alternatives)`, `(@ name pattern)`, or a shape with patterns for fields.
pub(super) fn pattern(expr: &Expr) -> Pattern {
    let parts = || expr.items.iter().skip(1).map(pattern).collect();
    match (expr.items.first().map(|head| head.word.as_str()), expr.word.as_str()) {
        (Some("|"), _) => Pattern::Or(parts()),
        (Some("@"), _) => Pattern::Bind(expr.items[1].word, pattern(&expr.items[2]).into()),
        (_, "_") => Pattern::Any,
        (_, word) if let Some(name) = word.strip_prefix('?') => Pattern::variable(name),
        _ => Pattern::Shape(shape(expr), parts()),
    }
}
