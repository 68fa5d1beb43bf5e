module Data.Int (Int, Int8, Int16, Int32, Int64) where

import Forkwise.Int8
import Forkwise.Int8Instances ()
import Forkwise.Int16
import Forkwise.Int16Instances ()
import Forkwise.Int32
import Forkwise.Int32Instances ()
import Forkwise.Int64
import Forkwise.Int64Instances ()
