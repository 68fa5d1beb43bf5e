-- Types that index arrays.
module Forkwise.Ix where

import Forkwise.Base
import Forkwise.Number
import Forkwise.Show

class Ord a => Ix a where
  range :: (a, a) -> [a]
  index :: (a, a) -> a -> Int
  inRange :: (a, a) -> a -> Bool
  rangeSize :: (a, a) -> Int
  rangeSize bounds@(_, high) = if inRange bounds high then index bounds high + 1 else 0

between :: Ord a => (a, a) -> a -> Bool
between (low, high) i = low <= i && i <= high

badIndex :: a
badIndex = error "Error in array index"

outOfRange :: Show a => String -> (a, a) -> a -> b
outOfRange name bounds i =
  error ("Ix{" ++ name ++ "}.index: Index (" ++ show i ++ ") out of range (" ++ show bounds ++ ")")

instance Ix Int where
  range (low, high) = [low .. high]
  index bounds@(low, _) i = if between bounds i then i - low else outOfRange "Int" bounds i
  inRange bounds i = between bounds i

instance Ix Integer where
  range (low, high) = [low .. high]
  index bounds@(low, _) i = if between bounds i then fromInteger (i - low) else outOfRange "Integer" bounds i
  inRange bounds i = between bounds i

instance Ix Char where
  range (low, high) = [low .. high]
  index bounds@(low, _) i = if between bounds i then ord i - ord low else outOfRange "Char" bounds i
  inRange bounds i = between bounds i

instance (Ix a, Ix b) => Ix (a, b) where
  range ((a, b), (y, z)) = [(i, j) | i <- range (a, y), j <- range (b, z)]
  index bounds@((a, b), (y, z)) pair@(i, j)
    | inRange bounds pair = index (a, y) i * rangeSize (b, z) + index (b, z) j
    | otherwise = badIndex
  inRange ((a, b), (y, z)) (i, j) = inRange (a, y) i && inRange (b, z) j

deriving instance Ix ()
deriving instance Ix Bool
deriving instance Ix Ordering
deriving instance (Ix a, Ix b, Ix c) => Ix (a, b, c)
deriving instance (Ix a, Ix b, Ix c, Ix d) => Ix (a, b, c, d)
deriving instance (Ix a, Ix b, Ix c, Ix d, Ix e) => Ix (a, b, c, d, e)
