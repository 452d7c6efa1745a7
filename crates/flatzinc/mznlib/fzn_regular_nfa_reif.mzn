predicate whittle_regular_nfa_reif(
  array [int] of var int: xs,
  set of int: symbols,
  array [int] of set of int: next,
  int: start,
  set of int: accepting,
  var bool: b
);

predicate fzn_regular_nfa_reif(
  array [int] of var int: xs,
  int: Q,
  int: S,
  array [int, int] of set of int: d,
  int: q0,
  set of int: F,
  var bool: b
) =
  whittle_regular_nfa_reif(xs, 1..S, array1d(d), q0, F, b);
