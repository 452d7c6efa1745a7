predicate whittle_table_bool_reif(
  array [int] of var bool: xs,
  array [int] of bool: rows,
  var bool: b
);

predicate fzn_table_bool_reif(
  array [int] of var bool: xs,
  array [int, int] of bool: t,
  var bool: b
) =
  if length(xs) = 0 then
    b = (card(index_set_1of2(t)) > 0)
  else
    whittle_table_bool_reif(xs, array1d(t), b)
  endif;
