#!/usr/bin/env bash
# Whole programs, which the reference cannot run.
# shellcheck source=tests/e2e/lib.bash
source "${0%/*}/lib.bash"
[[ -x ${llc%/*}/clang ]] || skip

# Its body is that of main(), after a call that only the C library can answer.
program() {
  printf '#include <stdio.h>\n#include <stdlib.h>\n#include "one.h"\nint main(int n, char **v) {\n' >"$1"
  printf '  int one = (int)strtol(ONE, 0, 10) + n - 1 + !getenv;\n%s\n}\n' "$2" >>"$1"
}
mkdir headers
echo '#define ONE "1"' >headers/one.h
judged() {
  lanefuzz check --json "$@" --target=aarch64-linux-gnu -O2 -I headers | jq -r '.verdict + " " + (.executed | tostring)' || true
}

program right.c 'printf("%d %f\n", one * 3, one / 4.0);'
expect_equal "$(judged right.c --)" 'ok true'
expect_equal "$(judged right.c -- -flto -mspeculative-load-hardening)" 'ok true'

for triple in aarch64-unknown-linux-musl aarch64-none-elf riscv64-unknown-linux-musl; do
  expect_status 0 lanefuzz check --json right.c -- "--target=$triple" -O2 -I headers
  expect_equal "$(jq -r .verdict out)" ok
done

program undefined.c 'int big = 2147483647 - !one; printf("%d\n", big + one > big);'
expect_equal "$(judged undefined.c --)" 'unsupported false'

# A sanitized build that takes too long shows nothing.
echo '__attribute__((constructor)) static void spin(void) { for (volatile int on = 1; on;); }' >spin.h
cat >slow-clang <<SCRIPT
#!/usr/bin/env bash
[[ " \$* " != *" -fsanitize="* ]] || set -- -include $scratch/spin.h "\$@"
exec ${llc%/*}/clang "\$@"
SCRIPT
chmod +x slow-clang
expect_equal "$(judged --clang ./slow-clang undefined.c -- | cut -d' ' -f1)" cannot-tell

# A program can change nothing outside itself.
program writer.c "FILE *f = fopen(\"$scratch/written\", \"w\"); printf(\"%d\", f && one); return system(\"touch $scratch/started\") == 0;"
expect_equal "$(judged writer.c --)" 'ok true'
[[ ! -e written && ! -e started ]] || fail 'it was not confined'

# This compiler changes the constant when it optimizes.
program wrong.c 'printf("%d\n", one * one ^ 12345);'
cat >wrapper <<SCRIPT
#!/usr/bin/env bash
[[ \$1 != --version ]] || exec ${llc@Q} --version
if [[ " \$* " == *" -O0 "* ]]; then exec ${llc@Q} "\$@"; fi
sed s/12345/54321/ | ${llc@Q} "\$@"
SCRIPT
chmod +x wrapper
expect_status 0 lanefuzz reduce --json --llc ./wrapper --clang "${llc%/*}/clang" wrong.c -o small.ll -- \
  --target=aarch64-linux-gnu -O2 -I headers
expect_equal "$(jq -r '.verdict + " " + (.instructions <= 2 | tostring)' out)" 'miscompile true'
