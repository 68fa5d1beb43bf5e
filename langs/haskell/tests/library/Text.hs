import Data.Char
import Text.Printf
import Text.Read (readEither, readMaybe)

data Colour = Red | Green | Blue deriving (Eq, Ord, Show, Read, Enum, Bounded)

data Shape = Dot | Box {width :: Int, (%%) :: Maybe Double} | Int :+: Int | Colour `On` [Shape]
  deriving (Eq, Ord, Show, Read)

infixr 5 :+:

newtype Wrap a = Wrap {unwrap :: a} deriving (Show, Read)

-- > ("a\"b\\\n\t\0\DEL\200\1234\&5\SO\&H", '\'', '"', '\n', 'é') ==> ("a\"b\\\n\t\NUL\DEL\200\1234\&5\SO\&H",'\'','"','\n','\233')
-- > ((), [()], (1, "a", 'b'), Just (Left (Just 1)), [Just LT], show (show "a")) ==> ((),[()],(1,"a",'b'),Just (Left (Just 1)),[Just LT],"\"\\\"a\\\"\"")
-- > (Box 1 (Just (-2)), Just (Box (-1) Nothing), (-1) :+: 2, Just (1 :+: 2), Red `On` [Dot], Wrap (Wrap 1)) ==> (Box {width = 1, (%%) = Just (-2.0)},Just (Box {width = -1, (%%) = Nothing}),-1 :+: 2,Just (1 :+: 2),Red `On` [Dot],Wrap {unwrap = Wrap {unwrap = 1}})
-- > (read " ( 1 , \"a\\n\" ) " :: (Int, String), read "[1,-2]" :: [Int], read "Just (-3)" :: Maybe Int, read "'a'" :: Char, read "0x1F" :: Int) ==> ((1,"a\n"),[1,-2],Just (-3),'a',31)
-- > (read "1.5e2" :: Double, read "3" :: Double, read "-0.1" :: Float, read "NaN" :: Double, reads "12 rest" :: [(Int, String)]) ==> (150.0,3.0,-0.1,NaN,[(12," rest")])
-- > (read "Box { width = 1, (%%) = Nothing }" :: Shape, read "(1 :+: 2)" :: Shape, read "Red `On` [Dot]" :: Shape, read "Wrap {unwrap = Blue}" :: Wrap Colour) ==> (Box {width = 1, (%%) = Nothing},1 :+: 2,Red `On` [Dot],Wrap {unwrap = Blue})
-- > map readMaybe ["", "1 2", "1.5", "+1", "- 1", "(2)", "1e2"] :: [Maybe Int] ==> [Nothing,Nothing,Nothing,Nothing,Just (-1),Just 2,Nothing]
-- > (readEither "x" :: Either String Int, readMaybe "Just -3" :: Maybe (Maybe Int), readMaybe "Redd" :: Maybe Colour) ==> (Left "Prelude.read: no parse",Just (Just (-3)),Nothing)
-- > read "x" :: Int ==> throws Prelude.read: no parse
-- > map lex ["  ab1' c", "<= 1", "1.5e3x", "\"a b\" c", "", "(a", "'a'b"] ==> [[("ab1'"," c")],[("<="," 1")],[("1.5e3","x")],[("\"a b\""," c")],[("","")],[("(","a")],[("'a'","b")]]
-- > ([minBound .. maxBound :: Colour], succ Red, fromEnum Blue, [Blue, Green ..], compare Dot (1 :+: 2), Box 1 Nothing < Box 1 (Just 0)) ==> ([Red,Green,Blue],Green,2,[Blue,Green,Red],LT,True)
-- > succ Blue ==> throws succ{Colour}: tried to take `succ' of last tag in enumeration
-- > pred Red ==> throws pred{Colour}: tried to take `pred' of first tag in enumeration
-- > toEnum 3 :: Colour ==> throws toEnum{Colour}: tag (3) is outside of enumeration's range (0,2)
-- > width Dot ==> throws No match in record selector width
-- > [length (filter p ['\0' .. '\255']) | p <- [isAlpha, isUpper, isLower, isDigit, isAlphaNum, isSpace, isPunctuation, isSymbol, isPrint, isControl, isSeparator, isNumber, isHexDigit]] ==> [117,56,59,10,133,7,30,25,190,65,2,16,22]
-- > (map toUpper "aß1éÿλ", map toLower "AÉ1Λ", map generalCategory "a1 €中\769", map digitToInt "9aF", intToDigit 11, ord 'a', chr 955) ==> ("A\223\&1\201\376\923","a\233\&1\955",[LowercaseLetter,DecimalNumber,Space,CurrencySymbol,OtherLetter,NonSpacingMark],[9,10,15],'b',97,'\955')
-- > digitToInt 'g' ==> throws Char.digitToInt: not a digit 'g'
-- > intToDigit 16 ==> throws Char.intToDigit: not a digit 16
-- > chr (-1) ==> throws Prelude.chr: bad argument: (-1)
-- > printf "%d|%5d|%-5d|%05d|%+d|% d|%.3d|%05d" 1 2 3 4 5 6 7 (-8) :: String ==> "1|    2|3    |00004|+5| 6|007|-0008"
-- > printf "%x|%X|%#x|%o|%b|%c|%x|%%" 255 255 255 8 5 'a' (-1 :: Int) :: String ==> "ff|FF|0xff|10|101|a|ffffffffffffffff|%"
-- > printf "%s|%5s|%-5s|%.2s|%v|%*d" "a" "b" "c" "def" 1 (3 :: Int) 2 :: String ==> "a|    b|c    |de|1|  2"
-- > printf "%f|%.2f|%8.3f|%-8.1f|%08.2f|%.0f|%e|%.2e" 1.5 2.675 pi 1.25 (-1.5) 2.5 1234.5 0.00123 :: String ==> "1.5|2.68|   3.142|1.2     |-0001.50|2|1.2345e3|1.23e-3"
-- > printf "%g|%g|%g|%.2g|%.2g|%v|%g" 0.5 1e-3 1e9 12.345 1e9 1.5 12.0 :: String ==> "0.5|1.0e-3|1.0e9|12.34|1.00e9|1.5|12.0"
-- > printf "%d" :: String ==> throws printf: argument list ended prematurely
-- > printf "a" 1 :: String ==> throws printf: formatting string ended prematurely
-- > printf "%d" "a" :: String ==> throws printf: bad formatting char 'd'
