predicate whittle_table_int_reif(
  array [int] of var int: xs,
  array [int] of int: rows,
  var bool: b
);

predicate fzn_table_int_reif(
  array [int] of var int: xs,
  array [int, int] of int: t,
  var bool: b
) =
  if length(xs) = 0 then
    b = (card(index_set_1of2(t)) > 0)
  else
    whittle_table_int_reif(xs, array1d(t), b)
  endif;
