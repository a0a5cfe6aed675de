; RUN: llc -mtriple=riscv64-linux-gnu -mattr=+m,+f,+d,+v < %s

define i64 @first_faulting_load(ptr %p, ptr %out, i64 %length) {
  %both = call { <vscale x 8 x i8>, i64 } @llvm.riscv.vleff.nxv8i8.i64(<vscale x 8 x i8> poison, ptr %p, i64 %length)
  %bytes = extractvalue { <vscale x 8 x i8>, i64 } %both, 0
  store <vscale x 8 x i8> %bytes, ptr %out, align 1
  %r = extractvalue { <vscale x 8 x i8>, i64 } %both, 1
  ret i64 %r
}

define <vscale x 2 x i32> @two_lengths(<vscale x 2 x i32> %a, <vscale x 2 x i32> %b, i64 %length) {
  %sum = call <vscale x 2 x i32> @llvm.riscv.vadd.nxv2i32.nxv2i32.i64(<vscale x 2 x i32> poison, <vscale x 2 x i32> %a, <vscale x 2 x i32> %b, i64 %length)
  %r = call <vscale x 2 x i32> @llvm.riscv.vsub.nxv2i32.nxv2i32.i64(<vscale x 2 x i32> %b, <vscale x 2 x i32> %sum, <vscale x 2 x i32> %a, i64 2)
  ret <vscale x 2 x i32> %r
}

declare { <vscale x 8 x i8>, i64 } @llvm.riscv.vleff.nxv8i8.i64(<vscale x 8 x i8>, ptr, i64)
