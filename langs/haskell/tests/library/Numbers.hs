import Data.Bits
import Data.Complex
import Data.Int
import Data.Ratio
import Data.Word
import Numeric
import Numeric.Natural

-- > [(div a b, mod a b, quot a b, rem a b) | a <- [7, -7 :: Int], b <- [2, -2]] ==> [(3,1,3,1),(-4,-1,-3,1),(-4,1,-3,-1),(3,-1,3,-1)]
-- > (divMod (-7) 2, quotRem (-7) 2, gcd 0 0, gcd (-4) 6, lcm 4 (-6), lcm 0 3, signum (-3), abs (minBound :: Int)) ==> ((-4,1),(-3,-1),0,2,12,0,-1,-9223372036854775808)
-- > div 1 (0 :: Int) ==> throws divide by zero
-- > mod 1 0 ==> throws divide by zero
-- > div minBound (-1 :: Int) ==> throws arithmetic overflow
-- > (mod minBound (-1 :: Int), rem minBound (-1 :: Int)) ==> (0,0)
-- > (maxBound + 1 :: Int, 2 ^ 64 :: Int, 3 ^ 41 :: Int, fromInteger (2 ^ 63 + 5) :: Int, 2 ^ 100) ==> (-9223372036854775808,0,-420491770248316829,-9223372036854775803,1267650600228229401496703205376)
-- > 2 ^ (-1) ==> throws Negative exponent
-- > succ (maxBound :: Int) ==> throws Prelude.Enum.succ{Int}: tried to take `succ' of maxBound
-- > pred (minBound :: Int) ==> throws Prelude.Enum.pred{Int}: tried to take `pred' of minBound
-- > ([1, 3 .. 8], [5, 3 .. 0], [1 .. 0], take 3 [1, 1 .. 1], [maxBound - 1 ..] :: [Int], ['a', 'c' .. 'g'], [False ..], [GT, EQ ..]) ==> ([1,3,5,7],[5,3,1],[],[1,1,1],[9223372036854775806,9223372036854775807],"aceg",[False,True],[GT,EQ,LT])
-- > ([1.0, 1.5 .. 3.2], [0.1 .. 1], [0.1, 0.2 .. 0.5], [1 % 2 .. 2]) ==> ([1.0,1.5,2.0,2.5,3.0],[0.1,1.1],[0.1,0.2,0.30000000000000004,0.4,0.5],[1 % 2,3 % 2,5 % 2])
-- > succ True ==> throws Prelude.Enum.Bool.succ: bad argument
-- > toEnum 3 :: Ordering ==> throws Prelude.Enum.Ordering.toEnum: bad argument
-- > (0.1 + 0.2, 1e7, 9999999.0, 0.1, 0.09, 1.5e-10, 5e-324, 1 / 0, -1 / 0, 0 / 0, -0.0) ==> (0.30000000000000004,1.0e7,9999999.0,0.1,9.0e-2,1.5e-10,5.0e-324,Infinity,-Infinity,NaN,-0.0)
-- > (1e22, 1e23, 2 ^ 63 :: Double, 1.7976931348623157e308, 123456789012345678 :: Double, 33554448 :: Float, 1e10 :: Float) ==> (1.0e22,9.999999999999999e22,9.223372036854776e18,1.7976931348623157e308,1.2345678901234568e17,3.3554448e7,1.0e10)
-- > (0.1 + 0.2 :: Float, pi :: Float, sqrt 2 :: Float, 1 / 3 :: Float, 16777217 :: Float, realToFrac (0.1 :: Float) :: Double) ==> (0.3,3.1415927,1.4142135,0.33333334,1.6777216e7,0.10000000149011612)
-- > (Just (-1), Just (-1.5), [-1], (-1, -0.0), Just (1 % 2), Just ((-1) % 2), showsPrec 7 (-5) "") ==> (Just (-1),Just (-1.5),[-1],(-1,-0.0),Just (1 % 2),Just ((-1) % 2),"(-5)")
-- > (map round [0.5, 1.5, 2.5, -0.5, -1.5], map floor [-0.5, 1.9], map ceiling [-0.5, 1.1], truncate (-1.9), properFraction (-2.5)) ==> ([0,2,2,0,-2],[-1,1],[0,2],-1,(-2,-0.5))
-- > (round 1e20, truncate (1e10 :: Float), fromIntegral (2 ^ 53 + 1) :: Double, fromIntegral (maxBound :: Int) :: Float) ==> (100000000000000000000,10000000000,9.007199254740992e15,9.223372e18)
-- > (sqrt 2, exp 1, log 10, sin 1, cos 1, atan2 1 (-1), 2 ** 0.5, logBase 2 1024, 2 ^^ (-2), 1.1 ^ 10, tanh 1) ==> (1.4142135623730951,2.718281828459045,2.302585092994046,0.8414709848078965,0.5403023058681398,2.356194490192345,1.4142135623730951,10.0,0.25,2.593742460100002,0.7615941559557649)
-- > (isNaN (0 / 0), isInfinite (1 / 0), isNegativeZero (-0.0), 0 / 0 == 0 / 0, max (0 / 0) 1, compare (0 / 0) 1) ==> (True,True,True,False,NaN,GT)
-- > (decodeFloat 1.5, decodeFloat (1.5 :: Float), encodeFloat 3 (-1) :: Double, significand 8, exponent 8, scaleFloat 3 1, floatDigits (1 :: Float)) ==> ((6755399441055744,-52),(12582912,-23),1.5,0.5,4,8.0,24)
-- > (toRational 0.75, toRational (0.1 :: Float), fromRational (1 % 3) :: Double, fromRational (10 ^ 30 % 7) :: Double, 0.1 :: Rational) ==> (3 % 4,13421773 % 134217728,0.3333333333333333,1.4285714285714285e29,1 % 10)
-- > (1 % 2 + 1 % 3, 2 % (-4), recip (2 % 3), numerator (6 % 4), round (5 % 2), floor ((-1) % 2), compare (1 % 2) (2 % 3)) ==> (5 % 6,(-1) % 2,3 % 2,3,2,-1,LT)
-- > 1 % 0 ==> throws Ratio has zero denominator
-- > (200 + 100 :: Word8, 127 + 1 :: Int8, -1 :: Word, fromIntegral (300 :: Int) :: Word8, 65535 * 65535 :: Word16, minBound :: Int32) ==> (44,-128,18446744073709551615,44,1,-2147483648)
-- > (div (-7) 2 :: Int16, maxBound `div` 2 :: Word64, [254 ..] :: [Word8], negate 1 :: Word32, read "300" :: Word8, abs (-128) :: Int8) ==> (-4,9223372036854775807,[254,255],4294967295,44,-128)
-- > succ (255 :: Word8) ==> throws Enum.succ{Word8}: tried to take `succ' of maxBound
-- > toEnum 256 :: Word8 ==> throws Enum.toEnum{Word8}: tag (256) is outside of bounds (0,255)
-- > div (-128) (-1) :: Int8 ==> throws arithmetic overflow
-- > (12 .&. 10 :: Int, 12 .|. 10 :: Int, xor 12 10 :: Int, complement 5 :: Int, shiftL 1 63 :: Int, shiftL 1 64 :: Int, shiftR (-8) 1 :: Int, shiftR (-8) 99 :: Int) ==> (8,14,6,-6,-9223372036854775808,0,-4,-1)
-- > (popCount (-1 :: Int), popCount (255 :: Word8), testBit (5 :: Int) 2, setBit 0 3 :: Int, clearBit 15 0 :: Int, bit 70 :: Integer, shift 8 (-2) :: Integer, (-5) .&. 255 :: Integer) ==> (64,8,True,8,14,1180591620717411303424,2,251)
-- > (rotateL 129 1 :: Word8, rotateR 1 1 :: Int8, rotate (-2) 4 :: Int, complement 0 :: Word16, shiftL 255 4 :: Word8, finiteBitSize (0 :: Int32), countLeadingZeros (1 :: Word8), countTrailingZeros (8 :: Int), xor True True) ==> (3,-128,-17,65535,240,32,7,3,False)
-- > shiftL (1 :: Int) (-1) ==> throws arithmetic overflow
-- > ((1 :+ 2) * (3 :+ 4), (1 :+ 2) / (3 :+ 4), magnitude (3 :+ 4), conjugate (1 :+ 1), polar (0 :+ 1), sqrt ((-4) :+ 0), exp (0 :+ pi), signum (3 :+ 4)) ==> ((-5.0) :+ 10.0,0.44 :+ 8.0e-2,5.0,1 :+ (-1),(1.0,1.5707963267948966),0.0 :+ 2.0,(-1.0) :+ 1.2246467991473532e-16,0.6 :+ 0.8)
-- > (showHex 255 "", showOct 8 "", showIntAtBase 2 ("01" !!) 10 "", fst (head (readHex "ffx")), readDec "12 a", readFloat "1.5e1x" :: [(Double, String)], readSigned readDec "-3") ==> ("ff","10","1010",255,[(12," a")],[(15.0,"x")],[(-3,"")])
-- > [showFFloat d x "" | d <- [Nothing, Just 0, Just 2], x <- [0, 0.5, 1.005, 2.5, -0.001, 99.999, 1e21, 1.25e-3]] ==> ["0.0","0.5","1.005","2.5","-0.001","99.999","1000000000000000000000.0","0.00125","0","0","1","2","-0","100","1000000000000000000000","0","0.00","0.50","1.00","2.50","-0.00","100.00","1000000000000000000000.00","0.00"]
-- > [showEFloat d x "" | d <- [Nothing, Just 0, Just 2], x <- [0, 0.5, 1234, -9.999, 1e-7]] ==> ["0.0e0","5.0e-1","1.234e3","-9.999e0","1.0e-7","0e0","5e-1","1e3","-1e1","1e-7","0.00e0","5.00e-1","1.23e3","-1.00e1","1.00e-7"]
-- > [showGFloat d x "" | d <- [Nothing, Just 2], x <- [0, 0.05, 12.5, 1e7, 1e21]] ==> ["0.0","5.0e-2","12.5","1.0e7","1.0e21","0.00","5.00e-2","12.50","1.00e7","1.00e21"]
-- > (floatToDigits 10 0.15625, floatToDigits 2 5, floatToDigits 10 5e-324, showFloat 1e-2 "") ==> (([1,5,6,2,5],0),([1,0,1],3),([5],-323),"1.0e-2")
-- > (2 ^ 70 :: Natural, [3, 2 ..] :: [Natural], div 7 2 :: Natural) ==> (1180591620717411303424,[3,2,1,0],3)
-- > 2 - 3 :: Natural ==> throws arithmetic underflow
