module System.IO.Error (module System.IO.Error, IOError, ioError, userError) where

import Data.List (isPrefixOf, isSuffixOf)
import Forkwise.Exception (catch, try)

catchIOError :: IO a -> (IOError -> IO a) -> IO a
catchIOError m handler = catch m handler

tryIOError :: IO a -> IO (Either IOError a)
tryIOError m = try m

isUserError, isEOFError :: IOError -> Bool
isUserError e = "user error" `isPrefixOf` show e
isEOFError e = "end of file" `isSuffixOf` show e
