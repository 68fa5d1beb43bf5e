-- As `Data.Map`, but each value that is stored is evaluated first.
module Data.Map.Strict (module Data.Map.Strict, module Shared) where

import Forkwise.Tree (AnyKey)
import qualified Data.List as List
import Data.Map as Shared hiding
  ( adjust, adjustWithKey, alter, fromAscList, fromAscListWith, fromDistinctAscList, fromList,
    fromListWith, fromListWithKey, fromSet, insert, insertWith, insertWithKey, intersectionWith,
    intersectionWithKey, map, mapMaybe, mapMaybeWithKey, mapWithKey, singleton, unionWith,
    unionWithKey, unionsWith, update, updateWithKey
  )
import qualified Data.Map as Lazy
import Forkwise.Tree (Set (..), combine)
import Prelude hiding (drop, filter, foldl, foldr, lookup, map, null, take)

singleton :: k -> v -> Map k v
singleton k !v = Lazy.singleton k v

fromList :: Ord k => [(k, v)] -> Map k v
fromList pairs = List.foldl' (\m (k, v) -> insert k v m) empty pairs

fromListWith :: Ord k => (v -> v -> v) -> [(k, v)] -> Map k v
fromListWith f pairs = fromListWithKey (\_ -> f) pairs

fromListWithKey :: Ord k => (k -> v -> v -> v) -> [(k, v)] -> Map k v
fromListWithKey f pairs = List.foldl' (\m (k, v) -> insertWithKey f k v m) empty pairs

fromAscList :: Eq k => [(k, v)] -> Map k v
fromAscList pairs = map id (Lazy.fromAscList pairs)

fromAscListWith :: Eq k => (v -> v -> v) -> [(k, v)] -> Map k v
fromAscListWith f pairs = map id (Lazy.fromAscListWith f pairs)

fromDistinctAscList :: AnyKey k => [(k, v)] -> Map k v
fromDistinctAscList pairs = map id (Lazy.fromDistinctAscList pairs)

fromSet :: (k -> v) -> Set k -> Map k v
fromSet f (Set s) = mapWithKey (\k _ -> f k) s

insert :: Ord k => k -> v -> Map k v -> Map k v
insert key !new m = Lazy.insert key new m

insertWith :: Ord k => (v -> v -> v) -> k -> v -> Map k v -> Map k v
insertWith f key new m = Lazy.alter (\old -> Just $! maybe new (f new) old) key m

insertWithKey :: Ord k => (k -> v -> v -> v) -> k -> v -> Map k v -> Map k v
insertWithKey f key new m = insertWith (f key) key new m

alter :: Ord k => (Maybe v -> Maybe v) -> k -> Map k v -> Map k v
alter f key m = Lazy.alter (\old -> f old >>= (Just $!)) key m

adjust :: Ord k => (v -> v) -> k -> Map k v -> Map k v
adjust f key m = alter (fmap f) key m

adjustWithKey :: Ord k => (k -> v -> v) -> k -> Map k v -> Map k v
adjustWithKey f key m = adjust (f key) key m

update :: Ord k => (v -> Maybe v) -> k -> Map k v -> Map k v
update f key m = alter (>>= f) key m

updateWithKey :: Ord k => (k -> v -> Maybe v) -> k -> Map k v -> Map k v
updateWithKey f key m = update (f key) key m

unionWith :: Ord k => (v -> v -> v) -> Map k v -> Map k v -> Map k v
unionWith f m n = unionWithKey (\_ -> f) m n

unionWithKey :: Ord k => (k -> v -> v -> v) -> Map k v -> Map k v -> Map k v
unionWithKey f m n = combine (\k v -> maybe (Just v) (\w -> Just $! f k v w)) id m n

unionsWith :: (Foldable t, Ord k) => (v -> v -> v) -> t (Map k v) -> Map k v
unionsWith f ms = List.foldl' (unionWith f) empty ms

intersectionWith :: Ord k => (a -> b -> c) -> Map k a -> Map k b -> Map k c
intersectionWith f m n = intersectionWithKey (\_ -> f) m n

intersectionWithKey :: Ord k => (k -> a -> b -> c) -> Map k a -> Map k b -> Map k c
intersectionWithKey f m n = map id (Lazy.intersectionWithKey f m n)

map :: (a -> b) -> Map k a -> Map k b
map f m = mapWithKey (\_ -> f) m

mapWithKey :: (k -> a -> b) -> Map k a -> Map k b
mapWithKey f m = mapMaybeWithKey (\k v -> Just (f k v)) m

mapMaybe :: (a -> Maybe b) -> Map k a -> Map k b
mapMaybe f m = mapMaybeWithKey (\_ -> f) m

mapMaybeWithKey :: (k -> a -> Maybe b) -> Map k a -> Map k b
mapMaybeWithKey f m = Lazy.mapMaybeWithKey (\k v -> f k v >>= (Just $!)) m
