//! The library methods that Scala cannot express. The library declares them `= intrinsic`.
//!
//! They are expanded where they are called, and cost nothing.

use forkwise_core::Pattern;

use super::Compiler;
use super::globals::Dispatch;
use super::numbers::{self, Number};
use super::symbols::SymbolId;
use crate::ir::{Expr, Kind, Op, Statement};
use crate::tags::{self, TAGS};

const ORDER: &str = "this goes through a Set or Map whose order on the JVM may differ, since it has \
    more than four elements or is held by hashes";

const HASH: &str = "this uses the `hashCode` of a case class or a collection, which is another \
    number before Scala 2.13";

/// The value of an argument that is passed by name.
fn forced(mut thunk: Expr) -> Expr {
    match &mut thunk.kind {
        Kind::Lambda(function) => std::mem::replace(&mut function.body, Expr::unit()),
        _ => thunk.apply([]),
    }
}

impl Compiler<'_> {
    /// A member or a variable may hold `null` where a function is expected, as before it is set.
    fn call_function(&mut self, function: Expr, args: Vec<Expr>) -> Expr {
        if !matches!(function.kind, Kind::Operate(Op::Read, _) | Kind::Call(..)) {
            return function.apply(args);
        }
        let mut statements = Vec::new();
        let function = self.hold(function, &mut statements);
        let args: Vec<_> = args.into_iter().map(|it| self.hold(it, &mut statements)).collect();
        let null = (Pattern::data(TAGS.null, vec![]), self.support("misfit", [function.clone()]));
        function.clone().switch([null], function.apply(args)).after(statements)
    }

    pub(super) fn intrinsic(&mut self, member: SymbolId, this: Expr, args: Vec<Expr>) -> Expr {
        let owner = self[member].owner().unwrap_or_default();
        if self.is_function_class(owner) {
            return self.call_function(this, args);
        }
        let (owner, name, count) =
            (self[owner].name.as_str(), self[member].name.as_str(), args.len());
        let mut args = args.into_iter();
        let mut next = || args.next().unwrap_or_else(Expr::unit);
        match (owner, name) {
            ("Any", "->" | "→") => Expr::data(tags::tuple(2), [this, next()]),
            ("Any", "eq") => self.dispatch(Dispatch::Identity, [this, next()]),
            ("Any", "ne") => self.dispatch(Dispatch::Identity, [this, next()]).negate(),
            ("Boolean", "unary_!") => this.negate(),
            ("Boolean", "&&") => this.and(forced(next())),
            ("Boolean", "||") => this.branch(Expr::boolean(true), forced(next())),
            ("Boolean", "&" | "|" | "^") => {
                let mut statements = Vec::new();
                let (a, b) = (self.hold(this, &mut statements), self.hold(next(), &mut statements));
                let result = match name {
                    "&" => a.and(b),
                    "|" => a.branch(Expr::boolean(true), b),
                    _ => Expr::op(Op::Equal, [a, b]).negate(),
                };
                result.after(statements)
            }
            ("String", "toList") => self.flatten(this).field(TAGS.chars, 1, 0),
            ("List", "::") => {
                let mut statements = Vec::new();
                let is_plain = this.is_small() && this.is_constant();
                let rest = if is_plain { this } else { self.hold(this, &mut statements) };
                Expr::data(TAGS.cons, [next(), rest]).after(statements)
            }
            ("List" | "Seq", "apply") | ("Intrinsics", "dynamic" | "cast") => next(),
            ("Predef", "require" | "assert" | "assume") => {
                let condition = next();
                let message = if count > 1 { forced(next()) } else { Expr::data(TAGS.null, []) };
                let throw =
                    Kind::Throw(Box::new(self.support(&format!("{name}Failure"), [message])))
                        .into();
                let failure =
                    if name == "require" { Kind::Violated(Box::new(throw)).into() } else { throw };
                condition.branch(Expr::unit(), failure)
            }
            ("Predef", "???") => Kind::Throw(Box::new(self.support("notImplemented", []))).into(),
            ("Intrinsics", "unsupported") => {
                let mut what = String::new();
                next().walk(|part| {
                    if let Kind::Text(text) = &part.kind {
                        what = String::from_utf16_lossy(text);
                    }
                    true
                });
                Expr::unsupported(what)
            }
            ("Intrinsics", "cell") => Expr::op(Op::Cell, [next()]),
            ("Intrinsics", "read") => Expr::op(Op::Read, [next()]),
            ("Intrinsics", "write") => {
                Expr::unit().after([Statement::Do(Expr::op(Op::Write, [next(), next()]))])
            }
            ("Intrinsics", "encode") => self.dispatch(Dispatch::Encode, [next(), next()]),
            ("Intrinsics", "dependsOnOrder") => Expr::op(Op::Caveat(ORDER), []),
            ("Intrinsics", "dependsOnHash") => Expr::op(Op::Caveat(HASH), []),
            ("Intrinsics", "hashes") => self.dispatch(Dispatch::Hashes, [next()]),
            ("Intrinsics", "output") => Expr::op(Op::Output, [next()]),
            ("Intrinsics", "sameCell") => self.same_cell(next(), next()),
            ("Intrinsics", "sameData") => Expr::op(Op::Equal, [next(), next()]),
            ("Intrinsics", "showDouble") => {
                numbers::floating("show", [Number::Double.unwrap(next())])
            }
            ("Intrinsics", "showFixed") => {
                numbers::floating("fixed", [next(), next()].map(|it| Number::Double.unwrap(it)))
            }
            ("Intrinsics", "parseDouble") => numbers::floating("parse", [next()]),
            ("Floating", _) => {
                let operands: Vec<_> = args.map(|it| Number::Double.unwrap(it)).collect();
                Number::Double.wrap(numbers::floating(name, operands))
            }
            _ => Expr::unsupported(format!("the intrinsic `{owner}.{name}`")),
        }
    }
}
