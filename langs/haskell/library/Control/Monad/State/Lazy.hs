module Control.Monad.State.Lazy (module Shared) where

import Control.Monad as Shared
import Control.Monad.State.Class as Shared
import Control.Monad.Trans as Shared
import Control.Monad.Trans.State.Lazy as Shared hiding (get, gets, modify, modify', put, state)
import Data.Function as Shared (fix)
