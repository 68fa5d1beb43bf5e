module Data.Array.MArray
  ( module Data.Ix,
    MArray (getBounds, newArray, newArray_), newListArray, readArray, writeArray, getElems, getAssocs,
    mapArray, freeze, thaw
  ) where

import Data.Ix
import Forkwise.MArray
