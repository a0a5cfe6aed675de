// Lets LLVM's own tools link against the instrumented libraries. The sanitizer
// runtime has these hooks too, but its signal handlers would change how llc
// fails.
//
// If $LANEFUZZ_EDGES names a file, a tool that succeeds marks its edges there.
// The file has a 32-bit word for each edge: its address once a tool has taken
// it, and 0 until then. The tools are linked at a fixed, low address.

#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

struct Edge {
  uintptr_t Address;
  uintptr_t Flags;
};

static const uint8_t *Counters;
static const struct Edge *Edges;
static size_t EdgeCount;

static void markEdges(int Status, void *Path) {
  if (Status != 0)
    return;
  const size_t Size = EdgeCount * sizeof(uint32_t);
  const int File = open(Path, O_RDWR | O_CREAT, 0666);
  if (File < 0 || ftruncate(File, (off_t)Size) != 0)
    abort();
  uint32_t *Marks = mmap(0, Size, PROT_READ | PROT_WRITE, MAP_SHARED, File, 0);
  if (Marks == MAP_FAILED)
    abort();
  for (size_t Index = 0; Index < EdgeCount; ++Index)
    if (Counters[Index] && !Marks[Index])
      Marks[Index] = Edges[Index].Address;
}

// Each object calls these at start-up, with the tables of the whole program.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
void __sanitizer_cov_8bit_counters_init(const uint8_t *Begin) {
  Counters = Begin;
}

void __sanitizer_cov_pcs_init(const struct Edge *Begin,
                              const struct Edge *End) {
  char *Path = Edges ? 0 : getenv("LANEFUZZ_EDGES");
  if (Path)
    on_exit(markEdges, Path);
  Edges = Begin;
  EdgeCount = End - Begin;
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
