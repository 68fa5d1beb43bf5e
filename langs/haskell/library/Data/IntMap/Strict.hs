module Data.IntMap.Strict (IntMap, Key, module Data.Map.Strict) where

import Data.Map.Strict hiding (Map, drop, dropWhileAntitone, elemAt, findIndex, lookupIndex, take, takeWhileAntitone)
import Forkwise.Tree (IntMap, Key)
import Prelude ()
