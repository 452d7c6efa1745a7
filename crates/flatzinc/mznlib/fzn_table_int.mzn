predicate whittle_table_int(array [int] of var int: xs, array [int] of int: rows);

predicate fzn_table_int(array [int] of var int: xs, array [int, int] of int: t) =
  if length(xs) = 0 then
    card(index_set_1of2(t)) > 0
  else
    whittle_table_int(xs, array1d(t))
  endif;
