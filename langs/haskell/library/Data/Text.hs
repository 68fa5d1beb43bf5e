-- Strict texts. One is a string that is wholly evaluated, and has no surrogate in it.
module Data.Text (module Data.Text, Text, pack, unpack) where

import Data.Char (isSpace)
import qualified Data.Char as Char
import qualified Data.List as List
import qualified Data.List.Split as Split
import Forkwise.Text
import Prelude
  (Bool (..), Char, Eq (..), Int, Maybe (..), Num (..), Ord (..), Ordering, div, error, fmap, not, otherwise, (.), (++))

empty :: Text
empty = Text []

singleton :: Char -> Text
singleton c = pack [c]

cons :: Char -> Text -> Text
cons c t = append (singleton c) t

snoc :: Text -> Char -> Text
snoc t c = append t (singleton c)

append :: Text -> Text -> Text
append (Text s) (Text t) = whole (s ++ t)

uncons :: Text -> Maybe (Char, Text)
uncons (Text s) = case s of { [] -> Nothing; c : rest -> Just (c, Text rest) }

unsnoc :: Text -> Maybe (Text, Char)
unsnoc t = if null t then Nothing else Just (init t, last t)

head, last, maximum, minimum :: Text -> Char
head t = List.head (some "head" t)
last t = List.last (some "last" t)
maximum t = List.maximum (some "maximum" t)
minimum t = List.minimum (some "minimum" t)

tail, init, reverse, strip, stripStart, stripEnd, toLower, toUpper, toCaseFold, copy :: Text -> Text
tail t = Text (List.tail (some "tail" t))
init t = whole (List.init (some "init" t))
reverse (Text s) = Text (List.reverse s)
strip t = dropAround isSpace t
stripStart t = dropWhile isSpace t
stripEnd t = dropWhileEnd isSpace t
toLower (Text s) = whole (List.map (inAscii Char.toLower) s)
toUpper (Text s) = whole (List.map (inAscii Char.toUpper) s)
toCaseFold t = toLower t
copy t = t

null :: Text -> Bool
null (Text s) = List.null s

length :: Text -> Int
length (Text s) = List.length s

compareLength :: Text -> Int -> Ordering
compareLength t n = compare (length t) n

index :: Text -> Int -> Char
index t n
  | n < 0 = error "Data.Text.Internal.Fusion.index: Negative index"
  | Text (c : _) <- drop n t = c
  | otherwise = error "Data.Text.Internal.Fusion.index: Index too large"

map :: (Char -> Char) -> Text -> Text
map f (Text s) = pack (List.map f s)

concatMap :: (Char -> Text) -> Text -> Text
concatMap f (Text s) = concat (List.map f s)

concat, unwords, unlines :: [Text] -> Text
concat ts = whole (List.concatMap unpack ts)
unwords ts = whole (List.unwords (List.map unpack ts))
unlines ts = whole (List.unlines (List.map unpack ts))

intercalate :: Text -> [Text] -> Text
intercalate separator ts = concat (List.intersperse separator ts)

intersperse :: Char -> Text -> Text
intersperse c (Text s) = pack (List.intersperse c s)

replace :: Text -> Text -> Text -> Text
replace old new t = let !_ = some "replace" old; !_ = new in intercalate new (splitOn old t)

replicate, take, drop, takeEnd, dropEnd :: Int -> Text -> Text
replicate n !t = concat (List.replicate n t)
take n (Text !s) = whole (List.take n s)
drop n (Text !s) = Text (List.drop n s)
takeEnd n t = reverse (take n (reverse t))
dropEnd n t = reverse (drop n (reverse t))

justifyLeft, justifyRight, center :: Int -> Char -> Text -> Text
justifyLeft width c t = append t (pack (List.replicate (width - length t) c))
justifyRight width c t = append (pack (List.replicate (width - length t) c)) t
center width c t = justifyRight width c (justifyLeft (length t + (width - length t) `div` 2) c t)

filter, takeWhile, dropWhile, takeWhileEnd, dropWhileEnd, dropAround :: (Char -> Bool) -> Text -> Text
filter p (Text s) = whole (List.filter p s)
takeWhile p (Text s) = whole (List.takeWhile p s)
dropWhile p (Text s) = Text (List.dropWhile p s)
takeWhileEnd p t = reverse (takeWhile p (reverse t))
dropWhileEnd p t = reverse (dropWhile p (reverse t))
dropAround p t = dropWhile p (dropWhileEnd p t)

any, all :: (Char -> Bool) -> Text -> Bool
any p (Text s) = List.any p s
all p (Text s) = List.all p s

elem :: Char -> Text -> Bool
elem c t = any (== c) t

find :: (Char -> Bool) -> Text -> Maybe Char
find p (Text s) = List.find p s

findIndex :: (Char -> Bool) -> Text -> Maybe Int
findIndex p (Text s) = List.findIndex p s

foldl, foldl' :: (a -> Char -> a) -> a -> Text -> a
foldl f start (Text s) = List.foldl f start s
foldl' f start (Text s) = List.foldl' f start s

foldr :: (Char -> a -> a) -> a -> Text -> a
foldr f end (Text s) = List.foldr f end s

splitAt :: Int -> Text -> (Text, Text)
splitAt !n !t = (take n t, drop n t)

span, break, partition :: (Char -> Bool) -> Text -> (Text, Text)
span p t = let !front = takeWhile p t in (front, drop (length front) t)
break p t = span (not . p) t
partition p t = (filter p t, filter (not . p) t)

breakOn :: Text -> Text -> (Text, Text)
breakOn part t = let !_ = some "breakOn" part; !front = List.head (splitOn part t) in (front, drop (length front) t)

splitOn :: Text -> Text -> [Text]
splitOn separator (Text s) = List.map whole (Split.splitOn (some "splitOn" separator) s)

count :: Text -> Text -> Int
count part t = let !_ = some "count" part in List.length (splitOn part t) - 1

split :: (Char -> Bool) -> Text -> [Text]
split p (Text !s) = List.map whole (Split.splitWhen p s)

chunksOf :: Int -> Text -> [Text]
chunksOf n (Text !s) = if n <= 0 then [] else List.map whole (Split.chunksOf n s)

words, lines, group, inits, tails :: Text -> [Text]
words (Text s) = List.map whole (List.words s)
lines (Text s) = List.map whole (List.lines s)
group t = groupBy (==) t
inits (Text !s) = List.map whole (List.inits s)
tails (Text !s) = List.map Text (List.tails s)

groupBy :: (Char -> Char -> Bool) -> Text -> [Text]
groupBy same (Text s) = List.map whole (List.groupBy same s)

transpose :: [Text] -> [Text]
transpose ts = List.map whole (List.transpose (List.map unpack ts))

isPrefixOf, isSuffixOf, isInfixOf :: Text -> Text -> Bool
isPrefixOf (Text s) (Text !t) = List.isPrefixOf s t
isSuffixOf (Text s) (Text !t) = List.isSuffixOf s t
isInfixOf (Text s) (Text t) = List.isInfixOf s t

stripPrefix, stripSuffix :: Text -> Text -> Maybe Text
stripPrefix (Text s) (Text !t) = fmap Text (List.stripPrefix s t)
stripSuffix s t = fmap reverse (stripPrefix (reverse s) (reverse t))

zip :: Text -> Text -> [(Char, Char)]
zip (Text s) (Text !t) = List.zip s t

zipWith :: (Char -> Char -> Char) -> Text -> Text -> Text
zipWith f (Text s) (Text !t) = pack (List.zipWith f s t)
