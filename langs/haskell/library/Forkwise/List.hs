-- The Prelude's functions on lists. Those that end in `List` serve `Foldable`.
module Forkwise.List where

import Forkwise.Base
import Forkwise.Number

infixl 9 !!

emptyList :: String -> a
emptyList function = error ("Prelude." ++ function ++ ": empty list")

head, last :: [a] -> a
head (x : _) = x
head [] = emptyList "head"
last (x : xs) = case xs of { [] -> x; _ -> last xs }
last [] = emptyList "last"

tail, init, reverse, cycle :: [a] -> [a]
tail (_ : xs) = xs
tail [] = emptyList "tail"
init (x : xs) = case xs of { [] -> []; _ -> x : init xs }
init [] = emptyList "init"
reverse xs = reverseOnto xs []
cycle [] = emptyList "cycle"
cycle xs = let again = xs ++ again in again

reverseOnto :: [a] -> [a] -> [a]
reverseOnto [] done = done
reverseOnto (x : xs) done = reverseOnto xs (x : done)

(!!) :: [a] -> Int -> a
xs !! n = if n < 0 then error "Prelude.!!: negative index" else elementAt xs n

elementAt :: [a] -> Int -> a
elementAt [] !_ = error "Prelude.!!: index too large"
elementAt (x : xs) !n = if n == 0 then x else elementAt xs (n - 1)

filter :: (a -> Bool) -> [a] -> [a]
filter _ [] = []
filter wanted (x : xs) = if wanted x then x : filter wanted xs else filter wanted xs

lookup :: Eq a => a -> [(a, b)] -> Maybe b
lookup _ [] = Nothing
lookup key ((k, value) : rest) = if key == k then Just value else lookup key rest

-- Folds

foldrList :: (a -> b -> b) -> b -> [a] -> b
foldrList _ end [] = end
foldrList f end (x : xs) = f x (foldrList f end xs)

foldlList, strictFoldlList :: (b -> a -> b) -> b -> [a] -> b
foldlList _ done [] = done
foldlList f done (x : xs) = foldlList f (f done x) xs
strictFoldlList _ !done [] = done
strictFoldlList f !done (x : xs) = strictFoldlList f (f done x) xs

foldr1List :: (a -> a -> a) -> [a] -> a
foldr1List _ [] = emptyList "foldr1"
foldr1List f (x : xs) = case xs of { [] -> x; _ -> f x (foldr1List f xs) }

lengthList :: Int -> [a] -> Int
lengthList !count [] = count
lengthList !count (_ : xs) = lengthList (count + 1) xs

elemList :: Eq a => a -> [a] -> Bool
elemList _ [] = False
elemList x (y : ys) = x == y || elemList x ys

andList, orList :: [Bool] -> Bool
andList [] = True
andList (x : xs) = x && andList xs
orList [] = False
orList (x : xs) = x || orList xs

allList, anyList :: (a -> Bool) -> [a] -> Bool
allList _ [] = True
allList holds (x : xs) = holds x && allList holds xs
anyList _ [] = False
anyList holds (x : xs) = holds x || anyList holds xs

concatList :: [[a]] -> [a]
concatList [] = []
concatList (xs : rest) = xs ++ concatList rest

concatMapList :: (a -> [b]) -> [a] -> [b]
concatMapList _ [] = []
concatMapList f (x : xs) = f x ++ concatMapList f xs

scanl :: (b -> a -> b) -> b -> [a] -> [b]
scanl f done xs = done : case xs of { [] -> []; x : rest -> scanl f (f done x) rest }

scanr :: (a -> b -> b) -> b -> [a] -> [b]
scanr _ end [] = [end]
scanr f end (x : xs) = let later = scanr f end xs in f x (head later) : later

scanl1, scanr1 :: (a -> a -> a) -> [a] -> [a]
scanl1 _ [] = []
scanl1 f (x : xs) = scanl f x xs
scanr1 _ [] = []
scanr1 _ [x] = [x]
scanr1 f (x : xs) = let later = scanr1 f xs in f x (head later) : later

-- Making and cutting

iterate :: (a -> a) -> a -> [a]
iterate f x = x : iterate f (f x)

repeat :: a -> [a]
repeat x = let xs = x : xs in xs

replicate :: Int -> a -> [a]
replicate n x = if n <= 0 then [] else x : replicate (n - 1) x

take, drop :: Int -> [a] -> [a]
take n xs = if n <= 0 then [] else case xs of { [] -> []; x : rest -> x : take (n - 1) rest }
drop n xs = if n <= 0 then xs else case xs of { [] -> []; _ : rest -> drop (n - 1) rest }

splitAt :: Int -> [a] -> ([a], [a])
splitAt n xs
  | n <= 0 = ([], xs)
  | otherwise = case xs of
      [] -> ([], [])
      x : rest -> let parts = splitAt (n - 1) rest in (x : fst parts, snd parts)

dropWhile :: (a -> Bool) -> [a] -> [a]
dropWhile _ [] = []
dropWhile unwanted xs@(x : rest) = if unwanted x then dropWhile unwanted rest else xs

span, break :: (a -> Bool) -> [a] -> ([a], [a])
span _ [] = ([], [])
span wanted xs@(x : rest)
  | wanted x = let parts = span wanted rest in (x : fst parts, snd parts)
  | otherwise = ([], xs)
break stops xs = span (\x -> not (stops x)) xs

-- Zips

zip :: [a] -> [b] -> [(a, b)]
zip (x : xs) (y : ys) = (x, y) : zip xs ys
zip _ _ = []

zip3 :: [a] -> [b] -> [c] -> [(a, b, c)]
zip3 = zipWith3 (,,)

zipWith :: (a -> b -> c) -> [a] -> [b] -> [c]
zipWith f (x : xs) (y : ys) = f x y : zipWith f xs ys
zipWith _ _ _ = []

zipWith3 :: (a -> b -> c -> d) -> [a] -> [b] -> [c] -> [d]
zipWith3 f (x : xs) (y : ys) (z : zs) = f x y z : zipWith3 f xs ys zs
zipWith3 _ _ _ _ = []

unzip :: [(a, b)] -> ([a], [b])
unzip [] = ([], [])
unzip ((x, y) : rest) = let later = unzip rest in (x : fst later, y : snd later)

unzip3 :: [(a, b, c)] -> ([a], [b], [c])
unzip3 [] = ([], [], [])
unzip3 ((x, y, z) : rest) = let (xs, ys, zs) = unzip3 rest in (x : xs, y : ys, z : zs)

-- Text

lines, words :: String -> [String]
lines [] = []
lines text = fst parts : case snd parts of { [] -> []; _ : rest -> lines rest }
  where parts = span (/= '\n') text
words text = case dropWhile isSpace text of
  [] -> []
  start -> let parts = break isSpace start in fst parts : words (snd parts)

unlines, unwords :: [String] -> String
unlines [] = []
unlines (line : rest) = line ++ '\n' : unlines rest
unwords [] = []
unwords (word : rest) = word ++ case rest of { [] -> []; _ -> ' ' : unwords rest }

isSpace, isDigit :: Char -> Bool
isSpace c
  | c <= ' ' = c == ' ' || c >= '\t' && c <= '\r'
  | c < '\xA0' = False
  | c < '\x2000' = c == '\xA0' || c == '\x1680'
  | otherwise = c <= '\x200A' || c == '\x202F' || c == '\x205F' || c == '\x3000'
isDigit c = c >= '0' && c <= '9'
