module Text.Printf (printf, hPrintf, PrintfType, HPrintfType, PrintfArg, IsChar (..)) where

import Data.Char (chr, intToDigit, isDigit, ord, toLower, toUpper)
import Data.Int
import Data.Word
import Numeric
import System.IO (Handle, hPutStr)

data Argument
  = -- An integer, and the least of its type if there is one.
    Whole Integer (Maybe Integer)
  | Character Char
  | Text String
  | Fraction (Char -> Maybe Int -> String)

class PrintfArg a where
  argument :: a -> Argument

class IsChar c where
  toChar :: c -> Char
  fromChar :: Char -> c

instance IsChar Char where
  toChar c = c
  fromChar c = c

bounded :: (Bounded a, Integral a) => a -> Argument
bounded n = Whole (toInteger n) (Just (toInteger (minBound `asTypeOf` n)))

fraction :: RealFloat a => a -> Argument
fraction x = Fraction $ \letter decimals ->
  (if letter == 'e' then showEFloat else if letter == 'f' then showFFloat else showGFloat) decimals x ""

instance PrintfArg Char where argument c = Character c
instance IsChar c => PrintfArg [c] where argument text = Text (map toChar text)
instance PrintfArg Double where argument = fraction
instance PrintfArg Float where argument = fraction
instance PrintfArg Integer where argument n = Whole n Nothing
instance PrintfArg Int where argument = bounded
instance PrintfArg Int8 where argument = bounded
instance PrintfArg Int16 where argument = bounded
instance PrintfArg Int32 where argument = bounded
instance PrintfArg Int64 where argument = bounded
instance PrintfArg Word where argument = bounded
instance PrintfArg Word8 where argument = bounded
instance PrintfArg Word16 where argument = bounded
instance PrintfArg Word32 where argument = bounded
instance PrintfArg Word64 where argument = bounded

-- Each class is given the arguments so far, the last first.
class PrintfType r where
  gather :: String -> [Argument] -> r

class HPrintfType r where
  gatherFor :: Handle -> String -> [Argument] -> r

-- The result of an action is `()`, though nothing checks that it is used so.
foreign import prim "coerce" anyResult :: IO () -> IO a

instance IsChar c => PrintfType [c] where
  gather format given = map fromChar (render format (reverse given))

instance PrintfType (IO a) where
  gather format given = anyResult (putStr (gather format given))

instance (PrintfArg a, PrintfType r) => PrintfType (a -> r) where
  gather format given x = gather format (argument x : given)

instance HPrintfType (IO a) where
  gatherFor handle format given = anyResult (hPutStr handle (gather format given))

instance (PrintfArg a, HPrintfType r) => HPrintfType (a -> r) where
  gatherFor handle format given x = gatherFor handle format (argument x : given)

printf :: PrintfType r => String -> r
printf format = gather format []

hPrintf :: HPrintfType r => Handle -> String -> r
hPrintf handle format = gatherFor handle format []

refuse :: String -> a
refuse why = error ("printf: " ++ why)

render :: String -> [Argument] -> String
render "" [] = ""
render "" _ = refuse "formatting string ended prematurely"
render ('%' : '%' : format) given = '%' : render format given
render ('%' : _) [] = refuse "argument list ended prematurely"
render ('%' : format) given = case (dropWhile (`elem` "hlL") afterPrecision, left) of
  (letter : rest, x : others) -> pad flags width precision x (convert flags precision letter x) ++ render rest others
  _ -> refuse "argument list ended prematurely"
  where
    (flags, afterFlags) = span (`elem` "-+ 0#") format
    (width, afterWidth, unused) = number afterFlags given
    (precision, afterPrecision, left) = case afterWidth of
      '.' : rest -> case number rest unused of (n, end, others) -> (Just n, end, others)
      _ -> (Nothing, afterWidth, unused)
    number ('*' : rest) (Whole n _ : others) = (fromInteger n, rest, others)
    number text others = case span isDigit text of (digits, rest) -> (read ('0' : digits), rest, others)
render (c : format) given = c : render format given

pad :: String -> Int -> Maybe Int -> Argument -> (String, String) -> String
pad flags width precision x (prefix, body)
  | '-' `elem` flags || width < 0 = prefix ++ body ++ fill ' '
  | '0' `elem` flags && not hasDigits = prefix ++ fill '0' ++ body
  | otherwise = fill ' ' ++ prefix ++ body
  where
    fill c = replicate (abs width - length prefix - length body) c
    hasDigits = case x of { Whole _ _ -> precision /= Nothing; _ -> False }

-- The sign or the mark of a base, and what follows it.
convert :: String -> Maybe Int -> Char -> Argument -> (String, String)
convert flags precision letter x = case x of
  Text text | letter `elem` "sv" -> ("", maybe id take precision text)
  Character c | letter `elem` "cv" -> ("", [c])
  Character c -> convert flags precision letter (Whole (toInteger (ord c)) (Just 0))
  Fraction shown | letter `elem` "eEfFgGv" -> signed (cased (shown (toLower letter) precision))
  Whole n least
    | letter `elem` "div" -> fmap atLeast (signed (show n))
    | letter == 'c' -> ("", [chr (fromInteger n)])
    | Just (base, mark) <- lookup (toLower letter) [('u', (10, "")), ('x', (16, "0x")), ('o', (8, "0")), ('b', (2, "0b"))] ->
        let unsigned = if n >= 0 then n else maybe (refuse "bad formatting char 'u'") (\low -> n - 2 * low) least
         in (if '#' `elem` flags then cased mark else "", atLeast (cased (showIntAtBase base intToDigit unsigned "")))
  _ -> refuse ("bad formatting char " ++ show letter)
  where
    cased = if letter == toLower letter then id else map toUpper
    atLeast digits = replicate (maybe 0 id precision - length digits) '0' ++ digits
    signed ('-' : digits) = ("-", digits)
    signed digits = (take 1 (filter (`elem` flags) "+ "), digits)
