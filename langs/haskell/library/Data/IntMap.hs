module Data.IntMap (IntMap, Key, module Data.Map) where

import Data.Map hiding (Map, drop, dropWhileAntitone, elemAt, findIndex, lookupIndex, take, takeWhileAntitone)
import Forkwise.Tree (IntMap, Key)
import Prelude ()
