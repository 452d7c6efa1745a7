% FlatZinc arrays all start at 1, so constraints on indices take the model's first index.
function int: whittle_first_index(array [int] of var int: xs) =
  if length(xs) = 0 then 1 else min(index_set(xs)) endif;
