//! Programs that are long, deep or wide.

use forkwise_core::Source;

use super::{Mode, load};

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

#[test]
fn types_that_double_are_refused() {
    for text in [
        lines(60, |n| format!("f{} x = f{n} (f{n} x)\n", n + 1)) + "f0 x = (x, x)",
        lines(60, |n| format!("type T{} = (T{n}, T{n})\n", n + 1)) + "type T0 = ()",
        format!("f x0 = {}x60", lines(60, |n| format!("case (x{n}, x{n}) of x{} -> ", n + 1))),
    ] {
        let error = load(&text).err().unwrap();
        assert!(error.contains("more than 10000 parts"), "{error}");
    }
}

/// How many globals the query `f` comes to.
fn compiled(text: &str) -> usize {
    let mut compiler = load(text).unwrap();
    let query = compiler.query(&Source::new("query", "f")).unwrap();
    compiler.compile_query(&query, Mode::Fast);
    compiler.take_new_globals().len()
}

#[test]
fn types_that_double_unseen_do_not_hang() {
    assert!(compiled(&format!("d x = (x, x)\nf = show ({}())", "d $ ".repeat(60))) < 1000);
    assert!(compiled("g :: Eq a => a -> Bool\ng x = x == x && g (x, x) && g [x]\nf = g ()") < 2000);
}

#[test]
fn long_programs_need_no_deep_stack() {
    const LONG: usize = 2500;
    for text in [
        format!("f = [{}0]", "1, ".repeat(LONG)),
        format!("f = {}0", "1 + ".repeat(LONG)),
        format!("f = do\n{}  [x0]", lines(LONG, |n| format!("  x{n} <- \"a\"\n"))),
        format!(
            "f = x0 where\n{}  x{LONG} = ()",
            lines(LONG, |n| format!("  x{n} = x{}\n", n + 1))
        ),
        format!("f = g 0\n{}", lines(LONG, |n| format!("g {n} = {n}\n"))),
    ] {
        assert!(compiled(&text) < 30);
    }
}
