//! The zebra puzzle: five houses in a row, and fourteen clues about who lives where.
//!
//! Each variable is the number of the house that has that colour, owner, drink, brand or pet.

use whittle_core::prelude::*;

/// Five things, each in a house of its own.
fn category(model: &mut Model) -> [Var; 5] {
    let houses = [(); 5].map(|()| model.var(1..=5));
    model.require(all_different(houses));
    houses
}

fn main() -> Result<(), ModelError> {
    let mut model = Model::new();
    let [red, green, ivory, yellow, blue] = category(&mut model);
    let owners @ [english, spanish, ukrainian, norwegian, japanese] = category(&mut model);
    let [coffee, tea, milk, juice, water] = category(&mut model);
    let [old_gold, kools, chesterfield, lucky_strike, parliament] = category(&mut model);
    let [dog, snails, fox, horse, zebra] = category(&mut model);

    let next_to = |a: Var, b: Var| (a - b).abs().eq(1);
    model.require(Cond::all([
        english.eq(red),
        spanish.eq(dog),
        coffee.eq(green),
        ukrainian.eq(tea),
        green.eq(ivory + 1),
        old_gold.eq(snails),
        kools.eq(yellow),
        milk.eq(3),
        norwegian.eq(1),
        next_to(chesterfield, fox),
        next_to(kools, horse),
        lucky_strike.eq(juice),
        japanese.eq(parliament),
        next_to(norwegian, blue),
    ]));

    let names = [
        "Englishman",
        "Spaniard",
        "Ukrainian",
        "Norwegian",
        "Japanese",
    ];
    for solution in model.solutions()? {
        for (name, house) in names.into_iter().zip(solution.values(owners)) {
            if house == solution.value(water) {
                println!("The {name} drinks water.");
            }
            if house == solution.value(zebra) {
                println!("The {name} owns the zebra.");
            }
        }
    }
    Ok(())
}
