module Control.Monad.Trans.Maybe where

import Control.Applicative
import Control.Monad
import qualified Control.Monad.Error.Class as Class
import qualified Control.Monad.Reader.Class as Class
import qualified Control.Monad.State.Class as Class
import Control.Monad.Trans
import qualified Control.Monad.Writer.Class as Class

newtype MaybeT m a = MaybeT {runMaybeT :: m (Maybe a)}

mapMaybeT :: (m (Maybe a) -> n (Maybe b)) -> MaybeT m a -> MaybeT n b
mapMaybeT f m = MaybeT (f (runMaybeT m))

instance Functor m => Functor (MaybeT m) where
  fmap f m = mapMaybeT (fmap (fmap f)) m

instance Monad m => Applicative (MaybeT m) where
  pure x = MaybeT (return (Just x))
  m <*> n = ap m n
  m *> n = m >> n

instance Monad m => Monad (MaybeT m) where
  m >>= next = MaybeT (runMaybeT m >>= maybe (return Nothing) (runMaybeT . next))

instance Monad m => Alternative (MaybeT m) where
  empty = MaybeT (return Nothing)
  m <|> n = MaybeT (runMaybeT m >>= maybe (runMaybeT n) (return . Just))

instance Monad m => MonadPlus (MaybeT m)

instance Monad m => MonadFail (MaybeT m) where
  fail _ = empty

instance MonadTrans MaybeT where
  lift m = MaybeT (liftM Just m)

instance MonadIO m => MonadIO (MaybeT m) where
  liftIO m = lift (liftIO m)

instance Class.MonadState s m => Class.MonadState s (MaybeT m) where
  get = lift Class.get
  put s = lift (Class.put s)
  state step = lift (Class.state step)

instance Class.MonadReader r m => Class.MonadReader r (MaybeT m) where
  ask = lift Class.ask
  local f m = mapMaybeT (Class.local f) m

instance Class.MonadWriter w m => Class.MonadWriter w (MaybeT m) where
  tell w = lift (Class.tell w)
  listen m = mapMaybeT (fmap (\(result, w) -> fmap (\x -> (x, w)) result) . Class.listen) m
  pass m = mapMaybeT (Class.pass . fmap (\result -> (fmap fst result, maybe id snd result))) m

instance Class.MonadError e m => Class.MonadError e (MaybeT m) where
  throwError e = lift (Class.throwError e)
  catchError m handler = MaybeT (runMaybeT m `Class.catchError` \e -> runMaybeT (handler e))
