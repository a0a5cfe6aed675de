; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+sve2p1,+bf16,+i8mm,+f32mm,+f64mm,+sve2-bitperm,+sve2-sha3,+sve2-aes < %s

define <vscale x 1 x ptr> @f(<vscale x 3 x ptr> %0, i64 %1, <vscale x 1 x ptr> %2, i1 %3, <vscale x 8 x i16> %4, ptr %5) {
  br i1 %3, label %7, label %9

7:
  %8 = shufflevector <vscale x 3 x i1> zeroinitializer, <vscale x 3 x i1> poison, <vscale x 3 x i32> zeroinitializer
  br label %9

9:
  %10 = phi <vscale x 3 x i1> [ zeroinitializer, %6 ], [ %8, %7 ]
  %11 = shl <vscale x 3 x i1> zeroinitializer, %10
  %12 = extractelement <vscale x 3 x i1> %11, i64 0
  %13 = zext i1 %12 to i16
  %.splatinsert = insertelement <vscale x 8 x i16> poison, i16 %13, i64 0
  %.splat = shufflevector <vscale x 8 x i16> %.splatinsert, <vscale x 8 x i16> poison, <vscale x 8 x i32> zeroinitializer
  %14 = call { <vscale x 8 x i16>, <vscale x 8 x i16> } @llvm.aarch64.sve.umin.x2.nxv8i16(<vscale x 8 x i16> splat (i16 108), <vscale x 8 x i16> %.splat, <vscale x 8 x i16> %4, <vscale x 8 x i16> splat (i16 16))
  %15 = extractvalue { <vscale x 8 x i16>, <vscale x 8 x i16> } %14, 1
  %16 = extractvalue { <vscale x 8 x i16>, <vscale x 8 x i16> } %14, 0
  %17 = call <vscale x 3 x i16> @llvm.vector.extract.nxv3i16.nxv8i16(<vscale x 8 x i16> %16, i64 0)
  %18 = icmp ne <vscale x 3 x i16> %17, zeroinitializer
  call void @llvm.experimental.vector.histogram.add.nxv3p0.i64(<vscale x 3 x ptr> %0, i64 %1, <vscale x 3 x i1> %18)
  store <vscale x 8 x i16> %15, ptr %5, align 2
  ret <vscale x 1 x ptr> %2
}

declare void @llvm.experimental.vector.histogram.add.nxv3p0.i64(<vscale x 3 x ptr>, i64, <vscale x 3 x i1>) #0

declare { <vscale x 8 x i16>, <vscale x 8 x i16> } @llvm.aarch64.sve.umin.x2.nxv8i16(<vscale x 8 x i16>, <vscale x 8 x i16>, <vscale x 8 x i16>, <vscale x 8 x i16>) #1

declare <vscale x 3 x i16> @llvm.vector.extract.nxv3i16.nxv8i16(<vscale x 8 x i16>, i64 immarg) #2

attributes #0 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(none) }
attributes #2 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
