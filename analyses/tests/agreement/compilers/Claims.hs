-- Says whether a call has the value that it should, or else how it ends.
module Claims (judge) where

import Control.Exception
import Data.Maybe (fromMaybe)
import Data.Typeable (typeOf)
import System.Timeout (timeout)

judge :: (Eq a, Show a) => a -> Maybe a -> IO ()
judge found expected = do
  ending <- try (timeout 5000000 (verdict <$ evaluate (length (show found))))
  putStrLn ("@@ " ++ either thrown (fromMaybe "does not end") ending)
  where
    verdict :: String
    verdict = if Just found == expected then "holds" else "returns " ++ show found
    thrown :: SomeException -> String
    thrown (SomeException e) = "throws " ++ show (typeOf e)
