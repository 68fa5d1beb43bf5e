module Data.Functor.Const where

import Forkwise.Show (showCall)

newtype Const a b = Const {getConst :: a}

instance Eq a => Eq (Const a b) where
  Const x == Const y = x == y

instance Show a => Show (Const a b) where
  showsPrec precedence (Const x) = showCall precedence "Const" x

instance Functor (Const a) where
  fmap _ (Const x) = Const x

instance Monoid a => Applicative (Const a) where
  pure _ = Const mempty
  Const x <*> Const y = Const (mappend x y)
