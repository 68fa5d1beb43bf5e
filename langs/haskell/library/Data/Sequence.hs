-- A sequence is the tree of a map that has no keys.
module Data.Sequence
  ( Seq, ViewL (..), ViewR (..), empty, singleton, fromList, fromFunction, replicate, (<|), (|>), (><),
    null, length, viewl, viewr, lookup, (!?), index, adjust, adjust', update, insertAt, deleteAt,
    take, drop, splitAt, reverse, filter, sort, sortBy, sortOn, zip, zipWith, mapWithIndex,
    foldlWithIndex, foldrWithIndex, elemIndexL, findIndexL
  ) where

import Data.Foldable (toList)
import qualified Data.List as List
import Forkwise.Show (showCall)
import Forkwise.Tree
import Prelude hiding (drop, filter, length, lookup, null, replicate, reverse, splitAt, take, zip, zipWith)

infixr 5 <|, ><, :<
infixl 5 |>, :>

newtype Seq a = Seq (Map () a) deriving (Eq, Ord, Functor, Traversable)

data ViewL a = EmptyL | a :< Seq a deriving (Eq, Ord, Show)
data ViewR a = EmptyR | Seq a :> a deriving (Eq, Ord, Show)

instance Foldable Seq where
  foldr f end (Seq tree) = foldr f end tree
  length s = length s

instance Show a => Show (Seq a) where
  showsPrec precedence s = showCall precedence "fromList" (toList s)

instance Semigroup (Seq a) where
  s <> t = s >< t

instance Monoid (Seq a) where
  mempty = empty

instance Applicative Seq where
  pure x = singleton x
  fs <*> xs = fs >>= \f -> fmap f xs

instance Monad Seq where
  s >>= next = foldMap next s

empty :: Seq a
empty = Seq Leaf

singleton :: a -> Seq a
singleton x = x <| empty

fromList :: [a] -> Seq a
fromList xs = List.foldl' (|>) empty xs

fromFunction :: Int -> (Int -> a) -> Seq a
fromFunction n f
  | n < 0 = error "Data.Sequence.fromFunction called with negative len"
  | otherwise = fromList (map f [0 .. n - 1])

replicate :: Int -> a -> Seq a
replicate n x
  | n < 0 = error "replicate takes a nonnegative integer argument"
  | otherwise = fromList (List.replicate n x)

(<|) :: a -> Seq a -> Seq a
x <| Seq tree = Seq (link Leaf () x tree)

(|>) :: Seq a -> a -> Seq a
Seq tree |> x = Seq (link tree () x Leaf)

(><) :: Seq a -> Seq a -> Seq a
Seq left >< Seq right = Seq (append left right)

null :: Seq a -> Bool
null s = length s == 0

length :: Seq a -> Int
length (Seq tree) = size tree

viewl :: Seq a -> ViewL a
viewl (Seq tree) = maybe EmptyL (\(_, x) -> x :< Seq (deleteMin tree)) (lookupMin tree)

viewr :: Seq a -> ViewR a
viewr (Seq tree) = maybe EmptyR (\(_, x) -> Seq (deleteMax tree) :> x) (lookupMax tree)

lookup :: Int -> Seq a -> Maybe a
lookup _ (Seq Leaf) = Nothing
lookup place (Seq (Node _ left _ x right)) = case compare place (size left) of
  LT -> lookup place (Seq left)
  EQ -> Just x
  GT -> lookup (place - size left - 1) (Seq right)

(!?) :: Seq a -> Int -> Maybe a
s !? place = lookup place s

index :: Seq a -> Int -> a
index s place = maybe (error ("index out of bounds in call to: Data.Sequence.index " ++ show place)) id (lookup place s)

update, insertAt :: Int -> a -> Seq a -> Seq a
update place new (Seq tree) = Seq (go place tree)
  where
    go _ Leaf = Leaf
    go at (Node count left _ x right) = case compare at (size left) of
      LT -> Node count (go at left) () x right
      EQ -> Node count left () new right
      GT -> Node count left () x (go (at - size left - 1) right)
insertAt place x s = take place s >< x <| drop place s

adjust, adjust' :: (a -> a) -> Int -> Seq a -> Seq a
adjust f place s = maybe s (\x -> update place (f x) s) (lookup place s)
adjust' f place s = maybe s (\x -> let !new = f x in update place new s) (lookup place s)

take, drop, deleteAt :: Int -> Seq a -> Seq a
take n s = fst (splitAt n s)
drop n s = snd (splitAt n s)
deleteAt place s = if place < 0 || place >= length s then s else take place s >< drop (place + 1) s

splitAt :: Int -> Seq a -> (Seq a, Seq a)
splitAt _ (Seq Leaf) = (empty, empty)
splitAt n (Seq (Node _ left _ x right))
  | n <= size left = case splitAt n (Seq left) of (before, Seq after) -> (before, Seq (link after () x right))
  | otherwise = case splitAt (n - size left - 1) (Seq right) of
      (Seq before, after) -> (Seq (link left () x before), after)

reverse :: Seq a -> Seq a
reverse s = fromList (List.reverse (toList s))

filter :: (a -> Bool) -> Seq a -> Seq a
filter wanted s = fromList (List.filter wanted (toList s))

sort :: Ord a => Seq a -> Seq a
sort s = sortBy compare s

sortBy :: (a -> a -> Ordering) -> Seq a -> Seq a
sortBy order s = fromList (List.sortBy order (toList s))

sortOn :: Ord b => (a -> b) -> Seq a -> Seq a
sortOn key s = fromList (List.sortOn key (toList s))

zip :: Seq a -> Seq b -> Seq (a, b)
zip s t = zipWith (,) s t

zipWith :: (a -> b -> c) -> Seq a -> Seq b -> Seq c
zipWith f s t = fromList (List.zipWith f (toList s) (toList t))

mapWithIndex :: (Int -> a -> b) -> Seq a -> Seq b
mapWithIndex f s = fromList (List.zipWith f [0 ..] (toList s))

foldlWithIndex :: (r -> Int -> a -> r) -> r -> Seq a -> r
foldlWithIndex f start s = foldl (uncurry . f) start (List.zip [0 ..] (toList s))

foldrWithIndex :: (Int -> a -> r -> r) -> r -> Seq a -> r
foldrWithIndex f end s = foldr (uncurry f) end (List.zip [0 ..] (toList s))

elemIndexL :: Eq a => a -> Seq a -> Maybe Int
elemIndexL x s = findIndexL (x ==) s

findIndexL :: (a -> Bool) -> Seq a -> Maybe Int
findIndexL wanted s = List.findIndex wanted (toList s)
