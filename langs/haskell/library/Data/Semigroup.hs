module Data.Semigroup
  ( module Data.Semigroup,
    Semigroup (..), Sum (..), Product (..), All (..), Any (..), Endo (..), Dual (..)
  ) where

import Data.Monoid hiding (First (..), Last (..))
import Forkwise.Monad (Semigroup (..))

newtype Min a = Min {getMin :: a} deriving (Eq, Ord, Show, Bounded)
newtype Max a = Max {getMax :: a} deriving (Eq, Ord, Show, Bounded)

instance Ord a => Semigroup (Min a) where
  Min x <> Min y = Min (min x y)

instance (Ord a, Bounded a) => Monoid (Min a) where
  mempty = Min maxBound

instance Ord a => Semigroup (Max a) where
  Max x <> Max y = Max (max x y)

instance (Ord a, Bounded a) => Monoid (Max a) where
  mempty = Max minBound
