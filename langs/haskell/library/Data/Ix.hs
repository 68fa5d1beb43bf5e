module Data.Ix (Ix (..)) where

import Forkwise.Ix
import Forkwise.WordInstances ()
