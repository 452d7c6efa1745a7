//! The shortest Golomb ruler: no two pairs of its marks are the same distance apart.

use whittle_core::prelude::*;

const MARKS: usize = 8;

fn main() -> Result<(), ModelError> {
    let mut model = Model::new();
    let marks = model.vars(MARKS, 0..MARKS * MARKS);
    model.require(marks[0].eq(0));
    model.require(strictly_increasing(&marks));

    let mut distances = Vec::new();
    for (position, left) in marks.iter().enumerate() {
        for right in &marks[position + 1..] {
            let distance = model.define(right - left);
            model.require(distance.ge(1));
            distances.push(distance);
        }
    }
    model.require(all_different(&distances).strength(Strength::Bounds));

    // A ruler's mirror image is a ruler too, so keep the one whose first gap is the smaller.
    model.require(cond!(
        marks[1] - marks[0] < marks[MARKS - 1] - marks[MARKS - 2]
    ));

    model.branch(Branching::new(&marks).select(Select::InputOrder));
    model.minimize(marks[MARKS - 1]);
    if let Some(best) = model.optimize()? {
        println!(
            "The shortest ruler with {MARKS} marks is {:?}.",
            best.values(&marks)
        );
    }
    Ok(())
}
