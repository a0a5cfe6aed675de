// The built-in corpus, from corpus/seeds/.

#ifndef LANEFUZZ_CORPUS_SEEDS_H
#define LANEFUZZ_CORPUS_SEEDS_H

#include "ir/Input.h"

#include <vector>

namespace lanefuzz {

/// Each function of each seed file, once for each of the file's RUN lines.
std::vector<Input> builtInSeeds();

} // namespace lanefuzz

#endif // LANEFUZZ_CORPUS_SEEDS_H
