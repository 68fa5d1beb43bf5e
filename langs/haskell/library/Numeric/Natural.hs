module Numeric.Natural (Natural) where

import Forkwise.Base (SomeException (ArithException), raise)
import Forkwise.Number (addAll, addStrictly)

newtype Natural = Natural Integer deriving (Eq, Ord, Real, Integral)

instance Show Natural where
  showsPrec precedence (Natural n) = showsPrec precedence n

instance Read Natural where
  readsPrec precedence text = [(Natural n, rest) | (n, rest) <- readsPrec precedence text, n >= 0]

instance Num Natural where
  Natural x + Natural y = Natural (x + y)
  Natural x - Natural y = fromInteger (x - y)
  Natural x * Natural y = Natural (x * y)
  abs n = n
  signum (Natural n) = Natural (signum n)
  fromInteger n = if n < 0 then raise (ArithException "arithmetic underflow") else Natural n
  addAll = addStrictly

instance Enum Natural where
  succ n = n + 1
  pred n = n - 1
  toEnum n = if n < 0 then error "toEnum: unexpected negative Int" else fromIntegral n
  fromEnum (Natural n) = fromEnum n
  enumFrom (Natural from) = map Natural [from ..]
  enumFromThen (Natural from) (Natural next) = map Natural (takeWhile (>= 0) [from, next ..])
  enumFromTo (Natural from) (Natural to) = map Natural [from .. to]
  enumFromThenTo (Natural from) (Natural next) (Natural to) = map Natural [from, next .. to]
