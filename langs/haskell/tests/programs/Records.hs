{-# LANGUAGE LambdaCase, MultiWayIf, NamedFieldPuns, RecordWildCards, TupleSections, ViewPatterns #-}

-- Records, guards, and a report laid out in columns.
import Data.List (sortOn)
import qualified Data.Map.Strict as Map
import Data.Ord (Down (..))
import Text.Printf (printf)

data Student = Student {name :: String, year :: Int, marks :: [Double]} deriving (Eq, Show)

mean :: Student -> Maybe Double
mean Student {marks = []} = Nothing
mean Student {marks} = Just (sum marks / fromIntegral (length marks))

grade :: Student -> Char
grade (mean -> Just m)
  | m >= top = 'A'
  | m >= top - 20, m < top = 'B'
  where top = 80
grade Student {..} = if | null marks -> '-' | year == 1 -> 'R' | otherwise -> 'F'

enrol :: String -> Student
enrol name = let year = 1; marks = [] in Student {..}

students :: [Student]
students = [(enrol "x") {marks = [91, 78.5]}, enrol "yy", Student "zzz" 2 [60, 65, 71], Student "w" 2 [12]]

main :: IO ()
main = do
  mapM_ (\s -> printf "%-6s|%3d|%7.2f| %c\n" (name s) (year s) (maybe 0 id (mean s)) (grade s)) (sortOn (Down . mean) students)
  print (Map.toList (Map.fromListWith (+) (map ((,1) . year) students)))
  print (head students)
  putStrLn (concatMap (\case 'A' -> "top "; '-' -> ""; _ -> "other ") (map grade students))
