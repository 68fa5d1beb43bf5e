-- The types that the language itself needs, errors, equality and order.
--
-- A `Forkwise` module exports all that it defines. The standard modules choose from that, so a
-- class may have methods that programs cannot see.
module Forkwise.Base where

infixr 9 .
infixr 5 ++, :|
infix 4 ==, /=, <, <=, >=, >
infixr 3 &&
infixr 2 ||
infixr 0 $, $!, `seq`

data Int
data Integer
data Char
data Double
data Float

data Bool = False | True deriving (Eq, Ord)
data Ordering = LT | EQ | GT deriving (Eq, Ord)
data Maybe a = Nothing | Just a deriving (Eq, Ord)
data Either a b = Left a | Right b deriving (Eq, Ord)
data NonEmpty a = a :| [a] deriving (Eq, Ord)

type String = [Char]

-- Errors

-- Each constructor is named after the type that GHC throws, and holds the message.
data SomeException
  = ErrorCall String
  | PatternMatchFail String
  | RecSelError String
  | RecConError String
  | RecUpdError String
  | NoMethodError String
  | AssertionFailed String
  | ArithException String
  | ArrayException String
  | IOException String
  | ExitCode String
  | InputUndefined String
  | -- One of the program's own: its text, the name of its type, and the value.
    UserException String String Hidden

data Hidden

foreign import prim "seq" seq :: a -> b -> b
foreign import prim "throw" raise :: SomeException -> a

error :: String -> a
error message = raise (ErrorCall message)

errorWithoutStackTrace :: String -> a
errorWithoutStackTrace message = raise (ErrorCall message)

undefined :: a
undefined = raise (ErrorCall "Prelude.undefined")

-- Functions

id :: a -> a
id x = x

const :: a -> b -> a
const x _ = x

(.) :: (b -> c) -> (a -> b) -> a -> c
(.) f g x = f (g x)

flip :: (a -> b -> c) -> b -> a -> c
flip f x y = f y x

($) :: (a -> b) -> a -> b
f $ x = f x

($!) :: (a -> b) -> a -> b
f $! x = x `seq` f x

until :: (a -> Bool) -> (a -> a) -> a -> a
until done step x = if done x then x else until done step (step x)

asTypeOf :: a -> a -> a
asTypeOf x _ = x

-- Small types

(&&), (||) :: Bool -> Bool -> Bool
a && b = if a then b else False
a || b = if a then True else b

not :: Bool -> Bool
not a = if a then False else True

otherwise :: Bool
otherwise = True

maybe :: b -> (a -> b) -> Maybe a -> b
maybe none _ Nothing = none
maybe _ some (Just x) = some x

either :: (a -> c) -> (b -> c) -> Either a b -> c
either left _ (Left x) = left x
either _ right (Right y) = right y

fst :: (a, b) -> a
fst (x, _) = x

snd :: (a, b) -> b
snd (_, y) = y

curry :: ((a, b) -> c) -> a -> b -> c
curry f x y = f (x, y)

uncurry :: (a -> b -> c) -> (a, b) -> c
uncurry f pair = f (fst pair) (snd pair)

(++) :: [a] -> [a] -> [a]
[] ++ ys = ys
(x : xs) ++ ys = x : (xs ++ ys)

map :: (a -> b) -> [a] -> [b]
map _ [] = []
map f (x : xs) = f x : map f xs

takeWhile :: (a -> Bool) -> [a] -> [a]
takeWhile _ [] = []
takeWhile wanted (x : xs) = if wanted x then x : takeWhile wanted xs else []

-- Equality and order

class Eq a where
  (==), (/=) :: a -> a -> Bool
  x == y = not (x /= y)
  x /= y = not (x == y)

class Eq a => Ord a where
  compare :: a -> a -> Ordering
  (<), (<=), (>), (>=) :: a -> a -> Bool
  max, min :: a -> a -> a
  compare x y = if x == y then EQ else if x <= y then LT else GT
  x < y = case compare x y of { LT -> True; _ -> False }
  x <= y = case compare x y of { GT -> False; _ -> True }
  x > y = case compare x y of { GT -> True; _ -> False }
  x >= y = case compare x y of { LT -> False; _ -> True }
  max x y = if x <= y then y else x
  min x y = if x <= y then x else y

  -- Whether `compare` gives `GT`. On integers that is one fork, where `compare` is two.
  sortsAfter :: a -> a -> Bool
  sortsAfter x y = case compare x y of { GT -> True; _ -> False }

foreign import prim "intEq" intEq :: Int -> Int -> Bool
foreign import prim "intNe" intNe :: Int -> Int -> Bool
foreign import prim "intLt" intLt :: Int -> Int -> Bool
foreign import prim "intLe" intLe :: Int -> Int -> Bool
foreign import prim "intGt" intGt :: Int -> Int -> Bool
foreign import prim "intGe" intGe :: Int -> Int -> Bool

instance Eq Int where
  x == y = intEq x y
  x /= y = intNe x y

instance Ord Int where
  compare x y = if intLt x y then LT else if intEq x y then EQ else GT
  x < y = intLt x y
  x <= y = intLe x y
  x > y = intGt x y
  x >= y = intGe x y
  sortsAfter x y = intGt x y

foreign import prim "integerEq" integerEq :: Integer -> Integer -> Bool
foreign import prim "integerNe" integerNe :: Integer -> Integer -> Bool
foreign import prim "integerLt" integerLt :: Integer -> Integer -> Bool
foreign import prim "integerLe" integerLe :: Integer -> Integer -> Bool
foreign import prim "integerGt" integerGt :: Integer -> Integer -> Bool
foreign import prim "integerGe" integerGe :: Integer -> Integer -> Bool

instance Eq Integer where
  x == y = integerEq x y
  x /= y = integerNe x y

instance Ord Integer where
  compare x y = if integerLt x y then LT else if integerEq x y then EQ else GT
  x < y = integerLt x y
  x <= y = integerLe x y
  x > y = integerGt x y
  x >= y = integerGe x y
  sortsAfter x y = integerGt x y

foreign import prim "intEq" charEq :: Char -> Char -> Bool
foreign import prim "intNe" charNe :: Char -> Char -> Bool
foreign import prim "intLt" charLt :: Char -> Char -> Bool
foreign import prim "intLe" charLe :: Char -> Char -> Bool
foreign import prim "intGt" charGt :: Char -> Char -> Bool
foreign import prim "intGe" charGe :: Char -> Char -> Bool

instance Eq Char where
  x == y = charEq x y
  x /= y = charNe x y

instance Ord Char where
  compare x y = if charLt x y then LT else if charEq x y then EQ else GT
  x < y = charLt x y
  x <= y = charLe x y
  x > y = charGt x y
  x >= y = charGe x y
  sortsAfter x y = charGt x y

instance Eq a => Eq [a] where
  [] == ys = case ys of { [] -> True; _ -> False }
  (x : xs) == ys = case ys of { [] -> False; y : rest -> x == y && xs == rest }

instance Ord a => Ord [a] where
  compare [] ys = case ys of { [] -> EQ; _ -> LT }
  compare (x : xs) ys = case ys of
    [] -> GT
    y : rest -> case compare x y of { EQ -> compare xs rest; order -> order }

instance Eq () where
  () == () = True

instance Ord () where
  compare () () = EQ

deriving instance (Eq a, Eq b) => Eq (a, b)
deriving instance (Eq a, Eq b, Eq c) => Eq (a, b, c)
deriving instance (Eq a, Eq b, Eq c, Eq d) => Eq (a, b, c, d)
deriving instance (Eq a, Eq b, Eq c, Eq d, Eq e) => Eq (a, b, c, d, e)
deriving instance (Eq a, Eq b, Eq c, Eq d, Eq e, Eq f) => Eq (a, b, c, d, e, f)
deriving instance (Eq a, Eq b, Eq c, Eq d, Eq e, Eq f, Eq g) => Eq (a, b, c, d, e, f, g)
deriving instance (Ord a, Ord b) => Ord (a, b)
deriving instance (Ord a, Ord b, Ord c) => Ord (a, b, c)
deriving instance (Ord a, Ord b, Ord c, Ord d) => Ord (a, b, c, d)
deriving instance (Ord a, Ord b, Ord c, Ord d, Ord e) => Ord (a, b, c, d, e)
deriving instance (Ord a, Ord b, Ord c, Ord d, Ord e, Ord f) => Ord (a, b, c, d, e, f)
deriving instance (Ord a, Ord b, Ord c, Ord d, Ord e, Ord f, Ord g) => Ord (a, b, c, d, e, f, g)

class IsString a where
  fromString :: [Char] -> a

instance IsString [Char] where
  fromString s = s
