% The shortest ruler whose marks are all at different distances from each other.
%   minizinc --solver whittle --intermediate golomb.mzn
include "globals.mzn";

int: marks = 7;
array [1..marks] of var 0..marks * marks: mark;

constraint mark[1] = 0 /\ strictly_increasing(mark);
constraint all_different([mark[j] - mark[i] | i, j in 1..marks where i < j]) :: bounds;

% Of a ruler and its mirror image, keep the one that starts with the shorter gap.
constraint mark[2] - mark[1] < mark[marks] - mark[marks - 1];

solve :: int_search(mark, input_order, indomain_min) minimize mark[marks];
