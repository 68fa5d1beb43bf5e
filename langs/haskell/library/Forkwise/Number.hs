-- Enumerations, integers and ratios.
module Forkwise.Number where

import Forkwise.Base

infixr 8 ^, ^^
infixl 7 *, /, `quot`, `rem`, `div`, `mod`, %, :%
infixl 6 +, -

class Bounded a where
  minBound, maxBound :: a

class Enum a where
  succ, pred :: a -> a
  toEnum :: Int -> a
  fromEnum :: a -> Int
  enumFrom :: a -> [a]
  enumFromThen, enumFromTo :: a -> a -> [a]
  enumFromThenTo :: a -> a -> a -> [a]
  succ x = toEnum (fromEnum x + 1)
  pred x = toEnum (fromEnum x - 1)
  enumFrom x = map toEnum (enumFrom (fromEnum x))
  enumFromThen x y = map toEnum (enumFromThen (fromEnum x) (fromEnum y))
  enumFromTo x z = map toEnum (enumFromTo (fromEnum x) (fromEnum z))
  enumFromThenTo x y z = map toEnum (enumFromThenTo (fromEnum x) (fromEnum y) (fromEnum z))

class Num a where
  (+), (-), (*) :: a -> a -> a
  negate, abs, signum :: a -> a
  fromInteger :: Integer -> a
  x - y = x + negate y
  negate x = 0 - x

  -- Adds a list to a total. A type whose `+` is strict need not build a thunk for each element.
  addAll :: a -> [a] -> a
  addAll total [] = total
  addAll total (x : xs) = addAll (total + x) xs

class (Num a, Ord a) => Real a where
  toRational :: a -> Rational

class (Real a, Enum a) => Integral a where
  quot, rem, div, mod :: a -> a -> a
  quotRem, divMod :: a -> a -> (a, a)
  toInteger :: a -> Integer
  quot n d = fst (quotRem n d)
  rem n d = snd (quotRem n d)
  div n d = fst (divMod n d)
  mod n d = snd (divMod n d)
  divMod n d = case quotRem n d of
    (q, r) -> if signum r == negate (signum d) then (q - 1, r + d) else (q, r)

class Num a => Fractional a where
  (/) :: a -> a -> a
  recip :: a -> a
  fromRational :: Rational -> a
  x / y = x * recip y
  recip x = 1 / x

class (Real a, Fractional a) => RealFrac a where
  properFraction :: Integral b => a -> (b, a)
  truncate, round, ceiling, floor :: Integral b => a -> b
  truncate x = fst (properFraction x)
  ceiling x = case properFraction x of (whole, part) -> if part > 0 then whole + 1 else whole
  floor x = case properFraction x of (whole, part) -> if part < 0 then whole - 1 else whole
  round x = case properFraction x of
    (whole, part) ->
      let away = if part < 0 then whole - 1 else whole + 1
       in case compare (abs part * 2) 1 of
            LT -> whole
            EQ -> if even whole then whole else away
            GT -> away

subtract :: Num a => a -> a -> a
subtract x y = y - x

even, odd :: Integral a => a -> Bool
even n = n `rem` 2 == 0
odd n = n `rem` 2 /= 0

gcd, lcm :: Integral a => a -> a -> a
gcd x y = euclid (abs x) (abs y)
lcm x y = if y == 0 || x == 0 then 0 else abs (x `quot` gcd x y * y)

euclid :: Integral a => a -> a -> a
euclid x y = if y == 0 then x else euclid y (x `rem` y)

-- The products are grouped as in GHC, so that floating-point results round alike.
(^) :: (Num a, Integral b) => a -> b -> a
x ^ n
  | n < 0 = error "Negative exponent"
  | n == 0 = 1
  | otherwise = power x n

power :: (Num a, Integral b) => a -> b -> a
power x n
  | even n = power (x * x) (n `quot` 2)
  | n == 1 = x
  | otherwise = powerTimes (x * x) (n `quot` 2) x

powerTimes :: (Num a, Integral b) => a -> b -> a -> a
powerTimes x n factor
  | even n = powerTimes (x * x) (n `quot` 2) factor
  | n == 1 = x * factor
  | otherwise = powerTimes (x * x) (n `quot` 2) (x * factor)

(^^) :: (Fractional a, Integral b) => a -> b -> a
x ^^ n = if n >= 0 then x ^ n else recip (x ^ negate n)

fromIntegral :: (Integral a, Num b) => a -> b
fromIntegral n = fromInteger (toInteger n)

realToFrac :: (Real a, Fractional b) => a -> b
realToFrac x = fromRational (toRational x)

addStrictly :: Num a => a -> [a] -> a
addStrictly !total [] = total
addStrictly !total (x : xs) = addStrictly (total + x) xs

divideByZero, overflow :: a
divideByZero = raise (ArithException "divide by zero")
overflow = raise (ArithException "arithmetic overflow")

-- Ranges of integers. None computes a number beyond its limit, which might wrap.

upTo :: (Num a, Ord a) => a -> a -> [a]
upTo from to = if from > to then [] else onwardTo from to

onwardTo :: (Num a, Ord a) => a -> a -> [a]
onwardTo !from !to = from : if from < to then onwardTo (from + 1) to else []

stepsTo :: Integer -> Integer -> Integer -> [Integer]
stepsTo from next to = if next >= from then up from else down from
  where
    step = next - from
    up n = if n > to then [] else n : up (n + step)
    down n = if n < to then [] else n : down (n + step)

integralStepsTo :: Integral a => a -> a -> a -> [a]
integralStepsTo from next to =
  map fromInteger (stepsTo (toInteger from) (toInteger next) (toInteger to))

boundedSteps :: (Bounded a, Enum a, Ord a) => a -> a -> [a]
boundedSteps from next = enumFromThenTo from next (if next >= from then maxBound else minBound)

countFrom :: Num a => a -> a -> [a]
countFrom !from step = from : countFrom (from + step) step

-- Int

foreign import prim "intAdd" intAdd :: Int -> Int -> Int
foreign import prim "intSub" intSub :: Int -> Int -> Int
foreign import prim "intMul" intMul :: Int -> Int -> Int
foreign import prim "intQuot" intQuot :: Int -> Int -> Int
foreign import prim "intRem" intRem :: Int -> Int -> Int
foreign import prim "intDiv" intDiv :: Int -> Int -> Int
foreign import prim "intMod" intMod :: Int -> Int -> Int
foreign import prim "intWrap" integerToInt :: Integer -> Int
foreign import prim "coerce" intToInteger :: Int -> Integer

instance Bounded Int where
  minBound = -9223372036854775808
  maxBound = 9223372036854775807

instance Enum Int where
  succ n
    | n == maxBound = error "Prelude.Enum.succ{Int}: tried to take `succ' of maxBound"
    | otherwise = n + 1
  pred n
    | n == minBound = error "Prelude.Enum.pred{Int}: tried to take `pred' of minBound"
    | otherwise = n - 1
  toEnum n = n
  fromEnum n = n
  enumFrom from = onwardTo from maxBound
  enumFromThen = boundedSteps
  enumFromTo from to = upTo from to
  enumFromThenTo = integralStepsTo

instance Num Int where
  x + y = intAdd x y
  x - y = intSub x y
  x * y = intMul x y
  negate x = intSub 0 x
  abs x = if x >= 0 then x else intSub 0 x
  signum x = if x > 0 then 1 else if x == 0 then 0 else -1
  fromInteger n = integerToInt n
  addAll = addStrictly

instance Real Int where
  toRational n = intToInteger n :% 1

instance Integral Int where
  quot n d = if d == 0 then divideByZero else if overflows n d then overflow else intQuot n d
  div n d = if d == 0 then divideByZero else if overflows n d then overflow else intDiv n d
  rem n d = if d == 0 then divideByZero else intRem n d
  mod n d = if d == 0 then divideByZero else intMod n d
  quotRem !n d = if d == 0 then divideByZero else (quot n d, intRem n d)
  divMod !n d = if d == 0 then divideByZero else (div n d, intMod n d)
  toInteger n = intToInteger n

overflows :: Int -> Int -> Bool
overflows n d = d == -1 && n == -9223372036854775808

-- Integer

foreign import prim "integerAdd" integerAdd :: Integer -> Integer -> Integer
foreign import prim "integerSub" integerSub :: Integer -> Integer -> Integer
foreign import prim "integerMul" integerMul :: Integer -> Integer -> Integer
foreign import prim "integerQuot" integerQuot :: Integer -> Integer -> Integer
foreign import prim "integerRem" integerRem :: Integer -> Integer -> Integer
foreign import prim "integerDiv" integerDiv :: Integer -> Integer -> Integer
foreign import prim "integerMod" integerMod :: Integer -> Integer -> Integer

instance Enum Integer where
  succ n = n + 1
  pred n = n - 1
  toEnum n = intToInteger n
  fromEnum n = integerToInt n
  enumFrom from = countFrom from 1
  enumFromThen from next = countFrom from (next - from)
  enumFromTo from to = upTo from to
  enumFromThenTo = stepsTo

instance Num Integer where
  x + y = integerAdd x y
  x - y = integerSub x y
  x * y = integerMul x y
  negate x = integerSub 0 x
  abs x = if x >= 0 then x else integerSub 0 x
  signum x = if x > 0 then 1 else if x == 0 then 0 else -1
  fromInteger n = n
  addAll = addStrictly

instance Real Integer where
  toRational n = n :% 1

instance Integral Integer where
  quot n d = if d == 0 then divideByZero else integerQuot n d
  div n d = if d == 0 then divideByZero else integerDiv n d
  rem n d = if d == 0 then divideByZero else integerRem n d
  mod n d = if d == 0 then divideByZero else integerMod n d
  quotRem !n d = if d == 0 then divideByZero else (integerQuot n d, integerRem n d)
  divMod !n d = if d == 0 then divideByZero else (integerDiv n d, integerMod n d)
  toInteger n = n

-- As `showsPrec`.
showInteger :: Int -> Integer -> String -> String
showInteger precedence n rest
  | n >= 0 = showDigits n rest
  | precedence > 6 = '(' : '-' : showDigits (negate n) (')' : rest)
  | otherwise = '-' : showDigits (negate n) rest

showDigits :: Integer -> String -> String
showDigits n rest
  | n < 10 = codeToChar (n + 48) : rest
  | otherwise = showDigits (integerQuot n 10) (codeToChar (integerRem n 10 + 48) : rest)

-- Char

foreign import prim "coerce" ord :: Char -> Int
foreign import prim "coerce" unsafeChr :: Int -> Char
foreign import prim "coerce" codeToChar :: Integer -> Char

chr :: Int -> Char
chr n
  | n >= 0 && n <= 1114111 = unsafeChr n
  | otherwise = error ("Prelude.chr: bad argument: " ++ showInteger 9 (toInteger n) "")

instance Bounded Char where
  minBound = '\0'
  maxBound = '\1114111'

instance Enum Char where
  succ c = if c == maxBound then badArgument "Char.succ" else unsafeChr (ord c + 1)
  pred c = if c == minBound then badArgument "Char.pred" else unsafeChr (ord c - 1)
  toEnum n = chr n
  fromEnum c = ord c
  enumFrom from = enumFromTo from maxBound
  enumFromThen = boundedSteps
  enumFromTo from to = map unsafeChr (upTo (ord from) (ord to))

-- Small enumerations

badArgument :: String -> a
badArgument method = error ("Prelude.Enum." ++ method ++ ": bad argument")

-- What a derived `toEnum` does with a number beyond the `final` one.
badTag :: String -> Int -> Int -> a
badTag name final n = error $
  "toEnum{" ++ name ++ "}: tag (" ++ showInteger 0 (toInteger n) ") is outside of enumeration's range (0," ++ showInteger 0 (toInteger final) ")"

instance Bounded () where
  minBound = ()
  maxBound = ()

instance Enum () where
  succ _ = badArgument "().succ"
  pred _ = badArgument "().pred"
  toEnum n = if n == 0 then () else badArgument "().toEnum"
  fromEnum () = 0
  enumFrom () = [()]
  enumFromThen = boundedSteps

instance Bounded Bool where
  minBound = False
  maxBound = True

instance Enum Bool where
  succ b = if b then badArgument "Bool.succ" else True
  pred b = if b then False else badArgument "Bool.pred"
  toEnum n = if n == 0 then False else if n == 1 then True else badArgument "Bool.toEnum"
  fromEnum b = if b then 1 else 0
  enumFrom from = enumFromTo from True
  enumFromThen = boundedSteps

instance Bounded Ordering where
  minBound = LT
  maxBound = GT

instance Enum Ordering where
  succ order = case order of { LT -> EQ; EQ -> GT; GT -> badArgument "Ordering.succ" }
  pred order = case order of { LT -> badArgument "Ordering.pred"; EQ -> LT; GT -> EQ }
  toEnum n = case n of { 0 -> LT; 1 -> EQ; 2 -> GT; _ -> badArgument "Ordering.toEnum" }
  fromEnum order = case order of { LT -> 0; EQ -> 1; GT -> 2 }
  enumFrom from = enumFromTo from GT
  enumFromThen = boundedSteps

instance (Bounded a, Bounded b) => Bounded (a, b) where
  minBound = (minBound, minBound)
  maxBound = (maxBound, maxBound)

instance (Bounded a, Bounded b, Bounded c) => Bounded (a, b, c) where
  minBound = (minBound, minBound, minBound)
  maxBound = (maxBound, maxBound, maxBound)

-- Ratios, which are in lowest terms and have a positive denominator

data Ratio a = !a :% !a deriving (Eq)

type Rational = Ratio Integer

(%) :: Integral a => a -> a -> Ratio a
n % d = lowestTerms (n * signum d) (abs d)

lowestTerms :: Integral a => a -> a -> Ratio a
lowestTerms n d
  | d == 0 = zeroDenominator
  | otherwise = let common = gcd n d in (n `quot` common) :% (d `quot` common)

zeroDenominator :: a
zeroDenominator = raise (ArithException "Ratio has zero denominator")

numerator, denominator :: Ratio a -> a
numerator (n :% _) = n
denominator (_ :% d) = d

instance Integral a => Ord (Ratio a) where
  compare (a :% b) (c :% d) = compare (a * d) (c * b)
  (a :% b) <= (c :% d) = a * d <= c * b
  (a :% b) < (c :% d) = a * d < c * b

instance Integral a => Num (Ratio a) where
  (a :% b) + (c :% d) = lowestTerms (a * d + c * b) (b * d)
  (a :% b) - (c :% d) = lowestTerms (a * d - c * b) (b * d)
  (a :% b) * (c :% d) = lowestTerms (a * c) (b * d)
  negate (n :% d) = negate n :% d
  abs (n :% d) = abs n :% d
  signum (n :% _) = signum n :% 1
  fromInteger n = fromInteger n :% 1
  addAll = addStrictly

instance Integral a => Real (Ratio a) where
  toRational (n :% d) = toInteger n :% toInteger d

instance Integral a => Fractional (Ratio a) where
  (a :% b) / (c :% d) = (a * d) % (b * c)
  recip (n :% d) = if n == 0 then zeroDenominator else (d * signum n) :% abs n
  fromRational (n :% d) = fromInteger n % fromInteger d

instance Integral a => RealFrac (Ratio a) where
  properFraction (n :% d) = (fromIntegral (quot n d), rem n d :% d)

instance Integral a => Enum (Ratio a) where
  succ x = x + 1
  pred x = x - 1
  toEnum n = fromIntegral n
  fromEnum x = truncate x
  enumFrom from = fractionsFrom from 1
  enumFromThen from next = fractionsFrom from (next - from)
  enumFromTo = fractionsTo
  enumFromThenTo = fractionStepsTo

-- Ranges of fractions. Each element is computed from the first, so that errors do not add up, and
-- the last may be half a step beyond the limit.

fractionsFrom :: Fractional a => a -> a -> [a]
fractionsFrom !from !step = go 0
  where go !count = let !x = from + count * step in x : go (count + 1)

fractionsTo :: (Fractional a, Ord a) => a -> a -> [a]
fractionsTo from to = takeWhile (<= to + 1 / 2) (fractionsFrom from 1)

fractionStepsTo :: (Fractional a, Ord a) => a -> a -> a -> [a]
fractionStepsTo from next to = takeWhile within (fractionsFrom from (next - from))
  where
    limit = to + (next - from) / 2
    within x = if next >= from then x <= limit else x >= limit
