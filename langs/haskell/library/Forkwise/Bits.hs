-- Numbers as rows of bits.
module Forkwise.Bits where

import Forkwise.Base
import Forkwise.Number

infixl 8 `shift`, `shiftL`, `shiftR`, `unsafeShiftL`, `unsafeShiftR`, `rotate`, `rotateL`, `rotateR`
infixl 7 .&.
infixl 6 `xor`
infixl 5 .|.

class Eq a => Bits a where
  (.&.), (.|.), xor :: a -> a -> a
  complement :: a -> a
  shift, shiftL, shiftR, unsafeShiftL, unsafeShiftR, rotate, rotateL, rotateR :: a -> Int -> a
  setBit, clearBit, complementBit :: a -> Int -> a
  zeroBits :: a
  bit :: Int -> a
  testBit :: a -> Int -> Bool
  bitSizeMaybe :: a -> Maybe Int
  bitSize, popCount :: a -> Int
  isSigned :: a -> Bool
  shift x n = if n >= 0 then shiftL x n else shiftR x (negate n)
  shiftL x n = shift x n
  shiftR x n = shift x (negate n)
  unsafeShiftL x n = shiftL x n
  unsafeShiftR x n = shiftR x n
  rotate x n = if n >= 0 then rotateL x n else rotateR x (negate n)
  rotateL x n = rotate x n
  rotateR x n = rotate x (negate n)
  setBit x n = x .|. bit n
  clearBit x n = x .&. complement (bit n)
  complementBit x n = x `xor` bit n
  zeroBits = clearBit (bit 0) 0
  testBit x n = x .&. bit n /= zeroBits
  bitSize x = maybe (error "bitSize is undefined") id (bitSizeMaybe x)

class Bits a => FiniteBits a where
  finiteBitSize, countLeadingZeros, countTrailingZeros :: a -> Int
  countLeadingZeros x = zerosAmong x (let top = finiteBitSize x - 1 in [top, top - 1 .. 0])
  countTrailingZeros x = zerosAmong x [0 .. finiteBitSize x - 1]

zerosAmong :: Bits a => a -> [Int] -> Int
zerosAmong x (place : rest) | not (testBit x place) = 1 + zerosAmong x rest
zerosAmong _ _ = 0

ones :: (Bits a, Num a) => a -> Int
ones x = if x == 0 then 0 else 1 + ones (x .&. (x - 1))

-- A shift of a number of `width` bits, which gives `beyond` if they all move out.
shifted :: Int -> (a -> Int -> a) -> a -> a -> Int -> a
shifted width move beyond !x n = if n < 0 then overflow else if n < width then move x n else beyond

rotated :: (FiniteBits a, Num a) => a -> Int -> a
rotated x n = shiftL x by .|. shiftR x (width - by) .&. (bit by - 1)
  where
    width = finiteBitSize x
    by = n `mod` width

foreign import prim "intAnd" intAnd :: Int -> Int -> Int
foreign import prim "intOr" intOr :: Int -> Int -> Int
foreign import prim "intXor" intXor :: Int -> Int -> Int
foreign import prim "intShl" intShl :: Int -> Int -> Int
foreign import prim "intShr" intShr :: Int -> Int -> Int

instance Bits Int where
  x .&. y = intAnd x y
  x .|. y = intOr x y
  xor x y = intXor x y
  complement x = -1 - x
  shiftL x n = shifted 64 intShl 0 x n
  shiftR x n = shifted 64 intShr (intShr x 63) x n
  rotate = rotated
  zeroBits = 0
  bit n = shiftL 1 n
  bitSizeMaybe _ = Just 64
  popCount = ones
  isSigned _ = True

instance FiniteBits Int where
  finiteBitSize _ = 64

foreign import prim "integerAnd" integerAnd :: Integer -> Integer -> Integer
foreign import prim "integerOr" integerOr :: Integer -> Integer -> Integer
foreign import prim "integerXor" integerXor :: Integer -> Integer -> Integer
foreign import prim "integerShl" integerShl :: Integer -> Int -> Integer
foreign import prim "integerShr" integerShr :: Integer -> Int -> Integer

instance Bits Integer where
  x .&. y = integerAnd x y
  x .|. y = integerOr x y
  xor x y = integerXor x y
  complement x = -1 - x
  shiftL x n = if n < 0 then overflow else integerShl x n
  shiftR x n = if n < 0 then overflow else integerShr x n
  rotate x n = shift x n
  zeroBits = 0
  bit n = shiftL 1 n
  bitSizeMaybe _ = Nothing
  popCount x = if x < 0 then negate (ones (negate x)) else ones x
  isSigned _ = True

instance Bits Bool where
  x .&. y = x && y
  x .|. y = x || y
  xor x y = x /= y
  complement x = not x
  shift x n = n == 0 && x
  rotate x _ = x
  bit n = n == 0
  bitSizeMaybe _ = Just 1
  popCount x = fromEnum x
  isSigned _ = False

instance FiniteBits Bool where
  finiteBitSize _ = 1
