-- Arrays are balanced trees. Finding an element only compares its offset with constants, so an
-- unknown index is easy to solve for.
module Forkwise.Array where

import Forkwise.Base
import Forkwise.Ix
import Forkwise.List
import Forkwise.Monad
import Forkwise.Number
import Forkwise.Show

infixl 9 !, //

data Array i e = Array !i !i !Int !(Cells e)

-- A `Split` has the first offset of its right side.
data Cells e = NoCells | Cell e | Split !Int !(Cells e) !(Cells e)

data Built e = Built !(Cells e) [e]

-- The cells from one offset up to another, and the elements that are left.
build :: Int -> Int -> [e] -> Built e
build from to xs
  | to - from > 1 =
      let !middle = (from + to) `quot` 2
       in case build from middle xs of
            Built left rest -> case build middle to rest of
              Built right end -> Built (Split middle left right) end
  | to <= from = Built NoCells xs
  | x : rest <- xs = Built (Cell x) rest
  | otherwise = Built (Cell (error "(Array.!): undefined array element")) []

cellAt :: Int -> Cells e -> e
cellAt !offset (Split middle left right) = if offset < middle then cellAt offset left else cellAt offset right
cellAt _ (Cell x) = x
cellAt _ NoCells = badIndex

changeAt :: (e -> Cells e) -> Int -> Cells e -> Cells e
changeAt change !offset (Split middle left right)
  | offset < middle = Split middle (changeAt change offset left) right
  | otherwise = Split middle left (changeAt change offset right)
changeAt change _ (Cell x) = change x
changeAt _ _ NoCells = badIndex

changeAll :: Ix i => (e -> a -> Cells e) -> Array i e -> [(i, a)] -> Array i e
changeAll change (Array low high count cells) pairs = Array low high count (strictFoldlList step cells pairs)
  where step done (i, x) = changeAt (\old -> change old x) (index (low, high) i) done

listArray :: Ix i => (i, i) -> [e] -> Array i e
listArray (low, high) xs
  | count < 0 = error "Negative range size"
  | otherwise = case build 0 count xs of Built cells _ -> Array low high count cells
  where count = rangeSize (low, high)

array :: Ix i => (i, i) -> [(i, e)] -> Array i e
array limits pairs = listArray limits [] // pairs

accumArray :: Ix i => (e -> a -> e) -> e -> (i, i) -> [(i, a)] -> Array i e
accumArray f start limits pairs = accum f (listArray limits (repeat start)) pairs

(!) :: Ix i => Array i e -> i -> e
Array low high _ cells ! i = cellAt (index (low, high) i) cells

(//) :: Ix i => Array i e -> [(i, e)] -> Array i e
a // pairs = changeAll (\_ new -> Cell new) a pairs

accum :: Ix i => (e -> a -> e) -> Array i e -> [(i, a)] -> Array i e
accum f a pairs = changeAll (\old x -> Cell $! f old x) a pairs

bounds :: Array i e -> (i, i)
bounds (Array low high _ _) = (low, high)

indices :: Ix i => Array i e -> [i]
indices a = range (bounds a)

elems :: Array i e -> [e]
elems a = toList a

assocs :: Ix i => Array i e -> [(i, e)]
assocs a = zip (indices a) (elems a)

ixmap :: (Ix i, Ix j) => (i, i) -> (i -> j) -> Array j e -> Array i e
ixmap limits f a = listArray limits [a ! f i | i <- range limits]

-- The same shape, with other elements.
refill :: Array i a -> [b] -> Array i b
refill (Array low high count _) xs = case build 0 count xs of Built cells _ -> Array low high count cells

instance Functor (Array i) where
  fmap f a = refill a (map f (elems a))

instance Foldable (Array i) where
  foldr f end (Array _ _ _ cells) = go cells end
    where
      go (Split _ left right) rest = go left (go right rest)
      go (Cell x) rest = f x rest
      go NoCells rest = rest
  length (Array _ _ count _) = count

instance Traversable (Array i) where
  traverse act a = fmap (refill a) (traverse act (elems a))

instance (Ix i, Eq e) => Eq (Array i e) where
  a == b = if length a == 0 then length b == 0 else bounds a == bounds b && elems a == elems b

instance (Ix i, Ord e) => Ord (Array i e) where
  compare a b = compare (assocs a) (assocs b)

instance (Ix i, Show i, Show e) => Show (Array i e) where
  showsPrec precedence a = showParen (precedence > 9) $
    showString "array " . showsPrec 11 (bounds a) . showChar ' ' . showsPrec 11 (assocs a)

-- How an array is written as an argument or a result.

foreign import prim "reject" noSuchArray :: () -> a

fromParts :: Ix i => ((i, i), [e]) -> Array i e
fromParts (ends, xs) = if length xs == rangeSize ends then listArray ends xs else noSuchArray ()

toParts :: Array i e -> ((i, i), [e])
toParts a = (bounds a, elems a)
