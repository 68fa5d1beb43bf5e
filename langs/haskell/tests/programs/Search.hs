-- Backtracking, shortest paths and dynamic programming.
import Control.Monad (foldM, guard)
import Data.Array
import qualified Data.Map as Map
import qualified Data.Set as Set

queens :: Int -> [[Int]]
queens n = foldM place [] [1 .. n]
  where
    place placed _ = do
      q <- [1 .. n]
      guard $ and [q /= c && abs (q - c) /= d | (d, c) <- zip [1 ..] placed]
      return (q : placed)

distances :: Ord v => Map.Map v [(v, Int)] -> v -> Map.Map v Int
distances graph start = go (Set.singleton (0, start)) Map.empty
  where
    go frontier done = case Set.minView frontier of
      Nothing -> done
      Just ((d, v), rest)
        | v `Map.member` done -> go rest done
        | let next = [(d + w, u) | (u, w) <- Map.findWithDefault [] v graph] ->
            go (foldr Set.insert rest next) (Map.insert v d done)

editDistance :: Eq a => [a] -> [a] -> Int
editDistance xs ys = table ! (m, n)
  where
    (m, n) = (length xs, length ys)
    table = array ((0, 0), (m, n)) [(ij, cell ij) | ij <- range ((0, 0), (m, n))]
    cell (i, 0) = i
    cell (0, j) = j
    cell (i, j) = minimum
      [table ! (i - 1, j) + 1, table ! (i, j - 1) + 1, table ! (i - 1, j - 1) + fromEnum (xs !! (i - 1) /= ys !! (j - 1))]

main :: IO ()
main = do
  putStr (unlines [[if c == q then 'Q' else '.' | c <- [1 .. 5]] | q <- head (queens 5)])
  print (distances (Map.fromList [('a', [('b', 7), ('c', 2)]), ('c', [('b', 3), ('d', 9)]), ('b', [('d', 1)])]) 'a')
  print (editDistance "kitten" "sitting")
