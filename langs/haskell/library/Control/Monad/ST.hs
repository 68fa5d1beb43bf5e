module Control.Monad.ST (ST, RealWorld, runST, stToIO) where

import Forkwise.Mutable
