module Data.List.NonEmpty (module Data.List.NonEmpty, NonEmpty (..)) where

import qualified Data.Foldable as Foldable
import qualified Data.List as List
import Forkwise.Base (NonEmpty (..))
import Forkwise.Monad (Applicative (..))
import Prelude hiding (drop, filter, head, init, last, length, map, reverse, tail, take, zip, zipWith, (!!))

infixl 9 !!
infixr 5 <|

instance Show a => Show (NonEmpty a) where
  showsPrec precedence (x :| xs) =
    showParen (precedence > 5) (showsPrec 6 x . showString " :| " . showsPrec 6 xs)

instance Semigroup (NonEmpty a) where
  (x :| xs) <> ys = x :| (xs ++ toList ys)

instance Functor NonEmpty where
  fmap = map

instance Applicative NonEmpty where
  pure = singleton
  fs <*> xs = fs >>= \f -> map f xs

instance Monad NonEmpty where
  xs >>= next = fromList (concatMap (toList . next) (toList xs))

instance Foldable NonEmpty where
  foldr f end xs = foldr f end (toList xs)

instance Traversable NonEmpty where
  traverse act ~(x :| xs) = liftA2 (:|) (act x) (traverse act xs)

toList, tail, init :: NonEmpty a -> [a]
toList ~(x :| xs) = x : xs
tail (_ :| xs) = xs
init xs = List.init (toList xs)

fromList :: [a] -> NonEmpty a
fromList [] = error "NonEmpty.fromList: empty list"
fromList (x : xs) = x :| xs

nonEmpty :: [a] -> Maybe (NonEmpty a)
nonEmpty [] = Nothing
nonEmpty (x : xs) = Just (x :| xs)

singleton :: a -> NonEmpty a
singleton x = x :| []

head, last :: NonEmpty a -> a
head (x :| _) = x
last xs = List.last (toList xs)

length :: NonEmpty a -> Int
length (_ :| xs) = 1 + List.length xs

(<|), cons :: a -> NonEmpty a -> NonEmpty a
x <| xs = x :| toList xs
cons x xs = x <| xs

(!!) :: NonEmpty a -> Int -> a
xs !! n = if n < 0 then error "NonEmpty.!! negative argument" else toList xs List.!! n

map :: (a -> b) -> NonEmpty a -> NonEmpty b
map f ~(x :| xs) = f x :| List.map f xs

reverse :: NonEmpty a -> NonEmpty a
reverse = fromList . List.reverse . toList

sort :: Ord a => NonEmpty a -> NonEmpty a
sort = fromList . List.sort . toList

sortBy :: (a -> a -> Ordering) -> NonEmpty a -> NonEmpty a
sortBy order = fromList . List.sortBy order . toList

nub :: Eq a => NonEmpty a -> NonEmpty a
nub = fromList . List.nub . toList

take, drop :: Int -> NonEmpty a -> [a]
take n xs = List.take n (toList xs)
drop n xs = List.drop n (toList xs)

filter :: (a -> Bool) -> NonEmpty a -> [a]
filter wanted xs = List.filter wanted (toList xs)

zip :: NonEmpty a -> NonEmpty b -> NonEmpty (a, b)
zip = zipWith (,)

zipWith :: (a -> b -> c) -> NonEmpty a -> NonEmpty b -> NonEmpty c
zipWith f ~(x :| xs) ~(y :| ys) = f x y :| List.zipWith f xs ys

group :: (Foldable t, Eq a) => t a -> [NonEmpty a]
group = groupBy (==)

groupBy :: Foldable t => (a -> a -> Bool) -> t a -> [NonEmpty a]
groupBy same t = List.map fromList (List.groupBy same (Foldable.toList t))
