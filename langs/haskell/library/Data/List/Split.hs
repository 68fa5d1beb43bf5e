-- The usual functions of the `split` package.
module Data.List.Split (splitOn, splitOneOf, splitWhen, endBy, wordsBy, linesBy, chunksOf) where

import Data.List (stripPrefix)

splitOn, splitOneOf, endBy :: Eq a => [a] -> [a] -> [[a]]
splitOn [] xs = [] : map (: []) xs
splitOn separator xs = case (stripPrefix separator xs, xs) of
  (Just rest, _) -> [] : splitOn separator rest
  (_, []) -> [[]]
  (_, x : rest) -> let pieces = splitOn separator rest in (x : head pieces) : tail pieces
splitOneOf separators xs = splitWhen (`elem` separators) xs
endBy separator xs = withoutLastBlank (splitOn separator xs)

splitWhen, wordsBy, linesBy :: (a -> Bool) -> [a] -> [[a]]
splitWhen separates xs = piece : case rest of { [] -> []; _ : more -> splitWhen separates more }
  where (piece, rest) = break separates xs
wordsBy separates xs = filter (not . null) (splitWhen separates xs)
linesBy separates xs = withoutLastBlank (splitWhen separates xs)

withoutLastBlank :: [[a]] -> [[a]]
withoutLastBlank pieces = case pieces of
  [[]] -> []
  piece : rest -> piece : withoutLastBlank rest
  [] -> []

chunksOf :: Int -> [a] -> [[a]]
chunksOf _ [] = []
chunksOf size xs = take size xs : chunksOf size (drop size xs)
