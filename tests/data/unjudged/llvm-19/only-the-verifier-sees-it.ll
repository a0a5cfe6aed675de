; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+sha3 < %s
; EXPECT: verifier
define <1 x i64> @mix_word(<1 x i64> %a, <1 x i64> %b) {
  %x = xor <1 x i64> %a, %b
  %l = shl <1 x i64> %x, <i64 13>
  %r = lshr <1 x i64> %x, <i64 51>
  %o = or <1 x i64> %l, %r
  ret <1 x i64> %o
}
