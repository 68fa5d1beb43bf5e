module Numeric
  ( showSigned, showIntAtBase, showInt, showHex, showOct, showEFloat, showFFloat, showGFloat, showFloat,
    floatToDigits, readSigned, readInt, readDec, readOct, readHex, readFloat, lexDigits, fromRat, Floating (..)
  ) where

import Data.Char (digitToInt, intToDigit, isDigit, isHexDigit, isOctDigit)
import Forkwise.Read (afterNumber, afterToken, fractionToken)
import Forkwise.Show (floatToDigits)

showSigned :: Real a => (a -> ShowS) -> Int -> a -> ShowS
showSigned unsigned precedence x
  | x < 0 = showParen (precedence > 6) (showChar '-' . unsigned (negate x))
  | otherwise = unsigned x

showIntAtBase :: (Integral a, Show a) => a -> (Int -> Char) -> a -> ShowS
showIntAtBase base digit number
  | base <= 1 = error ("Numeric.showIntAtBase: applied to unsupported base " ++ show base)
  | number < 0 = error ("Numeric.showIntAtBase: applied to negative number " ++ show number)
  | otherwise = go number
  where go n rest = (if n < base then id else go (n `quot` base)) (digit (fromIntegral (n `rem` base)) : rest)

showInt :: Integral a => a -> ShowS
showInt n = if n < 0 then error "Numeric.showInt: can't show negative numbers" else shows (toInteger n)

showHex, showOct :: (Integral a, Show a) => a -> ShowS
showHex n = showIntAtBase 16 intToDigit n
showOct n = showIntAtBase 8 intToDigit n

showEFloat, showFFloat, showGFloat :: RealFloat a => Maybe Int -> a -> ShowS
showEFloat decimals x = showDigits (scientific decimals) x
showFFloat decimals x = showDigits (positional decimals) x
showGFloat decimals x = showDigits either' x
  where either' digits places = (if places < 0 || places > 7 then scientific else positional) decimals digits places

showFloat :: RealFloat a => a -> ShowS
showFloat x = showGFloat Nothing x

showDigits :: RealFloat a => ([Int] -> Int -> String) -> a -> ShowS
showDigits layout x
  | isNaN x = showString "NaN"
  | x < 0 || isNegativeZero x = showChar '-' . showDigits layout (negate x)
  | isInfinite x = showString "Infinity"
  | otherwise = showString (uncurry layout (floatToDigits 10 x))

-- The number that the first `count` digits make, rounded to even.
leading :: Int -> [Int] -> Integer
leading count digits = round (fromInteger whole * 10 ^^ (count - length digits) :: Rational)
  where whole = foldl (\n digit -> n * 10 + toInteger digit) 0 digits

positional, scientific :: Maybe Int -> [Int] -> Int -> String
positional decimals digits places = whole ++ (if count == 0 then "" else '.' : fraction)
  where
    count = maybe (max 1 (length digits - places)) (max 0) decimals
    text = show (leading (places + count) digits)
    padded = replicate (count + 1 - length text) '0' ++ text
    (whole, fraction) = splitAt (length padded - count) padded
scientific decimals digits places = first : (if count == 0 then "" else '.' : take count rest) ++ 'e' : show power
  where
    count = maybe (max 1 (length digits - 1)) (max 0) decimals
    text = show (leading (count + 1) digits)
    first : rest = text ++ repeat '0'
    power = if digits == [0] then 0 else places - 2 + length text - count

readSigned :: Real a => ReadS a -> ReadS a
readSigned unsigned = readParen False $ \text ->
  whole text ++ [(negate x, end) | rest <- afterToken "-" text, (x, end) <- whole rest]
  where whole text = [(x, rest) | (token, rest) <- lex text, (x, "") <- unsigned token]

readInt :: Num a => a -> (Char -> Bool) -> (Char -> Int) -> ReadS a
readInt base isOne value text =
  [(foldl (\n c -> n * base + fromIntegral (value c)) 0 digits, rest) | (digits@(_ : _), rest) <- [span isOne text]]

readDec, readOct, readHex :: (Eq a, Num a) => ReadS a
readDec = readInt 10 isDigit digitToInt
readOct = readInt 8 isOctDigit digitToInt
readHex = readInt 16 isHexDigit digitToInt

readFloat :: RealFrac a => ReadS a
readFloat text = [(x, rest) | c : _ <- [text], isDigit c, x <- fractionToken (take (length text - length rest) text)]
  where rest = afterNumber text

lexDigits :: ReadS String
lexDigits text = [parts | parts@(_ : _, _) <- [span isDigit text]]

fromRat :: RealFloat a => Rational -> a
fromRat r = fromRational r
