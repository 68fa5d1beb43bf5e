module Control.DeepSeq (NFData (..), deepseq, force, ($!!), rwhnf) where

import Forkwise.Array (Array)
import Forkwise.Number (Ratio)
import Forkwise.Tree (Map, Set, assocs)

infixr 0 `deepseq`, $!!

class NFData a where
  rnf :: a -> ()
  rnf x = generically x

foreign import prim "unsupported the generic `rnf`" generically :: a -> ()

rwhnf :: a -> ()
rwhnf x = x `seq` ()

deepseq :: NFData a => a -> b -> b
deepseq x y = rnf x `seq` y

force :: NFData a => a -> a
force x = x `deepseq` x

($!!) :: NFData a => (a -> b) -> a -> b
f $!! x = x `deepseq` f x

instance NFData () where rnf = rwhnf
instance NFData Bool where rnf = rwhnf
instance NFData Ordering where rnf = rwhnf
instance NFData Char where rnf = rwhnf
instance NFData Int where rnf = rwhnf
instance NFData Integer where rnf = rwhnf
instance NFData Word where rnf = rwhnf
instance NFData Double where rnf = rwhnf
instance NFData Float where rnf = rwhnf
instance NFData (Ratio a) where rnf = rwhnf
instance NFData (a -> b) where rnf = rwhnf
instance NFData a => NFData [a] where rnf = foldr deepseq ()
instance NFData a => NFData (Maybe a) where rnf = foldr deepseq ()
instance NFData a => NFData (Set a) where rnf = foldr deepseq ()
instance NFData a => NFData (Array i a) where rnf = foldr deepseq ()
instance (NFData k, NFData v) => NFData (Map k v) where rnf = rnf . assocs
instance (NFData a, NFData b) => NFData (Either a b) where rnf = either rnf rnf
instance (NFData a, NFData b) => NFData (a, b) where rnf (a, b) = a `deepseq` rnf b
instance (NFData a, NFData b, NFData c) => NFData (a, b, c) where rnf (a, b, c) = rnf (a, (b, c))
