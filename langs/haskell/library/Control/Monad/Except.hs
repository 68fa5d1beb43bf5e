module Control.Monad.Except (module Shared) where

import Control.Monad as Shared
import Control.Monad.Error.Class as Shared
import Control.Monad.Trans as Shared
import Control.Monad.Trans.Except as Shared hiding (catchE, except, throwE)
import Data.Function as Shared (fix)
