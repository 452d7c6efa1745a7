% A knight visits every square of a board once, and comes back to the first.
include "circuit.mzn";

int: rows = 5;
int: columns = 6;
set of int: Square = 0..rows * columns - 1;
array [Square] of var Square: next;

test is_move(int: a, int: b) =
  abs(a div columns - b div columns) * abs(a mod columns - b mod columns) = 2;

constraint forall (a in Square) (next[a] in {b | b in Square where is_move(a, b)});
constraint circuit(next) :: domain;

solve satisfy;
