module Control.Monad.Reader (module Shared) where

import Control.Monad as Shared
import Control.Monad.Reader.Class as Shared
import Control.Monad.Trans as Shared
import Control.Monad.Trans.Reader as Shared hiding (ask, asks, local, reader)
import Data.Function as Shared (fix)
