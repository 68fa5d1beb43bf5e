{-# LANGUAGE BangPatterns #-}

-- What is evaluated, and what is not.
import Control.Exception

data Tree = Leaf Int | Fork Tree Tree deriving (Show)

data Strict = Strict !Int Int

newtype Box = Box Int

levelled :: Tree -> Tree
levelled tree = result
  where
    (result, least) = go tree
    go (Leaf n) = (Leaf least, n)
    go (Fork a b) = let (a', x) = go a; (b', y) = go b in (Fork a' b', min x y)

hamming :: [Integer]
hamming = 1 : foldr1 merge [map (* k) hamming | k <- [2, 3, 5]]
  where
    merge xs@(x : xt) ys@(y : yt) = case compare x y of
      LT -> x : merge xt ys
      EQ -> x : merge xt yt
      GT -> y : merge xs yt

probe :: a -> IO ()
probe x = (evaluate x >> putStrLn "fine") `catch` \(ErrorCall message) -> putStrLn message

main :: IO ()
main = do
  print (levelled (Fork (Leaf 3) (Fork (Leaf 1) (Leaf 2))), hamming !! 100)
  probe (Strict 1 (error "lazy field"))
  probe (Strict (error "strict field") 1)
  probe (case error "newtype" of Box _ -> ())
  probe ((\ ~(_, _) -> ()) (error "lazy pattern"))
  probe ((\(_, _) -> ()) (error "tuple"))
  probe (let !_ = error "bang" :: Int in ())
  probe (let (_, _) = error "binding" in ())
  probe (let f _ False = 0; f 1 _ = 1; f _ _ = 2 in f (error "first clause") False)
  probe (let f 1 False = 0; f _ _ = 2 in f (error "left first") True)
  probe (error "function" . id)
  probe (const () $! Just (error "inside"))
