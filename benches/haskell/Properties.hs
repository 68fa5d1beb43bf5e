-- | Small programs with one planted fault each, and a property that the fault makes false.
module Properties
  ( Tree (..),
    Type (..),
    Term (..),
    Name (..),
    prop_delete,
    prop_balanced,
    prop_preserved,
    prop_merge,
    prop_union,
  )
where

import Data.Maybe (isNothing)

infixr 0 -->

(-->) :: Bool -> Bool -> Bool
premise --> conclusion = not premise || conclusion

-- Sorted lists

ascending :: [Int] -> Bool
ascending (x : rest@(y : _)) = x <= y && ascending rest
ascending _ = True

-- | Its shortcut for a run of three compares only the second of them.
merge :: [Int] -> [Int] -> [Int]
merge [] ys = ys
merge xs [] = xs
merge (a : b : c : xs) ys@(y : _ : _ : _) | b < y = a : b : c : merge xs ys
merge (x : xs) (y : ys)
  | x <= y = x : merge xs (y : ys)
  | otherwise = y : merge (x : xs) ys

prop_merge :: [Int] -> [Int] -> Bool
prop_merge xs ys = ascending xs && ascending ys --> ascending (merge xs ys)

-- Sets of intervals

apart :: [(Int, Int)] -> Bool
apart [] = True
apart [(low, high)] = low <= high
apart ((low, high) : rest@((next, _) : _)) = low <= high && high < next && apart rest

-- | It joins the new interval with at most two old ones.
include :: (Int, Int) -> [(Int, Int)] -> [(Int, Int)]
include new [] = [new]
include (low, high) old@((from, to) : rest)
  | high < from = (low, high) : old
  | to < low = (from, to) : include (low, high) rest
  | (next, end) : others <- rest, next <= high = (min low from, max high end) : others
  | otherwise = (min low from, max high to) : rest

prop_union :: [(Int, Int)] -> [(Int, Int)] -> Bool
prop_union xs ys = apart xs && apart ys --> apart (foldr include ys xs)

-- Search trees

data Tree = Leaf | Node Tree Int Tree
  deriving (Show)

keys :: Tree -> [Int]
keys Leaf = []
keys (Node left key right) = keys left ++ key : keys right

isOrdered :: Tree -> Bool
isOrdered = within (const True)
  where
    within :: (Int -> Bool) -> Tree -> Bool
    within _ Leaf = True
    within fits (Node left key right) =
      fits key && within (\k -> fits k && k < key) left && within (\k -> fits k && key < k) right

-- | It loses the right side of the least node, where that is not the root.
takeLeast :: Tree -> Int -> Tree -> (Int, Tree)
takeLeast Leaf key right = (key, right)
takeLeast (Node Leaf least _) key right = (least, Node Leaf key right)
takeLeast (Node a k b) key right = let (least, left) = takeLeast a k b in (least, Node left key right)

delete :: Int -> Tree -> Tree
delete _ Leaf = Leaf
delete x (Node left key right)
  | x < key = Node (delete x left) key right
  | x > key = Node left key (delete x right)
delete _ (Node left _ Leaf) = left
delete _ (Node Leaf _ right) = right
delete _ (Node left _ (Node a k b)) = let (least, right) = takeLeast a k b in Node left least right

prop_delete :: Int -> Tree -> Bool
prop_delete x tree = isOrdered tree --> keys (delete x tree) == filter (/= x) (keys tree)

-- Balanced trees

height :: Tree -> Int
height Leaf = 0
height (Node left _ right) = 1 + max (height left) (height right)

isBalanced :: Tree -> Bool
isBalanced Leaf = True
isBalanced (Node left _ right) =
  isBalanced left && isBalanced right && abs (height left - height right) <= 1

-- | Its second double rotation exchanges two subtrees.
rebalance :: Tree -> Int -> Tree -> Tree
rebalance left@(Node a x b) key right
  | height left > height right + 1 = case b of
      Node c y d | height b > height a -> Node (Node a x c) y (Node d key right)
      _ -> Node a x (Node b key right)
rebalance left key right@(Node a x b)
  | height right > height left + 1 = case a of
      Node c y d | height a > height b -> Node (Node left key d) y (Node c x b)
      _ -> Node (Node left key a) x b
rebalance left key right = Node left key right

insert :: Int -> Tree -> Tree
insert x Leaf = Node Leaf x Leaf
insert x tree@(Node left key right)
  | x < key = rebalance (insert x left) key right
  | x > key = rebalance left key (insert x right)
  | otherwise = tree

prop_balanced :: Int -> Tree -> Bool
prop_balanced x tree = isValid tree --> isValid (insert x tree)
  where
    isValid :: Tree -> Bool
    isValid it = isOrdered it && isBalanced it

-- A typed lambda calculus

data Type = Base | Arrow Type Type
  deriving (Eq, Show)

data Name = X | Y
  deriving (Eq, Show)

data Term = Unit | Var Name | Lam Name Type Term | App Term Term
  deriving (Show)

typeOf :: [(Name, Type)] -> Term -> Maybe Type
typeOf _ Unit = Just Base
typeOf scope (Var name) = lookup name scope
typeOf scope (Lam name from body) = Arrow from <$> typeOf ((name, from) : scope) body
typeOf scope (App function argument) = case typeOf scope function of
  Just (Arrow from to) | typeOf scope argument == Just from -> Just to
  _ -> Nothing

-- | It goes under a binder of the same name.
substitute :: Name -> Term -> Term -> Term
substitute name value = go
  where
    go :: Term -> Term
    go (Var other) | other == name = value
    go (Lam other from body) = Lam other from (go body)
    go (App function argument) = App (go function) (go argument)
    go term = term

step :: Term -> Term
step (App (Lam name _ body) argument) = substitute name argument body
step (App function argument) = App (step function) argument
step term = term

prop_preserved :: Term -> Bool
prop_preserved term = isNothing before || typeOf [] (step term) == before
  where
    before :: Maybe Type
    before = typeOf [] term
