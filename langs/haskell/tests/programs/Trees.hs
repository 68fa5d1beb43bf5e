-- A balanced tree with its own instances, and a prefix code.
import Data.Foldable (toList)
import Data.List (group, insertBy, sort, sortBy)
import Data.Maybe (fromJust)
import Data.Monoid
import Data.Ord (comparing)

data Avl a = Nil | Node Int (Avl a) a (Avl a)

instance Foldable Avl where
  foldMap _ Nil = mempty
  foldMap f (Node _ l x r) = foldMap f l <> f x <> foldMap f r

instance Show a => Show (Avl a) where
  showsPrec _ Nil = showChar '.'
  showsPrec d (Node _ l x r) = showParen (d > 0) $ showsPrec 1 l . shows x . showsPrec 1 r

height Nil = 0
height (Node h _ _ _) = h

node l x r = Node (1 + max (height l) (height r)) l x r

insert x Nil = node Nil x Nil
insert x t@(Node _ l y r)
  | x < y = balance (insert x l) y r
  | x > y = balance l y (insert x r)
  | otherwise = t

balance l x r
  | skew > 1, Node _ a y b <- l = if height a >= height b then node a y (node b x r) else twice a y b x r
  | skew < -1, Node _ a y b <- r = if height b >= height a then node (node l x a) y b else twice l x a y b
  | otherwise = node l x r
  where
    skew = height l - height r
    twice a p (Node _ b q c) s d = node (node a p b) q (node c s d)

data Code = Letter Char | Code :^: Code deriving (Show)

codes :: String -> [(Char, String)]
codes text = walk (build (sortBy (comparing fst) [(length g, Letter c) | g@(c : _) <- group (sort text)]))
  where
    build [(_, t)] = t
    build ((m, a) : (n, b) : rest) = build (insertBy (comparing fst) (m + n, a :^: b) rest)
    walk (Letter c) = [(c, "")]
    walk (a :^: b) = [(c, bit : bits) | (bit, t) <- [('0', a), ('1', b)], (c, bits) <- walk t]

main :: IO ()
main = do
  let tree = foldr insert Nil [5, 3, 8, 1, 4, 7, 9, 2, 6 :: Int]
  print tree
  print (toList tree, length tree, maximum tree, 4 `elem` tree, foldl (-) 0 tree, getAll (foldMap (All . (> 0)) tree))
  putStrLn (concatMap (fromJust . (`lookup` codes "abracadabra")) "abracadabra")
