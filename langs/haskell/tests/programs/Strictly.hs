{-# LANGUAGE Strict #-}

-- Under `Strict`, parameters, bindings and fields are evaluated unless they say otherwise.
import Control.Exception

data Pair = Pair Int ~Int

probe :: a -> IO ()
probe ~x = (evaluate x >> putStrLn "fine") `catch` \(ErrorCall message) -> putStrLn message

main :: IO ()
main = do
  probe (Pair (error "field") 1)
  probe (Pair 1 (error "lazy field"))
  probe ((\_ -> ()) (error "parameter"))
  probe (let x = error "binding" :: Int in ())
  probe (let ~x = error "lazy binding" :: Int in ())
  probe (case error "subject" of _ -> ())
