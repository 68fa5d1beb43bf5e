{-# LANGUAGE OverloadedStrings #-}
import Data.Char (isDigit)
import qualified Data.Map as M
import Data.String (IsString (..))
import Data.Text (Text)
import qualified Data.Text as T
import qualified Data.Text.IO as T

data Term = Name String | Pair Term Term deriving Show

instance IsString Term where
  fromString = Name

answer :: Text -> Text
answer line = case T.words (T.toLower line) of
  [] -> "silence"
  "say" : rest -> T.unwords rest <> "!"
  _ -> T.center 8 '*' (T.take 3 line)

main :: IO ()
main = do
  mapM_ (T.putStrLn . answer) ["  ", "Say it twice", "other"]
  putStrLn ("still " ++ "a string")
  print (Pair "a" "b", M.fromListWith (+) [(w, 1) | w <- T.splitOn ", " "b, a, b, "])
  print (T.replace "aa" "b" "aaaaa", T.breakOn "=" "k=v=w", T.count "an" "banana", T.strip " x ", T.chunksOf 2 "abcde")
  print (T.span isDigit "12a", T.split (== '.') ".a.", T.stripSuffix "c" "abc", T.justifyRight 3 '0' "7", T.takeEnd 2 "abc")
  print (T.pack "\55296", T.uncons "", T.index "abc" 1, T.lines "a\n\nb\n", T.group "aab", compare "ab" (T.singleton 'b'))
