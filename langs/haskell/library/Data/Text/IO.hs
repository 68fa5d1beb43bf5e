module Data.Text.IO (putStr, putStrLn) where

import Forkwise.Text
import Prelude (IO)
import qualified Prelude

putStr, putStrLn :: Text -> IO ()
putStr t = Prelude.putStr (unpack t)
putStrLn t = Prelude.putStrLn (unpack t)
