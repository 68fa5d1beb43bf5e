{-# LANGUAGE FlexibleContexts #-}

-- A parser written with a monad of its own, and an evaluator in a stack of transformers.
import Control.Applicative
import Control.Monad.Except
import Control.Monad.Reader
import Control.Monad.State
import Data.Char (isAlpha, isDigit, isSpace)
import qualified Data.Map as Map

newtype Parser a = Parser {parse :: String -> Maybe (a, String)}

instance Functor Parser where
  fmap = liftM

instance Applicative Parser where
  pure x = Parser $ \s -> Just (x, s)
  (<*>) = ap

instance Monad Parser where
  p >>= f = Parser $ \s -> case parse p s of
    Nothing -> Nothing
    Just (x, rest) -> parse (f x) rest

instance Alternative Parser where
  empty = Parser (const Nothing)
  p <|> q = Parser $ \s -> parse p s <|> parse q s

satisfy :: (Char -> Bool) -> Parser Char
satisfy ok = Parser go
  where
    go (c : cs) | ok c = Just (c, cs)
    go _ = Nothing

token :: Parser a -> Parser a
token p = p <* many (satisfy isSpace)

symbol :: String -> Parser String
symbol = token . traverse (satisfy . (==))

data Expr = Num Integer | Var String | Op Char Expr Expr | Let String Expr Expr deriving (Show)

expr :: Parser Expr
expr = binding <|> foldr level atom ["+-", "*/"]
  where
    binding = Let <$> (symbol "let" *> name) <*> (symbol "=" *> expr) <*> (symbol ";" *> expr)
    name = token (some (satisfy isAlpha))
    atom = Num . read <$> token (some (satisfy isDigit)) <|> Var <$> name <|> symbol "(" *> expr <* symbol ")"
    level signs operand = operand >>= rest
      where rest left = (Op <$> token (satisfy (`elem` signs)) <*> pure left <*> operand >>= rest) <|> pure left

eval :: (MonadReader (Map.Map String Integer) m, MonadError String m, MonadState Int m) => Expr -> m Integer
eval e = modify (+ 1) >> case e of
  Num n -> return n
  Var x -> asks (Map.lookup x) >>= maybe (throwError ("unbound " ++ x)) return
  Let x value body -> eval value >>= \v -> local (Map.insert x v) (eval body)
  Op sign a b -> do
    x <- eval a
    y <- eval b
    when (sign == '/' && y == 0) $ throwError "division by zero"
    return $ case sign of { '+' -> x + y; '-' -> x - y; '*' -> x * y; _ -> x `div` y }

main :: IO ()
main = forM_ ["1 + 2 * 3 - 4", "let x = 6; x * (x + 1)", "y", "1 / (2 - 2)", "1 +"] $ \text ->
  case parse expr text of
    Just (e, "") -> print e >> print (runState (runExceptT (runReaderT (eval e) Map.empty)) 0)
    other -> putStrLn ("stuck at " ++ show (snd <$> other))
