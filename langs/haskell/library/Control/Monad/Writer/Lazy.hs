module Control.Monad.Writer.Lazy (module Shared) where

import Control.Monad as Shared
import Control.Monad.Trans as Shared
import Control.Monad.Trans.Writer.Lazy as Shared hiding (censor, listen, listens, pass, tell, writer)
import Control.Monad.Writer.Class as Shared
import Data.Function as Shared (fix)
import Data.Monoid as Shared
