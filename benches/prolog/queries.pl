% The queries of the `peers` benchmark, with the clauses of examples/patterns/lists.pat and the
% constraints of numbers.pat. `timed(Query, OccursCheck)` prints the number of answers and the
% seconds that finding them took.

:- module(queries, [timed/2]).
:- use_module(library(aggregate)).
:- use_module(library(clpfd)).
:- use_module(library(lists), [numlist/3]).
:- use_module(programs).

%! app(?Xs:list, ?Ys:list, ?Zs:list) is nondet.
app([], Ys, Ys).
app([X|Rest], Ys, [X|Zs]) :- app(Rest, Ys, Zs).

%! rev(+Xs:list, -Ys:list) is det.
rev([], []).
rev([X|Rest], Ys) :- rev(Rest, Front), app(Front, [X], Ys).

%! insert(+X:any, +Xs:list, -Ys:list) is multi.
insert(X, Xs, [X|Xs]).
insert(X, [Y|Rest], [Y|Ys]) :- insert(X, Rest, Ys).

%! perm(+Xs:list, -Ys:list) is multi.
perm([], []).
perm([X|Rest], Ys) :- perm(Rest, Others), insert(X, Others, Ys).

%! money(-Digits:list(integer)) is det.
money(Digits) :-
    Digits = [S, E, N, D, M, O, R, Y],
    Digits ins 0..9,
    all_different(Digits),
    S #> 0,
    M #> 0,
    1000*S + 100*E + 10*N + D + 1000*M + 100*O + 10*R + E #= 10000*M + 1000*O + 100*N + 10*E + Y,
    label(Digits).

%! safe(?Row:integer, +Gap:integer, +Rows:list(integer)) is semidet.
safe(_, _, []).
safe(Row, Gap, [Other|Rest]) :-
    Row #\= Other,
    Row #\= Other + Gap,
    Row #\= Other - Gap,
    Next is Gap + 1,
    safe(Row, Next, Rest).

%! peaceful(+Rows:list(integer)) is semidet.
peaceful([]).
peaceful([Row|Rest]) :- safe(Row, 1, Rest), peaceful(Rest).

%! insert_sorted(?X:integer, +Xs:list(integer), ?Ys:list(integer)) is nondet.
insert_sorted(X, [], [X]).
insert_sorted(X, [Y|Rest], [X, Y|Rest]) :- X #< Y.
insert_sorted(X, [Y|Rest], [Y|Rest]) :- X #= Y.
insert_sorted(X, [Y|Rest], [Y|Ys]) :- X #> Y, insert_sorted(X, Rest, Ys).

%! sorted(+Xs:list(integer), ?Ys:list(integer)) is nondet.
sorted([], []).
sorted([X|Rest], Ys) :- sorted(Rest, Others), insert_sorted(X, Others, Ys).

%! query(+Name:any, -Answer:any) is nondet.
query(split, [Xs, Ys]) :- numlist(1, 20000, Whole), app(Xs, Ys, Whole).
query(permute, Ys) :- numlist(1, 9, Xs), perm(Xs, Ys).
query(reverse, Ys) :- numlist(1, 2000, Xs), rev(Xs, Ys).
query(money, Digits) :- money(Digits).
query(queens, Rows) :- length(Rows, 8), Rows ins 1..8, peaceful(Rows), labeling([ff], Rows).
query(sort, Xs) :- length(Xs, 6), sorted(Xs, [1, 2, 3, 4, 5, 6]), label(Xs).
query(program(Name), Answer) :- program(Name, Answer).

%! timed(+Name:any, +OccursCheck:boolean) is det.
%  A first run, which is not timed, grows the stacks and builds the indexes.
timed(Name, OccursCheck) :-
    aggregate_all(count, query(Name, _), _),
    set_prolog_flag(occurs_check, OccursCheck),
    get_time(Start),
    aggregate_all(count, query(Name, _), Count),
    get_time(End),
    Seconds is End - Start,
    format("~d ~6f~n", [Count, Seconds]).
