-- Conway's game on a set of cells, and some arithmetic on text.
import Data.Bits
import Data.Char
import Data.List
import qualified Data.Map as Map
import Data.Ratio
import qualified Data.Set as Set
import Data.Word

type Cell = (Int, Int)

step :: Set.Set Cell -> Set.Set Cell
step alive = Map.keysSet (Map.filterWithKey survives counts)
  where
    counts = Map.fromListWith (+) [((x + dx, y + dy), 1) | (x, y) <- Set.toList alive, dx <- [-1 .. 1], dy <- [-1 .. 1], (dx, dy) /= (0, 0)]
    survives cell n = n == 3 || n == 2 && cell `Set.member` alive

caesar :: Int -> String -> String
caesar n = map move
  where
    move c
      | isLower c = from 'a'
      | isUpper c = from 'A'
      | otherwise = c
      where from base = chr (ord base + (ord c - ord base + n) `mod` 26)

checksum :: String -> Word32
checksum = foldl' (\h c -> (h `rotateL` 5 `xor` fromIntegral (ord c)) * 16777619) 7

main :: IO ()
main = do
  let final = iterate step (Set.fromList [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]) !! 4
  mapM_ putStrLn [[".#" !! fromEnum ((x, y) `Set.member` final) | x <- [0 .. 3]] | y <- [0 .. 3]]
  print (caesar 13 "Hello, World!", checksum "Hello, World!")
  print (sum [1 % n | n <- [1 .. 20]], sum (map digitToInt (show (product [1 .. 30]))))
