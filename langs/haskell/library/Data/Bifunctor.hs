module Data.Bifunctor where

class Bifunctor p where
  bimap :: (a -> b) -> (c -> d) -> p a c -> p b d
  first :: (a -> b) -> p a c -> p b c
  second :: (c -> d) -> p a c -> p a d
  bimap f g p = first f (second g p)
  first f p = bimap f id p
  second g p = bimap id g p

instance Bifunctor (,) where
  bimap f g pair = (f (fst pair), g (snd pair))

instance Bifunctor Either where
  bimap f g = either (Left . f) (Right . g)
