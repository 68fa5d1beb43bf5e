{-# OPTIONS_GHC -Wno-orphans #-}

-- | Lazy SmallCheck on "Properties", for the @peers@ benchmark.
--
-- @Refute PROPERTY@ deepens until it has a counterexample. Its last line is the seconds of that.
module Main (main) where

import Control.Exception (handle)
import Control.Monad (forM_)
import GHC.Clock (getMonotonicTime)
import Properties
import System.Environment (getArgs)
import System.Exit (ExitCode, die)
import Test.LazySmallCheck (Serial (series), cons0, cons1, cons2, cons3, depthCheck, (\/))

instance Serial Tree where
  series = cons0 Leaf \/ cons3 Node

instance Serial Type where
  series = cons0 Base \/ cons2 Arrow

instance Serial Name where
  series = cons0 X \/ cons0 Y

instance Serial Term where
  series = cons0 Unit \/ cons1 Var \/ cons3 Lam \/ cons2 App

checks :: [(String, Int -> IO ())]
checks =
  [ ("prop_merge", (`depthCheck` prop_merge)),
    ("prop_union", (`depthCheck` prop_union)),
    ("prop_delete", (`depthCheck` prop_delete)),
    ("prop_balanced", (`depthCheck` prop_balanced)),
    ("prop_preserved", (`depthCheck` prop_preserved))
  ]

main :: IO ()
main = do
  args <- getArgs
  case args of
    [name] | Just check <- lookup name checks -> do
      start <- getMonotonicTime
      handle found (forM_ [0 ..] check)
      end <- getMonotonicTime
      print (end - start)
    _ -> die "usage: Refute PROPERTY"
  where
    found :: ExitCode -> IO ()
    found _ = pure ()
