module Text.Read (Read (..), ReadS, reads, read, readParen, lex, readEither, readMaybe) where

import Forkwise.Read (readEither)

readMaybe :: Read a => String -> Maybe a
readMaybe text = either (const Nothing) Just (readEither text)
