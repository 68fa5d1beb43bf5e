{-# LANGUAGE DeriveFunctor, GeneralizedNewtypeDeriving #-}

-- A stack machine in a monad that is derived, and a free monad that is written out.
import Control.Monad.State.Strict
import Control.Monad.Writer

data Instruction = Push Int | Add | Dup | JumpUnlessZero Int | Emit deriving (Show, Read)

newtype Machine a = Machine (StateT [Int] (WriterT [Int] Maybe) a)
  deriving (Functor, Applicative, Monad, MonadFail, MonadState [Int], MonadWriter [Int])

pop :: Machine Int
pop = do
  top : rest <- get
  top <$ put rest

execute :: [Instruction] -> Maybe ([Int], [Int])
execute code = let Machine m = from 0 in runWriterT (execStateT m [])
  where
    from pc = unless (pc >= length code) $ case code !! pc of
      Push n -> modify (n :) >> next
      Add -> liftM2 (+) pop pop >>= \n -> modify (n :) >> next
      Dup -> pop >>= \n -> modify ([n, n] ++) >> next
      Emit -> pop >>= tell . pure >> next
      JumpUnlessZero target -> pop >>= \n -> if n == 0 then next else from target
      where next = from (pc + 1)

data Free f a = Pure a | Free (f (Free f a)) deriving (Functor)

instance Functor f => Applicative (Free f) where
  pure = Pure
  (<*>) = ap

instance Functor f => Monad (Free f) where
  Pure x >>= f = f x
  Free layer >>= f = Free (fmap (>>= f) layer)

say :: String -> Free ((,) String) ()
say line = Free (line, Pure ())

perform :: Free ((,) String) a -> IO a
perform (Pure x) = return x
perform (Free (line, rest)) = putStrLn line >> perform rest

main :: IO ()
main = perform $ forM_ ["[Push 3, Dup, Emit, Push (-1), Add, Dup, JumpUnlessZero 1]", "[Add]"] (say . show . execute . read)
