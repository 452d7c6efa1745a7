//! Whole models, checked against brute force and against answers known in advance.

mod atoms;
mod differential;
mod edge_cases;
mod engine;
mod globals;
mod layers;
mod limits;
mod optimisation;
mod presolve;
