import Data.Either
import Data.Foldable
import Data.Function
import Data.List
import Data.List.NonEmpty (NonEmpty (..))
import qualified Data.List.NonEmpty as N
import Data.Maybe
import Data.Ord

-- > head ([] :: [Int]) ==> throws Prelude.head: empty list
-- > tail "" ==> throws Prelude.tail: empty list
-- > last "" ==> throws Prelude.last: empty list
-- > init "" ==> throws Prelude.init: empty list
-- > [1, 2, 3] !! 3 ==> throws Prelude.!!: index too large
-- > [1, 2, 3] !! (-1) ==> throws Prelude.!!: negative index
-- > cycle "" ==> throws Prelude.cycle: empty list
-- > foldr1 (+) ([] :: [Int]) ==> throws Prelude.foldr1: empty list
-- > foldl1 (+) ([] :: [Int]) ==> throws Prelude.foldl1: empty list
-- > foldl1' (+) ([] :: [Int]) ==> throws Prelude.foldl1': empty list
-- > maximum "" ==> throws Prelude.maximum: empty list
-- > minimum Nothing :: Int ==> throws minimum: empty structure
-- > maximumBy compare "" ==> throws maximumBy: empty structure
-- > fromJust (Nothing :: Maybe ()) ==> throws Maybe.fromJust: Nothing
-- > (take 2 "abc", take (-1) "abc", drop 5 "abc", splitAt 1 "abc", splitAt (-1) "abc") ==> ("ab","","",("a","bc"),("","abc"))
-- > (span even [2, 4, 5, 6], break (> 9) [1, 2], dropWhileEnd (== ' ') " a b  ") ==> (([2,4],[5,6]),([1,2],[])," a b")
-- > (scanl (-) 0 [1, 2, 3], scanr (-) 0 [1, 2, 3], scanl1 (+) [1, 2, 3], scanr1 (-) [1, 2, 3], scanl' (*) 1 [2, 3]) ==> ([0,-1,-3,-6],[2,-1,3,0],[1,3,6],[2,-1,3],[1,2,6])
-- > (foldr (-) 0 [1, 2, 3], foldl (-) 0 [1, 2, 3], foldr1 (-) [1, 2, 3], foldr' (-) 0 [1, 2, 3]) ==> (2,-6,2,2)
-- > (words " a\tb\n c ", unwords ["a", "", "b"], lines "a\n\nb", lines "a\n", unlines ["a", ""]) ==> (["a","b","c"],"a  b",["a","","b"],["a"],"a\n\n")
-- > (zip3 [1, 2] "ab" [True], unzip [(1, 'a'), (2, 'b')], zipWith3 (,,) "a" "b" "cd", zip4 "a" "b" "c" "d") ==> ([(1,'a',True)],([1,2],"ab"),[('a','b','c')],[('a','b','c','d')])
-- > (intersperse ',' "abc", intercalate ", " ["a", "b"], transpose ["abc", "d", "", "ef"]) ==> ("a,b,c","a, b",["ade","bf","c"])
-- > subsequences "abc" ==> ["","a","b","ab","c","ac","bc","abc"]
-- > permutations [1, 2, 3, 4] ==> [[1,2,3,4],[2,1,3,4],[3,2,1,4],[2,3,1,4],[3,1,2,4],[1,3,2,4],[4,3,2,1],[3,4,2,1],[3,2,4,1],[4,2,3,1],[2,4,3,1],[2,3,4,1],[4,1,2,3],[1,4,2,3],[1,2,4,3],[4,2,1,3],[2,4,1,3],[2,1,4,3],[4,1,3,2],[1,4,3,2],[1,3,4,2],[4,3,1,2],[3,4,1,2],[3,1,4,2]]
-- > map (take 3) (take 4 (permutations [1 ..])) ==> [[1,2,3],[2,1,3],[3,2,1],[2,3,1]]
-- > (inits "ab", tails "ab", group "aabccc", groupBy (<) [1, 2, 3, 2, 0, 1]) ==> (["","a","ab"],["ab","b",""],["aa","b","ccc"],[[1,2,3,2],[0,1]])
-- > (isPrefixOf "ab" "abc", isSuffixOf "bc" "abc", isInfixOf "ac" "abc", isSubsequenceOf "ac" "abc", stripPrefix "a" "ab") ==> (True,True,False,True,Just "b")
-- > (nub [3, 1, 3, 2], nubBy (<) [2, 3, 1, 2], delete 1 [2, 1, 1], [1, 2, 1, 3] \\ [1, 3], union [1, 1] [2, 1, 2], intersect [1, 1, 2] [1]) ==> ([3,1,2],[2,1],[2,1],[2,1],[1,1,2],[1,1])
-- > (sort "haskell", sortOn negate [1, 3, 2], sortBy (comparing fst) [(1, 'b'), (0, 'c'), (1, 'a')], insert 2 [1, 3]) ==> ("aehklls",[3,2,1],[(0,'c'),(1,'b'),(1,'a')],[1,2,3])
-- > (sortOn Down "abc", sortBy (comparing length <> flip compare) ["b", "aa", "c"]) ==> ("cba",["c","b","aa"])
-- > (maximumBy (comparing fst) [(1, 'a'), (1, 'b')], minimumBy (comparing fst) [(1, 'a'), (1, 'b')]) ==> ((1,'b'),(1,'a'))
-- > (find even [1, 2, 4], findIndex even [1, 2], elemIndices 'a' "aba", elemIndex 'z' "a", lookup 1 [(1, 2)], partition odd [1 .. 5]) ==> (Just 2,Just 1,[0,2],Nothing,Just 2,([1,3,5],[2,4]))
-- > (mapAccumL (\s x -> (s + x, s)) 0 [1, 2, 3], mapAccumR (\s x -> (s + x, s)) 0 [1, 2, 3]) ==> ((6,[0,1,3]),(6,[5,3,0]))
-- > (unfoldr (\n -> if n > 3 then Nothing else Just (n, n + 1)) 1, take 3 (iterate (* 2) 1), replicate (-1) 'a') ==> ([1,2,3],[1,2,4],"")
-- > (genericLength "abc" :: Double, genericTake 2 "abc", genericDrop 2 "abc", genericSplitAt 1 "ab", genericIndex "ab" 1, genericReplicate 2 'a') ==> (3.0,"ab","c",("a","b"),'b',"aa")
-- > (uncons "ab", singleton 1, concat [[1], [2]], concatMap show [1, 2], and [], or [], sum [], product []) ==> (Just ('a',"b"),[1],[1,2],"12",True,False,0,1)
-- > (length (1, 2), sum (Just 3), toList (Right 1), null Nothing, fold ["a", "b"], foldMap show [1, 2], asum [Nothing, Just 1]) ==> (1,3,[1],True,"ab","12",Just 1)
-- > (catMaybes [Just 1, Nothing], mapMaybe listToMaybe ["a", ""], fromMaybe 0 Nothing, maybeToList (Just 1)) ==> ([1],"a",0,[1])
-- > (partitionEithers [Left 1, Right 'a', Left 2], fromLeft 0 (Right 1), either show id (Left 1), isRight (Right 1)) ==> (([1,2],"a"),0,"1",True)
-- > (((+) `on` abs) (-1) 2, 3 & succ, take 2 (fix (1 :)), until (> 100) (* 2) 1) ==> (3,4,[1,1],128)
-- > (compare [1, 2] [1], "ab" < "b", max "a" "B", compare (1, 'b') (1, 'a'), Nothing < Just 0, Left 1 < Right 0) ==> (GT,True,"a",GT,True,True)
-- > (length [undefined, undefined], take 0 undefined :: String, fst (1, undefined), zip [] undefined :: [((), ())]) ==> (2,"",1,[])
-- > (take 1 (fst (span even (2 : undefined))), head (head (inits undefined : [])) :: String, take 1 (head (lines ('a' : undefined)))) ==> ([2],"","a")
-- > (head (intersperse ',' ('a' : undefined)), head (scanl (+) 0 undefined), head (head (group ('a' : undefined)))) ==> ('a',0,'a')
-- > (take 2 (fst (unzip ((1, 1) : (2, 2) : undefined))), take 1 (nub (1 : undefined)), any even (2 : undefined)) ==> ([1,2],[1],True)
-- > zip undefined [] :: [((), ())] ==> throws Prelude.undefined
-- > foldl' (\_ x -> x) 0 [undefined, 1] ==> throws Prelude.undefined
-- > foldl (\_ x -> x) 0 [undefined, 1] ==> 1
-- > (N.head (1 :| []), N.toList (N.map succ (1 :| [2])), N.nonEmpty "", N.reverse (1 :| [2, 3]), N.group "aab") ==> (1,[2,3],Nothing,3 :| [2,1],['a' :| "a",'b' :| ""])
-- > N.fromList "" ==> throws NonEmpty.fromList: empty list
