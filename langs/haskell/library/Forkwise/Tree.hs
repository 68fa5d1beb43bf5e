-- The search trees behind maps and sets. They are balanced by size, which is always known, so
-- keeping the balance never forks.
module Forkwise.Tree where

import Forkwise.Base
import Forkwise.List (strictFoldlList)
import Forkwise.Monad
import Forkwise.Number
import Forkwise.Read
import Forkwise.Show

data Map k v = Leaf | Node !Int !(Map k v) !k v !(Map k v)

type Key = Int
type IntMap = Map Int
type IntSet = Set Int

size :: Map k v -> Int
size Leaf = 0
size (Node count _ _ _ _) = count

node, balance, link :: Map k v -> k -> v -> Map k v -> Map k v
node left k v right = Node (size left + size right + 1) left k v right

-- As `node`, for sides that are one step out of balance at most.
balance left k v right
  | outweighs right left, Node _ inner rk rv outer <- right = case inner of
      Node count a ik iv b | count >= 2 * size outer -> node (node left k v a) ik iv (node b rk rv outer)
      _ -> node (node left k v inner) rk rv outer
  | outweighs left right, Node _ outer lk lv inner <- left = case inner of
      Node count a ik iv b | count >= 2 * size outer -> node (node outer lk lv a) ik iv (node b k v right)
      _ -> node outer lk lv (node inner k v right)
  | otherwise = node left k v right

-- As `node`, for sides of any size.
link left k v right
  | outweighs right left, Node _ inner rk rv outer <- right = balance (link left k v inner) rk rv outer
  | outweighs left right, Node _ outer lk lv inner <- left = balance outer lk lv (link inner k v right)
  | otherwise = node left k v right

outweighs :: Map k v -> Map k v -> Bool
outweighs heavy light = size heavy > 1 && size heavy > 3 * size light

-- Every type is a key. The class only makes a function be compiled for each type of its keys.
class AnyKey k
instance AnyKey k

-- `compare` if the keys have one, though the context does not say so.
foreign import prim "compareIfAny" compareIfAny :: AnyKey k => Maybe (k -> k -> Ordering)
foreign import prim "unsupported keys that are promised to be ascending, and are not" disordered :: () -> a

-- The tree of `pairs`, whose keys are ascending.
ascending :: [(k, v)] -> Map k v
ascending pairs = strictFoldlList (\m (k, v) -> link m k v Leaf) Leaf pairs

-- As `ascending`, where the program says so. If it is wrong, GHC's results rest on the shape of its trees.
promised :: AnyKey k => [(k, v)] -> Map k v
promised pairs = case compareIfAny of
    Just order | not (rises order pairs) -> disordered ()
    _ -> ascending pairs
  where
    rises order ((j, _) : rest@((k, _) : _)) = case order j k of { LT -> rises order rest; _ -> False }
    rises _ _ = True

-- Joins two trees, of which the first has the smaller keys.
append :: Map k v -> Map k v -> Map k v
append left right = case lookupMin right of
  Nothing -> left
  Just (k, v) -> link left k v (deleteMin right)

linkMaybe :: Map k v -> k -> Maybe v -> Map k v -> Map k v
linkMaybe left _ Nothing right = append left right
linkMaybe left k (Just v) right = link left k v right

lookupMin, lookupMax :: Map k v -> Maybe (k, v)
lookupMin Leaf = Nothing
lookupMin (Node _ left k v _) = case left of { Leaf -> Just (k, v); _ -> lookupMin left }
lookupMax Leaf = Nothing
lookupMax (Node _ _ k v right) = case right of { Leaf -> Just (k, v); _ -> lookupMax right }

deleteMin, deleteMax :: Map k v -> Map k v
deleteMin Leaf = Leaf
deleteMin (Node _ left k v right) = case left of { Leaf -> right; _ -> balance (deleteMin left) k v right }
deleteMax Leaf = Leaf
deleteMax (Node _ left k v right) = case right of { Leaf -> left; _ -> balance left k v (deleteMax right) }

splitLookup :: Ord k => k -> Map k v -> (Map k v, Maybe v, Map k v)
splitLookup !_ Leaf = (Leaf, Nothing, Leaf)
splitLookup key (Node _ left k v right) = case compare key k of
  LT -> case splitLookup key left of (below, found, above) -> (below, found, link above k v right)
  EQ -> (left, Just v, right)
  GT -> case splitLookup key right of (below, found, above) -> (link left k v below, found, above)

-- Keeps or drops each key of the first map, given its value in the second. The keys that only the
-- second has are kept by `others`.
combine :: Ord k => (k -> a -> Maybe b -> Maybe c) -> (Map k b -> Map k c) -> Map k a -> Map k b -> Map k c
combine _ others Leaf !second = others second
combine f others (Node _ left k v right) second = case splitLookup k second of
  (below, found, above) ->
    linkMaybe (combine f others left below) k (f k v found) (combine f others right above)

foldrWithKey :: (k -> v -> r -> r) -> r -> Map k v -> r
foldrWithKey _ end Leaf = end
foldrWithKey f end (Node _ left k v right) = foldrWithKey f (f k v (foldrWithKey f end right)) left

foldlWithKey :: (r -> k -> v -> r) -> r -> Map k v -> r
foldlWithKey _ start Leaf = start
foldlWithKey f start (Node _ left k v right) = foldlWithKey f (f (foldlWithKey f start left) k v) right

assocs :: Map k v -> [(k, v)]
assocs m = foldrWithKey (\k v rest -> (k, v) : rest) [] m

keys :: Map k v -> [k]
keys m = foldrWithKey (\k _ rest -> k : rest) [] m

mapWithKey :: (k -> a -> b) -> Map k a -> Map k b
mapWithKey _ Leaf = Leaf
mapWithKey f (Node count left k v right) = Node count (mapWithKey f left) k (f k v) (mapWithKey f right)

traverseWithKey :: Applicative f => (k -> a -> f b) -> Map k a -> f (Map k b)
traverseWithKey _ Leaf = pure Leaf
traverseWithKey act (Node count left k v right) =
  liftA2 (\l -> Node count l k) (traverseWithKey act left) (act k v) <*> traverseWithKey act right

union :: Ord k => Map k v -> Map k v -> Map k v
union first second = combine (\_ v _ -> Just v) id first second

instance (Eq k, Eq v) => Eq (Map k v) where
  m == n = size m == size n && assocs m == assocs n

instance (Ord k, Ord v) => Ord (Map k v) where
  compare m n = compare (assocs m) (assocs n)

instance (Show k, Show v) => Show (Map k v) where
  showsPrec precedence m = showCall precedence "fromList" (assocs m)

instance Ord k => Semigroup (Map k v) where
  m <> n = union m n

instance Ord k => Monoid (Map k v) where
  mempty = Leaf

instance Functor (Map k) where
  fmap f m = mapWithKey (\_ -> f) m

instance Foldable (Map k) where
  foldr f end m = foldrWithKey (\_ -> f) end m
  length m = size m
  maximum m = maximum (elements "maximum" m)
  minimum m = minimum (elements "minimum" m)

instance Traversable (Map k) where
  traverse act m = traverseWithKey (\_ -> act) m

newtype Set a = Set (Map a ())

instance Eq a => Eq (Set a) where
  Set s == Set t = size s == size t && keys s == keys t

instance Ord a => Ord (Set a) where
  compare (Set s) (Set t) = compare (keys s) (keys t)

instance Show a => Show (Set a) where
  showsPrec precedence (Set s) = showCall precedence "fromList" (keys s)

instance Ord a => Semigroup (Set a) where
  Set s <> Set t = Set (union s t)

instance Ord a => Monoid (Set a) where
  mempty = Set Leaf

instance Foldable Set where
  foldr f end (Set s) = foldrWithKey (\k _ -> f k) end s
  length (Set s) = size s

instance (Ord k, Read k, Read v) => Read (Map k v) where
  readsPrec precedence = readCall precedence "fromList" gathered

instance (Ord a, Read a) => Read (Set a) where
  readsPrec precedence = readCall precedence "fromList" (\xs -> Set (gathered [(x, ()) | x <- xs]))

gathered :: Ord k => [(k, v)] -> Map k v
gathered [] = Leaf
gathered ((k, v) : later) = gathered later `union` node Leaf k v Leaf
