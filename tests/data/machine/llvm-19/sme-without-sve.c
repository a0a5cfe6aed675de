// RUN: clang --target=aarch64-linux-gnu -march=armv8-a+sme -O2 -c %s
// EXPECT: miscompile
typedef float v4 __attribute__((vector_size(16)));
__arm_locally_streaming void halve(v4 *p) { *p = *p * 0.5f; }
