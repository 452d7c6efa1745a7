use super::graph::{count, ends, in_one_piece, is_loop, is_path, pick, random_graph};
use crate::Count::Exact;
use crate::prelude::*;
use crate::testing::{Assignment, Kit, TestCase};

fn truths(v: &Assignment, bools: &[Bool]) -> Vec<bool> {
    bools.iter().map(|&b| v.holds(b)).collect()
}

fn chosen(v: &Assignment, graph: &Graph, edges: &[Bool]) -> Vec<(usize, usize)> {
    pick(graph.edges.iter().copied(), truths(v, edges))
}

/// For each node, the least node that these edges join it to.
fn pieces(nodes: usize, edges: &[(usize, usize)]) -> Vec<usize> {
    let mut least: Vec<_> = (0..nodes).collect();
    while let Some(&(a, b)) = edges.iter().find(|&&(a, b)| least[a] != least[b]) {
        let label = least[a].min(least[b]);
        (least[a], least[b]) = (label, label);
    }
    least
}

/// The pieces, unless a border lies within one.
fn divided(v: &Assignment, graph: &Graph, borders: &[Bool]) -> Option<Vec<usize>> {
    let joins: Vec<_> = borders.iter().map(|&border| !border).collect();
    let pieces = pieces(graph.nodes, &chosen(v, graph, &joins));
    let parts = |&(a, b): &(usize, usize)| pieces[a] != pieces[b];
    chosen(v, graph, borders)
        .iter()
        .all(parts)
        .then_some(pieces)
}

fn size_of(pieces: &[usize], node: usize) -> i64 {
    pieces.iter().filter(|&&p| p == pieces[node]).count() as i64
}

/// Any small graph, or a grid, where the pruning has more to find.
fn some_graph(case: &mut TestCase, most_nodes: usize, most_edges: usize) -> Graph {
    if case.flag() {
        Graph::grid(case.length(1..=2), case.length(1..=3))
    } else {
        random_graph(case, most_nodes, most_edges)
    }
}

fn some_edges(case: &mut TestCase, most_height: usize, most_width: usize) -> Edges {
    let (height, width) = (case.length(0..=most_height), case.length(0..=most_width));
    Edges::from_fn(height, width, |_, _| case.bool())
}

#[test]
fn connected_cells_passes_the_kit() {
    Kit::new().strength(Strength::Domain).check(|case| {
        let (height, width) = (case.length(0..=3), case.length(0..=4));
        let cells = Grid::from_fn(height, width, |_, _| case.bool());
        case.claim(connected_cells(&cells), move |v| {
            in_one_piece(&pick(0.., truths(v, cells.cells())), &cells.graph().edges)
        })
    });
}

#[test]
fn connected_lines_passes_the_kit() {
    Kit::new().check(|case| {
        let lines = some_edges(case, 2, 3);
        let cells = Grid::from_fn(lines.height(), lines.width(), |_, _| case.bool());
        case.claim(connected_lines(&cells, &lines), move |v| {
            let nodes = pick(0.., truths(v, cells.cells()));
            let lines = chosen(v, &lines.graph(), lines.all());
            ends(&lines).iter().all(|end| nodes.contains(end)) && in_one_piece(&nodes, &lines)
        })
    });
}

#[test]
fn planar_loop_passes_the_kit() {
    Kit::new().check(|case| {
        let edges = some_edges(case, 3, 3);
        case.claim(planar_loop(&edges), move |v| {
            is_loop(&chosen(v, &edges.graph(), edges.all()))
        })
    });
}

#[test]
fn loop_around_passes_the_kit() {
    Kit::new().check(|case| {
        let (height, width) = (case.length(0..=1), case.length(0..=2));
        let cells = Grid::from_fn(height, width, |_, _| case.bool());
        let sides = Edges::from_fn(height + 1, width + 1, |_, _| case.bool());
        case.claim(loop_around(&cells, &sides), move |v| {
            let is_inside = |cell| {
                let ahead = cells.line(cell, Direction::Right).chain([cell]);
                let crossed = ahead.filter(|&at| v.holds(sides.side(at, Direction::Right)));
                crossed.count() % 2 == 1
            };
            is_loop(&chosen(v, &sides.graph(), sides.all()))
                && cells
                    .entries()
                    .all(|(cell, &b)| v.holds(b) == is_inside(cell))
        })
    });
}

#[test]
fn loop_through_passes_the_kit() {
    Kit::new().check(|case| {
        let graph = some_graph(case, 4, 5);
        let (nodes, edges) = (case.bools(graph.nodes), case.bools(graph.edges.len()));
        case.claim(loop_through(&graph, &nodes, &edges), move |v| {
            let edges = chosen(v, &graph, &edges);
            let is_met = (0..graph.nodes).map(|node| ends(&edges).contains(&node));
            is_loop(&edges) && is_met.eq(truths(v, &nodes))
        })
    });
}

#[test]
fn division_passes_the_kit() {
    Kit::new().cases(400).check(|case| {
        let graph = some_graph(case, 4, 5);
        let borders = case.bools(graph.edges.len());
        let sizes = case.vars_near(graph.nodes, 1..=3);
        case.claim(division(&graph, &borders, &sizes), move |v| {
            divided(v, &graph, &borders).is_some_and(|pieces| {
                (0..graph.nodes).all(|node| v.value(sizes[node]) == size_of(&pieces, node))
            })
        })
    });
}

#[test]
fn seeded_regions_passes_the_kit() {
    Kit::new().cases(400).check(|case| {
        let graph = some_graph(case, 7, 9);
        let nodes = case.bools(graph.nodes);
        let seeds: Vec<_> = (0..case.length(0..=graph.nodes.min(3)))
            .map(|_| {
                let node = case.length(0..=graph.nodes - 1);
                (node, case.flag().then(|| case.var_near(1..=4)))
            })
            .collect();
        case.claim(seeded_regions(&graph, &nodes, seeds.clone()), move |v| {
            let is_in = truths(v, &nodes);
            let inner = graph.edges.iter().map(|&(a, b)| is_in[a] && is_in[b]);
            let pieces = pieces(graph.nodes, &pick(graph.edges.iter().copied(), inner));
            let seeds_with = |n: usize| seeds.iter().filter(|s| pieces[s.0] == pieces[n]).count();
            (0..graph.nodes).all(|node| seeds_with(node) == usize::from(is_in[node]))
                && (seeds.iter())
                    .all(|&(node, size)| size.is_none_or(|x| v.value(x) == size_of(&pieces, node)))
        })
    });
}

#[test]
fn disjoint_paths_passes_the_kit() {
    Kit::new().cases(400).check(|case| {
        let graph = some_graph(case, 4, 5);
        let pairs: Vec<_> = (0..case.length(0..=graph.nodes.min(2)))
            .map(|_| [(); 2].map(|()| case.length(0..=graph.nodes - 1)).into())
            .collect();
        let labels = case.vars_near(graph.nodes, 0..=pairs.len() as i64);
        let edges = case.bools(graph.edges.len());
        let paths = disjoint_paths(&graph, &labels, &edges, pairs.clone());
        case.claim(paths, move |v| {
            let edges = chosen(v, &graph, &edges);
            let pieces = pieces(graph.nodes, &edges);
            let label = |node: usize| v.value(labels[node]);
            let path_of = |node: usize| pairs.iter().position(|p| pieces[p.0] == pieces[node]);
            (0..graph.nodes).all(|node| label(node) == path_of(node).map_or(0, |p| p as i64 + 1))
                && edges.iter().all(|edge| label(edge.0) != 0)
                && (1..).zip(&pairs).all(|(own, &(from, to))| {
                    let is_own = edges.iter().map(|edge| label(edge.0) == own);
                    label(from) == own && is_path(&pick(edges.iter().copied(), is_own), from, to)
                })
        })
    });
}

#[test]
fn congruent_halves_passes_the_kit() {
    Kit::new().cases(400).check(|case| {
        let borders = some_edges(case, 2, 3);
        let colours = Grid::from_fn(borders.height(), borders.width(), |_, _| case.flag());
        let sizes = case.vars_near(colours.cells().len(), 1..=2);
        case.claim(congruent_halves(&borders, &colours, &sizes), move |v| {
            divided(v, &borders.graph(), borders.all()).is_some_and(|pieces| {
                let half = |cell| half_size(&colours, &pieces, cell);
                (colours.positions().zip(&sizes)).all(|(cell, &x)| half(cell) == Some(v.value(x)))
            })
        })
    });
}

/// The size of the halves of a cell's piece, if they are connected and congruent.
fn half_size(colours: &Grid<bool>, pieces: &[usize], cell: Position) -> Option<i64> {
    let [first, second] = [true, false].map(|colour| {
        let is_in = |other| {
            colours[other] == colour && pieces[colours.node(other)] == pieces[colours.node(cell)]
        };
        let cells: Vec<_> = colours.positions().filter(|&other| is_in(other)).collect();
        let is_connected = colours.flood(*cells.first()?, is_in).len() == cells.len();
        is_connected.then(|| Polyomino::new(cells).orientations())
    });
    let first = first.filter(|shapes| Some(shapes) == second.as_ref())?;
    Some(first[0].cells().len() as i64)
}

#[test]
fn partition_passes_the_kit() {
    Kit::new().check(|case| {
        let borders = some_edges(case, 2, 2);
        let grid = Grid::from_fn(borders.height(), borders.width(), |_, _| ());
        let regions: Vec<_> = (0..case.length(0..=3))
            .map(|_| grid.map(|_| case.flag().then(|| case.bool())))
            .collect();
        let listed = regions.iter().map(|r| r.filled().map(|(at, &b)| (at, b)));
        case.claim(partition(&borders, listed), move |v| {
            let owners = grid.map_entries(|cell, _| {
                let has = regions.iter().map(|r| r[cell].is_some_and(|b| v.holds(b)));
                pick(0.., has)
            });
            owners.cells().iter().all(|owners| owners.len() == 1)
                && (borders.entries()).all(|((a, b), &e)| v.holds(e) == (owners[a] != owners[b]))
        })
    });
}

fn lattice(height: usize, width: usize, bools: &[Bool]) -> Edges {
    let mut bools = bools.iter();
    Edges::from_fn(height, width, |_, _| *bools.next().unwrap())
}

#[test]
fn grids_have_the_published_counts() {
    // OEIS A059525 with the empty set, A140517, A003763, A004003 and A172477.
    let cells = |bools: &[Bool]| Grid::from_rows(bools.chunks(4).map(<[_]>::to_vec)).unwrap();
    assert_eq!(count(16, |b| connected_cells(&cells(b))), Exact(11506 + 1));
    assert_eq!(count(40, |b| planar_loop(&lattice(5, 5, b))), Exact(9349));
    let (four, six) = (Graph::grid(4, 4), Graph::grid(6, 6));
    assert_eq!(
        count(60, |b| loop_through(&six, [true; 36], b)),
        Exact(1072)
    );
    assert_eq!(count(60, |b| division(&six, b, [2; 36])), Exact(6728));
    assert_eq!(count(24, |b| division(&four, b, [4; 16])), Exact(117));
}

#[test]
fn an_odd_grid_has_no_tour_and_needs_no_search() {
    let mut model = Model::new();
    let line = model.edges(15, 15);
    model.require(loop_through(&line.graph(), [true; 225], &line));
    assert_eq!(model.count().unwrap(), 0);
}

/// The count under both searches, and under a condition that holds, which must all agree.
fn agreed_count(build: impl Fn(&mut Model) -> Cond) -> Count {
    let counts = [false, true].map(|is_switched| {
        let mut model = Model::new();
        let (cond, switch) = (build(&mut model), model.bool());
        model.require(if is_switched {
            switch.implies(cond)
        } else {
            cond
        });
        model.require(switch);
        [Search::Dfs, Search::Learn].map(|search| {
            let options = Options::default().search(search);
            model.compile_with(options).unwrap().count()
        })
    });
    assert_eq!(counts, [[counts[0][0]; 2]; 2]);
    counts[0][0]
}

/// The kit's cases are too small for long chains of reasoning, and seldom have solutions.
#[test]
fn larger_grids_agree_with_brute_force() {
    let mut rng = Rng::new(1);
    let grid = Grid::from_fn(3, 4, |_, _| ());
    let graph = grid.graph();
    let edges_in = |set: u32| {
        pick(
            graph.edges.iter().copied(),
            (0..17).map(|e| set >> e & 1 == 1),
        )
    };
    let divisions: Vec<_> = (0..1 << 17)
        .map(|set| (pieces(12, &edges_in(set)), set))
        .filter(|(pieces, set)| edges_in(!set).iter().all(|e| pieces[e.0] != pieces[e.1]))
        .map(|(pieces, _)| pieces)
        .collect();
    let exact = |count: usize| Exact(count as u128);
    for _ in 0..12 {
        let mut nodes: Vec<usize> = (0..12).collect();
        rng.shuffle(&mut nodes);
        let clues: Vec<_> = (nodes[..3].iter())
            .map(|&n| (n, 2 + rng.below(4) as i64))
            .collect();
        let fits = |pieces: &&Vec<usize>| clues.iter().all(|c| size_of(pieces, c.0) == c.1);
        let found = agreed_count(|model| {
            let (borders, sizes) = (model.bools(17), model.vars(12, 1..=100));
            clues.iter().for_each(|c| model.require(sizes[c.0].eq(c.1)));
            division(&graph, borders, sizes)
        });
        assert_eq!(found, exact(divisions.iter().filter(fits).count()));

        let colours = grid.map_entries(|cell, _| nodes[grid.node(cell)] < 6);
        let fits = |p: &&Vec<usize>| {
            grid.positions()
                .all(|c| half_size(&colours, p, c).is_some())
        };
        let found = agreed_count(|model| {
            congruent_halves(&model.edges(3, 4), &colours, model.vars(12, 1..=6))
        });
        assert_eq!(found, exact(divisions.iter().filter(fits).count()));

        let seeds = [(nodes[0], Some(clues[0].1)), (nodes[1], None)];
        let fits = |set: &u32| {
            let is_in = |node: usize| set >> node & 1 == 1;
            let inner = graph.edges.iter().map(|e| is_in(e.0) && is_in(e.1));
            let pieces = pieces(12, &pick(graph.edges.iter().copied(), inner));
            let seeds_with = |n: usize| seeds.iter().filter(|s| pieces[s.0] == pieces[n]).count();
            (0..12).all(|node| seeds_with(node) == usize::from(is_in(node)))
                && size_of(&pieces, nodes[0]) == clues[0].1
        };
        let found = agreed_count(|model| seeded_regions(&graph, model.bools(12), seeds));
        assert_eq!(found, exact((0..1 << 12).filter(fits).count()));
    }
}

#[test]
fn one_pair_has_the_published_number_of_paths() {
    // OEIS A007764 and A001184.
    for (least, paths) in [(0, 8512), (1, 104)] {
        let found = agreed_count(|model| {
            let (labels, edges) = (model.vars(25, least..=1), model.bools(40));
            disjoint_paths(&Graph::grid(5, 5), labels, edges, [(0, 24)])
        });
        assert_eq!(found, Exact(paths));
    }
}

/// Behind a switch, the constraint knows nothing of crossings.
#[test]
fn ruling_out_crossings_loses_no_paths() {
    let (mut rng, mut solvable) = (Rng::new(2), 0);
    for (height, width) in [(3, 4), (4, 3), (4, 4), (2, 5)].repeat(20) {
        let graph = Graph::grid(height, width);
        let mut nodes = Vec::from_iter(0..graph.nodes);
        rng.shuffle(&mut nodes);
        let mut pairs = Vec::from_iter(nodes.chunks(2).map(|ends| (ends[0], ends[1])));
        pairs.truncate(2 + rng.below(2) as usize);
        if rng.below(8) == 0 {
            pairs[0].1 = pairs[0].0;
        }
        let found = agreed_count(|model| {
            let labels = model.vars(graph.nodes, 0..=pairs.len());
            let edges = model.bools(graph.edges.len());
            disjoint_paths(&graph, labels, edges, pairs.clone())
        });
        solvable += usize::from(found != Exact(0));
    }
    assert!((20..70).contains(&solvable), "{solvable}");
}

#[test]
fn crossings_are_explained_whatever_the_labels() {
    let graph = Graph::grid(4, 5);
    let pairs = [(6, 13), (8, 11), (0, 19)];
    let plain = agreed_count(|model| {
        let (labels, edges) = (model.vars(20, 0..=3), model.bools(31));
        disjoint_paths(&graph, labels, edges, pairs[..2].to_vec())
    });
    assert_ne!(plain, Exact(0));
    for (seed, paths) in (0..8).zip([2, 3].repeat(4)) {
        let counts = [false, true].map(|is_view| {
            let mut model = Model::new();
            let labels = match is_view {
                true => Vec::from_iter(model.vars(20, -100..=100).into_iter().map(|x| -x + 7)),
                false => Vec::from_iter(model.vars(20, 0..=3).into_iter().map(|x| x + 0)),
            };
            model.require(Cond::all(labels.iter().map(|x| x.ge(0) & x.le(3))));
            let edges = model.bools(31);
            model.require(disjoint_paths(
                &graph,
                labels,
                edges,
                pairs[..paths].to_vec(),
            ));
            let mut options = Options::default().search(Search::Learn).seed(seed);
            options.stress = true;
            model.compile_with(options).unwrap().count()
        });
        assert_eq!(counts[0], counts[1]);
        assert!(paths == 3 || counts[0] == plain);
    }
}

/// Each column of a grid of three rows is a path, which leaves them no choice.
#[test]
fn the_most_paths_that_fit_a_word_and_one_more() {
    for paths in [64, 65] {
        let mut model = Model::new();
        let (labels, line) = (model.grid(3, paths, 0..=paths), model.edges(3, paths));
        let pairs = (0..paths).map(|column| (column, 2 * paths + column));
        model.require(disjoint_paths(&line.graph(), &labels, &line, pairs));
        assert_eq!(model.count(), Ok(1));
    }
}

#[test]
fn paths_that_must_cross_are_refuted_without_search() {
    let mut model = Model::new();
    let (labels, line) = (model.grid(20, 20, 0..=2), model.edges(20, 20));
    let pairs = [(3, 390), (100, 259)];
    model.require(disjoint_paths(&line.graph(), &labels, &line, pairs));
    let mut solver = model.compile().unwrap();
    assert_eq!((solver.count(), solver.stats().nodes), (Exact(0), 0));
}

#[test]
fn bad_arguments_are_errors() {
    let error = |cond: Cond| {
        let mut model = Model::new();
        model.require(cond);
        model.count().unwrap_err().to_string()
    };
    let (square, edges) = (Graph::grid(2, 2), lattice(2, 2, &[Bool::TRUE; 4]));
    let wide = Grid::from_fn(1, 4, |_, _| true);
    let twice = [((0, 0), Bool::TRUE); 2];
    for (cond, cause) in [
        (division(&square, [true; 4], [1; 3]), "has 4 and 3"),
        (loop_through(&square, [true; 5], [true; 4]), "has 4 and 5"),
        (seeded_regions(&square, [true; 4], [(4, Some(1))]), "node 4"),
        (
            disjoint_paths(&square, [0; 4], [true; 4], [(0, 9)]),
            "node 9",
        ),
        (congruent_halves(&edges, &wide, [1; 4]), "has 1 and 2"),
        (connected_lines(&wide, &edges), "has 1 and 2"),
        (partition(&edges, [[((2, 0), Bool::TRUE)]]), "off the grid"),
        (partition(&edges, [twice]), "listed twice"),
    ] {
        let error = error(cond);
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn seeds_that_reach_too_far_for_helpers_still_share_no_piece() {
    // Each seed has a gate to the hub, and so reaches all the leaves behind it.
    let (seeds, leaves) = (200, 5_100);
    let hub = 2 * seeds;
    let gates = (0..seeds).flat_map(|seed| [(seed, seeds + seed), (seeds + seed, hub)]);
    let graph = Graph::new(
        hub + leaves + 1,
        gates.chain((1..=leaves).map(|n| (hub, hub + n))),
    );
    let mut model = Model::new();
    let nodes = model.bools(graph.node_count());
    let unsized_seeds = (0..seeds).map(|seed| (seed, None::<i64>));
    model.require(seeded_regions(&graph, &nodes, unsized_seeds));
    assert_eq!(model.stated().variable_count(), model.variable_count());

    let mut solver = model.compile().unwrap();
    let shut = nodes[seeds + 3..hub].iter().map(|&gate| !gate);
    let givens = shut.chain(nodes[hub..].iter().copied());
    solver.give(givens.map(Atom::from)).unwrap();
    assert_eq!(solver.count(), Exact(3));
}
