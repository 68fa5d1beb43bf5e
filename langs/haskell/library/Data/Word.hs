module Data.Word (Word, Word8, Word16, Word32, Word64) where

import Forkwise.Word
import Forkwise.WordInstances ()
import Forkwise.Word8
import Forkwise.Word8Instances ()
import Forkwise.Word16
import Forkwise.Word16Instances ()
import Forkwise.Word32
import Forkwise.Word32Instances ()
import Forkwise.Word64
import Forkwise.Word64Instances ()
