% Finish a kitchen as early as possible, with three workers and one ladder.
include "globals.mzn";

enum Task = {Strip, Wire, Plumb, Plaster, Paint, Floor, Cupboards, Lights};
array [Task] of int: days = [2, 3, 2, 3, 2, 2, 3, 1];
array [Task] of int: workers = [3, 1, 2, 2, 1, 2, 2, 1];
set of Task: on_ladder = {Wire, Plaster, Paint, Lights};
array [Task] of set of Task: needs =
  [{}, {Strip}, {Strip}, {Wire}, {Plaster}, {Plumb}, {Floor}, {Wire}];

array [Task] of var 0..sum(days): start;
var int: finish :: add_to_output = max(task in Task)(start[task] + days[task]);

constraint forall (task in Task, other in needs[task]) (start[other] + days[other] <= start[task]);
constraint cumulative(start, days, workers, 3);
constraint disjunctive([start[task] | task in on_ladder], [days[task] | task in on_ladder]);

solve :: int_search(start, smallest, indomain_min) :: restart_luby(50) minimize finish;
