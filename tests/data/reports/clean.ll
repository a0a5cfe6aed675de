; RUN: llc -mtriple=riscv64 -mattr=+v < %s
define <vscale x 4 x i16> @square(<vscale x 4 x i16> %lanes) {
  %product = mul <vscale x 4 x i16> %lanes, %lanes
  ret <vscale x 4 x i16> %product
}
