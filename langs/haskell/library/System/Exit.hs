module System.Exit (ExitCode (..), exitWith, exitFailure, exitSuccess, die) where

import qualified Forkwise.Base as Raw
import Forkwise.Exception
import System.IO (hPutStrLn, stderr)

data ExitCode = ExitSuccess | ExitFailure Int deriving (Eq, Ord, Show, Read)

instance Exception ExitCode where
  toException code = SomeException (Raw.ExitCode (show code))
  fromException (SomeException raw) = case raw of { Raw.ExitCode text -> Just (read text); _ -> Nothing }

exitWith :: ExitCode -> IO a
exitWith (ExitFailure 0) = throwIO (SomeException (Raw.IOException "exitWith: invalid argument (invalid argument)"))
exitWith code = throwIO code

exitFailure, exitSuccess :: IO a
exitFailure = exitWith (ExitFailure 1)
exitSuccess = exitWith ExitSuccess

die :: String -> IO a
die message = hPutStrLn stderr message >> exitFailure
