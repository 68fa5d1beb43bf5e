//! A source must give the same tree as its plainer spelling, or the error that is listed.

use forkwise_core::Source;

use super::ast::{ExprKind, Literal};
use super::{parse_expression, parse_module};
use crate::tests::snapshot;

/// The tree without its spans, or the error.
fn parsed_as(name: &str, text: &str) -> Result<String, String> {
    let module = parse_module(&Source::new(name, text), &[]).map_err(|error| {
        error.to_string().strip_prefix(name).expect("a syntax error has a place")[1..].to_owned()
    })?;
    let debug = format!("{module:?}");
    let mut pieces = debug.split("Span {");
    let first = pieces.next().unwrap().to_owned();
    Ok(pieces.fold(first, |tree, piece| tree + piece.split_once('}').unwrap().1))
}

fn parsed(text: &str) -> Result<String, String> {
    parsed_as("Test.hs", text)
}

#[track_caller]
fn same(table: &[(&str, &str)]) {
    for (text, plain) in table {
        assert_eq!(parsed(text), Ok(parsed(plain).expect(plain)), "{text}");
    }
}

#[test]
fn indentation_stands_for_braces() {
    same(&[
        ("f = 1\ng = 2\n  + 3", "{f = 1; g = 2 + 3}"),
        ("module M where\n  f = x\n   where\n  g = 2", "module M where {f = x where {}; g = 2}"),
        ("f = a where\n\ta = 1\n        b = 2", "f = a where {a = 1; b = 2}"),
        ("f = do é; b\n       c", "f = do {é; b; c}"),
        ("é = do a\n       b", "é = do {a; b}"),
        ("f = do {- é -} a\n               b", "f = do {a; b}"),
        ("f = do\n a\n b\n where c = 1", "f = do {a; b} where {c = 1}"),
        ("f = do\n if a\n then b\n else c\n d", "f = do {if a then b else c; d}"),
        ("f = do\n a\n b $ do\n c\n d\ng = 1", "{f = do {a; b $ do {c; d}}; g = 1}"),
        ("f = do\n let a = 1\n     b = 2\n c", "f = do {let {a = 1; b = 2}; c}"),
        ("f = C {\na = 1\n}", "f = C {a = 1}"),
        ("f = 1\r\n\r\ng = 2\r\n", "{f = 1; g = 2}"),
        ("\u{FEFF}f = 1\ng = 2", "{f = 1; g = 2}"),
        ("f = if | a -> if | b -> 1\n       | c -> 2", "f = if | a -> (if | b -> 1) | c -> 2"),
        ("f = if { | a -> 1\n| b -> 2 }", "f = if | a -> 1 | b -> 2"),
    ]);
}

#[test]
fn a_block_ends_where_the_grammar_cannot_go_on() {
    same(&[
        ("f = let a = 1; b = 2 in a", "f = let {a = 1; b = 2} in a"),
        ("f = (case a of b -> c, d)", "f = (case a of {b -> c}, d)"),
        ("f = [a | let a = 1, b]", "f = [a | let {a = 1}, b]"),
        ("f = if do a then do b else c", "f = if do {a} then do {b} else c"),
        ("f = do a\n       b\n       <|> c", "f = do {a; b} <|> c"),
        ("f = let a = 1\n        in a", "f = let {a = 1} in a"),
        ("f = let in a", "f = let {} in a"),
    ]);
}

#[test]
fn the_left_side_tells_what_is_defined() {
    same(&[
        ("a + b = 1", "(+) a b = 1"),
        ("x:xs `f` ~y = 1", "f (x:xs) (~y) = 1"),
        ("(f . g) x = 1", "(.) f g x = 1"),
        ("a ! b = 1\na!b = 2", "(!) a b = 1\n(!) a b = 2"),
        ("f !a !b = 1", "f (!a) (!b) = 1"),
        ("x : xs = 1\nv@(C a) = 2\n!y = 3", "(x : xs) = 1\n(v@(C a)) = 2\n(!y) = 3"),
        ("f C{a, M.b} = C{a}", "f C{a = a, M.b = b} = C{a = a}"),
    ]);
    for (text, form) in [
        ("f (n + 1) = 1", "Successor"),
        ("f (-1) = 1", "Literal(Integer(-1))"),
        ("f (g 1 -> x) = 1", "View"),
        ("f = (- 1)", "Negate"),
        ("f = (`g` 1 + 2)", "RightSection"),
        ("f = (1 -)", "LeftSection"),
        ("f = (, 1)", "TupleSection"),
        ("f = [A .. B]", "Range"),
        ("f = a --> b", "name: -->"),
        ("f = A.B.c A.. d", "qualifier: Some(A), name: ."),
        ("data T = Int :+ !Int", "form: Infix"),
        ("data T = forall a. Eq a => C a", "existentials: [Ident"),
        ("class C a b | a -> b", "dependencies: [(["),
        ("deriving instance Eq a => Eq (T a)", "is_derived: true"),
        ("{-# language A, B #-}", "extensions: [A, B]"),
    ] {
        let tree = parsed(text).expect(text);
        assert!(tree.contains(form), "{text} gave {tree}");
    }
}

#[test]
fn what_means_nothing_leaves_no_trace() {
    same(&[
        ("f = 1 {- a {- b -} -} --- c\n{-# INLINE f #-}", "f = 1"),
        ("f ∷ a → a", "f :: a -> a"),
        ("data Eq a => T (a :: *) = C deriving stock Eq", "data T a = C deriving (Eq)"),
        ("data T = C {a, b :: !Int}", "data T = C {a :: !Int, b :: !Int}"),
        ("module M (a,, T(),) where", "module M (a, T) where"),
        ("import \"base\" A qualified as B", "import qualified A as B"),
        ("#!/usr/bin/env runghc\nf = 1", "f = 1"),
        (
            "{-# LANGUAGE TemplateHaskell #-}\nreturn []\nf = $quickCheckAll",
            "{-# LANGUAGE TemplateHaskell #-}\nf = quickCheckAll",
        ),
    ]);
}

#[test]
fn conditionals_choose_lines() {
    same(&[
        ("#ifdef A\nf = '\n#if 1\n#endif\n#else\nf = 2\n#endif", "f = 2"),
        (
            "#define A 2\n#if A < 2\nf = 1\n#elif defined(A) && !B\nf = 2\n#else\nf = 3\n#endif",
            "f = 2",
        ),
        ("#if MIN_VERSION_base(4,8,0) && __GLASGOW_HASKELL__ >= 710\nf = 1\n#endif", "f = 1"),
        ("#define a b\nf = a\n#undef a\ng = a", "f = b\ng = a"),
        ("#define M(a, b) (b + \\\n  a) /* c */\nf = M(M(1, 2), (3, 4))", "f = (3, 4) + (2 + 1)"),
        ("#define S\n#define f f x\n#define C '\nS f = S 1", "f x = 1"),
        ("{-\n#include <a>\n-}", ""),
    ]);
}

#[test]
fn literate_files_keep_their_places() {
    let literate = |text| parsed_as("Test.lhs", text);
    assert_eq!(parsed_as("TEST.LHS", "prose\n\n> a = 1"), literate("prose\n\n> a = 1"));
    assert_eq!(literate("é \"\n\n> f = 1\n>\t+ 2\n\nb\n\n> g = 3"), parsed("f = 1 + 2\ng = 3"));
    assert_eq!(literate("a\n\\begin{code}\nf = 1\n\\end{code}\nb"), parsed("f = 1"));
    assert!(literate("é\n\n> f = )").unwrap_err().starts_with("3:7: expected an expression"));
    assert!(literate("f = 1").unwrap_err().contains("has no code"));
    assert!(literate("\\begin{code}\nf = 1").unwrap_err().contains("never closed"));
}

#[test]
fn literals_have_their_values() {
    let literal = |text: &str| match &*parse_expression(&Source::new("query", text)).unwrap() {
        ExprKind::Literal(literal) => literal.clone(),
        other => panic!("{text} gave {other:?}"),
    };
    for (text, value) in [
        ("0xfF", "255"),
        ("0o17", "15"),
        ("0b101", "5"),
        ("1_000", "1000"),
        ("0x10000000000000000", "18446744073709551616"),
        ("123456789012345678901234567890", "123456789012345678901234567890"),
    ] {
        assert_eq!(literal(text), Literal::Integer(value.parse().unwrap()));
    }
    let Literal::Fractional(number) = literal("12.50e-3") else { panic!("not a fraction") };
    assert_eq!((number.digits, number.exponent, number.double), (1250.into(), -5, 0.0125));
    assert_eq!(literal(r"'\''"), Literal::Char(39));
    let string = literal("\"\\SOH\\SO\\&H\\^A\\DEL\\55296\\x41\\o101\\n\\ \n \\é\"");
    assert_eq!(string, Literal::String([1, 14, 72, 1, 127, 55296, 65, 65, 10, 233].into()));
}

#[test]
fn errors_name_the_place_and_the_cause() {
    let sources = [
        "f = (1 + 2\ng = 3",
        "f = [1,\n2]",
        "f = (1]",
        "f = 1)",
        "f x =\ng = 1",
        "f = if a then b",
        "f = do\n  x = 1\n  g x",
        "f = do\n  x <- g",
        "f = do\n  a\n   x <- b\n  c",
        "f = do\n   a\n  b",
        "f = when a do b",
        "f = 1\n g x = 2",
        "f x = case x of\n  1 = 2",
        "f x = | x = 1",
        "f x:xs = 1",
        "f Just x = 1\nf Nothing = 2",
        "f = 1\nf = 2",
        "f type = 1",
        "F :: Int",
        "M.f = 1",
        "f = _",
        "f = g @ Int",
        "f = 1\nimport A",
        "data t = A",
        "data T = A deriving Eq, Ord",
        "data T a where A :: T Int",
        "data T where A :: Int",
        "type T = A | B",
        "type family F a",
        "newtype T = A | B",
        "infixl 10 +",
        "f = 'ab'",
        "f = \"a\ng = 1",
        "f = \"\\q\"",
        "f = '\\1114112'",
        "f = 1e999999999999",
        "{- a {- b -}",
        "f = “a”",
        "f = a \u{2212} b",
        "f\u{200B} = 1",
        "#if 1\nf = 1",
        "#include \"a.h\"",
        "#include <a.h>",
        "#define A(x) x\nf = A(1, 2)",
        "{-# LANGUAGE RebindableSyntax #-}",
        "#else",
        "#if 1 +\n#endif",
        "f = \"a\\  ",
        "f 1 = 2\n(1) a = 2",
        "f x 1",
        "data T = T deriving Eq via U",
        "data T = a",
        "data T = T { A :: Int }",
        "class C a where\n  type T a",
        "instance Eq T\n  a == b = True",
        "f = x <- g",
        "f = a in b",
        "f = (a where a = 1)",
        "f r = r { .. }",
        "f = r { 1 = 2 }",
        "import a",
        "f (-x) = x",
        "data T A = T",
        "f :: a => a",
        "class a where",
        "f x -> x",
        "data T = A deriving\n Eq :: Int",
        "data T (Maybe a) = T",
        "f (n + 1.5) = n",
        "data T Int = T",
        "class C [a] where",
        "{-# LANGUAGE PatternSynonyms #-}\npattern P = 1",
        "{-# LANGUAGE TemplateHaskell #-}\nf = $(g)",
    ];
    let report = sources.map(|text| format!("{text}\n=> {}\n", parsed(text).expect_err(text)));
    snapshot("syntax_errors", report.join("\n"));
}

#[test]
fn nesting_is_limited_and_length_is_not() {
    for (start, open) in [
        ("f = ", "("),
        ("f = ", "do "),
        ("f = ", "\\x -> "),
        ("f = ", "let a | "),
        ("f = ", "a where a = "),
        ("f = ", "[a | a <- "),
        ("f ", "["),
        ("f ", "a@"),
        ("f (", "a -> "),
        ("f :: ", "("),
        ("f :: ", "a -> "),
        ("f :: ", "a + "),
    ] {
        let error = parsed(&format!("{start}{}", open.repeat(3000))).unwrap_err();
        assert!(error.contains("nested more than"), "{open}: {error}");
    }
    for (start, more) in [
        ("f = 1", " + 1"),
        ("f = a", "{b = 1}"),
        ("f = do a", "; a"),
        ("f = a", " $ let b = c in d"),
        ("f = a", " $ if b then c else d"),
    ] {
        assert!(
            parse_module(&Source::new("Long.hs", start.to_owned() + &more.repeat(20_000)), &[])
                .is_ok()
        );
    }
}

#[test]
fn no_prefix_of_a_file_panics() {
    let text = "module M (T(..), (+)) where\nimport A hiding (b)\ndata T a = a :+ !a | C {x :: [a]}\n\
        class (Eq a) => C a where {f :: a -> ()}\n(a `f` b) ~c | Just d <- e = [1.5e3, 'é', \"\\n\" ..]";
    let whole = text.char_indices().filter(|(end, _)| parsed(&text[..*end]).is_ok()).count();
    assert!(whole > 10);
}

#[test]
fn an_included_file_keeps_its_own_places() {
    let main = Source::new("a/Main.hs", "import A\n#include \"../b.h\"\nf = N");
    let needs = super::needs(&main);
    assert_eq!((needs.imports, needs.includes), (vec!["A".into()], vec!["../b.h".into()]));
    let with = |text| parse_module(&main, &[Source::new("b.h", text)]);
    let module = with("import B.C\n#define N 1\ng = 2").unwrap();
    assert_eq!((&*module.imports[1].module.name, module.declarations.len()), ("B.C", 2));
    assert!(with("\ng = )").unwrap_err().to_string().starts_with("b.h:2:5: expected"));
    let endless = with("#include \"b.h\"").unwrap_err();
    snapshot("endless_include", format!("-- b.h\n#include \"b.h\"\n=> {endless}"));
}

#[test]
fn macros_that_double_are_refused() {
    let lines = (0..20).map(|n| format!("#define A{} A{n} A{n}\n", n + 1));
    let text = lines.collect::<String>() + "f = A20";
    snapshot("doubling_macros", format!("{text}\n=> {}", parsed(&text).unwrap_err()));
}
