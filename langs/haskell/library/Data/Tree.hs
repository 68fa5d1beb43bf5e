module Data.Tree where

data Tree a = Node {rootLabel :: a, subForest :: [Tree a]}
  deriving (Eq, Show, Read, Functor, Foldable, Traversable)

type Forest a = [Tree a]

flatten :: Tree a -> [a]
flatten tree = foldr (:) [] tree

levels :: Tree a -> [[a]]
levels tree = map (map rootLabel) (takeWhile (not . null) (iterate (concatMap subForest) [tree]))

foldTree :: (a -> [b] -> b) -> Tree a -> b
foldTree f (Node x children) = f x (map (foldTree f) children)

unfoldTree :: (b -> (a, [b])) -> b -> Tree a
unfoldTree grow seed = let (x, seeds) = grow seed in Node x (unfoldForest grow seeds)

unfoldForest :: (b -> (a, [b])) -> [b] -> [Tree a]
unfoldForest grow seeds = map (unfoldTree grow) seeds

drawTree :: Tree String -> String
drawTree tree = unlines (foldTree (\label drawn -> lines label ++ branches drawn) tree)
  where
    branches [] = []
    branches [only] = "|" : zipWith (++) ("`- " : repeat "   ") only
    branches (first : rest) = "|" : zipWith (++) ("+- " : repeat "|  ") first ++ branches rest

drawForest :: [Tree String] -> String
drawForest trees = unlines (map drawTree trees)
