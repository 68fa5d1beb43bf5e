-- An abstract type. Arguments are built from the exports, also out of the results of `pop`.
--
-- $ forkwise check Heap.hs top second --budget 20
-- $ forkwise check Heap.hs toList --budget 10
-- $ forkwise run Heap.hs 'toList (foldr push empty [3, 1, 2])'
module Heap (Heap, empty, push, pop, top, second, toList) where

data Heap a = Empty | Node Int a (Heap a) (Heap a)

empty :: Heap a
empty = Empty

size :: Heap a -> Int
size Empty = 0
size (Node n _ _ _) = n

merge :: Ord a => Heap a -> Heap a -> Heap a
merge Empty h = h
merge h Empty = h
merge a@(Node m x left right) b@(Node n y _ _)
  | x <= y = Node (m + n) x (merge right b) left
  | otherwise = merge b a

push :: Ord a => a -> Heap a -> Heap a
push x = merge (Node 1 x Empty Empty)

-- When one child is empty, the size of the other comes out one too large.
pop :: Ord a => Heap a -> Maybe (a, Heap a)
pop Empty = Nothing
pop (Node n x (Node _ y left right) Empty) = Just (x, Node n y left right)
pop (Node _ x left right) = Just (x, merge left right)

top :: Heap a -> a
top (Node _ x _ _) = x

-- It trusts the size, so only a heap that comes from `pop` makes it fail.
second :: Ord a => Heap a -> Maybe a
second h@(Node _ _ left right) | size h > 1 = Just (top (merge left right))
second _ = Nothing

toList :: Ord a => Heap a -> [a]
toList = maybe [] (\(x, rest) -> x : toList rest) . pop
