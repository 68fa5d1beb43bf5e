module Control.Monad
  ( module Control.Monad,
    Functor (..), Monad (..), MonadFail (..), (<$>), (=<<),
    mapM, mapM_, sequence, sequence_, forM, forM_, msum, void
  ) where

import Control.Applicative
import Data.Foldable (foldlM, forM_, msum, sequenceA_)
import Data.Functor (void)
import Data.Traversable (forM)

infixl 4 <$!>
infixr 1 >=>, <=<

class (Alternative m, Monad m) => MonadPlus m where
  mzero :: m a
  mplus :: m a -> m a -> m a
  mzero = empty
  mplus m n = m <|> n

instance MonadPlus []

instance MonadPlus Maybe

instance MonadPlus IO

(>=>) :: Monad m => (a -> m b) -> (b -> m c) -> a -> m c
(f >=> g) x = f x >>= g

(<=<) :: Monad m => (b -> m c) -> (a -> m b) -> a -> m c
(g <=< f) x = f x >>= g

(<$!>) :: Monad m => (a -> b) -> m a -> m b
f <$!> m = m >>= \x -> return $! f x

join :: Monad m => m (m a) -> m a
join m = m >>= id

when, unless :: Applicative f => Bool -> f () -> f ()
when condition m = if condition then m else pure ()
unless condition m = if condition then pure () else m

guard :: Alternative f => Bool -> f ()
guard condition = if condition then pure () else empty

forever :: Applicative f => f a -> f b
forever m = let again = m *> again in again

mfilter :: MonadPlus m => (a -> Bool) -> m a -> m a
mfilter wanted m = m >>= \x -> if wanted x then return x else mzero

filterM :: Applicative f => (a -> f Bool) -> [a] -> f [a]
filterM _ [] = pure []
filterM wanted (x : xs) = liftA2 (\keep -> if keep then (x :) else id) (wanted x) (filterM wanted xs)

foldM :: (Foldable t, Monad m) => (b -> a -> m b) -> b -> t a -> m b
foldM step start t = foldlM step start t

foldM_ :: (Foldable t, Monad m) => (b -> a -> m b) -> b -> t a -> m ()
foldM_ step start t = foldlM step start t >> return ()

replicateM :: Applicative f => Int -> f a -> f [a]
replicateM n m = if n <= 0 then pure [] else liftA2 (:) m (replicateM (n - 1) m)

replicateM_ :: Applicative f => Int -> f a -> f ()
replicateM_ n m = if n <= 0 then pure () else m *> replicateM_ (n - 1) m

zipWithM :: Applicative f => (a -> b -> f c) -> [a] -> [b] -> f [c]
zipWithM act xs ys = sequenceA (zipWith act xs ys)

zipWithM_ :: Applicative f => (a -> b -> f c) -> [a] -> [b] -> f ()
zipWithM_ act xs ys = sequenceA_ (zipWith act xs ys)

mapAndUnzipM :: Applicative f => (a -> f (b, c)) -> [a] -> f ([b], [c])
mapAndUnzipM act xs = fmap unzip (traverse act xs)

liftM :: Monad m => (a -> b) -> m a -> m b
liftM f m = m >>= \x -> return (f x)

liftM2 :: Monad m => (a -> b -> c) -> m a -> m b -> m c
liftM2 f m n = m >>= \x -> liftM (f x) n

liftM3 :: Monad m => (a -> b -> c -> d) -> m a -> m b -> m c -> m d
liftM3 f l m n = l >>= \x -> liftM2 (f x) m n

liftM4 :: Monad m => (a -> b -> c -> d -> e) -> m a -> m b -> m c -> m d -> m e
liftM4 f k l m n = k >>= \x -> liftM3 (f x) l m n

ap :: Monad m => m (a -> b) -> m a -> m b
ap m n = m >>= \f -> liftM f n
