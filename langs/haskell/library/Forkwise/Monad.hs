-- Monoids, functors and monads.
module Forkwise.Monad where

import Forkwise.Base
import Forkwise.List
import Forkwise.Number

infixr 6 <>
infixl 4 <$>, <$, <*>, *>, <*
infixl 1 >>=, >>
infixr 1 =<<

class Semigroup a where
  (<>) :: a -> a -> a
  sconcat :: NonEmpty a -> a
  stimes :: Integral b => b -> a -> a
  sconcat (x :| xs) = foldr1List (<>) (x : xs)
  stimes n x
    | n <= 0 = error "stimes: positive multiplier expected"
    | n == 1 = x
    | even n = stimes (n `quot` 2) (x <> x)
    | otherwise = stimes (n `quot` 2) (x <> x) <> x

class Semigroup a => Monoid a where
  mempty :: a
  mappend :: a -> a -> a
  mconcat :: [a] -> a
  mappend x y = x <> y
  mconcat xs = foldrList mappend mempty xs

instance Semigroup [a] where
  xs <> ys = xs ++ ys
  stimes n xs
    | n < 0 = error "stimes: [], negative multiplier"
    | otherwise = concatList (replicate (fromIntegral n) xs)

instance Monoid [a] where
  mempty = []

instance Semigroup Ordering where
  EQ <> order = order
  order <> _ = order

instance Monoid Ordering where
  mempty = EQ

instance Semigroup () where
  _ <> _ = ()

instance Monoid () where
  mempty = ()

instance Semigroup a => Semigroup (Maybe a) where
  Nothing <> y = y
  x <> Nothing = x
  Just x <> Just y = Just (x <> y)

instance Semigroup a => Monoid (Maybe a) where
  mempty = Nothing

instance Semigroup (Either a b) where
  Left _ <> y = y
  x <> _ = x

instance Semigroup b => Semigroup (a -> b) where
  f <> g = \x -> f x <> g x

instance Monoid b => Monoid (a -> b) where
  mempty = \_ -> mempty

instance (Semigroup a, Semigroup b) => Semigroup (a, b) where
  (a, b) <> (x, y) = (a <> x, b <> y)

instance (Monoid a, Monoid b) => Monoid (a, b) where
  mempty = (mempty, mempty)

instance (Semigroup a, Semigroup b, Semigroup c) => Semigroup (a, b, c) where
  (a, b, c) <> (x, y, z) = (a <> x, b <> y, c <> z)

instance (Monoid a, Monoid b, Monoid c) => Monoid (a, b, c) where
  mempty = (mempty, mempty, mempty)

class Functor f where
  fmap :: (a -> b) -> f a -> f b
  (<$) :: a -> f b -> f a
  x <$ m = fmap (\_ -> x) m

class Functor f => Applicative f where
  pure :: a -> f a
  (<*>) :: f (a -> b) -> f a -> f b
  liftA2 :: (a -> b -> c) -> f a -> f b -> f c
  (*>) :: f a -> f b -> f b
  (<*) :: f a -> f b -> f a
  m <*> n = liftA2 id m n
  liftA2 f m n = fmap f m <*> n
  m *> n = (id <$ m) <*> n
  m <* n = liftA2 const m n

class Applicative m => Monad m where
  (>>=) :: m a -> (a -> m b) -> m b
  (>>) :: m a -> m b -> m b
  return :: a -> m a
  m >> n = m >>= \_ -> n
  return x = pure x

class Monad m => MonadFail m where
  fail :: String -> m a

(<$>) :: Functor f => (a -> b) -> f a -> f b
f <$> m = fmap f m

(=<<) :: Monad m => (a -> m b) -> m a -> m b
next =<< m = m >>= next

instance Functor [] where
  fmap f xs = map f xs

instance Applicative [] where
  pure x = [x]
  fs <*> xs = concatMapList (\f -> map f xs) fs
  liftA2 f xs ys = concatMapList (\x -> map (f x) ys) xs

instance Monad [] where
  xs >>= next = concatMapList next xs

instance MonadFail [] where
  fail _ = []

instance Functor Maybe where
  fmap _ Nothing = Nothing
  fmap f (Just x) = Just (f x)

instance Applicative Maybe where
  pure x = Just x
  Nothing <*> _ = Nothing
  Just f <*> m = fmap f m
  Nothing *> _ = Nothing
  Just _ *> m = m

instance Monad Maybe where
  Nothing >>= _ = Nothing
  Just x >>= next = next x

instance MonadFail Maybe where
  fail _ = Nothing

instance Functor (Either e) where
  fmap _ (Left e) = Left e
  fmap f (Right x) = Right (f x)

instance Applicative (Either e) where
  pure x = Right x
  Left e <*> _ = Left e
  Right f <*> m = fmap f m

instance Monad (Either e) where
  Left e >>= _ = Left e
  Right x >>= next = next x

instance Functor ((->) r) where
  fmap f g = \r -> f (g r)

instance Applicative ((->) r) where
  pure x = \_ -> x
  f <*> g = \r -> f r (g r)

instance Monad ((->) r) where
  g >>= next = \r -> next (g r) r

instance Functor ((,) w) where
  fmap f (w, x) = (w, f x)

instance Monoid w => Applicative ((,) w) where
  pure x = (mempty, x)
  (v, f) <*> (w, x) = (v <> w, f x)

instance Monoid w => Monad ((,) w) where
  (v, x) >>= next = case next x of (w, y) -> (v <> w, y)

instance Functor ((,,) v w) where
  fmap f (v, w, x) = (v, w, f x)

-- Folds and traversals

infix 4 `elem`, `notElem`

class Foldable t where
  foldMap, foldMap' :: Monoid m => (a -> m) -> t a -> m
  fold :: Monoid m => t m -> m
  foldr, foldr' :: (a -> b -> b) -> b -> t a -> b
  foldl, foldl' :: (b -> a -> b) -> b -> t a -> b
  foldr1, foldl1 :: (a -> a -> a) -> t a -> a
  toList :: t a -> [a]
  null :: t a -> Bool
  length :: t a -> Int
  elem :: Eq a => a -> t a -> Bool
  maximum, minimum :: Ord a => t a -> a
  sum, product :: Num a => t a -> a
  foldMap f t = foldr (\x rest -> mappend (f x) rest) mempty t
  foldMap' f t = foldl' (\done x -> done <> f x) mempty t
  fold t = foldMap id t
  foldr f end t = appEndo (foldMap (\x -> Endo (f x)) t) end
  foldr' f end t = strictFoldlList (flip f) end (reverse (toList t))
  foldl f start t = appEndo (getDual (foldMap (\x -> Dual (Endo (\done -> f done x))) t)) start
  foldl' f start t = strictFoldlList f start (toList t)
  foldr1 f t = foldr1List f (elements "foldr1" t)
  foldl1 f t = foldl1 f (elements "foldl1" t)
  toList t = foldr (:) [] t
  null t = foldr (\_ _ -> False) True t
  length t = lengthList 0 (toList t)
  elem x t = elemList x (toList t)
  maximum t = foldl1 (\best x -> if best >= x then best else x) (elements "maximum" t)
  minimum t = foldl1 (\best x -> if best <= x then best else x) (elements "minimum" t)
  sum t = addAll 0 (toList t)
  product t = foldlList (*) 1 (toList t)

-- The elements, of which `function` needs at least one.
elements :: Foldable t => String -> t a -> [a]
elements function t = case toList t of { [] -> error (function ++ ": empty structure"); xs -> xs }

newtype Endo a = Endo {appEndo :: a -> a}

instance Semigroup (Endo a) where
  Endo f <> Endo g = Endo (\x -> f (g x))

instance Monoid (Endo a) where
  mempty = Endo id

newtype Dual a = Dual {getDual :: a}

instance Semigroup a => Semigroup (Dual a) where
  Dual x <> Dual y = Dual (y <> x)

instance Monoid a => Monoid (Dual a) where
  mempty = Dual mempty

instance Foldable [] where
  foldr f end xs = foldrList f end xs
  foldl f start xs = foldlList f start xs
  foldr1 f xs = foldr1List f xs
  foldl1 f xs = case xs of { [] -> emptyList "foldl1"; x : rest -> foldlList f x rest }
  toList xs = xs
  null xs = case xs of { [] -> True; _ -> False }
  maximum xs = case xs of { [] -> emptyList "maximum"; x : rest -> strictFoldlList max x rest }
  minimum xs = case xs of { [] -> emptyList "minimum"; x : rest -> strictFoldlList min x rest }

instance Foldable Maybe where
  foldr f end m = case m of { Nothing -> end; Just x -> f x end }

instance Foldable (Either e) where
  foldr f end m = case m of { Left _ -> end; Right x -> f x end }

instance Foldable ((,) w) where
  foldr f end (_, x) = f x end

and, or :: Foldable t => t Bool -> Bool
and t = andList (toList t)
or t = orList (toList t)

all, any :: Foldable t => (a -> Bool) -> t a -> Bool
all holds t = allList holds (toList t)
any holds t = anyList holds (toList t)

notElem :: (Foldable t, Eq a) => a -> t a -> Bool
notElem x t = not (elem x t)

concat :: Foldable t => t [a] -> [a]
concat t = concatList (toList t)

concatMap :: Foldable t => (a -> [b]) -> t a -> [b]
concatMap f t = concatMapList f (toList t)

mapM_ :: (Foldable t, Monad m) => (a -> m b) -> t a -> m ()
mapM_ act t = foldr (\x rest -> act x >> rest) (return ()) t

sequence_ :: (Foldable t, Monad m) => t (m a) -> m ()
sequence_ t = foldr (>>) (return ()) t

class (Functor t, Foldable t) => Traversable t where
  traverse :: Applicative f => (a -> f b) -> t a -> f (t b)
  sequenceA :: Applicative f => t (f a) -> f (t a)
  mapM :: Monad m => (a -> m b) -> t a -> m (t b)
  sequence :: Monad m => t (m a) -> m (t a)
  traverse act t = sequenceA (fmap act t)
  sequenceA t = traverse id t
  mapM act t = traverse act t
  sequence t = sequenceA t

instance Traversable [] where
  traverse _ [] = pure []
  traverse act (x : xs) = liftA2 (:) (act x) (traverse act xs)

instance Traversable Maybe where
  traverse _ Nothing = pure Nothing
  traverse act (Just x) = fmap Just (act x)

instance Traversable (Either e) where
  traverse _ (Left e) = pure (Left e)
  traverse act (Right x) = fmap Right (act x)

instance Traversable ((,) w) where
  traverse act (w, x) = fmap ((,) w) (act x)
