module Control.Applicative
  (module Control.Applicative, Functor (..), Applicative (..), (<$>), Const (..)) where

import Data.Functor.Const
import Forkwise.Exception (catch)
import Forkwise.IO (IOError (..))
import Forkwise.Monad (Applicative (..))

infixl 4 <**>
infixl 3 <|>

class Applicative f => Alternative f where
  empty :: f a
  (<|>) :: f a -> f a -> f a
  some, many :: f a -> f [a]
  some m = let more = liftA2 (:) m (more <|> pure []) in more
  many m = let rest = liftA2 (:) m rest <|> pure [] in rest

instance Alternative [] where
  empty = []
  xs <|> ys = xs ++ ys

instance Alternative Maybe where
  empty = Nothing
  Nothing <|> n = n
  m <|> _ = m

instance Alternative IO where
  empty = fail "mzero"
  m <|> n = m `catch` \(IOError _) -> n

(<**>) :: Applicative f => f a -> f (a -> b) -> f b
m <**> n = liftA2 (\x f -> f x) m n

liftA :: Applicative f => (a -> b) -> f a -> f b
liftA f m = pure f <*> m

liftA3 :: Applicative f => (a -> b -> c -> d) -> f a -> f b -> f c -> f d
liftA3 f l m n = liftA2 f l m <*> n

optional :: Alternative f => f a -> f (Maybe a)
optional m = fmap Just m <|> pure Nothing

newtype ZipList a = ZipList {getZipList :: [a]} deriving (Eq, Ord, Show, Foldable, Traversable)

instance Functor ZipList where
  fmap f (ZipList xs) = ZipList (map f xs)

instance Applicative ZipList where
  pure x = ZipList (repeat x)
  liftA2 f (ZipList xs) (ZipList ys) = ZipList (zipWith f xs ys)
