#!/usr/bin/env bash
# Nothing is lost, and nothing untrue is said. A second argument picks one case.
# shellcheck source=tests/e2e/lib.bash
source "${0%/*}/lib.bash"

fault off
fault on
replay=(run --runs 1 --no-seeds)

# Puts a file into the corpus of ./work, on an LLVM without the faults.
store() {
  fault off
  lanefuzz import "$1" --dir work &>/dev/null
  fault on
}

# Writes an llc to $1 that runs the commands $2, with the input in $ir, and then ./llc-on.
wrap_llc() {
  # shellcheck disable=SC2016 # The script expands these.
  printf '#!/usr/bin/env bash\n[[ $1 != --version ]] || exec ./llc-on "$1"\nir=$(cat)\n%s\nexec ./llc-on "$@" <<<"$ir"\n' "$2" >"$1"
  chmod +x "$1"
}

test_minimize_keeps_what_fails() {
  sed 's/12345/7/; s/wrong/w/' wrong.ll >right.ll
  for file in trigger.ll wrong.ll fine.ll right.ll; do store "$file"; done
  expect_status 0 lanefuzz minimize --dir work --max-inputs 1
  expect_status 0 lanefuzz export --dir work --out kept
  expect_equal "$(grep -ho '@[a-z]*' kept/* | sort | paste -sd' ')" '@trigger @wrong'
}

test_a_broken_compiler_is_an_error() {
  wrap_llc broken 'exit 1'
  expect_status 2 lanefuzz "${replay[@]}" --baseline ./broken --fail-on regression
  expect_in err 'broken: cannot compile a trivial input'
  expect_status 2 lanefuzz "${replay[@]}" --llc ./broken
  expect_status 2 lanefuzz triage trigger.ll --baseline ./broken
  expect_status 2 lanefuzz bisect trigger.ll --llc ./broken
  expect_status 125 lanefuzz bisect trigger.ll --git --llc ./broken
  LANEFUZZ_LLC=./broken expect_status 2 lanefuzz triage trigger.ll
}

test_the_original_stands_in_for_a_lost_reduction() {
  expect_status 0 lanefuzz triage trigger.ll --dir work
  id=$(planted id work)
  for mender in retest run; do
    rm "work/findings/$id"/reduced.*
    expect_status 0 lanefuzz show "$id" --dir work
        expect_in out 'not reduced yet'
    expect_status 0 lanefuzz report --dir work --out site
    expect_in err 'reduced.* is gone'
    if [[ $mender == run ]]; then
      expect_status 0 lanefuzz "${replay[@]}" --dir work
    else
      expect_status 0 lanefuzz retest --dir work --json
      expect_equal "$(jq -r .retest out)" fails
    fi
    expect_status 1 lanefuzz check "work/findings/$id/reduced.ll"
  done
}

test_a_truncated_input_is_named() {
  store fine.ll
  truncate -s 500 work/corpus/*
  damaged=$(echo work/corpus/*)
  expect_status 0 lanefuzz "${replay[@]}" --dir work --json
  expect_in err "skipping $damaged"
  expect_equal "$(jq .unreadable out)" 1
}

test_a_new_finding_says_when_it_was_seen() {
  store trigger.ll
  expect_status 0 lanefuzz "${replay[@]}" --dir work --json
  seen='select(.id) | [.first_seen, .first_llvm, .last_seen, .last_llvm]'
  expect_equal "$(jq -c "$seen" out)" "$(lanefuzz findings --dir work --json | jq -c "$seen")"
}

test_a_slow_input_reopens_no_hang() {
  store endless.ll
  expect_status 0 lanefuzz triage endless.ll --dir work --timeout 20ms --time 1m
  expect_in out hang
  fault off
  expect_status 0 lanefuzz retest --dir work
  FAULT=slow expect_status 0 lanefuzz "${replay[@]}" --dir work --timeout 100ms --fail-on reopened
  fault on
  expect_status 1 lanefuzz "${replay[@]}" --dir work --timeout 20ms --fail-on reopened
}

test_a_replayed_input_is_executed() {
  store wrong.ll
  expect_status 1 lanefuzz "${replay[@]}" --dir work --baseline ./llc-off --fail-on regression
  expect_in out 'Wrong result of xor'
}

test_llc_gets_the_limits_that_were_asked_for() {
  # shellcheck disable=SC2016 # The script expands these.
  wrap_llc spy '[[ $ir != *@trigger* ]] || cat /proc/self/limits >limits'
  LANEFUZZ_LLC=./spy expect_status 0 lanefuzz triage trigger.ll --dir work --timeout 50 --memory-mb 8000
  expect_in limits 'Max cpu time +10[0-9]{2} '
  expect_in limits 'Max data size +10[0-9]{9} '
}

test_llc_dumps_no_core_even_to_a_pipe() {
  [[ $(ulimit -Hc) != 0 ]] || return 0
  wrap_llc spy 'cat /proc/self/limits >limits'
  LANEFUZZ_LLC=./spy expect_status 0 lanefuzz triage trigger.ll --dir work
  expect_in limits 'Max core file size +1 '
}

test_a_reduction_that_kills_its_job_is_given_up() {
  store trigger.ll
  # shellcheck disable=SC2016 # The script expands these.
  wrap_llc killer '[[ $ir != *@trigger* || $ir == *add*mul* ]] || kill -KILL $PPID'
  LANEFUZZ_LLC=./killer expect_status 0 lanefuzz "${replay[@]}" --dir work
  expect_equal "$(grep -c 'a job died' err)" 2
  LANEFUZZ_LLC=./killer expect_status 0 lanefuzz "${replay[@]}" --dir work
  expect_equal "$(grep -c 'a job died' err)" 0
}

test_slurm_is_asked_for_time_and_memory() {
  mkdir -p cluster
  printf '#!/bin/sh\necho "$*" >>submitted\necho 1\n' >cluster/sbatch
  printf '#!/bin/sh\necho 64000\n' >cluster/sinfo
  chmod +x cluster/*
  submit() { rm -f submitted && PATH=$PWD/cluster:$PATH expect_status 0 "$root/scripts/slurm.sh" "$@"; }
  submit --jobs 4 --time 1h30m
  expect_in submitted '--time 120 .*--mem 6144M.*lanefuzz-shard'
  submit --time 6h --sbatch --mem-per-cpu=1G -- --time=90
  expect_in submitted '--time 32 .*--mem-per-cpu=1G.*lanefuzz-shard'
  ! grep -q -- '--mem ' submitted || fail 'asked for memory twice'
}

test_a_hang_does_not_starve_a_short_run() {
  store endless.ll
  for _ in 1 2; do
    expect_status 0 lanefuzz run --json --dir work --time 6s --timeout 1s
    expect_equal "$(tail -n 1 out | jq '.runs > 50')" true
  done
}

test_triage_of_a_large_module_stores_its_finding_before_a_signal() {
  {
    head -n 1 wrong.ll
    for number in {1..2000}; do sed "1d; s/@wrong/@f$number/; s/12345/$number/" wrong.ll; done
    sed 1d wrong.ll
  } >large.ll
  "$LANEFUZZ" triage large.ll --dir work >out 2>err &
  await compgen -G 'work/findings/*/original.ll'
  kill -TERM $! 2>/dev/null || true
  wait $! || true
  expect_equal "$(lanefuzz findings --json --dir work | jq -r .verdict)" miscompile
}

for case in ${2:-$(compgen -A function test_)}; do
  echo "$case"
  rm -rf work
  fault on
  "$case"
done
