module Data.Array.Base
  ( module Shared, STUArray, unsafeAt, unsafeRead, unsafeWrite, unsafeNewArray_
  ) where

import Data.Array.MArray as Shared hiding (Ix (..))
import Data.Array.Unboxed as Shared hiding (Array, Ix (..))
import Forkwise.MArray
