#!/usr/bin/env bash
# shellcheck source=tests/e2e/lib.bash
source "${0%/*}/lib.bash"

fault off
lanefuzz import trigger.ll --dir work &>/dev/null
fault on

# In a session of its own, which all of its descendants stay in.
setsid "$LANEFUZZ" run --json --jobs 2 --dir work >announced 2>/dev/null &
main=$!
await grep Planted announced
expect_status 2 lanefuzz run --dir work
expect_in err 'is in use'
kill -KILL "$main"
all_gone() { ! pgrep --session "$main" --runstates R,S,D; }
await all_gone

lanefuzz findings --json --dir work >listed
for id in $(jq -r .id announced); do
  expect_in listed "$id"
done

"$LANEFUZZ" run --json --jobs 2 --dir work >out 2>err &
await grep Fuzzing err
kill -TERM $!
wait $! || fail 'SIGTERM did not end the run cleanly'
tail -n 1 out | jq -e '.findings > .new_findings' >/dev/null || fail "$(cat out)"
