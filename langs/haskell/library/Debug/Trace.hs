-- A message is evaluated, and dropped.
module Debug.Trace where

trace :: String -> a -> a
trace message x = foldr seq x message

traceId :: String -> String
traceId message = trace message message

traceShow :: Show a => a -> b -> b
traceShow shown x = trace (show shown) x

traceShowId :: Show a => a -> a
traceShowId x = traceShow x x

traceM :: Applicative f => String -> f ()
traceM message = trace message (pure ())

traceShowM :: (Show a, Applicative f) => a -> f ()
traceShowM shown = traceM (show shown)

traceIO :: String -> IO ()
traceIO message = mapM_ (pure $!) message
