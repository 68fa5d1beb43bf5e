-- Enough for Lazy SmallCheck's properties to be checked as they are. Forkwise finds the arguments
-- itself, so a series has a type and no content.
module Test.LazySmallCheck
  ( Serial (..), Series, cons, cons0, cons1, cons2, cons3, cons4, cons5, (\/), (><), drawnFrom,
    Property, lift, neg, (==>), (*&*), (*|*), (*=>*), (*=*), depthCheck, smallCheck, test
  ) where

import Test.QuickCheck (Property, property)

infixl 4 ><
infixr 3 \/, *&*
infixr 2 *|*
infixr 1 *=>*
infix 1 *=*
infixr 0 ==>

foreign import prim "coerce" holds :: Property -> Bool
foreign import prim "unsupported running Lazy SmallCheck" test :: p -> IO ()

(==>) :: Bool -> Bool -> Bool
condition ==> p = not condition || p

lift :: Bool -> Property
lift p = property p

neg :: Property -> Property
neg p = lift (not (holds p))

(*&*), (*|*), (*=>*), (*=*) :: Property -> Property -> Property
p *&* q = lift (holds p && holds q)
p *|* q = lift (holds p || holds q)
p *=>* q = lift (holds p ==> holds q)
p *=* q = lift (holds p == holds q)

depthCheck, smallCheck :: Int -> p -> IO ()
depthCheck _ p = test p
smallCheck _ p = test p

data Cons a = Cons

type Series a = Int -> Cons a

class Serial a where
  series :: Series a
  series _ = Cons

drawnFrom :: [a] -> Cons a
drawnFrom _ = Cons

(\/) :: Series a -> Series a -> Series a
(_ \/ _) _ = Cons

(><) :: Series (a -> b) -> Series a -> Series b
(_ >< _) _ = Cons

cons, cons0 :: a -> Series a
cons _ _ = Cons
cons0 _ _ = Cons

cons1 :: (a -> r) -> Series r
cons1 _ _ = Cons

cons2 :: (a -> b -> r) -> Series r
cons2 _ _ = Cons

cons3 :: (a -> b -> c -> r) -> Series r
cons3 _ _ = Cons

cons4 :: (a -> b -> c -> d -> r) -> Series r
cons4 _ _ = Cons

cons5 :: (a -> b -> c -> d -> e -> r) -> Series r
cons5 _ _ = Cons

instance Serial a
