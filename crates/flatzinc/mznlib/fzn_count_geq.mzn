include "fzn_count_eq.mzn";

predicate fzn_count_geq(array [int] of var int: xs, var int: y, var int: c) =
  let { var 0..length(xs): total } in fzn_count_eq(xs, y, total) /\ c >= total;
