module Data.Array.IArray
  ( module Data.Ix,
    IArray, Array, array, listArray, accumArray, (!), bounds, indices, elems, assocs, (//), accum, amap, ixmap
  ) where

import Data.Ix
import Forkwise.Array (Array)
import Forkwise.IArray
