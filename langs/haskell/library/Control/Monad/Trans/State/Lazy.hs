-- The strict module is this text without its lazy patterns.
module Control.Monad.Trans.State.Lazy where

import Control.Applicative
import Control.Monad
import qualified Control.Monad.Error.Class as Class
import qualified Control.Monad.Reader.Class as Class
import qualified Control.Monad.State.Class as Class
import Control.Monad.Trans
import qualified Control.Monad.Writer.Class as Class
import Data.Functor.Identity

newtype StateT s m a = StateT {runStateT :: s -> m (a, s)}

type State s = StateT s Identity

runState :: State s a -> s -> (a, s)
runState m s = runIdentity (runStateT m s)

evalState :: State s a -> s -> a
evalState m s = fst (runState m s)

execState :: State s a -> s -> s
execState m s = snd (runState m s)

evalStateT :: Monad m => StateT s m a -> s -> m a
evalStateT m s = runStateT m s >>= \ ~(x, _) -> return x

execStateT :: Monad m => StateT s m a -> s -> m s
execStateT m s = runStateT m s >>= \ ~(_, end) -> return end

mapState :: ((a, s) -> (b, s)) -> State s a -> State s b
mapState f m = mapStateT (fmap f) m

mapStateT :: (m (a, s) -> n (b, s)) -> StateT s m a -> StateT s n b
mapStateT f m = StateT (\s -> f (runStateT m s))

withState :: (s -> s) -> State s a -> State s a
withState f m = withStateT f m

withStateT :: (s -> s) -> StateT s m a -> StateT s m a
withStateT f m = StateT (\s -> runStateT m (f s))

state :: Monad m => (s -> (a, s)) -> StateT s m a
state step = StateT (\s -> return (step s))

get :: Monad m => StateT s m s
get = state (\s -> (s, s))

gets :: Monad m => (s -> a) -> StateT s m a
gets f = state (\s -> (f s, s))

put :: Monad m => s -> StateT s m ()
put s = state (\_ -> ((), s))

modify, modify' :: Monad m => (s -> s) -> StateT s m ()
modify f = state (\s -> ((), f s))
modify' f = get >>= \s -> put $! f s

instance Functor m => Functor (StateT s m) where
  fmap f m = mapStateT (fmap (\ ~(x, s) -> (f x, s))) m

instance Monad m => Applicative (StateT s m) where
  pure x = StateT (\s -> return (x, s))
  m <*> n = ap m n
  m *> n = m >> n

instance Monad m => Monad (StateT s m) where
  m >>= next = StateT (\s -> runStateT m s >>= \ ~(x, later) -> runStateT (next x) later)

instance MonadPlus m => Alternative (StateT s m) where
  empty = StateT (\_ -> mzero)
  m <|> n = StateT (\s -> runStateT m s `mplus` runStateT n s)

instance MonadPlus m => MonadPlus (StateT s m)

instance MonadTrans (StateT s) where
  lift m = StateT (\s -> m >>= \x -> return (x, s))

instance MonadFail m => MonadFail (StateT s m) where
  fail message = lift (fail message)

instance MonadIO m => MonadIO (StateT s m) where
  liftIO m = lift (liftIO m)

instance Monad m => Class.MonadState s (StateT s m) where
  state step = state step

instance Class.MonadReader r m => Class.MonadReader r (StateT s m) where
  ask = lift Class.ask
  local f m = mapStateT (Class.local f) m

instance Class.MonadWriter w m => Class.MonadWriter w (StateT s m) where
  tell w = lift (Class.tell w)
  listen m = mapStateT (fmap (\ ~((x, s), w) -> ((x, w), s)) . Class.listen) m
  pass m = mapStateT (Class.pass . fmap (\ ~((x, f), s) -> ((x, s), f))) m

instance Class.MonadError e m => Class.MonadError e (StateT s m) where
  throwError e = lift (Class.throwError e)
  catchError m handler = StateT (\s -> runStateT m s `Class.catchError` \e -> runStateT (handler e) s)
