module Data.IntSet (IntSet, Key, module Data.Set) where

import Data.Set hiding
  ( Set, cartesianProduct, drop, dropWhileAntitone, elemAt, findIndex, lookupIndex, lookupMax, lookupMin,
    powerSet, take, takeWhileAntitone
  )
import Forkwise.Tree (IntSet, Key)
import Prelude ()
