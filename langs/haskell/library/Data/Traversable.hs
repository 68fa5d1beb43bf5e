module Data.Traversable
  (Traversable (..), for, forM, mapAccumL, mapAccumR, fmapDefault, foldMapDefault) where

import Data.Functor.Const
import Data.Functor.Identity
import Forkwise.Monad (Applicative (..))

for :: (Traversable t, Applicative f) => t a -> (a -> f b) -> f (t b)
for t act = traverse act t

forM :: (Traversable t, Monad m) => t a -> (a -> m b) -> m (t b)
forM t act = mapM act t

fmapDefault :: Traversable t => (a -> b) -> t a -> t b
fmapDefault f t = runIdentity (traverse (Identity . f) t)

foldMapDefault :: (Traversable t, Monoid m) => (a -> m) -> t a -> m
foldMapDefault f t = getConst (traverse (Const . f) t)

mapAccumL, mapAccumR :: Traversable t => (s -> a -> (s, b)) -> s -> t a -> (s, t b)
mapAccumL step start t = rightward (traverse (\x -> Rightward (\s -> step s x)) t) start
mapAccumR step start t = leftward (traverse (\x -> Leftward (\s -> step s x)) t) start

-- A state that is passed lazily along a structure.
newtype Rightward s a = Rightward {rightward :: s -> (s, a)}

newtype Leftward s a = Leftward {leftward :: s -> (s, a)}

inTurn :: (a -> b -> c) -> (s -> (s, a)) -> (s -> (s, b)) -> s -> (s, c)
inTurn f first second start = (fst two, f (snd one) (snd two))
  where
    one = first start
    two = second (fst one)

instance Functor (Rightward s) where
  fmap f m = pure f <*> m

instance Applicative (Rightward s) where
  pure x = Rightward (\s -> (s, x))
  liftA2 f m n = Rightward (inTurn f (rightward m) (rightward n))

instance Functor (Leftward s) where
  fmap f m = pure f <*> m

instance Applicative (Leftward s) where
  pure x = Leftward (\s -> (s, x))
  liftA2 f m n = Leftward (inTurn (flip f) (leftward n) (leftward m))
