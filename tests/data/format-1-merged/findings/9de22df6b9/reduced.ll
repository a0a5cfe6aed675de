; RUN: llc -mtriple=aarch64-linux-gnu < %s

define i32 @f(<32 x i8> %a0, <32 x i8> %a1) {
bb0:
  %v0 = call { <32 x i8>, <32 x i1> } @llvm.uadd.with.overflow.v32i8(<32 x i8> %a0, <32 x i8> %a1)
  %v1 = extractvalue { <32 x i8>, <32 x i1> } %v0, 1
  %v2 = bitcast <32 x i1> %v1 to i32
  ret i32 %v2
}

declare { <32 x i8>, <32 x i1> } @llvm.uadd.with.overflow.v32i8(<32 x i8>, <32 x i8>) #0

attributes #0 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
