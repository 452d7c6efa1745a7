use super::{Arc, DESCENT_PATIENCE, Neighbourhoods, Task};
use crate::prelude::*;
use crate::tuning::EXCURSIONS;

#[test]
fn an_excursion_has_as_many_kicks_as_its_kind_says() {
    let mut model = Model::new();
    let xs = model.vars(4, 0..=9);
    model.minimize(sum(&xs));
    let program = model.compile().unwrap().stated_program();
    let (task, best) = (Task::new(Options::default()), Arc::from([0]));
    for kind in EXCURSIONS {
        let cost = program.objective.unwrap().cost;
        let mut worker = Neighbourhoods::new(program.clone(), cost, kind, 0);
        let mut returns = 0;
        for _ in 0..800 {
            (worker.centre, worker.excursion) = (None, Some(DESCENT_PATIENCE + 1));
            worker.next_kick = u64::MAX;
            worker.choose_centre(&task, &best);
            assert!(worker.centre.is_some() || worker.next_kick == 0);
            returns += u64::from(worker.centre.is_some());
        }
        assert!((returns * kind.kicks).abs_diff(800) < 200, "{returns}");
    }
}
