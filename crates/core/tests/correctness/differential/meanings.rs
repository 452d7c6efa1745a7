//! Plain definitions of the constraints that take more than a line to define.

pub fn distinct(values: &[i64]) -> bool {
    (0..values.len()).all(|i| !values[..i].contains(&values[i]))
}

pub fn occurrences(values: &[i64], value: i64) -> i64 {
    values.iter().filter(|&&other| other == value).count() as i64
}

pub fn inverse(f: &[i64], g: &[i64]) -> bool {
    f.iter()
        .zip(0..)
        .all(|(&j, i)| usize::try_from(j).is_ok_and(|j| g.get(j) == Some(&i)))
}

pub fn precedes(chain: &[i64], values: &[i64]) -> bool {
    let in_turn = |pair: &[i64], i: usize| values[i] != pair[1] || values[..i].contains(&pair[0]);
    chain
        .windows(2)
        .all(|pair| (0..values.len()).all(|i| in_turn(pair, i)))
}

pub fn tour(next: &[i64], optional: bool) -> bool {
    let n = next.len() as i64;
    if !distinct(next) || !next.iter().all(|target| (0..n).contains(target)) {
        return false;
    }
    let moving: Vec<i64> = (0..n).filter(|&node| next[node as usize] != node).collect();
    let Some(&first) = moving.first() else {
        return optional || n == 0;
    };
    let step = |&node: &i64| Some(next[node as usize]).filter(|&node| node != first);
    std::iter::successors(Some(first), step).count()
        == if optional { moving.len() } else { next.len() }
}

/// Each axis is a list of starts and a list of sizes.
pub fn apart(axes: &[[Vec<i64>; 2]], strict: bool) -> bool {
    let clears = |i: usize, j: usize| {
        axes.iter()
            .any(|[at, size]| at[i] + size[i] <= at[j] || !strict && size[i] == 0)
    };
    (0..axes[0][0].len()).all(|i| (0..i).all(|j| clears(i, j) || clears(j, i)))
}

pub fn within_capacity([starts, sizes, demands]: [Vec<i64>; 3], capacity: i64) -> bool {
    let load = |time: i64| -> i64 {
        let running =
            (0..starts.len()).filter(|&i| (starts[i]..starts[i] + sizes[i]).contains(&time));
        running.map(|i| demands[i]).sum()
    };
    sizes.iter().chain(&demands).all(|&amount| amount >= 0)
        && starts.iter().all(|&time| load(time) <= capacity)
}

pub fn accepts(transitions: &[(usize, i64, usize)], accepting: &[usize], word: &[i64]) -> bool {
    let reached = word.iter().fold(1_u64, |states, &value| {
        let taken = transitions
            .iter()
            .filter(|arc| states >> arc.0 & 1 == 1 && arc.1 == value);
        taken.fold(0, |next, arc| next | 1 << arc.2)
    });
    accepting.iter().any(|state| reached >> state & 1 == 1)
}

/// Whether the edges join all the nodes, and have no other ends.
pub fn one_piece(nodes: &[usize], edges: &[(usize, usize)]) -> bool {
    let mut reached: Vec<usize> = nodes.first().copied().into_iter().collect();
    while let Some(&(a, b)) = edges
        .iter()
        .find(|(a, b)| reached.contains(a) != reached.contains(b))
    {
        reached.extend([a, b]);
    }
    nodes.iter().all(|node| reached.contains(node))
        && ends(edges).iter().all(|end| nodes.contains(end))
}

/// Each node, as often as an edge ends at it.
pub fn ends(edges: &[(usize, usize)]) -> Vec<usize> {
    edges.iter().flat_map(|&(a, b)| [a, b]).collect()
}

pub fn one_loop(edges: &[(usize, usize)]) -> bool {
    let ends = ends(edges);
    let degree = |node| ends.iter().filter(|&end| end == node).count();
    !edges.is_empty() && ends.iter().all(|end| degree(end) == 2) && one_piece(&ends, edges)
}
