include "fzn_strictly_increasing_int.mzn";

predicate fzn_strictly_decreasing_int(array [int] of var int: xs) =
  fzn_strictly_increasing_int(reverse(xs));
