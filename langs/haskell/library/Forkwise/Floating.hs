-- `Double` and `Float`. A `Float` is held as a `Double`, and rounded after each operation.
module Forkwise.Floating where

import Forkwise.Base
import Forkwise.Number

infixr 8 **

class Fractional a => Floating a where
  pi :: a
  exp, log, sqrt, sin, cos, tan, asin, acos, atan :: a -> a
  sinh, cosh, tanh, asinh, acosh, atanh :: a -> a
  (**), logBase :: a -> a -> a
  sqrt x = x ** (1 / 2)
  tan x = sin x / cos x
  tanh x = sinh x / cosh x
  x ** y = exp (log x * y)
  logBase base x = log x / log base

class (RealFrac a, Floating a) => RealFloat a where
  floatRadix :: a -> Integer
  floatDigits, exponent :: a -> Int
  floatRange :: a -> (Int, Int)
  decodeFloat :: a -> (Integer, Int)
  encodeFloat :: Integer -> Int -> a
  significand :: a -> a
  scaleFloat :: Int -> a -> a
  isNaN, isInfinite, isDenormalized, isNegativeZero, isIEEE :: a -> Bool
  atan2 :: a -> a -> a
  exponent x = case decodeFloat x of (m, e) -> if m == 0 then 0 else e + floatDigits x
  significand x = encodeFloat (fst (decodeFloat x)) (negate (floatDigits x))
  scaleFloat by x
    | x == 0 || isNaN x || isInfinite x = x
    | otherwise = case decodeFloat x of (m, e) -> encodeFloat m (e + max (-9999) (min 9999 by))
  atan2 y x
    | x > 0 = atan (y / x)
    | x < 0 = atan (y / x) + (if y < 0 then negate pi else pi)
    | otherwise = signum y * pi / 2

foreign import prim "doubleAdd" doubleAdd :: Double -> Double -> Double
foreign import prim "doubleSub" doubleSub :: Double -> Double -> Double
foreign import prim "doubleMul" doubleMul :: Double -> Double -> Double
foreign import prim "doubleDivide" doubleDivide :: Double -> Double -> Double
foreign import prim "doublePow" doublePow :: Double -> Double -> Double
foreign import prim "doubleAtan2" doubleAtan2 :: Double -> Double -> Double
foreign import prim "doubleEq" doubleEq :: Double -> Double -> Bool
foreign import prim "doubleLt" doubleLt :: Double -> Double -> Bool
foreign import prim "doubleLe" doubleLe :: Double -> Double -> Bool
foreign import prim "doubleNegate" doubleNegate :: Double -> Double
foreign import prim "doubleAbs" doubleAbs :: Double -> Double
foreign import prim "doubleSqrt" doubleSqrt :: Double -> Double
foreign import prim "doubleExp" doubleExp :: Double -> Double
foreign import prim "doubleLog" doubleLog :: Double -> Double
foreign import prim "doubleSin" doubleSin :: Double -> Double
foreign import prim "doubleCos" doubleCos :: Double -> Double
foreign import prim "doubleTan" doubleTan :: Double -> Double
foreign import prim "doubleAsin" doubleAsin :: Double -> Double
foreign import prim "doubleAcos" doubleAcos :: Double -> Double
foreign import prim "doubleAtan" doubleAtan :: Double -> Double
foreign import prim "doubleSinh" doubleSinh :: Double -> Double
foreign import prim "doubleCosh" doubleCosh :: Double -> Double
foreign import prim "doubleTanh" doubleTanh :: Double -> Double
foreign import prim "doubleAsinh" doubleAsinh :: Double -> Double
foreign import prim "doubleAcosh" doubleAcosh :: Double -> Double
foreign import prim "doubleAtanh" doubleAtanh :: Double -> Double
foreign import prim "doubleFloor" doubleFloor :: Double -> Double
foreign import prim "doubleCeiling" doubleCeiling :: Double -> Double
foreign import prim "doubleRound" doubleRound :: Double -> Double
foreign import prim "doubleTruncate" doubleWhole :: Double -> Integer
foreign import prim "unsupported rounding NaN or an infinity, for which GHC's result depends on its flags" unbounded :: () -> a
foreign import prim "doubleFromInteger" doubleFromInteger :: Integer -> Double
foreign import prim "doubleEncode" doubleEncode :: Integer -> Int -> Double
foreign import prim "doubleDecode" doubleDecode :: Double -> (Integer, Int)
foreign import prim "doubleToFloat" narrow :: Double -> Float
foreign import prim "coerce" widen :: Float -> Double
foreign import prim "integerShl" integerShiftL :: Integer -> Int -> Integer
foreign import prim "integerShr" integerShiftR :: Integer -> Int -> Integer

instance Eq Double where
  x == y = doubleEq x y

instance Ord Double where
  compare x y = if doubleLt x y then LT else if doubleEq x y then EQ else GT
  x < y = doubleLt x y
  x <= y = doubleLe x y
  (>) !x y = doubleLt y x
  (>=) !x y = doubleLe y x

instance Num Double where
  x + y = doubleAdd x y
  x - y = doubleSub x y
  x * y = doubleMul x y
  negate x = doubleNegate x
  abs x = doubleAbs x
  signum x = if x > 0 then 1 else if x < 0 then -1 else x
  fromInteger n = doubleFromInteger n
  addAll = addStrictly

instance Real Double where
  toRational x = case doubleDecode x of
    (m, e) -> if e >= 0 then integerShiftL m e :% 1 else m % integerShiftL 1 (negate e)

instance Fractional Double where
  x / y = doubleDivide x y
  fromRational (n :% d) = nearestDouble n d

-- A large ratio is divided to more than 64 bits, of which the last says whether any are left.
nearestDouble :: Integer -> Integer -> Double
nearestDouble n d
  | abs n < 9007199254740992 && d < 9007199254740992 = fromInteger n / fromInteger d
  | n < 0 = negate (nearestDouble (negate n) d)
  | otherwise = doubleEncode (2 * q + signum r) (negate scale - 1)
  where
    scale = 96 + roughBits d - roughBits n
    (q, r) = quotRem (integerShiftL n (max 0 scale)) (integerShiftL d (max 0 (negate scale)))

-- The number of bits, rounded up to a multiple of 32.
roughBits :: Integer -> Int
roughBits n = if n == 0 then 0 else 32 + roughBits (integerShiftR n 32)

doubleTruncate :: Double -> Integer
doubleTruncate x = if x - x == 0 then doubleWhole x else unbounded ()

instance RealFrac Double where
  properFraction x = let n = doubleTruncate x in (fromInteger n, x - fromInteger n)
  truncate x = fromInteger (doubleTruncate x)
  round x = fromInteger (doubleTruncate (doubleRound x))
  ceiling x = fromInteger (doubleTruncate (doubleCeiling x))
  floor x = fromInteger (doubleTruncate (doubleFloor x))

instance Floating Double where
  pi = 3.141592653589793
  x ** y = doublePow x y
  exp x = doubleExp x
  log x = doubleLog x
  sqrt x = doubleSqrt x
  sin x = doubleSin x
  cos x = doubleCos x
  tan x = doubleTan x
  asin x = doubleAsin x
  acos x = doubleAcos x
  atan x = doubleAtan x
  sinh x = doubleSinh x
  cosh x = doubleCosh x
  tanh x = doubleTanh x
  asinh x = doubleAsinh x
  acosh x = doubleAcosh x
  atanh x = doubleAtanh x

instance RealFloat Double where
  floatRadix _ = 2
  floatDigits _ = 53
  floatRange _ = (-1021, 1024)
  decodeFloat x = doubleDecode x
  encodeFloat m e = doubleEncode m e
  isNaN x = x /= x
  isInfinite x = abs x > 1.7976931348623157e308
  isDenormalized x = x /= 0 && abs x < 2.2250738585072014e-308
  isNegativeZero x = x == 0 && 1 / x < 0
  isIEEE _ = True
  atan2 y x = doubleAtan2 y x

instance Enum Double where
  succ x = x + 1
  pred x = x - 1
  toEnum n = fromIntegral n
  fromEnum x = truncate x
  enumFrom from = fractionsFrom from 1
  enumFromThen from next = fractionsFrom from (next - from)
  enumFromTo = fractionsTo
  enumFromThenTo = fractionStepsTo

instance Eq Float where
  x == y = widen x == widen y

instance Ord Float where
  compare x y = compare (widen x) (widen y)
  x < y = widen x < widen y
  x <= y = widen x <= widen y
  x > y = widen x > widen y
  x >= y = widen x >= widen y

instance Num Float where
  x + y = narrow (widen x + widen y)
  x - y = narrow (widen x - widen y)
  x * y = narrow (widen x * widen y)
  negate x = narrow (negate (widen x))
  abs x = narrow (abs (widen x))
  signum x = narrow (signum (widen x))
  fromInteger n = narrow (fromInteger n)
  addAll = addStrictly

instance Real Float where
  toRational x = toRational (widen x)

instance Fractional Float where
  x / y = narrow (widen x / widen y)
  fromRational r = narrow (fromRational r)

instance RealFrac Float where
  properFraction x = case properFraction (widen x) of (whole, part) -> (whole, narrow part)
  truncate x = truncate (widen x)
  round x = round (widen x)
  ceiling x = ceiling (widen x)
  floor x = floor (widen x)

instance Floating Float where
  pi = narrow pi
  x ** y = narrow (widen x ** widen y)
  exp x = narrow (exp (widen x))
  log x = narrow (log (widen x))
  sqrt x = narrow (sqrt (widen x))
  sin x = narrow (sin (widen x))
  cos x = narrow (cos (widen x))
  tan x = narrow (tan (widen x))
  asin x = narrow (asin (widen x))
  acos x = narrow (acos (widen x))
  atan x = narrow (atan (widen x))
  sinh x = narrow (sinh (widen x))
  cosh x = narrow (cosh (widen x))
  tanh x = narrow (tanh (widen x))
  asinh x = narrow (asinh (widen x))
  acosh x = narrow (acosh (widen x))
  atanh x = narrow (atanh (widen x))

instance RealFloat Float where
  floatRadix _ = 2
  floatDigits _ = 24
  floatRange _ = (-125, 128)
  decodeFloat x = case doubleDecode (widen x) of
    (m, e) -> if m == 0 then (0, 0) else (integerShiftR m 29, e + 29)
  encodeFloat m e = narrow (doubleEncode m e)
  isNaN x = isNaN (widen x)
  isInfinite x = isInfinite (widen x)
  isDenormalized x = x /= 0 && abs (widen x) < 1.1754943508222875e-38
  isNegativeZero x = isNegativeZero (widen x)
  isIEEE _ = True
  atan2 y x = narrow (doubleAtan2 (widen y) (widen x))

instance Enum Float where
  succ x = x + 1
  pred x = x - 1
  toEnum n = fromIntegral n
  fromEnum x = truncate x
  enumFrom from = fractionsFrom from 1
  enumFromThen from next = fractionsFrom from (next - from)
  enumFromTo = fractionsTo
  enumFromThenTo = fractionStepsTo
