module Data.Set (module Data.Set, Set) where

import qualified Data.List as List
import qualified Data.Map as Map
import Data.Maybe (fromMaybe)
import Forkwise.Tree (AnyKey, Set (..), ascending)
import Prelude hiding (drop, filter, foldl, foldr, map, null, take)

infixl 9 \\

empty :: Set a
empty = Set Map.empty

singleton :: a -> Set a
singleton x = Set (Map.singleton x ())

fromList :: Ord a => [a] -> Set a
fromList xs = List.foldl' (flip insert) empty xs

fromAscList :: Eq a => [a] -> Set a
fromAscList xs = fromDistinctAscList (List.map head (List.group xs))

fromDistinctAscList :: AnyKey a => [a] -> Set a
fromDistinctAscList xs = Set (Map.fromDistinctAscList [(x, ()) | x <- xs])

toList, toAscList, toDescList, elems :: Set a -> [a]
toList (Set s) = Map.keys s
toAscList s = toList s
toDescList s = reverse (toList s)
elems s = toList s

null :: Set a -> Bool
null (Set s) = Map.null s

size :: Set a -> Int
size (Set s) = Map.size s

member, notMember :: Ord a => a -> Set a -> Bool
member x (Set s) = Map.member x s
notMember x s = not (member x s)

insert, delete :: Ord a => a -> Set a -> Set a
insert x (Set s) = Set (Map.insert x () s)
delete x (Set s) = Set (Map.delete x s)

union, intersection, difference, (\\) :: Ord a => Set a -> Set a -> Set a
union (Set s) (Set t) = Set (Map.union s t)
intersection (Set s) (Set t) = Set (Map.intersection s t)
difference (Set s) (Set t) = Set (Map.difference s t)
s \\ t = difference s t

unions :: (Foldable t, Ord a) => t (Set a) -> Set a
unions sets = List.foldl' union empty sets

isSubsetOf, isProperSubsetOf, disjoint :: Ord a => Set a -> Set a -> Bool
isSubsetOf s t = size s <= size t && all (`member` t) s
isProperSubsetOf s t = size s < size t && isSubsetOf s t
disjoint s t = null (intersection s t)

cartesianProduct :: Set a -> Set b -> Set (a, b)
cartesianProduct s t = Set (ascending [((x, y), ()) | x <- toList s, y <- toList t])

powerSet :: Set a -> Set (Set a)
powerSet s = set (List.map set (subsets (toList s)))
  where
    set xs = Set (ascending [(x, ()) | x <- xs])
    subsets xs = [] : [y : ys | y : later <- List.tails xs, ys <- subsets later]

map :: Ord b => (a -> b) -> Set a -> Set b
map f s = fromList (List.map f (toList s))

mapMonotonic :: (a -> b) -> Set a -> Set b
mapMonotonic f (Set s) = Set (Map.mapKeysMonotonic f s)

filter, takeWhileAntitone, dropWhileAntitone :: (a -> Bool) -> Set a -> Set a
filter wanted (Set s) = Set (Map.filterWithKey (\x _ -> wanted x) s)
takeWhileAntitone early (Set s) = Set (Map.takeWhileAntitone early s)
dropWhileAntitone early (Set s) = Set (Map.dropWhileAntitone early s)

partition :: (a -> Bool) -> Set a -> (Set a, Set a)
partition wanted s = let !yes = filter wanted s in (yes, filter (not . wanted) s)

foldr, foldr', fold :: (a -> r -> r) -> r -> Set a -> r
foldr f end s = List.foldr f end s
foldr' f end s = List.foldl' (flip f) end (toDescList s)
fold f end s = foldr f end s

foldl, foldl' :: (r -> a -> r) -> r -> Set a -> r
foldl f start s = List.foldl f start (toList s)
foldl' f start s = List.foldl' f start (toList s)

split :: Ord a => a -> Set a -> (Set a, Set a)
split x s = case splitMember x s of (below, _, above) -> (below, above)

splitMember :: Ord a => a -> Set a -> (Set a, Bool, Set a)
splitMember x (Set s) = case Map.splitLookup x s of
  (below, found, above) -> (Set below, found == Just (), Set above)

lookupLT, lookupGT, lookupLE, lookupGE :: Ord a => a -> Set a -> Maybe a
lookupLT x (Set s) = fmap fst (Map.lookupLT x s)
lookupGT x (Set s) = fmap fst (Map.lookupGT x s)
lookupLE x (Set s) = fmap fst (Map.lookupLE x s)
lookupGE x (Set s) = fmap fst (Map.lookupGE x s)

lookupMin, lookupMax :: Set a -> Maybe a
lookupMin (Set s) = fmap fst (Map.lookupMin s)
lookupMax (Set s) = fmap fst (Map.lookupMax s)

findMin, findMax :: Set a -> a
findMin s = fromMaybe (error "Set.findMin: empty set has no minimal element") (lookupMin s)
findMax s = fromMaybe (error "Set.findMax: empty set has no maximal element") (lookupMax s)

deleteMin, deleteMax :: Set a -> Set a
deleteMin (Set s) = Set (Map.deleteMin s)
deleteMax (Set s) = Set (Map.deleteMax s)

minView, maxView :: Set a -> Maybe (a, Set a)
minView s = fmap (\x -> (x, deleteMin s)) (lookupMin s)
maxView s = fmap (\x -> (x, deleteMax s)) (lookupMax s)

deleteFindMin, deleteFindMax :: Set a -> (a, Set a)
deleteFindMin s = fromMaybe (none, empty) (minView s)
  where none = error "Set.deleteFindMin: can not return the minimal element of an empty set"
deleteFindMax s = fromMaybe (none, empty) (maxView s)
  where none = error "Set.deleteFindMax: can not return the maximal element of an empty set"

elemAt :: Int -> Set a -> a
elemAt place (Set s)
  | place < 0 || place >= Map.size s = error "Set.elemAt: index out of range"
  | otherwise = fst (Map.elemAt place s)

lookupIndex :: Ord a => a -> Set a -> Maybe Int
lookupIndex x (Set s) = Map.lookupIndex x s

findIndex :: Ord a => a -> Set a -> Int
findIndex x s = fromMaybe (error "Set.findIndex: element is not in the set") (lookupIndex x s)

take, drop :: Int -> Set a -> Set a
take n (Set s) = Set (Map.take n s)
drop n (Set s) = Set (Map.drop n s)
