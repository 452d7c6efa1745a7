% Place n queens so that none attacks another.
%   minizinc --solver whittle --all-solutions queens.mzn
include "all_different.mzn";

int: n = 8;
array [1..n] of var 1..n: column;

constraint all_different(column);
constraint all_different([column[row] + row | row in 1..n]);
constraint all_different([column[row] - row | row in 1..n]);

solve :: int_search(column, first_fail, indomain_min) satisfy;
