//! Groups a chain of infix operators by precedence, without recursion.

use forkwise_core::Diagnostic;

use super::Result;
use crate::syntax::ast::{Ident, is_assignment_operator, is_right_associative};
use crate::syntax::characters::starts_word;

/// The operands and operators that still wait for their right operand, loosest first.
pub(super) struct Chain<T> {
    waiting: Vec<(T, Ident, u8)>,
    join: fn(T, Ident, T) -> T,
}

impl<T> Chain<T> {
    pub(super) fn new(join: fn(T, Ident, T) -> T) -> Self {
        Chain { waiting: Vec::new(), join }
    }

    /// Adds an operand and the operator after it.
    pub(super) fn push(&mut self, mut operand: T, op: Ident) -> Result<()> {
        let (level, to_right) = (precedence(&op.name), is_right_associative(&op.name));
        while let Some(&(_, before, before_level)) = self.waiting.last() {
            if before_level == level && is_right_associative(&before.name) != to_right {
                let (a, b) = (before.name, op.name);
                let message =
                    format!("`{a}` and `{b}` have one precedence but group opposite ways");
                return Err(Diagnostic::at(op.span, message).with_help("add parentheses"));
            }
            let binds_first = before_level > level || (before_level == level && !to_right);
            let Some((left, ..)) = self.waiting.pop_if(|_| binds_first) else { break };
            operand = (self.join)(left, before, operand);
        }
        self.waiting.push((operand, op, level));
        Ok(())
    }

    /// Adds the last operand, and leaves the chain empty.
    pub(super) fn finish(&mut self, mut right: T) -> T {
        while let Some((left, op, _)) = self.waiting.pop() {
            right = (self.join)(left, op, right);
        }
        right
    }
}

fn precedence(op: &str) -> u8 {
    match op.chars().next().unwrap_or_default() {
        first if starts_word(first) => 1,
        _ if is_assignment_operator(op) => 0,
        '|' => 2,
        '^' => 3,
        '&' => 4,
        '=' | '!' => 5,
        '<' | '>' => 6,
        ':' => 7,
        '+' | '-' => 8,
        '*' | '/' | '%' => 9,
        _ => 10,
    }
}
