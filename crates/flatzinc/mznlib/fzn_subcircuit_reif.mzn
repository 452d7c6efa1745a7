include "whittle.mzn";

predicate whittle_subcircuit_reif(array [int] of var int: xs, int: first, var bool: b);

predicate fzn_subcircuit_reif(array [int] of var int: xs, var bool: b) =
  whittle_subcircuit_reif(xs, whittle_first_index(xs), b);
