import Control.Applicative
import Control.Arrow
import Control.DeepSeq
import Control.Exception
import Control.Monad.Except
import Control.Monad.Reader
import Control.Monad.ST
import Control.Monad.State
import qualified Control.Monad.State.Strict as Strict
import Control.Monad.Trans.Maybe
import Control.Monad.Writer
import Data.Functor
import Data.Functor.Identity
import Data.Ord (Down (..))
import Data.STRef
import Data.Semigroup (Max (..), Min (..), sconcat, stimes)

data Rose a = Rose a [Rose a] | Pair (a, Int) deriving (Show, Functor, Foldable, Traversable)

-- > (mapM (\x -> [x, -x]) [1, 2], sequence [Just 1, Nothing], traverse Right "ab" :: Either () String, replicateM 2 "ab", filterM (const [True, False]) [1, 2]) ==> ([[1,2],[1,-2],[-1,2],[-1,-2]],Nothing,Right "ab",["aa","ab","ba","bb"],[[1,2],[1],[2],[]])
-- > (foldM (\a x -> if x > 0 then Just (a + x) else Nothing) 0 [1, 2], zipWithM (\a b -> [a, b]) "a" "b", join [[1], [2]], msum [Nothing, Just 1], mfilter even (Just 1)) ==> (Just 3,["a","b"],[1,2],Just 1,Nothing)
-- > ((+) <$> [1, 2] <*> [10, 20], Just 1 <* Just 2, [1, 2] *> "a", 'a' <$ [1, 2], Just 1 $> 2, liftA2 (,) "ab" "c", ("a", succ) <*> ("b", 1)) ==> ([11,21,12,22],Just 1,"aa","aa",Just 2,[('a','c'),('b','c')],("ab",2))
-- > (Nothing <|> Just 1, optional [1], getZipList ((,) <$> ZipList "ab" <*> ZipList [1 ..]), guard False :: [()], ((+) <*> (* 2)) 3, (pure >=> Just) 1) ==> (Just 1,[Just 1,Nothing],[('a',1),('b',2)],[],9,Just 1)
-- > (do { Just x <- [Just 1, Nothing]; return x }, do { [x] <- Just ""; return x }, void (Just 1), when False Nothing) ==> ([1],Nothing,Just (),Just ())
-- > (foldMap Sum [1, 2], foldMap Product [3, 4], foldMap (Any . even) [1], First Nothing <> First (Just 1), Last (Just 1) <> Last (Just 2), Dual "a" <> Dual "b", appEndo (Endo succ <> Endo (* 2)) 1) ==> (Sum {getSum = 3},Product {getProduct = 12},Any {getAny = False},First {getFirst = Just 1},Last {getLast = Just 2},Dual {getDual = "ba"},3)
-- > (Max 1 <> Max 2, Min 1 <> Min 2, stimes 3 "ab", mconcat [Just "a", Nothing, Just "b"], mempty :: (String, Ordering), Down 1, Identity 1, Const 1 :: Const Int ()) ==> (Max {getMax = 2},Min {getMin = 1},"ababab",Just "ab",("",EQ),Down 1,Identity 1,Const 1)
-- > (first succ (1, 2), (succ *** pred) (1, 2), (succ &&& pred) 1, (succ >>> show) 1, (show ||| id) (Left 1)) ==> ((2,2),(2,1),(2,0),"2","1")
-- > (fmap succ (Rose 1 [Pair (2, 0)]), sum (Rose 1 [Pair (2, 9)]), traverse (\x -> [x, 0]) (Rose 1 [Pair (2, 3)])) ==> (Rose 2 [Pair (3,0)],3,[Rose 1 [Pair (2,3)],Rose 1 [Pair (0,3)],Rose 0 [Pair (2,3)],Rose 0 [Pair (0,3)]])
-- > runState (mapM (\x -> state (\n -> ((n, x), n + 1))) "ab" <* modify (* 2)) 0 ==> ([(0,'a'),(1,'b')],4)
-- > take 3 (evalState (mapM (\x -> modify (+ x) >> get) [1 ..]) 0) ==> [1,3,6]
-- > evalState (undefined >> return 1) () ==> 1
-- > Strict.evalState (undefined >> return 1) () ==> throws Prelude.undefined
-- > runStateT (do { x <- lift [1, 2]; put x; guard (x > 1) <|> put 0; gets negate }) 9 ==> [(0,0),(-2,2),(0,0)]
-- > runReader (do { a <- ask; b <- local (+ 1) (asks show); return (a, b) }) 1 ==> (1,"2")
-- > runWriter (do { tell "a"; (_, w) <- listen (tell "b"); censor reverse (tell "cd"); return w }) ==> ("b","abdc")
-- > runExcept (catchError (throwError "a") (\e -> throwError (e ++ "b"))) :: Either String () ==> Left "ab"
-- > runState (runExceptT (put 1 >> throwError 'e' >> put 2)) 0 ==> (Left 'e',1)
-- > runExcept (runStateT ((put 1 >> throwError 'e') `catchError` \_ -> get) 0) ==> Right (0,0)
-- > runWriter (runReaderT (execStateT (ask >>= put >> tell [1] >> modify succ) 'a') 'x') ==> ('y',[1])
-- > runState (runMaybeT (put 1 >> mzero <|> lift get)) 0 ==> (Just 1,1)
-- > runST (do { r <- newSTRef 0; mapM_ (\x -> modifySTRef r (+ x)) [1 .. 10]; readSTRef r }) ==> 55
-- > runST (newSTRef undefined >> return 1) ==> 1
-- > force [Just 1, Just undefined] `seq` () ==> throws Prelude.undefined
-- > throw Overflow :: () ==> throws arithmetic overflow
-- > throw (userError "no") :: () ==> throws user error (no)
-- > (fmap succ (1, 2, 3), Identity 1 + 2, sum (ZipList [1, 2]), read "Sum {getSum = 1}" :: Sum Int) ==> ((1,2,4),Identity 3,3,Sum {getSum = 1})
