-- Polymorphic functions are tried at `Int`, and then at the module's own instances, whose methods
-- are tested too.
--
-- $ forkwise check Classes.hs --budget 12
module Classes where

data Version = Release Int | Nightly deriving (Show)

instance Eq Version where
  Release a == Release b = a == b
  Nightly == Nightly = True
  _ == _ = False

instance Ord Version where
  compare (Release a) (Release b) = compare a b
  compare (Release _) Nightly = LT
  compare Nightly Nightly = EQ

newest :: Ord a => a -> a -> a
newest a b = if a < b then b else a

class Shape a where
  area :: a -> Int
  sides :: a -> Int
  perSide :: a -> Int
  perSide x = area x `div` sides x

newtype Square = Square Int

data Dot = Dot

instance Shape Square where
  area (Square n) = n * n
  sides _ = 4

instance Shape Dot where
  area _ = 0
  sides _ = 0

-- It goes wrong only where `Int` wraps, so its call needs a type.
successor :: (Num a, Ord a) => a -> a
successor n = if n + 1 > n then n + 1 else error "no successor"
