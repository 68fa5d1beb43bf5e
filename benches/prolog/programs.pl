% The clauses of benches/patterns/programs.pat, and the queries that the `peers` benchmark asks of them.

:- module(programs, [program/2]).
:- use_module(library(lists), [numlist/3]).

%! app(?Xs:list, ?Ys:list, ?Zs:list) is nondet.
app([], Ys, Ys).
app([X|Rest], Ys, [X|Zs]) :- app(Rest, Ys, Zs).

%! tak(+X:integer, +Y:integer, +Z:integer, -Result:integer) is det.
tak(X, Y, Z, Result) :-
    (   Y < X
    ->  X1 is X - 1, Y1 is Y - 1, Z1 is Z - 1,
        tak(X1, Y, Z, A), tak(Y1, Z, X, B), tak(Z1, X, Y, C),
        tak(A, B, C, Result)
    ;   Result = Z
    ).

%! scattered(+N:integer, +Seed:integer, -Xs:list(integer)) is det.
scattered(0, _, []) :- !.
scattered(N, Seed, [Seed|Rest]) :-
    M is N - 1,
    Next is (Seed * 75 + 74) rem 65537,
    scattered(M, Next, Rest).

%! halves(+Xs:list(integer), +Pivot:integer, -Low:list(integer), -High:list(integer)) is det.
halves([], _, [], []).
halves([X|Rest], Pivot, Low, High) :-
    (   X < Pivot
    ->  Low = [X|Lower], halves(Rest, Pivot, Lower, High)
    ;   High = [X|Higher], halves(Rest, Pivot, Low, Higher)
    ).

%! quicksort(+Xs:list(integer), +Tail:list, -Sorted:list(integer)) is det.
quicksort([], Tail, Tail).
quicksort([X|Rest], Tail, Sorted) :-
    halves(Rest, X, Low, High),
    quicksort(High, Tail, Back),
    quicksort(Low, [X|Back], Sorted).

%! pick(+Xs:list, -X:any, -Others:list) is nondet.
pick([X|Rest], X, Rest).
pick([X|Rest], Y, [X|Others]) :- pick(Rest, Y, Others).

%! safe(+Rows:list(integer), +Row:integer, +Gap:integer) is semidet.
safe([], _, _).
safe([Other|Rest], Row, Gap) :-
    Row =\= Other + Gap,
    Row =\= Other - Gap,
    Next is Gap + 1,
    safe(Rest, Row, Next).

%! queens(+Free:list(integer), +Placed:list(integer), -Rows:list(integer)) is nondet.
queens([], Rows, Rows).
queens([First|Rest], Placed, Rows) :-
    pick([First|Rest], Row, Others),
    safe(Placed, Row, 1),
    queens(Others, [Row|Placed], Rows).

%! summing(+Xs:list(integer), +Total:integer, -Chosen:list(integer)) is nondet.
summing([], 0, []).
summing([X|Rest], Total, [X|Chosen]) :- X =< Total, Left is Total - X, summing(Rest, Left, Chosen).
summing([_|Rest], Total, Chosen) :- summing(Rest, Total, Chosen).

%! any_of(+Xs:list, ?X:any) is nondet.
any_of([X|_], X).
any_of([_|Rest], X) :- any_of(Rest, X).

%! absent(+Xs:list, +X:any) is semidet.
absent([], _).
absent([Y|Rest], X) :- X \== Y, absent(Rest, X).

%! route(+Nodes:list, +From:any, +To:any, +Seen:list, -Path:list) is nondet.
route(_, To, To, _, [To]) :- !.
route(Nodes, From, To, Seen, [From|Path]) :-
    any_of(Nodes, Next),
    absent([From|Seen], Next),
    route(Nodes, Next, To, [From|Seen], Path).

%! triple(+N:integer, -Sides:list(integer)) is nondet.
triple(N, [X, Y, Z]) :-
    numlist(1, N, Xs), any_of(Xs, X),
    numlist(X, N, Ys), any_of(Ys, Y),
    numlist(Y, N, Zs), any_of(Zs, Z),
    X * X + Y * Y =:= Z * Z.

%! shuffle(?Xs:list, ?Ys:list, ?Zs:list) is nondet.
shuffle([], Ys, Ys).
shuffle([X|Xs], [], [X|Xs]).
shuffle([X|Xs], [Y|Ys], [X|Zs]) :- shuffle(Xs, [Y|Ys], Zs).
shuffle([X|Xs], [Y|Ys], [Y|Zs]) :- shuffle([X|Xs], Ys, Zs).

%! peano(+N:integer, -Numeral:any) is det.
peano(0, zero) :- !.
peano(N, next(K)) :- M is N - 1, peano(M, K).

%! add(?M:any, ?N:any, ?Sum:any) is nondet.
add(zero, N, N).
add(next(K), N, next(Sum)) :- add(K, N, Sum).

%! neighbours(+Houses:list, ?Left:any, ?Right:any) is nondet.
neighbours([Left, Right|_], Left, Right).
neighbours([_|Rest], Left, Right) :- neighbours(Rest, Left, Right).

%! beside(?X:any, ?Y:any, +Houses:list) is nondet.
beside(X, Y, Houses) :- neighbours(Houses, X, Y) ; neighbours(Houses, Y, X).

%! street(-Houses:list) is nondet.
street(Houses) :-
    Houses = [house(_, norwegian, _, _, _), _, house(_, _, _, milk, _), _, _],
    any_of(Houses, house(red, english, _, _, _)),
    any_of(Houses, house(_, spanish, dog, _, _)),
    any_of(Houses, house(green, _, _, coffee, _)),
    any_of(Houses, house(_, ukrainian, _, tea, _)),
    neighbours(Houses, house(ivory, _, _, _, _), house(green, _, _, _, _)),
    any_of(Houses, house(_, _, snails, _, gold)),
    any_of(Houses, house(yellow, _, _, _, kools)),
    beside(house(_, _, _, _, chesterfield), house(_, _, fox, _, _), Houses),
    beside(house(_, _, _, _, kools), house(_, _, horse, _, _), Houses),
    any_of(Houses, house(_, _, _, juice, lucky)),
    any_of(Houses, house(_, japanese, _, _, parliament)),
    beside(house(_, norwegian, _, _, _), house(blue, _, _, _, _), Houses),
    any_of(Houses, house(_, _, zebra, _, _)),
    any_of(Houses, house(_, _, _, water, _)).

%! program(+Name:atom, -Answer:any) is nondet.
program(tak, Result) :- tak(24, 16, 8, Result).
program(quicksort, Sorted) :- scattered(20000, 1, Xs), quicksort(Xs, [], Sorted).
program(queens, Rows) :- numlist(1, 9, Free), queens(Free, [], Rows).
program(summing, Chosen) :- numlist(1, 20, Xs), summing(Xs, 60, Chosen).
program(route, Path) :- numlist(1, 9, Nodes), route(Nodes, 1, 9, [], Path).
program(triple, Sides) :- triple(100, Sides).
program(shuffle, [Xs, Ys]) :- numlist(1, 16, Zs), shuffle(Xs, Ys, Zs).
program(thirds, [Xs, Ys, Zs]) :- numlist(1, 400, Whole), app(Xs, Back, Whole), app(Ys, Zs, Back).
program(plus, [A, B, C]) :- peano(400, Sum), add(Front, C, Sum), add(A, B, Front).
program(zebra, Houses) :- street(Houses).
