module Control.Monad.Error.Class where

import System.IO.Error (catchIOError)

class Monad m => MonadError e m | m -> e where
  throwError :: e -> m a
  catchError :: m a -> (e -> m a) -> m a

instance MonadError e (Either e) where
  throwError e = Left e
  catchError m handler = either handler Right m

instance MonadError IOError IO where
  throwError e = ioError e
  catchError m handler = catchIOError m handler

liftEither :: MonadError e m => Either e a -> m a
liftEither result = either throwError return result
