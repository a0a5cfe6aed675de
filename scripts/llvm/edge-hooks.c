// Lets LLVM's own tools link against the instrumented libraries. The sanitizer
// runtime has these hooks too, but its signal handlers would change how llc
// fails.

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
void __sanitizer_cov_8bit_counters_init(void) {}
void __sanitizer_cov_pcs_init(void) {}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
