//! The types that are inferred.

use forkwise_core::Source;

use super::{Definition, load, value};

/// Each program defines `f`, which must have the type beside it and be runnable.
#[track_caller]
fn infers(table: &[(&str, &str)]) {
    for (text, expected) in table {
        let compiler = load(text).unwrap_or_else(|error| panic!("{text}\n{error}"));
        let f = &compiler.values[value(&compiler, "f").0];
        assert_eq!(f.scheme.to_string(), *expected, "{text}");
        assert!(!matches!(f.definition, Definition::Unsupported(_)), "{text}");
    }
}

#[test]
fn a_constructor_in_brackets_is_updated_like_any_value() {
    infers(&[("data S = Dot | Box {width :: Int}\nf = (Dot) {width = 1}", "S")]);
}

#[test]
fn bindings_are_generalised() {
    infers(&[
        ("f g x = g (g x)", "(a -> a) -> a -> a"),
        ("f x = (g x, g 'a') where g y = (x, y)", "a -> ((a, a), (a, Char))"),
        ("f = (a 'x', a True) where (a, _) = (id, ())", "(Char, Bool)"),
        ("f [] = True\nf (_:xs) = g xs\ng xs = not (f xs)", "[a] -> Bool"),
        ("data N a = Z a | S (N [a])\nf :: N a -> Int\nf (Z _) = 0\nf (S n) = f n", "N a -> Int"),
        ("g :: a -> Bool\ng x = f True && f 'c'\nf y = g y", "a -> Bool"),
    ]);
}

#[test]
fn contexts_are_reduced() {
    infers(&[
        ("f x = x + 1", "Num a => a -> a"),
        ("f x y = [x] == [y] || x < y", "Ord a => a -> a -> Bool"),
        ("f xs = sum xs / fromIntegral (length xs)", "(Fractional b, Foldable a) => a b -> b"),
        ("f m = do { x <- m; return [x] }", "Monad a => a b -> a [b]"),
        ("f m = do { Just x <- m; return x }", "MonadFail a => a (Maybe b) -> a b"),
        ("data T a b = T [a] (T a b) deriving Eq\nf x@T{} = x == x", "Eq a => T a b -> Bool"),
        ("import Control.Monad.State\nf s = runState (gets not) s", "Bool -> (Bool, Bool)"),
    ]);
}

#[test]
fn what_stays_ambiguous_gets_a_default() {
    infers(&[
        ("f = 1", "Integer"),
        ("f = 1 / 2", "Double"),
        ("f = 1\ng = take f", "Int"),
        ("default (Int)\nf = 2 ^ 2", "Int"),
        ("f = all not", "[Bool] -> Bool"),
        ("{-# LANGUAGE NoMonomorphismRestriction #-}\nf = 1", "Num a => a"),
    ]);
}

#[test]
fn records_synonyms_and_modules_resolve() {
    infers(&[
        ("data R a = R { x :: a, y :: Int }\nf r = r { x = 'c' }", "R a -> R Char"),
        ("data R = R { x :: Char }\nf R{..} = [x]", "R -> [Char]"),
        ("type P a = (a, a)\nf :: P String\nf = (\"\", \"\")", "([Char], [Char])"),
        (
            "import Prelude hiding (Maybe (..))\ndata Maybe = Just\nf = (Just, lookup ())",
            "(Maybe, [((), a)] -> Maybe a)",
        ),
        (
            "import qualified A as B\nf = B.g\n-- A.hs\nmodule A (module C) where\nimport C\n-- C.hs\nmodule C where\ng = 'c'",
            "Char",
        ),
    ]);
}

#[test]
fn extensions_have_their_types() {
    infers(&[
        ("f = (, 'c')", "a -> (a, Char)"),
        ("f = \\case { [] -> False; _ -> True }", "[a] -> Bool"),
        ("f = read @Int", "[Char] -> Int"),
        ("f x = fromIntegral @_ @Double x", "Integral a => a -> Double"),
        ("f :: forall a. [a] -> [a]\nf xs = ys where { ys :: [a]; ys = xs }", "[a] -> [a]"),
        ("data T a where\n  A, B :: b -> !Int -> T b\n  deriving Eq\nf x = B x 1", "a -> T a"),
        (
            "newtype N = N { n :: forall a. (a -> a) -> a -> a }\nf (N g) = N $ \\s -> s . g s",
            "N -> N",
        ),
        (
            "g :: (forall a. a -> a) -> (Bool, Char)\ng h = (h True, h 'c')\nf = g id",
            "(Bool, Char)",
        ),
        (
            "class C a b | a -> b where c :: a -> b\ninstance C Bool Char where c _ = 'c'\nf = c True",
            "Char",
        ),
    ]);
}

#[test]
fn what_we_lack_matters_only_where_it_is_used() {
    for text in [
        "import Data.ByteString (ByteString)\nf :: ByteString\nf = 'c'",
        "import Data.Generics\ndata T = T deriving Data\nf (Constr x) = x",
        "import Data.Sequence (Seq (..))\nf (x :<| _) = x",
        "import Test.HUnit\nf = 1 == 2 ~?= 3 == 4",
        "data T a = Show a => T a\nf :: T a -> ()\nf (T a) = a",
        "f :: (forall a. Show a => a -> String) -> String\nf g = g ()",
    ] {
        let compiler = load(&format!("{text}\ngood = not")).unwrap();
        let is_lacking = |name| {
            matches!(
                compiler.values[value(&compiler, name).0].definition,
                Definition::Unsupported(_)
            )
        };
        assert_eq!((is_lacking("f"), is_lacking("good")), (true, false), "{text}");
    }
}

#[test]
fn a_query_has_types_without_variables() {
    let mut compiler = load("").unwrap();
    for (text, expected) in [
        ("[]", "[()]"),
        ("1.5", "Double"),
        ("xs ++ ys == ys", "Bool, xs :: [Int], ys :: [Int]"),
        ("x + 1", "Integer, x :: Integer"),
        ("Data.Map.singleton 'a' b", "Map Char Int, b :: Int"),
    ] {
        let query = compiler.query(&Source::new("query", text)).unwrap();
        let unknowns = query.unknowns.iter().map(|(name, ty, _)| format!(", {name} :: {ty}"));
        assert_eq!(query.ty.to_string() + &unknowns.collect::<String>(), expected);
    }
}

#[test]
fn a_missing_generator_does_not_stop_a_file_from_loading() {
    infers(&[(
        "import Test.QuickCheck\nf = arbitrary :: Gen (Either () Word)",
        "Gen (Either () Word)",
    )]);
}
