include "whittle.mzn";

predicate whittle_subcircuit(array [int] of var int: xs, int: first);

predicate fzn_subcircuit(array [int] of var int: xs) =
  whittle_subcircuit(xs, whittle_first_index(xs));
