% Seven teams of three from seven people, so that no two people are together twice.
% MiniZinc turns the set variables into Booleans.
array [1..7] of var set of 1..7: team;

constraint forall (t in team) (card(t) = 3);
constraint forall (i, j in 1..7 where i < j) (card(team[i] intersect team[j]) <= 1);
constraint forall (i in 1..6) (team[i] < team[i + 1]);

solve satisfy;
