-- Throwing and catching by type, on top of the exceptions that the language itself throws.
module Forkwise.Exception where

import qualified Forkwise.Base as Raw
import Forkwise.IO
import Prelude

infixl 9 `catch`

newtype SomeException = SomeException Raw.SomeException

class Show e => Exception e where
  toException :: e -> SomeException
  fromException :: SomeException -> Maybe e
  displayException :: e -> String
  toException e = SomeException (Raw.UserException (show e) (typeName e) (hide (IOResult e)))
  fromException (SomeException (Raw.UserException _ name hidden))
    | IOResult e <- reveal hidden, typeName e == name = Just e
  fromException _ = Nothing
  displayException e = show e

-- It does not look at its argument.
foreign import prim "typeName" typeName :: Exception e => e -> String
foreign import prim "coerce" hide :: IOResult e -> Raw.Hidden
foreign import prim "coerce" reveal :: Raw.Hidden -> IOResult e
foreign import prim "catch" attempt :: (() -> a) -> (Raw.SomeException -> a) -> a

instance Show Raw.SomeException where
  show raw = case raw of
    Raw.ErrorCall message -> message
    Raw.PatternMatchFail message -> message
    Raw.RecSelError message -> message
    Raw.RecConError message -> message
    Raw.RecUpdError message -> message
    Raw.NoMethodError message -> message
    Raw.AssertionFailed message -> message
    Raw.ArithException message -> message
    Raw.ArrayException message -> message
    Raw.IOException message -> message
    Raw.ExitCode message -> message
    Raw.InputUndefined message -> message
    Raw.UserException message _ _ -> message

instance Exception Raw.SomeException where
  toException raw = SomeException raw
  fromException (SomeException raw) = Just raw

instance Show SomeException where
  show (SomeException raw) = show raw

instance Exception SomeException where
  toException e = e
  fromException e = Just e

instance Exception IOError where
  toException (IOError message) = SomeException (Raw.IOException message)
  fromException (SomeException raw) = case raw of { Raw.IOException text -> Just (IOError text); _ -> Nothing }

throw :: Exception e => e -> a
throw e = case toException e of SomeException raw -> Raw.raise raw

throwIO :: Exception e => e -> IO a
throwIO e = IO (\_ -> throw e)

evaluate :: a -> IO a
evaluate x = IO (\_ -> IOResult $! x)

try :: Exception e => IO a -> IO (Either e a)
try m = IO (\_ -> attempt (\world -> perform (fmap Right m) world) caught)
  where caught raw = maybe (Raw.raise raw) (IOResult . Left) (fromException (SomeException raw))

catch :: Exception e => IO a -> (e -> IO a) -> IO a
catch m handler = try m >>= either handler pure

onException, finally :: IO a -> IO b -> IO a
onException m after = m `catch` \e@(SomeException _) -> after >> throwIO e
finally m after = (m `onException` after) <* after
