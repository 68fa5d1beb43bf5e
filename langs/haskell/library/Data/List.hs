module Data.List
  ( module Data.List,
    map, (++), filter, head, last, tail, init, (!!), reverse, lookup, scanl, scanl1, scanr, scanr1,
    iterate, repeat, replicate, cycle, take, drop, splitAt, takeWhile, dropWhile, span, break,
    zip, zip3, zipWith, zipWith3, unzip, unzip3, lines, words, unlines, unwords,
    foldr, foldl, foldl', foldr1, foldl1, null, length, elem, notElem, maximum, minimum, sum, product,
    and, or, all, any, concat, concatMap, find, maximumBy, minimumBy, mapAccumL, mapAccumR, sort, sortBy
  ) where

import Data.Foldable (find, foldl', maximumBy, minimumBy)
import Data.Traversable (mapAccumL, mapAccumR)
import Forkwise.Sort (sort, sortBy)

infix 5 \\

uncons :: [a] -> Maybe (a, [a])
uncons [] = Nothing
uncons (x : xs) = Just (x, xs)

singleton :: a -> [a]
singleton x = [x]

foldl1' :: (a -> a -> a) -> [a] -> a
foldl1' _ [] = error "Prelude.foldl1': empty list"
foldl1' f (x : xs) = foldl' f x xs

scanl' :: (b -> a -> b) -> b -> [a] -> [b]
scanl' f !done xs = done : case xs of { [] -> []; x : rest -> scanl' f (f done x) rest }

iterate' :: (a -> a) -> a -> [a]
iterate' f x = let !next = f x in x : iterate' f next

unfoldr :: (b -> Maybe (a, b)) -> b -> [a]
unfoldr step seed = case step seed of
  Nothing -> []
  Just (x, next) -> x : unfoldr step next

-- Rearranging

intersperse :: a -> [a] -> [a]
intersperse _ [] = []
intersperse separator (x : xs) = x : foldr (\y rest -> separator : y : rest) [] xs

intercalate :: [a] -> [[a]] -> [a]
intercalate separator parts = concat (intersperse separator parts)

transpose :: [[a]] -> [[a]]
transpose [] = []
transpose ([] : rows) = transpose rows
transpose ((x : xs) : rows) = (x : [y | y : _ <- rows]) : transpose (xs : [ys | _ : ys <- rows])

subsequences, permutations, inits, tails :: [a] -> [[a]]
subsequences xs = [] : chosen xs
  where
    chosen [] = []
    chosen (y : ys) = [y] : concatMap (\later -> [later, y : later]) (chosen ys)

-- In GHC's order: by the last element that has moved, so an endless list has permutations too.
permutations xs = xs : moving [] xs
  where
    moving _ [] = []
    moving before (y : after) =
      concatMap (placings y after) (permutations before) ++ moving (y : before) after
    placings _ _ [] = []
    placings y after (z : zs) = (y : z : zs ++ after) : map (z :) (placings y after zs)

inits xs = [] : case xs of { [] -> []; x : rest -> map (x :) (inits rest) }
tails xs = xs : case xs of { [] -> []; _ : rest -> tails rest }

-- Parts

dropWhileEnd :: (a -> Bool) -> [a] -> [a]
dropWhileEnd _ [] = []
dropWhileEnd unwanted (x : xs) =
  let rest = dropWhileEnd unwanted xs in if unwanted x && null rest then [] else x : rest

stripPrefix :: Eq a => [a] -> [a] -> Maybe [a]
stripPrefix [] ys = Just ys
stripPrefix (x : xs) (y : ys) | x == y = stripPrefix xs ys
stripPrefix _ _ = Nothing

group :: Eq a => [a] -> [[a]]
group xs = groupBy (==) xs

groupBy :: (a -> a -> Bool) -> [a] -> [[a]]
groupBy _ [] = []
groupBy same (x : xs) = let parts = span (same x) xs in (x : fst parts) : groupBy same (snd parts)

partition :: (a -> Bool) -> [a] -> ([a], [a])
partition _ [] = ([], [])
partition wanted (x : xs) = if wanted x then (x : fst rest, snd rest) else (fst rest, x : snd rest)
  where rest = partition wanted xs

isPrefixOf, isSuffixOf, isInfixOf, isSubsequenceOf :: Eq a => [a] -> [a] -> Bool
isPrefixOf [] _ = True
isPrefixOf (x : xs) whole = case whole of { [] -> False; y : ys -> x == y && isPrefixOf xs ys }
isSuffixOf part whole = ahead part whole
  where
    ahead [] lead = part == behind lead whole
    ahead (_ : xs) lead = case lead of { [] -> False; _ : rest -> ahead xs rest }
    behind (_ : lead) (_ : ys) = behind lead ys
    behind _ ys = ys
isInfixOf part whole = any (isPrefixOf part) (tails whole)
isSubsequenceOf [] _ = True
isSubsequenceOf part@(x : xs) whole = case whole of
  [] -> False
  y : ys -> isSubsequenceOf (if x == y then xs else part) ys

-- Places

elemIndex :: Eq a => a -> [a] -> Maybe Int
elemIndex x xs = findIndex (x ==) xs

elemIndices :: Eq a => a -> [a] -> [Int]
elemIndices x xs = findIndices (x ==) xs

findIndex :: (a -> Bool) -> [a] -> Maybe Int
findIndex wanted xs = case findIndices wanted xs of { [] -> Nothing; place : _ -> Just place }

findIndices :: (a -> Bool) -> [a] -> [Int]
findIndices wanted = go 0
  where
    go !_ [] = []
    go !place (x : xs) = if wanted x then place : go (place + 1) xs else go (place + 1) xs

-- Lists as sets

nub :: Eq a => [a] -> [a]
nub xs = nubBy (==) xs

nubBy :: (a -> a -> Bool) -> [a] -> [a]
nubBy same = go []
  where
    go _ [] = []
    go seen (x : xs) = if any (\old -> same old x) seen then go seen xs else x : go (x : seen) xs

delete :: Eq a => a -> [a] -> [a]
delete x xs = deleteBy (==) x xs

deleteBy :: (a -> a -> Bool) -> a -> [a] -> [a]
deleteBy _ _ [] = []
deleteBy same x (y : ys) = if same x y then ys else y : deleteBy same x ys

(\\), union, intersect :: Eq a => [a] -> [a] -> [a]
xs \\ ys = deleteFirstsBy (==) xs ys
union xs ys = unionBy (==) xs ys
intersect xs ys = intersectBy (==) xs ys

deleteFirstsBy, unionBy, intersectBy :: (a -> a -> Bool) -> [a] -> [a] -> [a]
deleteFirstsBy same xs ys = foldl (\left y -> deleteBy same y left) xs ys
unionBy same xs ys = xs ++ deleteFirstsBy same (nubBy same ys) xs
intersectBy same xs ys = if null xs || null ys then [] else filter (\x -> any (same x) ys) xs

-- Ordered lists

sortOn :: Ord b => (a -> b) -> [a] -> [a]
sortOn key xs = map snd (sortBy (\x y -> compare (fst x) (fst y)) (map keyed xs))
  where keyed x = let !k = key x in (k, x)

insert :: Ord a => a -> [a] -> [a]
insert x xs = insertBy compare x xs

insertBy :: (a -> a -> Ordering) -> a -> [a] -> [a]
insertBy _ x [] = [x]
insertBy order x whole@(y : ys) = case order x y of { GT -> y : insertBy order x ys; _ -> x : whole }

-- Counts of any type

genericLength :: Num n => [a] -> n
genericLength [] = 0
genericLength (_ : xs) = 1 + genericLength xs

genericTake, genericDrop :: Integral n => n -> [a] -> [a]
genericTake n xs
  | n > 0, x : rest <- xs = x : genericTake (n - 1) rest
  | otherwise = []
genericDrop n xs
  | n > 0, _ : rest <- xs = genericDrop (n - 1) rest
  | otherwise = xs

genericSplitAt :: Integral n => n -> [a] -> ([a], [a])
genericSplitAt n xs
  | n > 0, x : rest <- xs = let parts = genericSplitAt (n - 1) rest in (x : fst parts, snd parts)
  | otherwise = ([], xs)

genericIndex :: Integral n => [a] -> n -> a
genericIndex [] _ = error "List.genericIndex: index too large."
genericIndex (x : xs) n
  | n == 0 = x
  | n > 0 = genericIndex xs (n - 1)
  | otherwise = error "List.genericIndex: negative argument."

genericReplicate :: Integral n => n -> a -> [a]
genericReplicate n x = genericTake n (repeat x)

-- Wider zips

zip4 :: [a] -> [b] -> [c] -> [d] -> [(a, b, c, d)]
zip4 = zipWith4 (,,,)

zip5 :: [a] -> [b] -> [c] -> [d] -> [e] -> [(a, b, c, d, e)]
zip5 = zipWith5 (,,,,)

zip6 :: [a] -> [b] -> [c] -> [d] -> [e] -> [f] -> [(a, b, c, d, e, f)]
zip6 = zipWith6 (,,,,,)

zipWith4 :: (a -> b -> c -> d -> r) -> [a] -> [b] -> [c] -> [d] -> [r]
zipWith4 f as bs cs = zipWith id (zipWith3 f as bs cs)

zipWith5 :: (a -> b -> c -> d -> e -> r) -> [a] -> [b] -> [c] -> [d] -> [e] -> [r]
zipWith5 f as bs cs = zipWith3 id (zipWith3 f as bs cs)

zipWith6 :: (a -> b -> c -> d -> e -> f -> r) -> [a] -> [b] -> [c] -> [d] -> [e] -> [f] -> [r]
zipWith6 f as bs cs = zipWith4 id (zipWith3 f as bs cs)

unzip4 :: [(a, b, c, d)] -> ([a], [b], [c], [d])
unzip4 [] = ([], [], [], [])
unzip4 ((a, b, c, d) : rest) = let (as, bs, cs, ds) = unzip4 rest in (a : as, b : bs, c : cs, d : ds)
