; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+bf16 < %s
; EXPECT: miscompile
define <4 x i16> @convert_if_tagged(<4 x i32> %tag, <4 x i32> %x) {
  %e = icmp eq <4 x i32> %tag, <i32 70001, i32 512345, i32 9087, i32 333111>
  %all = call i1 @llvm.vector.reduce.and.v4i1(<4 x i1> %e)
  %f = uitofp <4 x i32> %x to <4 x bfloat>
  %b = bitcast <4 x bfloat> %f to <4 x i16>
  %r = select i1 %all, <4 x i16> %b, <4 x i16> zeroinitializer
  ret <4 x i16> %r
}
declare i1 @llvm.vector.reduce.and.v4i1(<4 x i1>)
