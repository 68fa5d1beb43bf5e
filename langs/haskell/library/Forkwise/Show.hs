-- From values to text.
module Forkwise.Show where

import Forkwise.Base
import Forkwise.Floating
import Forkwise.List
import Forkwise.Number

type ShowS = String -> String

class Show a where
  showsPrec :: Int -> a -> ShowS
  show :: a -> String
  showList :: [a] -> ShowS
  showsPrec _ x rest = show x ++ rest
  show x = showsPrec 0 x ""
  showList xs rest = '[' : commas (map shows xs) (']' : rest)

shows :: Show a => a -> ShowS
shows x = showsPrec 0 x

showChar :: Char -> ShowS
showChar c rest = c : rest

showString :: String -> ShowS
showString text rest = text ++ rest

showParen :: Bool -> ShowS -> ShowS
showParen needed inner rest = if needed then '(' : inner (')' : rest) else inner rest

commas :: [ShowS] -> ShowS
commas [] rest = rest
commas (first : others) rest = first (foldrList (\next later -> ',' : next later) rest others)

-- A function applied to one argument, as a value of an abstract type is shown.
showCall :: Show a => Int -> String -> a -> ShowS
showCall precedence function x =
  showParen (precedence > 10) (showString function . showChar ' ' . showsPrec 11 x)

instance Show Int where
  showsPrec precedence n = showInteger precedence (toInteger n)

instance Show Integer where
  showsPrec = showInteger

foreign import prim "doubleShow" doubleShow :: Double -> String
foreign import prim "floatShow" floatShow :: Float -> String

instance Show Double where
  showsPrec precedence x = showNumeral precedence (if isWide x then showWide x else doubleShow x)

instance Show Float where
  showsPrec precedence x = showNumeral precedence (if isWide x then showWide x else floatShow x)

-- Whether a short numeral may lie just half way to the next number. GHC never writes such a one.
isWide :: RealFloat a => a -> Bool
isWide x = exponent x > floatDigits x && not (isInfinite x || isNaN x)

showWide :: RealFloat a => a -> String
showWide x = case floatToDigits 10 (abs x) of
  (first : rest, places) ->
    ['-' | x < 0] ++ show first ++ '.' : (if rest == [] then "0" else concatMapList show rest) ++ 'e' : show (places - 1)

-- The fewest digits that tell a number from its neighbours, and how many stand before the point.
floatToDigits :: RealFloat a => Integer -> a -> ([Int], Int)
floatToDigits base x
  | x == 0 = ([0], 0)
  | otherwise = (digits (value * widened) (2 * unit * widened) (below * unit * widened), places)
  where
    least = fst (floatRange x) - floatDigits x
    (mantissa, twos) = case decodeFloat x of (m, e) -> (m `quot` 2 ^ max 0 (least - e), max e least)
    -- The number is `value / one`, and `unit` is a quarter of the way to the next.
    unit = 2 ^ max 0 twos
    value = 4 * mantissa * unit
    one = 4 * 2 ^ max 0 (negate twos)
    below = if mantissa == 2 ^ (floatDigits x - 1) && twos > least then 1 else 2
    fits n = (value + 2 * unit) * base ^ max 0 (negate n) <= one * base ^ max 0 n
    places = until fits (+ 1) (floor (fromIntegral (exponent x - 1) / logBase 2 (fromInteger base :: Double)) - 1)
    widened = base ^ max 0 (negate places)
    whole = one * base ^ max 0 places
    digits left up down = case quotRem (left * base) whole of
      (digit, rest)
        | rest + up * base > whole && (rest >= down * base || 2 * rest >= whole) -> [fromInteger digit + 1]
        | rest < down * base -> [fromInteger digit]
        | otherwise -> fromInteger digit : digits rest (up * base) (down * base)

showNumeral :: Int -> String -> ShowS
showNumeral precedence text = showParen (precedence > 6 && head text == '-') (showString text)

instance Show a => Show (Ratio a) where
  showsPrec precedence (n :% d) =
    showParen (precedence > 7) (showsPrec 8 n . showString " % " . showsPrec 8 d)

instance Show Char where
  showsPrec _ c rest = if c == '\'' then "'\\''" ++ rest else '\'' : showLitChar c ('\'' : rest)
  showList text rest = '"' : foldrList inString ('"' : rest) text
    where inString c later = if c == '"' then '\\' : '"' : later else showLitChar c later

showLitChar :: Char -> ShowS
showLitChar c rest
  | c > '\DEL' = '\\' : shows (ord c) (apartFrom isDigit)
  | c >= ' ' = if c == '\\' then '\\' : '\\' : rest else if c == '\DEL' then "\\DEL" ++ rest else c : rest
  | c >= '\a' && c <= '\r' = '\\' : "abtnvfr" !! (ord c - 7) : rest
  | c == '\SO' = "\\SO" ++ apartFrom (== 'H')
  | otherwise = '\\' : controlNames !! ord c ++ rest
  where
    apartFrom merges = case rest of
      next : _ | merges next -> '\\' : '&' : rest
      _ -> rest

controlNames :: [String]
controlNames = words
  "NUL SOH STX ETX EOT ENQ ACK BEL BS HT LF VT FF CR SO SI DLE \
  \DC1 DC2 DC3 DC4 NAK SYN ETB CAN EM SUB ESC FS GS RS US SP"

instance Show a => Show [a] where
  showsPrec _ xs = showList xs

deriving instance Show Bool
deriving instance Show Ordering
deriving instance Show a => Show (Maybe a)
deriving instance (Show a, Show b) => Show (Either a b)

instance Show () where
  showsPrec _ () = showString "()"

deriving instance (Show a, Show b) => Show (a, b)
deriving instance (Show a, Show b, Show c) => Show (a, b, c)
deriving instance (Show a, Show b, Show c, Show d) => Show (a, b, c, d)
deriving instance (Show a, Show b, Show c, Show d, Show e) => Show (a, b, c, d, e)
deriving instance (Show a, Show b, Show c, Show d, Show e, Show f) => Show (a, b, c, d, e, f)
deriving instance (Show a, Show b, Show c, Show d, Show e, Show f, Show g) => Show (a, b, c, d, e, f, g)
