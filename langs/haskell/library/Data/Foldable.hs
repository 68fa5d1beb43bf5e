module Data.Foldable
  ( module Data.Foldable,
    Foldable (..), mapM_, sequence_, and, or, all, any, notElem, concat, concatMap
  ) where

import Control.Applicative (Alternative (..))
import Forkwise.Monad (Foldable (..), elements)

find :: Foldable t => (a -> Bool) -> t a -> Maybe a
find wanted t = foldr (\x later -> if wanted x then Just x else later) Nothing t

maximumBy, minimumBy :: Foldable t => (a -> a -> Ordering) -> t a -> a
maximumBy order t = foldl1 (\best x -> case order best x of { GT -> best; _ -> x }) (elements "maximumBy" t)
minimumBy order t = foldl1 (\best x -> case order best x of { GT -> x; _ -> best }) (elements "minimumBy" t)

traverse_ :: (Foldable t, Applicative f) => (a -> f b) -> t a -> f ()
traverse_ act t = foldr (\x rest -> act x *> rest) (pure ()) t

for_ :: (Foldable t, Applicative f) => t a -> (a -> f b) -> f ()
for_ t act = traverse_ act t

forM_ :: (Foldable t, Monad m) => t a -> (a -> m b) -> m ()
forM_ t act = mapM_ act t

sequenceA_ :: (Foldable t, Applicative f) => t (f a) -> f ()
sequenceA_ t = traverse_ id t

asum, msum :: (Foldable t, Alternative f) => t (f a) -> f a
asum t = foldr (<|>) empty t
msum t = asum t

foldlM :: (Foldable t, Monad m) => (b -> a -> m b) -> b -> t a -> m b
foldlM step start t = go start (toList t)
  where
    go done [] = return done
    go done (x : xs) = step done x >>= \next -> go next xs

foldrM :: (Foldable t, Monad m) => (a -> b -> m b) -> b -> t a -> m b
foldrM step start t = foldlM (flip step) start (reverse (toList t))
