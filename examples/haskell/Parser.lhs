A literate file. A parser is a function in a `newtype`, so it is given its input too.

    $ forkwise check Parser.lhs digit pair
    $ forkwise run Parser.lhs 'runParser pair "(1,2)!"'

> module Parser where
>
> import Data.Char (digitToInt, isAsciiLower, isDigit)
>
> newtype Parser a = Parser {runParser :: String -> Maybe (a, String)}
>
> instance Functor Parser where
>   fmap f p = p >>= pure . f
>
> instance Applicative Parser where
>   pure x = Parser (\text -> Just (x, text))
>   p <*> q = p >>= (<$> q)
>
> instance Monad Parser where
>   p >>= next = Parser (\text -> runParser p text >>= \(x, rest) -> runParser (next x) rest)
>
> satisfy :: (Char -> Bool) -> Parser Char
> satisfy wanted = Parser $ \text -> case text of
>   c : rest | wanted c -> Just (c, rest)
>   _ -> Nothing

It means to take hexadecimal digits, but takes any letter.

> digit :: Parser Int
> digit = digitToInt <$> satisfy (\c -> isDigit c || isAsciiLower c)
>
> pair :: Parser (Int, Int)
> pair = (,) <$> (satisfy (== '(') *> digit) <*> (satisfy (== ',') *> digit <* satisfy (== ')'))
