#!/usr/bin/env bash
# shellcheck source=tests/e2e/lib.bash
source "${0%/*}/lib.bash"

: >empty.ll
sed 's/mul/mull/' fine.ll >typo.ll
sed 's/aarch64/x86_64/' fine.ll >foreign.ll
sed 's/</-load=plugin.so </' fine.ll >plugin.ll
tail -n +2 fine.ll >bare.ll
printf 'BC\xc0\xde damaged' >damaged.bc
truncate -s 513M huge.ll
while read -r file cause; do
  expect_status 2 lanefuzz check "$file" fine.ll
  expect_in err "$file: .*$cause"
  expect_in out 'fine.ll: ok'
done <<'CASES'
missing.ll No such file
empty.ll is empty
typo.ll line 4
foreign.ll not aarch64 or riscv64
plugin.ll refused
bare.ll names no target
damaged.bc damaged
huge.ll --max-input-mb
CASES

expect_status 0 lanefuzz check bare.ll -- -mtriple=riscv64 -mattr=+v
for wrong in -mcpu=toaster -mattr=+toast -toast -mtriple=x86_64 -O7; do
  expect_status 2 lanefuzz check fine.ll -- "$wrong"
  expect_status 2 lanefuzz run --runs 1 -- "$wrong"
done
expect_status 2 lanefuzz run --toast
expect_status 2 lanefuzz check --execute --runner ./missing fine.ll
expect_status 2 lanefuzz reduce fine.ll -o small.ll
expect_in err 'does not fail'

{ printf '\xef\xbb\xbf' && sed 's/$/\r/' fine.ll; } >'saved é.ll'
expect_status 0 lanefuzz check --json 'saved é.ll'
expect_equal "$(jq -r '.input + " " + .verdict' out)" 'saved é.ll ok'

mkdir newer && echo 99 >newer/format
for command in run findings retest minimize; do
  expect_status 2 lanefuzz "$command" --dir newer
  expect_in err 'newer: has format 99'
done
expect_status 2 lanefuzz run --dir fine.ll/work

# A full disk, as far as this process can tell.
lanefuzz run --runs 20 --no-triage --dir full &>/dev/null
before=$(find full/corpus -name '*.bc' | wc -l)
run_on_full_disk() { (ulimit -f 1 && exec "$LANEFUZZ" run --runs 500 --dir full) 2>&1 | cat; }
expect_status 2 run_on_full_disk
(($(find full/corpus -name '*.bc' | wc -l) >= before)) || fail 'the corpus shrank'
expect_status 0 lanefuzz export --dir full --out exported
