-- An integer of a fixed width. This text is read once for each such type, with its name for
-- `Fixed`, the name of its primitives for `fixed`, and its bounds for `LEAST` and `GREATEST`.
module Forkwise.Fixed (Fixed) where

import Forkwise.Base
import Forkwise.Number
import Forkwise.Read
import Forkwise.Show

data Fixed

foreign import prim "fixedAdd" fixedAdd :: Fixed -> Fixed -> Fixed
foreign import prim "fixedSub" fixedSub :: Fixed -> Fixed -> Fixed
foreign import prim "fixedMul" fixedMul :: Fixed -> Fixed -> Fixed
foreign import prim "fixedWrap" fixedWrap :: Integer -> Fixed
foreign import prim "coerce" fixedValue :: Fixed -> Integer

instance Eq Fixed where
  x == y = fixedValue x == fixedValue y

instance Ord Fixed where
  compare x y = compare (fixedValue x) (fixedValue y)
  x < y = fixedValue x < fixedValue y
  x <= y = fixedValue x <= fixedValue y
  x > y = fixedValue x > fixedValue y
  x >= y = fixedValue x >= fixedValue y

instance Bounded Fixed where
  minBound = fixedWrap (LEAST)
  maxBound = fixedWrap (GREATEST)

instance Num Fixed where
  x + y = fixedAdd x y
  x - y = fixedSub x y
  x * y = fixedMul x y
  abs x = if x >= 0 then x else negate x
  signum x = fixedWrap (signum (fixedValue x))
  fromInteger n = fixedWrap n
  addAll = addStrictly

instance Real Fixed where
  toRational x = fixedValue x :% 1

instance Enum Fixed where
  succ x = if x == maxBound then error "Enum.succ{Fixed}: tried to take `succ' of maxBound" else x + 1
  pred x = if x == minBound then error "Enum.pred{Fixed}: tried to take `pred' of minBound" else x - 1
  toEnum n
    | toInteger n >= (LEAST) && toInteger n <= (GREATEST) = fromIntegral n
    | otherwise = error ("Enum.toEnum{Fixed}: tag (" ++ show n ++ ") is outside of bounds (LEAST,GREATEST)")
  fromEnum x
    | fixedValue x <= 9223372036854775807 = fromIntegral x
    | otherwise = error ("Enum.fromEnum{Fixed}: value (" ++ show x ++ ") is outside of Int's bounds " ++ show (minBound :: Int, maxBound :: Int))
  enumFrom from = onwardTo from maxBound
  enumFromThen = boundedSteps
  enumFromTo = upTo
  enumFromThenTo = integralStepsTo

instance Integral Fixed where
  quot n d = fixedQuotient (quot (fixedValue n) (fixedValue d))
  div n d = fixedQuotient (div (fixedValue n) (fixedValue d))
  rem n d = fixedWrap (rem (fixedValue n) (fixedValue d))
  mod n d = fixedWrap (mod (fixedValue n) (fixedValue d))
  quotRem !n d = if d == 0 then divideByZero else (quot n d, rem n d)
  divMod !n d = if d == 0 then divideByZero else (div n d, mod n d)
  toInteger x = fixedValue x

fixedQuotient :: Integer -> Fixed
fixedQuotient n = if n > (GREATEST) then overflow else fixedWrap n

instance Show Fixed where
  showsPrec precedence x = showInteger precedence (fixedValue x)

instance Read Fixed where
  readsPrec = readNumber integerToken
