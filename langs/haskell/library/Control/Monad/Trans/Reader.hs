module Control.Monad.Trans.Reader where

import Control.Applicative
import Control.Monad
import qualified Control.Monad.Error.Class as Class
import qualified Control.Monad.Reader.Class as Class
import qualified Control.Monad.State.Class as Class
import Control.Monad.Trans
import qualified Control.Monad.Writer.Class as Class
import Data.Functor.Identity

newtype ReaderT r m a = ReaderT {runReaderT :: r -> m a}

type Reader r = ReaderT r Identity

runReader :: Reader r a -> r -> a
runReader m r = runIdentity (runReaderT m r)

mapReader :: (a -> b) -> Reader r a -> Reader r b
mapReader f m = fmap f m

mapReaderT :: (m a -> n b) -> ReaderT r m a -> ReaderT r n b
mapReaderT f m = ReaderT (\r -> f (runReaderT m r))

withReader :: (q -> r) -> Reader r a -> Reader q a
withReader f m = withReaderT f m

withReaderT :: (q -> r) -> ReaderT r m a -> ReaderT q m a
withReaderT f m = ReaderT (\q -> runReaderT m (f q))

ask :: Monad m => ReaderT r m r
ask = ReaderT return

reader, asks :: Monad m => (r -> a) -> ReaderT r m a
reader f = ReaderT (\r -> return (f r))
asks f = reader f

local :: (r -> r) -> ReaderT r m a -> ReaderT r m a
local f m = withReaderT f m

instance Functor m => Functor (ReaderT r m) where
  fmap f m = mapReaderT (fmap f) m

instance Applicative m => Applicative (ReaderT r m) where
  pure x = ReaderT (\_ -> pure x)
  m <*> n = ReaderT (\r -> runReaderT m r <*> runReaderT n r)
  m *> n = ReaderT (\r -> runReaderT m r *> runReaderT n r)

instance Monad m => Monad (ReaderT r m) where
  m >>= next = ReaderT (\r -> runReaderT m r >>= \x -> runReaderT (next x) r)

instance Alternative m => Alternative (ReaderT r m) where
  empty = ReaderT (\_ -> empty)
  m <|> n = ReaderT (\r -> runReaderT m r <|> runReaderT n r)

instance MonadPlus m => MonadPlus (ReaderT r m)

instance MonadTrans (ReaderT r) where
  lift m = ReaderT (\_ -> m)

instance MonadFail m => MonadFail (ReaderT r m) where
  fail message = lift (fail message)

instance MonadIO m => MonadIO (ReaderT r m) where
  liftIO m = lift (liftIO m)

instance Class.MonadState s m => Class.MonadState s (ReaderT r m) where
  get = lift Class.get
  put s = lift (Class.put s)
  state step = lift (Class.state step)

instance Monad m => Class.MonadReader r (ReaderT r m) where
  reader f = reader f
  local f m = local f m

instance Class.MonadWriter w m => Class.MonadWriter w (ReaderT r m) where
  tell w = lift (Class.tell w)
  listen m = mapReaderT Class.listen m
  pass m = mapReaderT Class.pass m

instance Class.MonadError e m => Class.MonadError e (ReaderT r m) where
  throwError e = lift (Class.throwError e)
  catchError m handler = ReaderT (\r -> runReaderT m r `Class.catchError` \e -> runReaderT (handler e) r)
