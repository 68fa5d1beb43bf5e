//! Values and facts as text, with brackets just where they are needed.

use forkwise_core::{Fact, IntOp, Notation, Relation, Shape, Sort, Term, Width};

fn cons(first: Term, rest: Term) -> Term {
    Term::data(Notation::CONS, [first, rest])
}

fn arith(op: IntOp, a: Term, b: Term) -> Term {
    Term::Arith(op, Width::Unbounded, [a, b].into_iter().collect())
}

fn x() -> Term {
    Term::Variable("x".into())
}

#[test]
fn data_is_written_in_either_style() {
    let (nil, open) = (Term::data(Notation::NIL, []), cons(x(), Term::Unknown(0)));
    let some = |value| Term::data("Some", [value]);
    for (term, plain, curried) in [
        (some(some(Term::int(-1))), "Some(Some(-1))", "Some (Some (-1))"),
        (cons(some(x()), cons(Term::int(-1), nil)), "[Some(x), -1]", "[Some x, -1]"),
        (some(open.clone()), "Some(x :: _0)", "Some (x :: _0)"),
        (cons(open, Term::Any), "(x :: _0) :: _", "(x :: _0) :: _"),
        (some(Term::data(Notation::TUPLE, [x(), x()])), "Some((x, x))", "Some (x, x)"),
    ] {
        assert_eq!(Notation::default().show(&term), plain);
        assert_eq!(Notation::curried().show(&term), curried);
    }
    assert_eq!(Notation::default().show_call("f", &[]), "f()");
    assert_eq!(Notation::curried().show_call("f", &[some(x()), Term::int(-2)]), "f (Some x) (-2)");
}

#[test]
fn arithmetic_keeps_its_grouping() {
    use IntOp::{Add, And, Mod, Mul, Quot, Sub};
    let with = |op| arith(op, x(), Term::int(2));
    for (term, text) in [
        (arith(Sub, with(Sub), with(Sub)), "x - 2 - (x - 2)"),
        (arith(Mul, with(Add), with(Quot)), "(x + 2) * (x / 2)"),
        (arith(Add, with(Mul), Term::int(-1)), "x * 2 + (-1)"),
        (arith(Sub, Term::int(0), with(Add)), "-(x + 2)"),
        (arith(Add, with(And), with(Mod)), "(x & 2) + mod(x, 2)"),
    ] {
        assert_eq!(Notation::default().show(&term), text);
    }
}

#[test]
fn facts_read_as_conditions() {
    let (notation, one) = (Notation::curried(), Term::int(1));
    let bit = arith(IntOp::And, x(), one.clone());
    for (fact, text) in [
        (Fact::Differs(vec![(x(), one.clone()), (Term::Unknown(0), x())]), "(x != 1 || _0 != x)"),
        (Fact::Compare(Relation::Eq, bit, one), "(x & 1) == 1"),
        (Fact::IsNot(x(), Shape::data("Node", 2)), "x != Node _ _"),
        (Fact::IsNot(x(), Shape::Int), "x is not an integer"),
        (Fact::Within(x(), Sort::Int(Width::I8)), "x is of type I8"),
    ] {
        assert_eq!(notation.show_fact(&fact, &|term| notation.show(term)), text);
    }
}
