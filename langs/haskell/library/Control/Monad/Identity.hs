module Control.Monad.Identity (module Shared) where

import Control.Monad as Shared
import Data.Function as Shared (fix)
import Data.Functor.Identity as Shared
