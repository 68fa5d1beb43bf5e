-- The strict module is this text without its lazy patterns.
module Control.Monad.Trans.Writer.Lazy where

import Control.Applicative
import Control.Monad
import qualified Control.Monad.Error.Class as Class
import qualified Control.Monad.Reader.Class as Class
import qualified Control.Monad.State.Class as Class
import Control.Monad.Trans
import qualified Control.Monad.Writer.Class as Class
import Data.Functor.Identity

newtype WriterT w m a = WriterT {runWriterT :: m (a, w)}

type Writer w = WriterT w Identity

runWriter :: Writer w a -> (a, w)
runWriter m = runIdentity (runWriterT m)

execWriter :: Writer w a -> w
execWriter m = snd (runWriter m)

execWriterT :: Monad m => WriterT w m a -> m w
execWriterT m = runWriterT m >>= \ ~(_, w) -> return w

mapWriter :: ((a, v) -> (b, w)) -> Writer v a -> Writer w b
mapWriter f m = mapWriterT (fmap f) m

mapWriterT :: (m (a, v) -> n (b, w)) -> WriterT v m a -> WriterT w n b
mapWriterT f m = WriterT (f (runWriterT m))

writer :: Monad m => (a, w) -> WriterT w m a
writer pair = WriterT (return pair)

tell :: Monad m => w -> WriterT w m ()
tell w = writer ((), w)

listen :: Monad m => WriterT w m a -> WriterT w m (a, w)
listen m = listens id m

listens :: Monad m => (w -> b) -> WriterT w m a -> WriterT w m (a, b)
listens f m = mapWriterT (liftM (\ ~(x, w) -> ((x, f w), w))) m

pass :: Monad m => WriterT w m (a, w -> w) -> WriterT w m a
pass m = mapWriterT (liftM (\ ~((x, f), w) -> (x, f w))) m

censor :: Monad m => (w -> w) -> WriterT w m a -> WriterT w m a
censor f m = mapWriterT (liftM (\ ~(x, w) -> (x, f w))) m

instance Functor m => Functor (WriterT w m) where
  fmap f m = mapWriterT (fmap (\ ~(x, w) -> (f x, w))) m

instance (Monoid w, Applicative m) => Applicative (WriterT w m) where
  pure x = WriterT (pure (x, mempty))
  m <*> n = WriterT (liftA2 (\ ~(f, v) ~(x, w) -> (f x, v <> w)) (runWriterT m) (runWriterT n))

instance (Monoid w, Monad m) => Monad (WriterT w m) where
  m >>= next = WriterT (runWriterT m >>= \ ~(x, v) -> runWriterT (next x) >>= \ ~(y, w) -> return (y, v <> w))

instance (Monoid w, Alternative m) => Alternative (WriterT w m) where
  empty = WriterT empty
  m <|> n = WriterT (runWriterT m <|> runWriterT n)

instance (Monoid w, MonadPlus m) => MonadPlus (WriterT w m)

instance Monoid w => MonadTrans (WriterT w) where
  lift m = WriterT (m >>= \x -> return (x, mempty))

instance (Monoid w, MonadFail m) => MonadFail (WriterT w m) where
  fail message = lift (fail message)

instance (Monoid w, MonadIO m) => MonadIO (WriterT w m) where
  liftIO m = lift (liftIO m)

instance (Monoid w, Class.MonadState s m) => Class.MonadState s (WriterT w m) where
  get = lift Class.get
  put s = lift (Class.put s)
  state step = lift (Class.state step)

instance (Monoid w, Class.MonadReader r m) => Class.MonadReader r (WriterT w m) where
  ask = lift Class.ask
  local f m = mapWriterT (Class.local f) m

instance (Monoid w, Monad m) => Class.MonadWriter w (WriterT w m) where
  writer pair = writer pair
  listen m = listen m
  pass m = pass m

instance (Monoid w, Class.MonadError e m) => Class.MonadError e (WriterT w m) where
  throwError e = lift (Class.throwError e)
  catchError m handler = WriterT (runWriterT m `Class.catchError` \e -> runWriterT (handler e))
