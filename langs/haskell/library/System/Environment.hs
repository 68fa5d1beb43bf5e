-- A program has no arguments, unless `withArgs` gives it some.
module System.Environment (getArgs, withArgs, getProgName) where

import Forkwise.Exception (finally)
import Forkwise.Mutable

arguments :: IORef [String]
arguments = unsafePerformIO (newIORef [])

getArgs :: IO [String]
getArgs = readIORef arguments

withArgs :: [String] -> IO a -> IO a
withArgs given m = do
  before <- getArgs
  writeIORef arguments given
  m `finally` writeIORef arguments before

getProgName :: IO String
getProgName = pure "main"
