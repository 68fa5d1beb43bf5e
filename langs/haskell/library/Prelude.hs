module Prelude
  ( -- Types
    Bool (..), Ordering (..), Maybe (..), Either (..), Char, String, Int, Integer, Word, Double,
    Float, Rational, IO, FilePath, IOError, ShowS, ReadS,
    -- Classes
    Eq (..), Ord (compare, (<), (<=), (>), (>=), max, min), Enum (..), Bounded (..),
    Num ((+), (-), (*), negate, abs, signum, fromInteger), Real (..), Integral (..),
    Fractional (..), Floating (..), RealFrac (..), RealFloat (..), Show (..), Read (..),
    Semigroup ((<>)), Monoid (..), Functor (..), Applicative (pure, (<*>), (*>), (<*)), Monad (..),
    MonadFail (..), Traversable (..),
    Foldable (foldMap, foldr, foldl, foldr1, foldl1, null, length, elem, maximum, minimum, sum, product),
    -- Functions and small types
    id, const, (.), flip, ($), ($!), seq, until, asTypeOf, error, errorWithoutStackTrace, undefined,
    (&&), (||), not, otherwise, maybe, either, fst, snd, curry, uncurry,
    -- Numbers
    subtract, even, odd, gcd, lcm, (^), (^^), fromIntegral, realToFrac,
    -- Monads and folds
    (<$>), (=<<), mapM_, sequence_, and, or, all, any, notElem, concat, concatMap,
    -- Lists
    map, (++), filter, head, last, tail, init, (!!), reverse, lookup, scanl, scanl1, scanr, scanr1,
    iterate, repeat, replicate, cycle, take, drop, splitAt, takeWhile, dropWhile, span, break,
    zip, zip3, zipWith, zipWith3, unzip, unzip3,
    -- Text
    lines, words, unlines, unwords, shows, showChar, showString, showParen, reads, read, readParen, lex,
    -- Actions
    putChar, putStr, putStrLn, print, getChar, getLine, getContents, interact, readIO, readLn,
    readFile, writeFile, appendFile, ioError, userError
  ) where

import Forkwise.Base
import Forkwise.Floating
import Forkwise.IO
import Forkwise.List
import Forkwise.Monad
import Forkwise.Number
import Forkwise.Read
import Forkwise.Show
import Forkwise.Word
