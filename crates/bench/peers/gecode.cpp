// Gecode's side of the benchmarks: the models of src/models.rs, and sudoku.
//
//   gecode WORK SIZE-OR-FILE val|bnd|dom COPY-DISTANCE
//
// The answer goes to standard output, and the node count to standard error.
#include <gecode/int.hh>
#include <gecode/minimodel.hh>
#include <gecode/search.hh>

#include <fstream>
#include <iostream>
#include <memory>
#include <string>

using namespace Gecode;

namespace {

IntPropLevel strength;
Search::Options options;
unsigned long nodes = 0;

struct Model : Space {
  IntVarArray x;

  Model(int count, int low, int high) : x(*this, count, low, high) {}
  Model(Model& other) : Space(other) { x.update(*this, other.x); }
  Space* copy() override { return new Model(*this); }

  // Branch and bound minimises the last variable.
  void constrain(const Space& best) override {
    int last = x.size() - 1;
    rel(*this, x[last], IRT_LE, static_cast<const Model&>(best).x[last].val());
  }

  void smallest_domain_first() { branch(*this, x, INT_VAR_SIZE_MIN(), INT_VAL_MIN()); }
};

using Owned = std::unique_ptr<Model>;

Owned queens(int n) {
  auto m = std::make_unique<Model>(n, 0, n - 1);
  distinct(*m, m->x, strength);
  distinct(*m, IntArgs::create(n, 0, 1), m->x, strength);
  distinct(*m, IntArgs::create(n, 0, -1), m->x, strength);
  m->smallest_domain_first();
  return m;
}

Owned square(int n) {
  auto m = std::make_unique<Model>(n * n, 1, n);
  Matrix<IntVarArray> grid(m->x, n, n);
  for (int i = 0; i < n; i++) {
    distinct(*m, grid.row(i), strength);
    distinct(*m, grid.col(i), strength);
  }
  m->smallest_domain_first();
  return m;
}

Owned latin(int n) {
  Owned m = square(n);
  for (int i = 0; i < n; i++) rel(*m, m->x[i], IRT_EQ, i + 1);
  return m;
}

Owned magic(int n) {
  auto m = std::make_unique<Model>(n * n, 1, n * n);
  Matrix<IntVarArray> grid(m->x, n, n);
  int total = n * (n * n + 1) / 2;
  IntVarArgs falling, rising;
  for (int i = 0; i < n; i++) {
    linear(*m, grid.row(i), IRT_EQ, total);
    linear(*m, grid.col(i), IRT_EQ, total);
    falling << grid(i, i);
    rising << grid(n - 1 - i, i);
  }
  linear(*m, falling, IRT_EQ, total);
  linear(*m, rising, IRT_EQ, total);
  distinct(*m, m->x, strength);
  m->smallest_domain_first();
  return m;
}

Owned langford(int n) {
  auto m = std::make_unique<Model>(n, 0, 2 * n - 1);
  IntVarArgs places(m->x);
  for (int k = 0; k < n; k++) {
    // `distinct` refuses a variable that occurs twice, even with offsets.
    IntVar second(*m, 0, 2 * n - 1);
    rel(*m, second == m->x[k] + k + 2, IPL_DOM);
    places << second;
  }
  distinct(*m, places, strength);
  m->smallest_domain_first();
  return m;
}

Owned golomb(int n) {
  auto m = std::make_unique<Model>(n, 0, n * n);
  rel(*m, m->x[0], IRT_EQ, 0);
  IntVarArgs gaps;
  for (int i = 0; i < n; i++) {
    for (int j = i + 1; j < n; j++) {
      IntVar gap(*m, (j - i) * (j - i + 1) / 2, n * n);
      rel(*m, gap == m->x[j] - m->x[i]);
      gaps << gap;
    }
  }
  distinct(*m, gaps, strength);
  rel(*m, gaps[0], IRT_LE, gaps[gaps.size() - 1]);
  branch(*m, m->x, INT_VAR_NONE(), INT_VAL_MIN());
  return m;
}

unsigned long count(Model* model, unsigned long limit = -1) {
  DFS<Model> search(model, options);
  unsigned long found = 0;
  while (found < limit && Owned(search.next())) found++;
  nodes += search.statistics().node;
  return found;
}

int minimum(Model* model) {
  BAB<Model> search(model, options);
  int best = -1;
  while (Owned better{search.next()}) best = better->x[better->x.size() - 1].val();
  nodes += search.statistics().node;
  return best;
}

// The model is built once, and cloned for each puzzle.
void check_sudokus(const char* path) {
  Owned blank = square(9);
  Matrix<IntVarArray> grid(blank->x, 9, 9);
  for (int row = 0; row < 9; row += 3)
    for (int column = 0; column < 9; column += 3)
      distinct(*blank, grid.slice(column, column + 3, row, row + 3), strength);
  blank->status();
  options.clone = false;  // the search takes over each puzzle's space

  const char* verdicts[] = {"none", "unique", "multiple"};
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    if (line.size() < 81) continue;
    auto* puzzle = static_cast<Model*>(blank->clone());
    for (int i = 0; i < 81; i++)
      if (line[i] >= '1' && line[i] <= '9') rel(*puzzle, puzzle->x[i], IRT_EQ, line[i] - '0');
    std::cout << verdicts[count(puzzle, 2)] << '\n';
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 5) {
    std::cerr << "usage: gecode WORK SIZE-OR-FILE val|bnd|dom COPY-DISTANCE\n";
    return 2;
  }
  std::ios::sync_with_stdio(false);
  std::string work = argv[1], level = argv[3];
  int n = std::atoi(argv[2]);
  strength = level == "dom" ? IPL_DOM : level == "bnd" ? IPL_BND : IPL_VAL;
  options.c_d = std::atoi(argv[4]);

  if (work == "sudoku") check_sudokus(argv[2]);
  else if (work == "queens") std::cout << count(queens(n).get()) << '\n';
  else if (work == "latin") std::cout << count(latin(n).get()) << '\n';
  else if (work == "magic") std::cout << count(magic(n).get()) << '\n';
  else if (work == "langford") std::cout << count(langford(n).get()) << '\n';
  else if (work == "golomb") std::cout << minimum(golomb(n).get()) << '\n';
  else {
    std::cerr << "unknown work: " << work << '\n';
    return 2;
  }
  std::cerr << "nodes: " << nodes << '\n';
}
