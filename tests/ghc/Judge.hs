{-# LANGUAGE LambdaCase #-}

-- Says whether a call ends as Forkwise reports. It needs no instance of the result's type.
module Judge (throws, refuted, hangs, passes) where

import Control.Exception
import Data.Typeable (typeOf)
import GHC.Exts.Heap hiding (name, value)
import System.Exit (ExitCode (..))
import System.Timeout (timeout)
import Test.QuickCheck hiding (again)
import Test.QuickCheck.Random (mkQCGen)

verdict :: String -> Bool -> IO ()
verdict found agrees = putStrLn (if agrees then "\n@@ agreed" else "\n@@ found " ++ found)

-- Evaluates every field of every constructor, from the left.
deep :: Box -> IO ()
deep box@(Box x) = getBoxedClosureData box >>= \case
  ConstrClosure {ptrArgs = fields} -> mapM_ deep fields
  IndClosure {indirectee = value} -> deep value
  BlackholeClosure {} -> again
  ThunkClosure {} -> again
  SelectorClosure {} -> again
  APClosure {} -> again
  APStackClosure {} -> again
  _ -> return ()
  where
    again :: IO ()
    again = evaluate x >>= deep . asBox

-- The type of the exception that is in a value, if one comes within some microseconds.
ending :: Int -> a -> IO String
ending limit x = either name (maybe "no end" (const "a value")) <$> try (timeout limit (deep (asBox x)))
  where
    name :: SomeException -> String
    name (SomeException e) = show (typeOf e)

throws :: String -> a -> IO ()
throws expected x = ending 20000000 x >>= \found -> verdict found (found == expected)

hangs :: a -> IO ()
hangs x = ending 200000 x >>= \found -> verdict found (found `elem` ["no end", "NonTermination"])

refuted :: Testable p => p -> IO ()
refuted p = do
  result <- quickCheckWithResult stdArgs {chatty = False, maxSuccess = 10000, replay = Just (mkQCGen 0, 0)} p
  verdict (unwords (lines (output result))) $ case result of { Failure {} -> True; _ -> False }

passes :: IO () -> IO ()
passes suite = try suite >>= \ended -> verdict "a failure" (either (== ExitSuccess) (const True) ended)
