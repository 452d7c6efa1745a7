//! Writes a constraint of its own, tests it with the kit, and seats five guests with it.

use whittle_core::prelude::*;
use whittle_core::testing::Kit;
use whittle_core::{Domains, On, Outcome, Propagator, Scope};

/// The two values differ by more than one.
struct NotBeside(Var, Var);

impl Propagator for NotBeside {
    fn scope(&self, scope: &mut Scope) {
        scope.watch([self.0, self.1], On::Bounds);
    }

    fn propagate(&self, domains: &mut Domains) -> Outcome {
        for (x, y) in [(self.0, self.1), (self.1, self.0)] {
            // These values are beside both ends of `x`, and so beside all of it.
            domains.remove_range(y, domains.max(x) - 1, domains.min(x) + 1)?;
        }
        Ok(())
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    Kit::new().strength(Strength::Domain).try_check(|case| {
        let (x, y) = (case.var(), case.var());
        case.claim(NotBeside(x, y), move |v| {
            v.value(x).abs_diff(v.value(y)) > 1
        })
    })?;
    println!("NotBeside agrees with brute force.");

    // Five guests sit in a row, and each has quarrelled with the next.
    let mut model = Model::new();
    let seats = model.vars(5, 1..=5);
    model.require(all_different(&seats));
    for pair in seats.windows(2) {
        model.require(NotBeside(pair[0], pair[1]));
    }
    println!("The guests can be seated in {} ways.", model.count()?);
    Ok(())
}
