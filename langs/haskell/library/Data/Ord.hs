module Data.Ord (module Data.Ord, Ord (..), Ordering (..)) where

comparing :: Ord b => (a -> b) -> a -> a -> Ordering
comparing key x y = compare (key x) (key y)

newtype Down a = Down {getDown :: a} deriving (Eq, Show)

instance Ord a => Ord (Down a) where
  compare (Down x) (Down y) = compare y x
