% Four nurses cover five days, with rest after nights.
include "globals.mzn";

enum Shift = {Day, Night, Off};
array [1..4, 1..5] of var Shift: shift;
function array [int] of var Shift: week(int: nurse) = [shift[nurse, day] | day in 1..5];

constraint forall (day in 1..5) (
  global_cardinality([shift[nurse, day] | nurse in 1..4], [Day, Night], [2, 1])
);

% Nights come one or two in a row, and a day off follows them.
constraint forall (nurse in 1..4) (
  regular(week(nurse), "(Day | Off | Night Night? Off)* Night?")
);
constraint forall (nurse in 1..4) (exists (day in 1..5) (shift[nurse, day] = Off));

% The nurses are interchangeable.
constraint forall (nurse in 1..3) (lex_lesseq(week(nurse), week(nurse + 1)));

solve satisfy;
