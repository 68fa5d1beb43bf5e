module Data.Char
  ( Char, GeneralCategory (..), generalCategory, ord, chr, digitToInt, intToDigit, toUpper, toLower,
    isSpace, isDigit, isOctDigit, isHexDigit, isUpper, isLower, isAlpha, isLetter, isAlphaNum, isNumber,
    isMark, isPunctuation, isSymbol, isSeparator, isControl, isPrint, isAscii, isLatin1,
    isAsciiUpper, isAsciiLower, showLitChar, readLitChar
  ) where

import Forkwise.List (isDigit, isSpace)
import Forkwise.Number (chr, ord, unsafeChr)
import Forkwise.Read (digitValue, readLitChar)
import Forkwise.Show (showLitChar)

data GeneralCategory
  = UppercaseLetter | LowercaseLetter | TitlecaseLetter | ModifierLetter | OtherLetter
  | NonSpacingMark | SpacingCombiningMark | EnclosingMark
  | DecimalNumber | LetterNumber | OtherNumber
  | ConnectorPunctuation | DashPunctuation | OpenPunctuation | ClosePunctuation
  | InitialQuote | FinalQuote | OtherPunctuation
  | MathSymbol | CurrencySymbol | ModifierSymbol | OtherSymbol
  | Space | LineSeparator | ParagraphSeparator
  | Control | Format | Surrogate | PrivateUse | NotAssigned
  deriving (Eq, Ord, Show, Enum, Bounded)

-- These need a known character, so ASCII is tested for first, by comparisons that can be solved.
foreign import prim "charCategory" category :: Char -> Int
foreign import prim "charUpper" upper :: Char -> Char
foreign import prim "charLower" lower :: Char -> Char

generalCategory :: Char -> GeneralCategory
generalCategory c = toEnum (category c)

between :: Char -> Char -> Char -> Bool
between least greatest c = c >= least && c <= greatest

-- Whether its category is one of a range of `GeneralCategory`, counted from 0.
among :: Int -> Int -> Char -> Bool
among first final c = let n = category c in n >= first && n <= final

isAscii, isLatin1, isAsciiUpper, isAsciiLower, isOctDigit, isHexDigit, isControl :: Char -> Bool
isAscii c = c <= '\DEL'
isLatin1 c = c <= '\xFF'
isAsciiUpper c = between 'A' 'Z' c
isAsciiLower c = between 'a' 'z' c
isOctDigit c = between '0' '7' c
isHexDigit c = digitValue c < 16
isControl c = c < ' ' || between '\DEL' '\x9F' c

isUpper, isLower, isAlpha, isLetter, isAlphaNum, isNumber, isMark :: Char -> Bool
isUpper c = if c <= 'Z' then c >= 'A' else not (isAscii c) && (among 0 0 c || among 2 2 c)
isLower c = if c <= 'z' then c >= 'a' else not (isAscii c) && among 1 1 c
isAlpha c = if c <= 'z' then c >= 'a' || isAsciiUpper c else not (isAscii c) && among 0 4 c
isLetter c = isAlpha c
isAlphaNum c = if isAscii c then isAlpha c || isDigit c else among 0 4 c || among 8 10 c
isNumber c = if isAscii c then isDigit c else among 8 10 c
isMark c = not (isAscii c) && among 5 7 c

isPunctuation, isSymbol, isSeparator, isPrint :: Char -> Bool
isPunctuation c = if isAscii c then c `elem` "!\"#%&'()*,-./:;?@[\\]_{}" else among 11 17 c
isSymbol c = if isAscii c then c `elem` "$+<=>^`|~" else among 18 21 c
isSeparator c = if isAscii c then c == ' ' else among 22 24 c
isPrint c = if isAscii c then between ' ' '~' c else among 0 22 c

toUpper, toLower :: Char -> Char
toUpper c
  | c < 'a' = c
  | c <= 'z' = unsafeChr (ord c - 32)
  | otherwise = if isAscii c then c else upper c
toLower c
  | c < 'A' = c
  | c <= 'Z' = unsafeChr (ord c + 32)
  | otherwise = if isAscii c then c else lower c

digitToInt :: Char -> Int
digitToInt c = if value < 16 then value else error ("Char.digitToInt: not a digit " ++ show c)
  where value = digitValue c

intToDigit :: Int -> Char
intToDigit n
  | n < 0 || n > 15 = error ("Char.intToDigit: not a digit " ++ show n)
  | otherwise = unsafeChr (n + if n < 10 then 48 else 87)
