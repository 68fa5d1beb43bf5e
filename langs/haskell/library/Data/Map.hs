module Data.Map
  ( module Data.Map,
    Map, size, assocs, keys, union, lookupMin, lookupMax, deleteMin, deleteMax, splitLookup,
    foldrWithKey, foldlWithKey, mapWithKey, traverseWithKey
  ) where

import qualified Data.List as List
import Data.Maybe (fromMaybe, isJust)
import Forkwise.Tree
import Prelude hiding (drop, filter, foldl, foldr, lookup, map, null, take)

infixl 9 !, !?, \\

-- Building

empty :: Map k v
empty = Leaf

singleton :: k -> v -> Map k v
singleton k v = Node 1 Leaf k v Leaf

fromList :: Ord k => [(k, v)] -> Map k v
fromList pairs = List.foldl' (\m (k, v) -> insert k v m) Leaf pairs

fromListWith :: Ord k => (v -> v -> v) -> [(k, v)] -> Map k v
fromListWith f pairs = fromListWithKey (\_ -> f) pairs

fromListWithKey :: Ord k => (k -> v -> v -> v) -> [(k, v)] -> Map k v
fromListWithKey f pairs = List.foldl' (\m (k, v) -> insertWithKey f k v m) Leaf pairs

fromAscList :: Eq k => [(k, v)] -> Map k v
fromAscList pairs = fromAscListWith const pairs

fromAscListWith :: Eq k => (v -> v -> v) -> [(k, v)] -> Map k v
fromAscListWith f pairs = fromDistinctAscList (merged pairs)
  where
    merged ((j, old) : (k, new) : rest) | k == j = merged ((k, f new old) : rest)
    merged (pair : rest) = pair : merged rest
    merged [] = []

fromDistinctAscList :: AnyKey k => [(k, v)] -> Map k v
fromDistinctAscList pairs = promised pairs

fromSet :: (k -> v) -> Set k -> Map k v
fromSet f (Set s) = mapWithKey (\k _ -> f k) s

-- One key

lookup :: Ord k => k -> Map k v -> Maybe v
lookup !_ Leaf = Nothing
lookup key (Node _ left k v right) = case compare key k of
  LT -> lookup key left
  EQ -> Just v
  GT -> lookup key right

(!?) :: Ord k => Map k v -> k -> Maybe v
m !? key = lookup key m

(!) :: Ord k => Map k v -> k -> v
m ! key = fromMaybe (error "Map.!: given key is not an element in the map") (lookup key m)

findWithDefault :: Ord k => v -> k -> Map k v -> v
findWithDefault none key m = fromMaybe none (lookup key m)

member, notMember :: Ord k => k -> Map k v -> Bool
member key m = isJust (lookup key m)
notMember key m = not (member key m)

lookupLT, lookupGT, lookupLE, lookupGE :: Ord k => k -> Map k v -> Maybe (k, v)
lookupLT key m = lookupMax (takeWhileAntitone (< key) m)
lookupLE key m = lookupMax (takeWhileAntitone (<= key) m)
lookupGT key m = lookupMin (dropWhileAntitone (<= key) m)
lookupGE key m = lookupMin (dropWhileAntitone (< key) m)

insert :: Ord k => k -> v -> Map k v -> Map k v
insert !key new Leaf = singleton key new
insert key new (Node count left k v right) = case compare key k of
  LT -> balance (insert key new left) k v right
  EQ -> Node count left key new right
  GT -> balance left k v (insert key new right)

insertWith :: Ord k => (v -> v -> v) -> k -> v -> Map k v -> Map k v
insertWith _ !key new Leaf = singleton key new
insertWith f key new (Node count left k v right) = case compare key k of
  LT -> balance (insertWith f key new left) k v right
  EQ -> Node count left key (f new v) right
  GT -> balance left k v (insertWith f key new right)

insertWithKey :: Ord k => (k -> v -> v -> v) -> k -> v -> Map k v -> Map k v
insertWithKey f key new m = insertWith (f key) key new m

insertLookupWithKey :: Ord k => (k -> v -> v -> v) -> k -> v -> Map k v -> (Maybe v, Map k v)
insertLookupWithKey f key new m = (lookup key m, insertWithKey f key new m)

alter :: Ord k => (Maybe v -> Maybe v) -> k -> Map k v -> Map k v
alter f !key Leaf = maybe Leaf (singleton key) (f Nothing)
alter f key (Node _ left k v right) = case compare key k of
  LT -> balance (alter f key left) k v right
  EQ -> linkMaybe left k (f (Just v)) right
  GT -> balance left k v (alter f key right)

delete :: Ord k => k -> Map k v -> Map k v
delete key m = alter (\_ -> Nothing) key m

adjust :: Ord k => (v -> v) -> k -> Map k v -> Map k v
adjust f key m = alter (fmap f) key m

adjustWithKey :: Ord k => (k -> v -> v) -> k -> Map k v -> Map k v
adjustWithKey f key m = adjust (f key) key m

update :: Ord k => (v -> Maybe v) -> k -> Map k v -> Map k v
update f key m = alter (>>= f) key m

updateWithKey :: Ord k => (k -> v -> Maybe v) -> k -> Map k v -> Map k v
updateWithKey f key m = update (f key) key m

-- Two maps

unionWith :: Ord k => (v -> v -> v) -> Map k v -> Map k v -> Map k v
unionWith f m n = unionWithKey (\_ -> f) m n

unionWithKey :: Ord k => (k -> v -> v -> v) -> Map k v -> Map k v -> Map k v
unionWithKey f m n = combine (\k v found -> Just (maybe v (f k v) found)) id m n

unions :: (Foldable t, Ord k) => t (Map k v) -> Map k v
unions ms = List.foldl' union Leaf ms

unionsWith :: (Foldable t, Ord k) => (v -> v -> v) -> t (Map k v) -> Map k v
unionsWith f ms = List.foldl' (unionWith f) Leaf ms

difference, (\\), intersection :: Ord k => Map k a -> Map k b -> Map k a
difference m n = differenceWith (\_ _ -> Nothing) m n
m \\ n = difference m n
intersection m n = intersectionWith const m n

differenceWith :: Ord k => (a -> b -> Maybe a) -> Map k a -> Map k b -> Map k a
differenceWith f m n = combine (\_ v -> maybe (Just v) (f v)) (\_ -> Leaf) m n

intersectionWith :: Ord k => (a -> b -> c) -> Map k a -> Map k b -> Map k c
intersectionWith f m n = intersectionWithKey (\_ -> f) m n

intersectionWithKey :: Ord k => (k -> a -> b -> c) -> Map k a -> Map k b -> Map k c
intersectionWithKey f m n = combine (\k v -> fmap (f k v)) (\_ -> Leaf) m n

restrictKeys, withoutKeys :: Ord k => Map k v -> Set k -> Map k v
restrictKeys m (Set s) = intersection m s
withoutKeys m (Set s) = difference m s

disjoint :: Ord k => Map k a -> Map k b -> Bool
disjoint m n = null (intersection m n)

isSubmapOf :: (Ord k, Eq v) => Map k v -> Map k v -> Bool
isSubmapOf m n = isSubmapOfBy (==) m n

isSubmapOfBy :: Ord k => (a -> b -> Bool) -> Map k a -> Map k b -> Bool
isSubmapOfBy fits m n = size m <= size n && all (\(k, v) -> any (fits v) (lookup k n)) (assocs m)

-- All the keys

null :: Map k v -> Bool
null m = case m of { Leaf -> True; _ -> False }

toList, toAscList, toDescList :: Map k v -> [(k, v)]
toList m = assocs m
toAscList m = assocs m
toDescList m = foldlWithKey (\rest k v -> (k, v) : rest) [] m

elems :: Map k v -> [v]
elems m = foldr (:) [] m

keysSet :: Map k v -> Set k
keysSet m = Set (map (\_ -> ()) m)

foldr, foldr' :: (v -> r -> r) -> r -> Map k v -> r
foldr f end m = foldrWithKey (\_ -> f) end m
foldr' f end m = foldrWithKey' (\_ -> f) end m

foldl, foldl' :: (r -> v -> r) -> r -> Map k v -> r
foldl f start m = foldlWithKey (\done _ -> f done) start m
foldl' f start m = List.foldl' f start (elems m)

foldrWithKey' :: (k -> v -> r -> r) -> r -> Map k v -> r
foldrWithKey' f end m = List.foldl' (\done (k, v) -> f k v done) end (toDescList m)

foldlWithKey' :: (r -> k -> v -> r) -> r -> Map k v -> r
foldlWithKey' f start m = List.foldl' (\done (k, v) -> f done k v) start (assocs m)

foldMapWithKey :: Monoid r => (k -> v -> r) -> Map k v -> r
foldMapWithKey f m = foldrWithKey (\k v rest -> f k v <> rest) mempty m

map :: (a -> b) -> Map k a -> Map k b
map f m = fmap f m

mapAccum :: (s -> a -> (s, b)) -> s -> Map k a -> (s, Map k b)
mapAccum step start m = List.mapAccumL step start m

mapKeys :: Ord j => (k -> j) -> Map k v -> Map j v
mapKeys f m = fromList [(f k, v) | (k, v) <- assocs m]

mapKeysWith :: Ord j => (v -> v -> v) -> (k -> j) -> Map k v -> Map j v
mapKeysWith merge f m = fromListWith merge [(f k, v) | (k, v) <- assocs m]

mapKeysMonotonic :: AnyKey j => (k -> j) -> Map k v -> Map j v
mapKeysMonotonic f m = fromDistinctAscList [(f k, v) | (k, v) <- assocs m]

mapMaybe :: (a -> Maybe b) -> Map k a -> Map k b
mapMaybe f m = mapMaybeWithKey (\_ -> f) m

mapMaybeWithKey :: (k -> a -> Maybe b) -> Map k a -> Map k b
mapMaybeWithKey _ Leaf = Leaf
mapMaybeWithKey f (Node _ left k v right) =
  linkMaybe (mapMaybeWithKey f left) k (f k v) (mapMaybeWithKey f right)

filter :: (v -> Bool) -> Map k v -> Map k v
filter wanted m = filterWithKey (\_ -> wanted) m

filterWithKey :: (k -> v -> Bool) -> Map k v -> Map k v
filterWithKey wanted m = mapMaybeWithKey (\k v -> if wanted k v then Just v else Nothing) m

partition :: (v -> Bool) -> Map k v -> (Map k v, Map k v)
partition wanted m = partitionWithKey (\_ -> wanted) m

partitionWithKey :: (k -> v -> Bool) -> Map k v -> (Map k v, Map k v)
partitionWithKey wanted m = let !yes = filterWithKey wanted m in (yes, filterWithKey (\k -> not . wanted k) m)

-- By order

split :: Ord k => k -> Map k v -> (Map k v, Map k v)
split key m = case splitLookup key m of (below, _, above) -> (below, above)

takeWhileAntitone, dropWhileAntitone :: (k -> Bool) -> Map k v -> Map k v
takeWhileAntitone _ Leaf = Leaf
takeWhileAntitone early (Node _ left k v right) =
  if early k then link left k v (takeWhileAntitone early right) else takeWhileAntitone early left
dropWhileAntitone _ Leaf = Leaf
dropWhileAntitone early (Node _ left k v right) =
  if early k then dropWhileAntitone early right else link (dropWhileAntitone early left) k v right

findMin, findMax :: Map k v -> (k, v)
findMin m = fromMaybe (error "Map.findMin: empty map has no minimal element") (lookupMin m)
findMax m = fromMaybe (error "Map.findMax: empty map has no maximal element") (lookupMax m)

minViewWithKey, maxViewWithKey :: Map k v -> Maybe ((k, v), Map k v)
minViewWithKey m = fmap (\pair -> (pair, deleteMin m)) (lookupMin m)
maxViewWithKey m = fmap (\pair -> (pair, deleteMax m)) (lookupMax m)

minView, maxView :: Map k v -> Maybe (v, Map k v)
minView m = fmap (\(_, v) -> (v, deleteMin m)) (lookupMin m)
maxView m = fmap (\(_, v) -> (v, deleteMax m)) (lookupMax m)

deleteFindMin, deleteFindMax :: Map k v -> ((k, v), Map k v)
deleteFindMin m = fromMaybe (none, Leaf) (minViewWithKey m)
  where none = error "Map.deleteFindMin: can not return the minimal element of an empty map"
deleteFindMax m = fromMaybe (none, Leaf) (maxViewWithKey m)
  where none = error "Map.deleteFindMax: can not return the maximal element of an empty map"

elemAt :: Int -> Map k v -> (k, v)
elemAt !_ Leaf = error "Map.elemAt: index out of range"
elemAt place (Node _ left k v right) = case compare place (size left) of
  LT -> elemAt place left
  EQ -> (k, v)
  GT -> elemAt (place - size left - 1) right

lookupIndex :: Ord k => k -> Map k v -> Maybe Int
lookupIndex key m = case splitLookup key m of (below, found, _) -> size below <$ found

findIndex :: Ord k => k -> Map k v -> Int
findIndex key m = fromMaybe (error "Map.findIndex: element is not in the map") (lookupIndex key m)

take, drop :: Int -> Map k v -> Map k v
take n m = ascending (List.take n (assocs m))
drop n m = ascending (List.drop n (assocs m))
