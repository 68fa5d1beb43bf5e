module Control.Exception
  ( module Control.Exception,
    SomeException (..), Exception (..), throw, throwIO, ioError, evaluate, try, catch, onException, finally
  ) where

import qualified Forkwise.Base as Raw
import Forkwise.Exception

handle :: Exception e => (e -> IO a) -> IO a -> IO a
handle handler m = catch m handler

tryJust :: Exception e => (e -> Maybe b) -> IO a -> IO (Either b a)
tryJust wanted m = fmap Right m `catch` \e -> maybe (throwIO e) (pure . Left) (wanted e)

catchJust :: Exception e => (e -> Maybe b) -> IO a -> (b -> IO a) -> IO a
catchJust wanted m handler = tryJust wanted m >>= either handler pure

handleJust :: Exception e => (e -> Maybe b) -> (b -> IO a) -> IO a -> IO a
handleJust wanted handler m = catchJust wanted m handler

bracket :: IO a -> (a -> IO b) -> (a -> IO c) -> IO c
bracket acquire release use = acquire >>= \x -> use x `finally` release x

bracket_ :: IO a -> IO b -> IO c -> IO c
bracket_ before after m = before >> m `finally` after

assert :: Bool -> a -> a
assert holds x = if holds then x else Raw.raise (Raw.AssertionFailed "Assertion failed")

type IOException = IOError

data ArithException = Overflow | Underflow | LossOfPrecision | DivideByZero | Denormal | RatioZeroDenominator
  deriving (Eq, Ord)

instance Show ArithException where
  show Overflow = "arithmetic overflow"
  show Underflow = "arithmetic underflow"
  show LossOfPrecision = "loss of precision"
  show DivideByZero = "divide by zero"
  show Denormal = "denormal"
  show RatioZeroDenominator = "Ratio has zero denominator"

instance Exception ArithException where
  toException e = SomeException (Raw.ArithException (show e))
  fromException (SomeException (Raw.ArithException message)) = lookup message
    [(show e, e) | e <- [Overflow, Underflow, LossOfPrecision, DivideByZero, Denormal, RatioZeroDenominator]]
  fromException _ = Nothing

newtype ErrorCall = ErrorCall String deriving (Eq, Ord)

instance Show ErrorCall where
  show (ErrorCall message) = message

instance Exception ErrorCall where
  toException (ErrorCall message) = SomeException (Raw.ErrorCall message)
  fromException (SomeException raw) = case raw of
    Raw.ErrorCall message -> Just (ErrorCall message)
    _ -> Nothing

newtype AssertionFailed = AssertionFailed String

instance Show AssertionFailed where
  show (AssertionFailed message) = message

instance Exception AssertionFailed where
  toException (AssertionFailed message) = SomeException (Raw.AssertionFailed message)
  fromException (SomeException raw) = case raw of
    Raw.AssertionFailed message -> Just (AssertionFailed message)
    _ -> Nothing

newtype PatternMatchFail = PatternMatchFail String

instance Show PatternMatchFail where
  show (PatternMatchFail message) = message

instance Exception PatternMatchFail where
  toException (PatternMatchFail message) = SomeException (Raw.PatternMatchFail message)
  fromException (SomeException raw) = case raw of
    Raw.PatternMatchFail message -> Just (PatternMatchFail message)
    _ -> Nothing
