; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+sve2 < %s
; RUN: llc -mtriple=riscv64-linux-gnu -mattr=+m,+f,+d,+v < %s

; An operation on splats may be done on a scalar whose type is not legal.
define <vscale x 16 x i8> @divide_a_splat(i8 %n) {
  %one = insertelement <vscale x 16 x i8> poison, i8 %n, i64 0
  %all = shufflevector <vscale x 16 x i8> %one, <vscale x 16 x i8> poison, <vscale x 16 x i32> zeroinitializer
  %r = udiv <vscale x 16 x i8> %all, splat (i8 10)
  ret <vscale x 16 x i8> %r
}

define <vscale x 4 x i32> @masked_tail(ptr %p, i64 %index, i64 %count) {
  %active = call <vscale x 4 x i1> @llvm.get.active.lane.mask.nxv4i1.i64(i64 %index, i64 %count)
  %bytes = call <vscale x 4 x i8> @llvm.masked.load.nxv4i8.p0(ptr %p, i32 1, <vscale x 4 x i1> %active, <vscale x 4 x i8> zeroinitializer)
  %r = sext <vscale x 4 x i8> %bytes to <vscale x 4 x i32>
  ret <vscale x 4 x i32> %r
}

define <vscale x 2 x double> @gather(ptr %base, <vscale x 2 x i32> %indices, <vscale x 2 x i1> %on) {
  %addresses = getelementptr double, ptr %base, <vscale x 2 x i32> %indices
  %r = call <vscale x 2 x double> @llvm.masked.gather.nxv2f64.nxv2p0(<vscale x 2 x ptr> %addresses, i32 8, <vscale x 2 x i1> %on, <vscale x 2 x double> poison)
  ret <vscale x 2 x double> %r
}

define <vscale x 8 x i16> @predicated_add(<vscale x 8 x i16> %a, <vscale x 8 x i16> %b) {
  %below = icmp ult <vscale x 8 x i16> %a, splat (i16 100)
  %sum = add <vscale x 8 x i16> %a, %b
  %r = select <vscale x 8 x i1> %below, <vscale x 8 x i16> %sum, <vscale x 8 x i16> %a
  ret <vscale x 8 x i16> %r
}

define <vscale x 4 x i32> @explicit_length(<vscale x 4 x i32> %a, <vscale x 4 x i1> %on, i32 zeroext %length) {
  %r = call <vscale x 4 x i32> @llvm.vp.mul.nxv4i32(<vscale x 4 x i32> %a, <vscale x 4 x i32> %a, <vscale x 4 x i1> %on, i32 %length)
  ret <vscale x 4 x i32> %r
}

define i1 @any_unordered(<vscale x 4 x float> %a, <vscale x 4 x float> %b) {
  %unordered = fcmp uno <vscale x 4 x float> %a, %b
  %r = call i1 @llvm.vector.reduce.or.nxv4i1(<vscale x 4 x i1> %unordered)
  ret i1 %r
}

define <vscale x 2 x i64> @reversed(ptr %p) {
  %loaded = load <vscale x 2 x i64>, ptr %p, align 8
  %r = call <vscale x 2 x i64> @llvm.vector.reverse.nxv2i64(<vscale x 2 x i64> %loaded)
  ret <vscale x 2 x i64> %r
}

define <4 x i32> @fixed_inside_scalable(<vscale x 4 x i32> %a, <2 x i32> %part) {
  %whole = call <vscale x 4 x i32> @llvm.vector.insert.nxv4i32.v2i32(<vscale x 4 x i32> %a, <2 x i32> %part, i64 2)
  %r = call <4 x i32> @llvm.vector.extract.v4i32.nxv4i32(<vscale x 4 x i32> %whole, i64 0)
  ret <4 x i32> %r
}

define <vscale x 4 x float> @complex_parts(<vscale x 8 x float> %a) {
  %parts = call { <vscale x 4 x float>, <vscale x 4 x float> } @llvm.vector.deinterleave2.nxv8f32(<vscale x 8 x float> %a)
  %real = extractvalue { <vscale x 4 x float>, <vscale x 4 x float> } %parts, 0
  %imaginary = extractvalue { <vscale x 4 x float>, <vscale x 4 x float> } %parts, 1
  %r = fsub <vscale x 4 x float> %imaginary, %real
  ret <vscale x 4 x float> %r
}

define i64 @reduction_loop(ptr %p, i64 %count) {
entry:
  br label %loop
loop:
  %index = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi <vscale x 2 x i64> [ zeroinitializer, %entry ], [ %added, %loop ]
  %address = getelementptr <vscale x 2 x i64>, ptr %p, i64 %index
  %loaded = load <vscale x 2 x i64>, ptr %address, align 8
  %added = add <vscale x 2 x i64> %sum, %loaded
  %next = add i64 %index, 1
  %more = icmp ult i64 %next, %count
  br i1 %more, label %loop, label %done
done:
  %r = call i64 @llvm.vector.reduce.add.nxv2i64(<vscale x 2 x i64> %added)
  ret i64 %r
}

declare <vscale x 4 x i8> @llvm.masked.load.nxv4i8.p0(ptr, i32, <vscale x 4 x i1>, <vscale x 4 x i8>)
declare <vscale x 2 x double> @llvm.masked.gather.nxv2f64.nxv2p0(<vscale x 2 x ptr>, i32, <vscale x 2 x i1>, <vscale x 2 x double>)
