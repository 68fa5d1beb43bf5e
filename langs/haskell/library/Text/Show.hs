module Text.Show (Show (..), ShowS, shows, showChar, showString, showParen) where
