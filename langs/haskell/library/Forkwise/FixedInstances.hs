-- The instances of a fixed-width integer that the Prelude does not need. Like the module of the
-- type, this text is read once for each width, which stands for `WIDTH`.
module Forkwise.FixedInstances where

import Forkwise.Base
import Forkwise.Bits
import Forkwise.Fixed
import Forkwise.Ix
import Forkwise.Number

foreign import prim "fixedAnd" fixedAnd :: Fixed -> Fixed -> Fixed
foreign import prim "fixedOr" fixedOr :: Fixed -> Fixed -> Fixed
foreign import prim "fixedXor" fixedXor :: Fixed -> Fixed -> Fixed
foreign import prim "fixedShl" fixedShl :: Fixed -> Int -> Fixed
foreign import prim "fixedShr" fixedShr :: Fixed -> Int -> Fixed

instance Bits Fixed where
  x .&. y = fixedAnd x y
  x .|. y = fixedOr x y
  xor x y = fixedXor x y
  complement x = -1 - x
  shiftL x n = shifted WIDTH fixedShl 0 x n
  shiftR x n = shifted WIDTH fixedShr (if x < 0 then -1 else 0) x n
  rotate = rotated
  zeroBits = 0
  bit n = shiftL 1 n
  bitSizeMaybe _ = Just WIDTH
  popCount = ones
  isSigned _ = (minBound :: Fixed) < 0

instance FiniteBits Fixed where
  finiteBitSize _ = WIDTH

instance Ix Fixed where
  range (low, high) = [low .. high]
  index bounds@(low, _) i = if between bounds i then fromIntegral i - fromIntegral low else outOfRange "Fixed" bounds i
  inRange bounds i = between bounds i
