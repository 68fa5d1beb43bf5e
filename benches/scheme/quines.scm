;; The language of examples/patterns/quine.pat as a miniKanren relation, for the `peers` benchmark.
;; miniKanren must have been loaded. `(timed 'name)` prints the number of answers to a query and the
;; seconds that finding them took.

(defrel (lookupo x env value)
  (fresh (y bound rest)
    (== `((,y . ,bound) . ,rest) env)
    (conde
      ((== x y) (== bound value))
      ((=/= x y) (lookupo x rest value)))))

(defrel (eval-allo terms env data)
  (conde
    ((== '() terms) (== '() data))
    ((fresh (term rest datum others)
       (== `(,term . ,rest) terms)
       (== `(,datum . ,others) data)
       (evalo term env `(code . ,datum))
       (eval-allo rest env others)))))

;; No atom has a value, so the clauses exclude each other without constraints.
(defrel (evalo term env value)
  (conde
    ((fresh (datum)
       (== `(quote ,datum) term)
       (== `(code . ,datum) value)))
    ((fresh (terms data)
       (== `(list . ,terms) term)
       (== `(code . ,data) value)
       (eval-allo terms env data)))
    ((fresh (x)
       (== `(var . ,x) term)
       (lookupo x env value)))
    ((fresh (f arg x body scope given)
       (== `(,f ,arg) term)
       (evalo f env `(closure ,x ,body ,scope))
       (evalo arg env given)
       (evalo body `((,x . ,given) . ,scope) value)))
    ((fresh (x body)
       (== `(lambda ((var . ,x)) ,body) term)
       (== `(closure ,x ,body ,env) value)))))

(defrel (giveso p q)
  (evalo p '() `(code . ,q)))

(define (answers name)
  (case name
    ((quine) (run 1 (q) (giveso q q)))
    ((quines) (run 100 (q) (giveso q q)))
    ((twine) (run 1 (p q) (=/= p q) (giveso p q) (giveso q p)))
    ((thrine) (run 1 (p q r) (=/= p q) (=/= q r) (=/= r p) (giveso p q) (giveso q r) (giveso r p)))))

;; A first run of the shortest query, which is not timed, warms the heap.
(define (timed name)
  (answers 'quine)
  (let* ((start (current-time 'time-monotonic))
         (count (length (answers name)))
         (span (time-difference (current-time 'time-monotonic) start)))
    (printf "~d ~,6f~%" count (+ (time-second span) (/ (time-nanosecond span) 1e9)))))
