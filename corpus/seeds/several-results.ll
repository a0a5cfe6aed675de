; RUN: llc -mtriple=aarch64-linux-gnu < %s
; RUN: llc -mtriple=riscv64-linux-gnu -mattr=+m,+f,+d,+v < %s

; In each of these, a combine that assumes result 0 of a node goes wrong.

declare { double, <4 x i32> } @measure(ptr)

define <4 x float> @convert_second_result(ptr %p) {
  %both = call { double, <4 x i32> } @measure(ptr %p)
  %counts = extractvalue { double, <4 x i32> } %both, 1
  %r = sitofp <4 x i32> %counts to <4 x float>
  ret <4 x float> %r
}

define <4 x i32> @carry_as_number(<4 x i32> %a, <4 x i32> %b) {
  %both = call { <4 x i32>, <4 x i1> } @llvm.uadd.with.overflow.v4i32(<4 x i32> %a, <4 x i32> %b)
  %sum = extractvalue { <4 x i32>, <4 x i1> } %both, 0
  %carry = extractvalue { <4 x i32>, <4 x i1> } %both, 1
  %one = zext <4 x i1> %carry to <4 x i32>
  %r = add <4 x i32> %sum, %one
  ret <4 x i32> %r
}

define <8 x i1> @only_the_overflow(<8 x i16> %a, <8 x i16> %b) {
  %both = call { <8 x i16>, <8 x i1> } @llvm.smul.with.overflow.v8i16(<8 x i16> %a, <8 x i16> %b)
  %r = extractvalue { <8 x i16>, <8 x i1> } %both, 1
  ret <8 x i1> %r
}

define <2 x i32> @quotient_and_remainder(<2 x i32> %a, <2 x i32> %b) {
  %quotient = udiv <2 x i32> %a, %b
  %remainder = urem <2 x i32> %a, %b
  %r = xor <2 x i32> %quotient, %remainder
  ret <2 x i32> %r
}

define <8 x i16> @through_the_stack(<8 x i16> %a, i1 %skip) {
entry:
  %slot = alloca <8 x i16>, align 16
  store <8 x i16> %a, ptr %slot, align 16
  br i1 %skip, label %done, label %change
change:
  %ignored = call { double, <4 x i32> } @measure(ptr %slot)
  br label %done
done:
  %r = load <8 x i16>, ptr %slot, align 16
  ret <8 x i16> %r
}
