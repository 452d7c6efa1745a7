predicate fzn_diffn_nonstrict(
  array [int] of var int: xs,
  array [int] of var int: ys,
  array [int] of var int: dx,
  array [int] of var int: dy
);
