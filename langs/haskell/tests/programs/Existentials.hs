{-# LANGUAGE ExistentialQuantification, GADTs, RecordWildCards #-}
import Data.List (sortOn)

class Show a => Shape a where
  area :: a -> Int
  scale :: Int -> a -> a
  unit :: a
  label :: a -> String
  label x = show x ++ " of " ++ show (area x)

newtype Square = Square Int deriving Show
data Box = Box Int Int deriving Show

instance Shape Square where
  area (Square n) = n * n
  scale k (Square n) = Square (k * n)
  unit = Square 1

instance Shape Box where
  area (Box w h) = w * h
  scale k (Box w h) = Box (k * w) (k * h)
  unit = Box 1 1
  label _ = "a box"

instance (Shape a, Shape b) => Shape (a, b) where
  area (x, y) = area x + area y
  scale k (x, y) = (scale k x, scale k y)
  unit = (unit, unit)

data Some = forall a. Shape a => Some a | None

instance Show Some where
  showsPrec d (Some x) = showParen (d > 10) (showString "Some " . showsPrec 11 x)
  showsPrec _ None = showString "None"

beside :: Some -> Some -> Some
beside (Some x) (Some y) = Some (y, x)
beside x None = x
beside None y = y

-- The helper is defined outside the match, and each turn opens another type.
tower :: Int -> Some -> [String]
tower height first = case first of { Some x -> climb height x; None -> [] }
  where
    climb :: Shape a => Int -> a -> [String]
    climb 0 _ = []
    climb n x = case beside (Some x) (Some (Square n)) of Some y -> (show x ++ "<" ++ label y) : climb (n - 1) y

data Counter = forall s. Counter { state :: s, next :: s -> s, view :: s -> String }

data Range where
  Range :: (Num n, Ord n, Show n) => n -> n -> Range

main :: IO ()
main = do
  let shapes = [Some (Square 3), Some (Box 1 2), None]
  print [label (scale 2 x) | Some x <- shapes]
  print (sortOn (\s -> case s of { Some x -> area x; None -> 0 }) shapes)
  print [show [x, unit] | Some x <- [foldr1 beside shapes]]
  mapM_ putStrLn (tower 2 (head shapes))
  print [view (next (next state)) | Counter {..} <- [Counter 0 (+ 1) show, Counter {state = "", next = ('a' :), view = id}]]
  print [if a < b then show (b - a + 1) else "empty" | Range a b <- [Range 1 (3 :: Int), Range 0.5 2, Range 2 1]]
