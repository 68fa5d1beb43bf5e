module Data.Monoid (module Data.Monoid, Monoid (..), (<>), Endo (..), Dual (..)) where

import Forkwise.Monad (Dual (..), Endo (..))

deriving instance Eq a => Eq (Dual a)
deriving instance Ord a => Ord (Dual a)
deriving instance Show a => Show (Dual a)

newtype Sum a = Sum {getSum :: a} deriving (Eq, Ord, Show, Read, Bounded)
newtype Product a = Product {getProduct :: a} deriving (Eq, Ord, Show, Read, Bounded)
newtype All = All {getAll :: Bool} deriving (Eq, Ord, Show, Read, Bounded)
newtype Any = Any {getAny :: Bool} deriving (Eq, Ord, Show, Read, Bounded)
newtype First a = First {getFirst :: Maybe a} deriving (Eq, Ord, Show, Read, Functor, Applicative, Monad)
newtype Last a = Last {getLast :: Maybe a} deriving (Eq, Ord, Show, Read, Functor, Applicative, Monad)

instance Num a => Semigroup (Sum a) where
  Sum x <> Sum y = Sum (x + y)

instance Num a => Monoid (Sum a) where
  mempty = Sum 0

instance Num a => Semigroup (Product a) where
  Product x <> Product y = Product (x * y)

instance Num a => Monoid (Product a) where
  mempty = Product 1

instance Semigroup All where
  All x <> All y = All (x && y)

instance Monoid All where
  mempty = All True

instance Semigroup Any where
  Any x <> Any y = Any (x || y)

instance Monoid Any where
  mempty = Any False

instance Semigroup (First a) where
  First x <> First y = First (maybe y Just x)

instance Monoid (First a) where
  mempty = First Nothing

instance Semigroup (Last a) where
  Last x <> Last y = Last (maybe x Just y)

instance Monoid (Last a) where
  mempty = Last Nothing

instance Functor Sum where
  fmap f (Sum x) = Sum (f x)

instance Num a => Num (Sum a) where
  Sum x + Sum y = Sum (x + y)
  Sum x - Sum y = Sum (x - y)
  Sum x * Sum y = Sum (x * y)
  negate = fmap negate
  abs = fmap abs
  signum = fmap signum
  fromInteger n = Sum (fromInteger n)

instance Functor Product where
  fmap f (Product x) = Product (f x)

instance Num a => Num (Product a) where
  Product x + Product y = Product (x + y)
  Product x - Product y = Product (x - y)
  Product x * Product y = Product (x * y)
  negate = fmap negate
  abs = fmap abs
  signum = fmap signum
  fromInteger n = Product (fromInteger n)
