module Data.Bits (Bits (..), FiniteBits (..)) where

import Forkwise.Bits
import Forkwise.WordInstances ()
