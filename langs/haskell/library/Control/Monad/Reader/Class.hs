module Control.Monad.Reader.Class where

class Monad m => MonadReader r m | m -> r where
  ask :: m r
  local :: (r -> r) -> m a -> m a
  reader :: (r -> a) -> m a
  ask = reader id
  reader f = ask >>= \r -> return (f r)

instance MonadReader r ((->) r) where
  ask = id
  local f m = m . f

asks :: MonadReader r m => (r -> a) -> m a
asks f = reader f
