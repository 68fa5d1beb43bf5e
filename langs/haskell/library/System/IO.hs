-- The three standard handles. The input is empty, and what goes to `stderr` is evaluated and dropped.
module System.IO
  ( IO, FilePath, Handle, IOMode (..), BufferMode (..), stdin, stdout, stderr,
    hPutChar, hPutStr, hPutStrLn, hPrint, hGetChar, hGetLine, hGetContents, hIsEOF, isEOF,
    hFlush, hSetBuffering, hSetEcho, hSetBinaryMode,
    putChar, putStr, putStrLn, print, getChar, getLine, getContents, interact, readIO, readLn,
    readFile, writeFile, appendFile
  ) where

import Forkwise.IO (IOError (..))

data Handle = Input | Output | Errors deriving (Eq)

instance Show Handle where
  show handle = case handle of { Input -> "<stdin>"; Output -> "<stdout>"; Errors -> "<stderr>" }

data IOMode = ReadMode | WriteMode | AppendMode | ReadWriteMode deriving (Eq, Ord, Show, Enum)

data BufferMode = NoBuffering | LineBuffering | BlockBuffering (Maybe Int) deriving (Eq, Ord, Show)

stdin, stdout, stderr :: Handle
stdin = Input
stdout = Output
stderr = Errors

illegal :: Handle -> String -> String -> IO a
illegal handle function use =
  ioError (IOError (show handle ++ ": " ++ function ++ ": illegal operation (handle is not open for " ++ use ++ ")"))

hPutStr, hPutStrLn :: Handle -> String -> IO ()
hPutStr Input _ = illegal Input "hPutStr" "writing"
hPutStr Output text = putStr text
hPutStr Errors text = mapM_ (pure $!) text
hPutStrLn handle text = hPutStr handle (text ++ "\n")

hPutChar :: Handle -> Char -> IO ()
hPutChar handle c = hPutStr handle [c]

hPrint :: Show a => Handle -> a -> IO ()
hPrint handle x = hPutStrLn handle (show x)

reading :: String -> IO a -> Handle -> IO a
reading function m handle = if handle == Input then m else illegal handle function "reading"

hGetChar :: Handle -> IO Char
hGetChar = reading "hGetChar" getChar

hGetLine, hGetContents :: Handle -> IO String
hGetLine = reading "hGetLine" getLine
hGetContents = reading "hGetContents" getContents

hIsEOF :: Handle -> IO Bool
hIsEOF = reading "hIsEOF" isEOF

isEOF :: IO Bool
isEOF = pure True

hFlush :: Handle -> IO ()
hFlush _ = pure ()

hSetBuffering :: Handle -> BufferMode -> IO ()
hSetBuffering _ _ = pure ()

hSetEcho, hSetBinaryMode :: Handle -> Bool -> IO ()
hSetEcho _ _ = pure ()
hSetBinaryMode _ _ = pure ()
