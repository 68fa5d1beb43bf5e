-- What a text is, apart from the functions that hide the Prelude's.
module Forkwise.Text where

import Control.DeepSeq (NFData (..))
import Data.String (IsString (..))
import Prelude

newtype Text = Text String deriving (Eq, Ord)

pack :: String -> Text
pack s = whole (map valid s)
  where valid c = if fromEnum c `quot` 0x800 == 27 then '\xFFFD' else c

unpack :: Text -> String
unpack (Text s) = s

-- The text of `s`, which has no surrogate.
whole :: String -> Text
whole s = Text (foldr seq s s)

-- The characters, of which `function` needs at least one.
some :: String -> Text -> String
some function (Text s) = if null s then error ("Data.Text." ++ function ++ ": empty input") else s

-- Beyond ASCII, a change of case may change the length.
inAscii :: (Char -> Char) -> Char -> Char
inAscii change c = if c <= '\DEL' then change c else beyondAscii ()

foreign import prim "unsupported changing the case of a `Text` beyond ASCII" beyondAscii :: () -> Char

instance Show Text where
  showsPrec precedence (Text s) = showsPrec precedence s

instance Read Text where
  readsPrec precedence input = [(pack s, rest) | (s, rest) <- readsPrec precedence input]

instance Semigroup Text where
  Text s <> Text t = whole (s ++ t)

instance Monoid Text where
  mempty = Text []

instance IsString Text where
  fromString s = pack s

instance NFData Text where
  rnf t = t `seq` ()
