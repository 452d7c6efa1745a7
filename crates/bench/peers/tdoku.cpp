// Checks each sudoku of a file with tdoku's shared library.
//
//   tdoku LIBRARY FILE
//
// tdoku's own example solves a unique puzzle twice, which would be unfair to it.
#include <dlfcn.h>

#include <cstdint>
#include <fstream>
#include <iostream>
#include <string>

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "usage: tdoku LIBRARY FILE\n";
    return 2;
  }
  std::ios::sync_with_stdio(false);
  void* library = dlopen(argv[1], RTLD_NOW);
  void* entry = library ? dlsym(library, "TdokuSolverDpllTriadSimd") : nullptr;
  if (!entry) {
    std::cerr << dlerror() << '\n';
    return 2;
  }
  auto count = reinterpret_cast<size_t (*)(const char*, size_t, uint32_t, char*, size_t*)>(entry);

  const char* verdicts[] = {"none", "unique", "multiple"};
  size_t nodes = 0;
  std::ifstream file(argv[2]);
  for (std::string line; std::getline(file, line);) {
    if (line.size() < 81) continue;
    line.resize(81);  // a longer line would be taken for pencil marks
    for (char& cell : line)
      if (cell == '0') cell = '.';
    char solution[82];
    size_t guesses = 0;
    std::cout << verdicts[count(line.c_str(), 2, 0, solution, &guesses)] << '\n';
    nodes += guesses;
  }
  std::cerr << "nodes: " << nodes << '\n';
}
