module Data.Functor.Identity where

import Forkwise.Show (showCall)

newtype Identity a = Identity {runIdentity :: a} deriving (Eq, Ord, Bounded, Num, Semigroup, Monoid)

instance Show a => Show (Identity a) where
  showsPrec precedence (Identity x) = showCall precedence "Identity" x

instance Functor Identity where
  fmap f (Identity x) = Identity (f x)

instance Applicative Identity where
  pure x = Identity x
  Identity f <*> Identity x = Identity (f x)

instance Monad Identity where
  Identity x >>= next = next x

instance Foldable Identity where
  foldr f end (Identity x) = f x end

instance Traversable Identity where
  traverse act (Identity x) = fmap Identity (act x)
