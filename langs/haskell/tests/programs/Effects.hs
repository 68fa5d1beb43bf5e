{-# LANGUAGE ScopedTypeVariables #-}

-- References, mutable arrays and exceptions.
import Control.Exception
import Control.Monad
import Data.Array.ST
import Data.Array.Unboxed
import Data.IORef
import System.Environment
import System.Exit
import System.IO

data Refusal = Overdrawn Int | Frozen deriving (Show)

instance Exception Refusal

withdraw :: IORef Int -> Int -> IO ()
withdraw account amount = do
  balance <- readIORef account
  when (amount > balance) $ throwIO (Overdrawn (amount - balance))
  modifyIORef' account (subtract amount)

sieve :: Int -> UArray Int Bool
sieve n = runSTUArray $ do
  table <- newArray (2, n) True
  forM_ (takeWhile (\i -> i * i <= n) [2 ..]) $ \i -> do
    isPrime <- readArray table i
    when isPrime $ forM_ [i * i, i * i + i .. n] $ \j -> writeArray table j False
  return table

main :: IO ()
main = do
  hSetBuffering stdout NoBuffering
  account <- newIORef 100
  forM_ [30, 80, 70] $ \amount ->
    (withdraw account amount `catch` \(e :: Refusal) -> print e) `finally` (readIORef account >>= print)
  print [p | (p, True) <- assocs (sieve 50)]
  try (evaluate (1 `div` 0 :: Int)) >>= either (\e -> print (e == DivideByZero)) print
  handle (\(SomeException e) -> putStrLn ("outer " ++ show e)) $
    handle (\(e :: ArithException) -> putStrLn "inner") (throw Frozen)
  try (exitWith (ExitFailure 2)) >>= \(r :: Either ExitCode ()) -> print r
  try (fail "no") >>= \(r :: Either IOException ()) -> print r
  withArgs ["a", "b"] getArgs >>= hPrint stdout
