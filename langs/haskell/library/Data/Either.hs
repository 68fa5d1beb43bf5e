module Data.Either (module Data.Either, Either (..), either) where

lefts :: [Either a b] -> [a]
lefts es = [x | Left x <- es]

rights :: [Either a b] -> [b]
rights es = [y | Right y <- es]

partitionEithers :: [Either a b] -> ([a], [b])
partitionEithers [] = ([], [])
partitionEithers (e : es) = case e of
  Left x -> (x : fst rest, snd rest)
  Right y -> (fst rest, y : snd rest)
  where rest = partitionEithers es

isLeft, isRight :: Either a b -> Bool
isLeft e = case e of { Left _ -> True; Right _ -> False }
isRight e = case e of { Left _ -> False; Right _ -> True }

fromLeft :: a -> Either a b -> a
fromLeft none e = case e of { Left x -> x; Right _ -> none }

fromRight :: b -> Either a b -> b
fromRight none e = case e of { Left _ -> none; Right y -> y }
