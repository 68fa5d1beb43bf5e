module Lists (Queue, empty, put, toList, pairUp, implies, lastOr, size) where

data Queue a = Queue [a] [a]

empty :: Queue a
empty = Queue [] []

-- The back of the queue is newest first, which `toList` forgets.
put :: a -> Queue a -> Queue a
put x (Queue [] _) = Queue [x] []
put x (Queue front back) = Queue front (x : back)

toList :: Queue a -> [a]
toList (Queue front back) = front ++ back

pairUp :: (a, b) -> (b, a)
pairUp (a, b) = (b, a)

implies :: Bool -> Bool -> Bool
implies a b = a <= b

lastOr :: a -> [a] -> a
lastOr _ = last

size :: Queue a -> Int
size = length . toList
