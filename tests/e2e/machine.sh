#!/usr/bin/env bash
# Code that breaks a promise to the machine or to its caller is wrong.
# shellcheck source=tests/e2e/lib.bash
source "${0%/*}/lib.bash"

if [[ $llvm == 19.1.7 ]]; then
  expect_verdicts "$data"/machine/llvm-19/* "$data"/unjudged/llvm-19/*
fi
expect_verdicts "$data"/machine/right-*.ll
[[ $llvm == 22.1.8 ]] || exit 0
expect_verdicts "$data"/machine/*.{ll,c}
expect_status 1 lanefuzz check "$data/unjudged/second-run-line.ll"

# Each line of bugs.tsv plants a fault in the assembly of one input.
cat >llc <<'SCRIPT'
#!/usr/bin/env bash
[[ " $* " == *" -filetype=obj "* ]] || exec "$llc" "$@"
words=" $* "
[[ $words =~ -mtriple=([^ ]+) ]] && machine=("-triple=${BASH_REMATCH[1]}" -mattr=+all)
[[ $words != *riscv* ]] || machine[1]='-mattr=+m,+a,+f,+d,+v' machine[2]=-target-abi=lp64d
code=$("$llc" "${@/#-filetype=obj/-filetype=asm}") || exit
[[ $code == *lanefuzz_entry* ]] || code=$(sed -E "$BUG" <<<"$code")
exec "${llc/llc/llvm-mc}" "${machine[@]}" -filetype=obj <<<"$code"
SCRIPT
chmod +x llc
while IFS=$'\t' read -r name bug; do
  expect_status 0 lanefuzz check "$data/machine/planted/$name.ll"
  expect_in out ': ok$'
  BUG=$bug expect_status 1 lanefuzz check --llc ./llc "$data/machine/planted/$name.ll"
  expect_in out ': miscompile: '
done <"$data/machine/planted/bugs.tsv"
