-- Two versions of a module: in their values, their errors, their strictness and their exports.
--
-- $ forkwise diff Old.hs New.hs --budget 20
-- $ forkwise diff Old.hs New.hs pairUp implies --partial --budget 12
module Lists (Queue, empty, put, toList, pairUp, implies, lastOr, total) where

newtype Queue a = Queue [a]

empty :: Queue a
empty = Queue []

put :: a -> Queue a -> Queue a
put x (Queue xs) = Queue (xs ++ [x])

toList :: Queue a -> [a]
toList (Queue xs) = xs

pairUp :: (a, b) -> (b, a)
pairUp ~(a, b) = (b, a)

implies :: Bool -> Bool -> Bool
implies a b = not a || b

lastOr :: a -> [a] -> a
lastOr = foldl (\_ x -> x)

total :: [Int] -> Int
total = sum
