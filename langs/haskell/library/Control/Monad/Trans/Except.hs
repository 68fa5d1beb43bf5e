module Control.Monad.Trans.Except
  ( ExceptT (ExceptT), Except, except, runExcept, runExceptT, mapExcept, mapExceptT, withExcept, withExceptT,
    throwE, catchE
  ) where

import Control.Applicative
import Control.Monad
import qualified Control.Monad.Error.Class as Class
import qualified Control.Monad.Reader.Class as Class
import qualified Control.Monad.State.Class as Class
import Control.Monad.Trans
import qualified Control.Monad.Writer.Class as Class
import Data.Functor.Identity

newtype ExceptT e m a = ExceptT (m (Either e a))

type Except e = ExceptT e Identity

except :: Monad m => Either e a -> ExceptT e m a
except result = ExceptT (return result)

runExcept :: Except e a -> Either e a
runExcept m = runIdentity (runExceptT m)

runExceptT :: ExceptT e m a -> m (Either e a)
runExceptT (ExceptT m) = m

mapExcept :: (Either d a -> Either e b) -> Except d a -> Except e b
mapExcept f m = mapExceptT (fmap f) m

mapExceptT :: (m (Either d a) -> n (Either e b)) -> ExceptT d m a -> ExceptT e n b
mapExceptT f m = ExceptT (f (runExceptT m))

withExcept :: (d -> e) -> Except d a -> Except e a
withExcept f m = withExceptT f m

withExceptT :: Functor m => (d -> e) -> ExceptT d m a -> ExceptT e m a
withExceptT f m = mapExceptT (fmap (either (Left . f) Right)) m

throwE :: Monad m => e -> ExceptT e m a
throwE e = except (Left e)

catchE :: Monad m => ExceptT d m a -> (d -> ExceptT e m a) -> ExceptT e m a
catchE m handler = ExceptT (runExceptT m >>= either (runExceptT . handler) (return . Right))

instance Functor m => Functor (ExceptT e m) where
  fmap f m = mapExceptT (fmap (fmap f)) m

instance Monad m => Applicative (ExceptT e m) where
  pure x = except (Right x)
  m <*> n = ap m n
  m *> n = m >> n

instance Monad m => Monad (ExceptT e m) where
  m >>= next = ExceptT (runExceptT m >>= either (return . Left) (runExceptT . next))

instance (Monad m, Monoid e) => Alternative (ExceptT e m) where
  empty = throwE mempty
  m <|> n = m `catchE` \e -> withExceptT (e <>) n

instance (Monad m, Monoid e) => MonadPlus (ExceptT e m)

instance MonadTrans (ExceptT e) where
  lift m = ExceptT (liftM Right m)

instance MonadFail m => MonadFail (ExceptT e m) where
  fail message = lift (fail message)

instance MonadIO m => MonadIO (ExceptT e m) where
  liftIO m = lift (liftIO m)

instance Class.MonadState s m => Class.MonadState s (ExceptT e m) where
  get = lift Class.get
  put s = lift (Class.put s)
  state step = lift (Class.state step)

instance Class.MonadReader r m => Class.MonadReader r (ExceptT e m) where
  ask = lift Class.ask
  local f m = mapExceptT (Class.local f) m

instance Class.MonadWriter w m => Class.MonadWriter w (ExceptT e m) where
  tell w = lift (Class.tell w)
  listen m = mapExceptT (fmap (\(result, w) -> fmap (\x -> (x, w)) result) . Class.listen) m
  pass m = mapExceptT (Class.pass . fmap (\result -> (fmap fst result, either (const id) snd result))) m

instance Monad m => Class.MonadError e (ExceptT e m) where
  throwError e = throwE e
  catchError m handler = catchE m handler
