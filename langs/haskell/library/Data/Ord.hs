module Data.Ord (module Data.Ord, Ord (..), Ordering (..)) where

import Forkwise.Show (showCall)

comparing :: Ord b => (a -> b) -> a -> a -> Ordering
comparing key x y = compare (key x) (key y)

newtype Down a = Down {getDown :: a} deriving (Eq, Num, Semigroup, Monoid, Functor)

instance Show a => Show (Down a) where
  showsPrec precedence (Down x) = showCall precedence "Down" x

instance Ord a => Ord (Down a) where
  compare (Down x) (Down y) = compare y x
