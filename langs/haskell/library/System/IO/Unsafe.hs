module System.IO.Unsafe (unsafePerformIO) where

import Forkwise.Mutable
