predicate whittle_regular_nfa(
  array [int] of var int: xs,
  set of int: symbols,
  array [int] of set of int: next,
  int: start,
  set of int: accepting
);

predicate fzn_regular_nfa(
  array [int] of var int: xs,
  int: Q,
  int: S,
  array [int, int] of set of int: d,
  int: q0,
  set of int: F
) =
  whittle_regular_nfa(xs, 1..S, array1d(d), q0, F);
