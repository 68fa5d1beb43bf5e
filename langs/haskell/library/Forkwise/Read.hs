-- From text to values.
module Forkwise.Read where

import Forkwise.Base
import Forkwise.Floating
import Forkwise.List
import Forkwise.Monad
import Forkwise.Number
import Forkwise.Show

type ReadS a = String -> [(a, String)]

class Read a where
  readsPrec :: Int -> ReadS a
  readList :: ReadS [a]
  readList = readBracketed

reads :: Read a => ReadS a
reads = readsPrec 0

read :: Read a => String -> a
read text = either error id (readEither text)

readEither :: Read a => String -> Either String a
readEither text = case [x | (x, rest) <- reads text, all isSpace rest] of
  [x] -> Right x
  [] -> Left "Prelude.read: no parse"
  _ -> Left "Prelude.read: ambiguous parse"

readParen :: Bool -> ReadS a -> ReadS a
readParen needed inner text = (if needed then [] else inner text) ++ enclosed
  where
    enclosed =
      [(x, end) | a <- afterToken "(" text, (x, b) <- readParen False inner a, end <- afterToken ")" b]

-- What follows `token`, if the text starts with it.
afterToken :: String -> String -> [String]
afterToken token text = [rest | (found, rest) <- lex text, found == token]

readAfter :: Read a => String -> Int -> ReadS a
readAfter token precedence text = concatMap (readsPrec precedence) (afterToken token text)

readBracketed :: Read a => ReadS [a]
readBracketed = readParen False (\text -> concatMap ends (afterToken "[" text) ++ element "[" text)
  where
    ends text = [([], rest) | rest <- afterToken "]" text]
    element before text =
      [(x : xs, end) | (x, a) <- readAfter before 0 text, (xs, end) <- ends a ++ element "," a]

readNamed :: [(String, a)] -> ReadS a
readNamed table = readParen False $ \text ->
  [(x, rest) | (token, rest) <- lex text, (name, x) <- table, name == token]

readCall :: Read a => Int -> String -> (a -> b) -> ReadS b
readCall precedence name make = readParen (precedence > 10) $ \text ->
  [(make x, rest) | (x, rest) <- readAfter name 11 text]

-- Tokens

lex :: ReadS String
lex text = case dropWhile isSpace text of
  [] -> [("", "")]
  start@(c : rest)
    | c `elem` ",;()[]{}`" -> [([c], rest)]
    | c == '\'' -> [upToRest start end | (_, '\'' : end) <- readLitChar rest, head rest /= '\'']
    | c == '"' -> [upToRest start end | (_, end) <- readStringBody rest]
    | isDigit c -> [upToRest start (afterNumber start)]
    | isOperator c -> [span isOperator start]
    | isInName c -> [span isInName start]
    | otherwise -> []
  where
    isOperator c = c `elem` "!#$%&*+-./:<=>?@\\^|~"
    isInName c =
      c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || isDigit c || c `elem` "_'" || c >= '\xC0'
    upToRest whole rest = (zipWith const whole (drop (length rest) whole), rest)

afterNumber :: String -> String
afterNumber text = case text of
  '0' : letter : rest | [(_, end)] <- readPrefixed letter rest -> end
  _ -> afterExponent (afterPoint (dropWhile isDigit text))
  where
    afterPoint ('.' : d : rest) | isDigit d = dropWhile isDigit rest
    afterPoint rest = rest
    afterExponent rest = case readExponent rest of { [(_, end)] -> end; _ -> rest }

-- The value of a digit in any base up to 16, or else 16.
digitValue :: Char -> Int
digitValue c
  | isDigit c = ord c - 48
  | c >= 'a' && c <= 'f' = ord c - 87
  | c >= 'A' && c <= 'F' = ord c - 55
  | otherwise = 16

readDigits :: Int -> ReadS Integer
readDigits base text = case span (\c -> digitValue c < base) text of
  ([], _) -> []
  (digits, rest) -> [(foldl' (\n c -> n * toInteger base + toInteger (digitValue c)) 0 digits, rest)]

readPrefixed :: Char -> ReadS Integer
readPrefixed letter text
  | letter `elem` "xX" = readDigits 16 text
  | letter `elem` "oO" = readDigits 8 text
  | otherwise = []

readExponent :: ReadS Integer
readExponent (e : text) | e `elem` "eE" = case text of
  '-' : rest -> [(negate n, end) | (n, end) <- readDigits 10 rest]
  '+' : rest -> readDigits 10 rest
  _ -> readDigits 10 text
readExponent _ = []

readLitChar :: ReadS Char
readLitChar [] = []
readLitChar ('\\' : text) = take 1 (named ++ control ++ [(codeToChar n, rest) | (n, rest) <- code, n <= 1114111])
  where
    escapes = zip (map (: []) "abtnvfr\\\"'") "\a\b\t\n\v\f\r\\\"'" ++ ("DEL", '\DEL') : zip controlNames ['\0' ..]
    named = [(c, drop (length name) text) | (name, c) <- escapes, take (length name) text == name]
    control = [(chr (ord c - 64), rest) | '^' : c : rest <- [text], c >= '@', c <= '_']
    code = readDigits 10 text ++ concat [readPrefixed letter rest | letter : rest <- [text]]
readLitChar (c : rest) = [(c, rest)]

-- What follows the opening quote.
readStringBody :: ReadS String
readStringBody ('"' : rest) = [("", rest)]
readStringBody ('\\' : '&' : rest) = readStringBody rest
readStringBody ('\\' : c : gap) | isSpace c = concat [readStringBody rest | '\\' : rest <- [dropWhile isSpace gap]]
readStringBody text = [(c : cs, end) | (c, rest) <- readLitChar text, (cs, end) <- readStringBody rest]

-- Numbers

readNumber :: Num a => (String -> [a]) -> Int -> ReadS a
readNumber value _ = readParen False $ \text -> case lex text of
  [("-", rest)] -> [(negate x, end) | (token, end) <- lex rest, x <- value token]
  tokens -> [(x, end) | (token, end) <- tokens, x <- value token]

integerToken :: Num a => String -> [a]
integerToken token = [fromInteger n | (n, "") <- readDigits 10 token ++ prefixed]
  where prefixed = concat [readPrefixed letter rest | '0' : letter : rest <- [token]]

fractionToken :: Fractional a => String -> [a]
fractionToken "NaN" = [0 / 0]
fractionToken "Infinity" = [1 / 0]
fractionToken token = take 1 (integerToken token ++ [fromRational (scaled n) | (n, _) <- readDigits 10 digits])
  where
    (whole, afterWhole) = span isDigit token
    (decimals, suffix) = case afterWhole of { '.' : rest -> span isDigit rest; _ -> ("", afterWhole) }
    digits = if null whole then "" else whole ++ decimals
    written = max (-9999) (min 9999 (sum (map fst (readExponent suffix))))
    scaled n = (n :% 1) * 10 ^^ (written - toInteger (length decimals))

instance Read Int where
  readsPrec = readNumber integerToken

instance Read Integer where
  readsPrec = readNumber integerToken

instance Read Double where
  readsPrec = readNumber fractionToken

instance Read Float where
  readsPrec = readNumber fractionToken

instance (Integral a, Read a) => Read (Ratio a) where
  readsPrec precedence = readParen (precedence > 7) $ \text ->
    [(n % d, end) | (n, rest) <- readsPrec 8 text, (d, end) <- readAfter "%" 8 rest]

instance Read Char where
  readsPrec _ = readParen False $ \text ->
    [(c, rest) | ('\'' : token, rest) <- lex text, (c, "'") <- readLitChar token]
  readList text = readParen False quoted text ++ readBracketed text
    where quoted inner = concat [readStringBody rest | '"' : rest <- [dropWhile isSpace inner]]

instance Read a => Read [a] where
  readsPrec _ = readList

instance Read Bool where
  readsPrec _ = readNamed [("False", False), ("True", True)]

instance Read Ordering where
  readsPrec _ = readNamed [("LT", LT), ("EQ", EQ), ("GT", GT)]

instance Read a => Read (Maybe a) where
  readsPrec precedence text = readNamed [("Nothing", Nothing)] text ++ readCall precedence "Just" Just text

instance (Read a, Read b) => Read (Either a b) where
  readsPrec precedence text = readCall precedence "Left" Left text ++ readCall precedence "Right" Right text

instance Read () where
  readsPrec _ = readParen False $ \text -> [((), end) | a <- afterToken "(" text, end <- afterToken ")" a]

deriving instance (Read a, Read b) => Read (a, b)
deriving instance (Read a, Read b, Read c) => Read (a, b, c)
deriving instance (Read a, Read b, Read c, Read d) => Read (a, b, c, d)
deriving instance (Read a, Read b, Read c, Read d, Read e) => Read (a, b, c, d, e)
deriving instance (Read a, Read b, Read c, Read d, Read e, Read f) => Read (a, b, c, d, e, f)
deriving instance (Read a, Read b, Read c, Read d, Read e, Read f, Read g) => Read (a, b, c, d, e, f, g)
