module Data.Array.Unboxed (UArray, module Data.Array.IArray) where

import Data.Array.IArray
import Forkwise.IArray (UArray)
