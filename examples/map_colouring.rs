//! Colours the Australian mainland so that no two neighbours match, with variables over an enum.

use whittle_core::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Colour {
    Red,
    Green,
    Blue,
}
use Colour::{Blue, Green, Red};

fn main() -> Result<(), ModelError> {
    let mut model = Model::new();
    let names = ["WA", "NT", "SA", "QLD", "NSW", "VIC"];
    let regions = names.map(|_| model.choice([Red, Green, Blue]));
    let [wa, nt, sa, qld, nsw, vic] = &regions;

    // South Australia borders all the others, which form a chain around it.
    let chain = [wa, nt, qld, nsw, vic];
    for region in chain {
        model.require(region.ne(sa));
    }
    for pair in chain.windows(2) {
        model.require(pair[0].ne(pair[1]));
    }
    println!("There are {} colourings.", model.count()?);

    model.require(wa.is(Red) & nt.is(Green));
    for solution in model.solutions()? {
        for (name, colour) in names.iter().zip(solution.values(&regions)) {
            println!("{name:>3}: {colour:?}");
        }
    }
    Ok(())
}
