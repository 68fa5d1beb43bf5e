//! Each message, beside a source that causes it.

use super::load;
use crate::tests::snapshot;

fn report(name: &str, sources: &[&str]) {
    let one = |text: &&str| format!("{text}\n=> {}\n", load(text).err().expect(text));
    snapshot(name, sources.iter().map(one).collect::<Vec<_>>().join("\n"));
}

#[test]
fn of_types() {
    report(
        "type_errors",
        &[
            "f :: Int\nf = not 1",
            "f x = if x then 'a' else \"b\"",
            "f = ['a',\n  True]",
            "f :: [Int] -> Int\nf xs = foldr (+) 0",
            "f x = x x",
            "f :: a -> a\nf x = 'c'",
            "f x = g where\n  g :: a\n  g = x",
            "f :: Int -> Int\nf x y = x",
            "f = not True False",
            "f = 'c' 1",
            "f :: Int\nf = \\x -> x",
            "f :: a -> a\nf x = x + 1",
            "data T = T\nf = show T",
            "f = not == not",
            "f :: Int\nf = 1.5",
            "f s = show (read s)",
            "f = show\ng = (f 'a', f True)",
            "f :: IO ()\nf = do\n  x <- \"abc\"\n  print x",
            "g :: Bool\ng = 'a'\nf = not 'b'",
            "f :: Show a => a -> String\n(f, g) = undefined",
            "f = not @Int",
            "a = ((), ())\nb = (a, a)\nc = (b, b, b, b, b, b, b, b, b, b)\nd = (c, c, c, c, c, c, c, c, c, c)\ne = (d, d, d, d, d, d, d, d, d, d)\ng = (e, e, e, e, e, e, e, e, e, e)",
            "newtype N = N (forall a. a -> a)\nf = N not",
        ],
    );
}

#[test]
fn of_names_and_modules() {
    report(
        "name_errors",
        &[
            "f = lenght []",
            "f total = totl",
            "f = Jsut 1",
            "f :: Strng\nf = []",
            "f = M.lookup",
            "f = sort [1]",
            "import qualified Data.Map as M\nf = M.insrt",
            "import Data.Map\nf = filter",
            "map = 1\nf = map",
            "f 0 = 1\ng = 2\nf n = 3",
            "f = let { a = 1; b = 2; a = 3 } in a",
            "f x x = x",
            "f :: Int",
            "f :: Int\nf :: Int\nf = 1",
            "infixl 5 +++",
            "f = 1 == 2 == 3",
            "f = 1 + - 2",
            "f = (* 1 + 2)",
            "module Main (g) where\nf = 1",
            "module Main (module A) where",
            "module Main (T) where",
            "module Main (T (B)) where\ndata T = A",
            "import A (hidden)\n-- A.hs\nmodule A () where\nhidden = 1",
            "import A\nf = C\n-- A.hs\nmodule A (T) where\ndata T = C",
            "import A\n-- A.hs\nmodule A where\nimport B\n-- B.hs\nmodule B where\nimport A",
            "import A\n-- A.hs\nmodule A where\n\nf = not ()",
        ],
    );
}

#[test]
fn of_patterns_and_records() {
    report(
        "pattern_errors",
        &[
            "f Just = 1",
            "f :: Int -> Int\nf [] = 0",
            "data R = R { size :: Int }\nf = R { sise = 1 }",
            "data R = R { x :: Int }\nf = R { x = 1, x = 2 }",
            "data R = R { x :: !Int }\nf = R {}",
            "data R = A { x :: Int } | B { y :: Int }\nf r = r { x = 1, y = 2 }",
            "f r = r { not = 1 }",
            "data R = A { x :: Int } | B { x :: Bool }",
        ],
    );
}

#[test]
fn of_declarations() {
    report(
        "declaration_errors",
        &[
            "data T = A | A",
            "data T a a = A",
            "data T = T a",
            "type A = [B]\ntype B = A",
            "type P a = (a, a)\nf :: P\nf = f",
            "f :: Maybe -> Int\nf = f",
            "f :: Int Bool\nf = f",
            "f :: Eq -> Int\nf = f",
            "f :: Int a => a\nf = f",
            "f :: Eq a b => a\nf = f",
            "class B a => A a\nclass A a => B a",
            "data T = T\ninstance Functor T",
            "data T = T\ninstance Show T where shwo _ = \"\"",
            "data T = T\ninstance Show T where show _ = 'c'",
            "data T = T\ninstance Eq T where (a, b) = (1, 2)",
            "data T = T deriving Eq\ninstance Eq T",
            "data T = T deriving Ord",
            "data T a = T a\ninstance Monad T",
            "data T = T (Int -> Int) deriving Eq",
            "data T = T Int deriving Enum",
            "data T = T deriving Functor",
            "data T = A | B Int deriving Bounded",
            "data T a = T (Either a Int) deriving Functor",
            "data T = T deriving Int",
            "deriving instance Eq (f a)",
            "class C a\ndata T = T deriving C",
        ],
    );
}
