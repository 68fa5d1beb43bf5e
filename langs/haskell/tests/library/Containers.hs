import Data.Array
import Data.Array.ST
import qualified Data.Array.Unboxed as U
import Data.Foldable (toList)
import qualified Data.IntMap as I
import qualified Data.IntSet as IS
import qualified Data.Map as M
import qualified Data.Map.Strict as Strict
import Data.Sequence ((<|), (><), (|>))
import qualified Data.Sequence as Q
import qualified Data.Set as S
import Data.Tree

data Side = L | R deriving (Eq, Ord, Show, Ix)

-- Its order does not see its letter.
data Tied = Tied Int Char deriving Show
instance Eq Tied where Tied i _ == Tied j _ = i == j
instance Ord Tied where compare (Tied i _) (Tied j _) = compare i j

ties :: [Tied]
ties = [Tied 1 'a', Tied 1 'b']

m :: M.Map Int Char
m = M.fromList (zip [5, 1, 9, 3] "abcd")

s :: S.Set Int
s = S.fromList [4, 2, 8, 2]

a :: Array Int Char
a = listArray (1, 3) "abc"

tree :: Tree Int
tree = Node 1 [Node 2 [Node 3 []], Node 4 []]

-- > (m, Just (M.singleton 1 (-1)), M.size m, M.keys m, M.elems m, M.toDescList m, M.keysSet m) ==> (fromList [(1,'b'),(3,'d'),(5,'a'),(9,'c')],Just (fromList [(1,-1)]),4,[1,3,5,9],"bdac",[(9,'c'),(5,'a'),(3,'d'),(1,'b')],fromList [1,3,5,9])
-- > (M.lookup 3 m, m M.!? 4, M.findWithDefault 'z' 0 m, M.member 9 m, M.lookupLT 5 m, M.lookupGE 6 m) ==> (Just 'd',Nothing,'z',True,Just (3,'d'),Just (9,'c'))
-- > m M.! 4 ==> throws Map.!: given key is not an element in the map
-- > M.findMin (M.empty :: M.Map () ()) ==> throws Map.findMin: empty map has no minimal element
-- > (M.insert 1 'z' m, M.delete 5 m, M.adjust succ 9 m, M.alter (const (Just 'n')) 2 m, M.update (const Nothing) 1 m) ==> (fromList [(1,'z'),(3,'d'),(5,'a'),(9,'c')],fromList [(1,'b'),(3,'d'),(9,'c')],fromList [(1,'b'),(3,'d'),(5,'a'),(9,'d')],fromList [(1,'b'),(2,'n'),(3,'d'),(5,'a'),(9,'c')],fromList [(3,'d'),(5,'a'),(9,'c')])
-- > (M.fromListWith (++) [(1, "a"), (1, "b")], M.insertWith (++) 1 "n" (M.singleton 1 "o"), M.fromList [(1, 'a'), (1, 'b')], M.fromAscListWith (-) [(1, 1), (1, 5)]) ==> (fromList [(1,"ba")],fromList [(1,"no")],fromList [(1,'b')],fromList [(1,4)])
-- > (M.union (M.singleton 1 'z') m, M.unionWith max m (M.singleton 1 'z'), M.difference m (M.singleton 1 ()), M.intersectionWith (,) m m, M.unionsWith (+) [M.singleton 1 1, M.singleton 1 2]) ==> (fromList [(1,'z'),(3,'d'),(5,'a'),(9,'c')],fromList [(1,'z'),(3,'d'),(5,'a'),(9,'c')],fromList [(3,'d'),(5,'a'),(9,'c')],fromList [(1,('b','b')),(3,('d','d')),(5,('a','a')),(9,('c','c'))],fromList [(1,3)])
-- > (M.foldr (:) "" m, M.foldl (flip (:)) "" m, M.foldrWithKey (\k _ n -> k - n) 0 m, M.mapWithKey replicate m, M.mapKeys (`div` 4) m, M.filterWithKey (\k _ -> k > 3) m) ==> ("bdac","cadb",-6,fromList [(1,"b"),(3,"ddd"),(5,"aaaaa"),(9,"ccccccccc")],fromList [(0,'d'),(1,'a'),(2,'c')],fromList [(5,'a'),(9,'c')])
-- > (M.partition (> 'b') m, M.split 3 m, M.minViewWithKey m, M.maxView m, M.elemAt 1 m, M.findIndex 9 m, M.restrictKeys m (S.singleton 1)) ==> ((fromList [(3,'d'),(9,'c')],fromList [(1,'b'),(5,'a')]),(fromList [(1,'b')],fromList [(5,'a'),(9,'c')]),Just ((1,'b'),fromList [(3,'d'),(5,'a'),(9,'c')]),Just ('c',fromList [(1,'b'),(3,'d'),(5,'a')]),(3,'d'),3,fromList [(1,'b')])
-- > (sum (M.map fromEnum m), traverse Just m, m < M.empty, m <> M.singleton 0 'z', M.mapAccum (\n c -> (n + 1, n)) 0 m, M.isSubmapOf M.empty m) ==> (394,Just (fromList [(1,'b'),(3,'d'),(5,'a'),(9,'c')]),False,fromList [(0,'z'),(1,'b'),(3,'d'),(5,'a'),(9,'c')],(4,fromList [(1,0),(3,1),(5,2),(9,3)]),True)
-- > M.size (M.insert 0 undefined m) ==> 5
-- > M.size (Strict.insert 0 undefined m) ==> throws Prelude.undefined
-- > M.foldl' (+) 0 (foldr M.delete (M.fromList [(k * 37 `mod` 101, k) | k <- [1 .. 100]]) [10 .. 60]) ==> 2545
-- > (s, S.insert 3 s, S.delete 4 s, S.map (`div` 4) s, S.partition (> 2) s, S.union s (S.singleton 1), s S.\\ S.singleton 2, S.isSubsetOf S.empty s) ==> (fromList [2,4,8],fromList [2,3,4,8],fromList [2,8],fromList [0,1,2],(fromList [4,8],fromList [2]),fromList [1,2,4,8],fromList [4,8],True)
-- > (S.powerSet (S.fromList "ab"), S.cartesianProduct s (S.singleton 'a'), S.minView s, S.splitMember 4 s, S.lookupGT 4 s, S.elemAt 1 s, maximum s) ==> (fromList [fromList "",fromList "a",fromList "ab",fromList "b"],fromList [(2,'a'),(4,'a'),(8,'a')],Just (2,fromList [4,8]),(fromList [2],True,fromList [8]),Just 8,4,8)
-- > S.findMax (S.empty :: S.Set ()) ==> throws Set.findMax: empty set has no maximal element
-- > (I.toList (I.insertWith (+) 1 1 (I.fromList [(1, 1), (-2, 0)])), IS.fromList [3, -1], I.keysSet (I.singleton 1 ())) ==> ([(-2,0),(1,2)],fromList [-1,3],fromList [1])
-- > (a, Just a, a ! 2, bounds a, assocs a, a // [(2, 'z')], fmap succ a, length a, ixmap (1, 2) (+ 1) a, a == a) ==> (array (1,3) [(1,'a'),(2,'b'),(3,'c')],Just (array (1,3) [(1,'a'),(2,'b'),(3,'c')]),'b',(1,3),[(1,'a'),(2,'b'),(3,'c')],array (1,3) [(1,'a'),(2,'z'),(3,'c')],array (1,3) [(1,'b'),(2,'c'),(3,'d')],3,array (1,2) [(1,'b'),(2,'c')],True)
-- > a ! 4 ==> throws Ix{Int}.index: Index (4) out of range ((1,3))
-- > listArray (1, 2 :: Integer) "ab" ! 3 ==> throws Ix{Integer}.index: Index (3) out of range ((1,2))
-- > listArray ((0, 0), (1, 1 :: Int)) "abcd" ! (0 :: Int, 2) ==> throws Error in array index
-- > array (1, 2 :: Int) [(1, 'a')] ! 2 ==> throws (Array.!): undefined array element
-- > listArray (1, 2 :: Int) "a" ! 2 ==> throws (Array.!): undefined array element
-- > (accumArray (flip (:)) [] (0, 1) [(0, 'a'), (1, 'b'), (0, 'c')], accum (+) (listArray (0, 1) [0, 0]) [(1, 5)], listArray (1, 0) "") ==> (array (0,1) [(0,"ca"),(1,"b")],array (0,1) [(0,0),(1,5)],array (1,0) [])
-- > let t = listArray (0, 50) (0 : 1 : [t ! (n - 1) + t ! (n - 2) | n <- [2 .. 50]]) in t ! 50 ==> 12586269025
-- > (range ((0, 'a'), (1, 'b')), index ((0, 0, 0), (2, 2, 2)) (1, 2, 0), inRange (L, R) R, rangeSize (3, 1), range ((L, False), (R, True))) ==> ([(0,'a'),(0,'b'),(1,'a'),(1,'b')],15,True,0,[(L,False),(L,True),(R,False),(R,True)])
-- > runSTArray (newListArray (0, 2) "abc" >>= \t -> readArray t 0 >>= writeArray t 2 >> pure t) ==> array (0,2) [(0,'a'),(1,'b'),(2,'a')]
-- > (runSTUArray (newArray_ (0, 1)) :: U.UArray Int Bool, U.amap (+ 1) (U.listArray (0, 1) [1, 2] :: U.UArray Int Int)) ==> (array (0,1) [(0,False),(1,False)],array (0,1) [(0,2),(1,3)])
-- > U.bounds (U.listArray (0, 1) [1, undefined] :: U.UArray Int Int) ==> throws Prelude.undefined
-- > ((0 <| Q.fromList [1, 2]) >< (Q.empty |> 3), Q.viewl (Q.fromList "ab"), Q.viewr (Q.fromList "ab"), Q.splitAt 2 (Q.fromList "abc"), Q.update 1 'z' (Q.fromList "ab")) ==> (fromList [0,1,2,3],'a' :< fromList "b",fromList "a" :> 'b',(fromList "ab",fromList "c"),fromList "az")
-- > (Q.index (Q.fromList [1 .. 50]) 30, Q.lookup 5 (Q.singleton 1), toList (Q.reverse (Q.insertAt 1 'x' (Q.deleteAt 0 (Q.fromList "abc")))), Q.fromList "b" > Q.fromList "ab") ==> (31,Nothing,"cxb",True)
-- > Q.index (Q.singleton 'a') 1 ==> throws index out of bounds in call to: Data.Sequence.index 1
-- > (tree, flatten tree, levels tree, sum tree, drawTree (fmap show tree)) ==> (Node {rootLabel = 1, subForest = [Node {rootLabel = 2, subForest = [Node {rootLabel = 3, subForest = []}]},Node {rootLabel = 4, subForest = []}]},[1,2,3,4],[[1],[2,4],[3]],10,"1\n|\n+- 2\n|  |\n|  `- 3\n|\n`- 4\n")
-- > (read "fromList [(2,'a'),(1,'b'),(2,'c')]" :: M.Map Int Char, read "fromList [2,1]" :: S.Set Int, Q.fromList [1, 2] >>= Q.replicate 2) ==> (fromList [(1,'b'),(2,'c')],fromList [1,2],fromList [1,1,2,2])
-- > [(maximum ties, minimum ties), (maximum (Q.fromList ties), minimum (Q.fromList ties)), (maximum (listArray (0, 1) ties), minimum (listArray (0, 1) ties))] ==> [(Tied 1 'b',Tied 1 'a'),(Tied 1 'a',Tied 1 'a'),(Tied 1 'a',Tied 1 'a')]
-- > (maximum (M.fromList (zip "xy" ties)), minimum (M.fromList (zip "xy" ties)), maximum (Node (head ties) [Node (last ties) []])) ==> (Tied 1 'b',Tied 1 'a',Tied 1 'a')
-- > (M.mapKeysMonotonic (* 2) m M.! 6, S.member 2 (S.fromAscList [1, 2, 2, 3]), M.size (M.fromDistinctAscList [(id, 1), (not, 2)])) ==> ('d',True,2)
