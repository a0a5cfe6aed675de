#!/usr/bin/env bash
# Kills a campaign, its jobs, their children and their emulators at random, and
# fills its disk once. KILLS and SEED choose how often and which.
# shellcheck source=tests/e2e/lib.bash
source "${0%/*}/lib.bash"

kills=${KILLS:-20}
RANDOM=${SEED:-1}
fault off
lanefuzz import trigger.ll --dir work &>/dev/null
fault on
: >recorded

# In a session of its own, which all of its descendants stay in.
start() {
  : >err
  setsid "$LANEFUZZ" run --json --jobs 2 --time 10h --seed "$RANDOM" --dir work >>announced 2>err &
  main=$!
  await grep Fuzzing err
}

everyone() { pgrep --session "$main" --runstates R,S,D,T "$@"; }
all_gone() { ! everyone; }

# After the campaign has ended with the status $1.
check() {
  local status=0
  wait "$main" 2>/dev/null || status=$?
  ((status == $1)) || fail "the campaign ended with $status: $(cat err)"
  await all_gone
  expect_status 0 lanefuzz findings --json --all --dir work
  [[ ! -s err ]] || fail "$(cat err)"
  jq -r '.id, .merged[]' out | sort -u >listed
  jq -Rr 'fromjson? | .id // empty' announced | sort -u - recorded | comm -23 - listed >lost
  [[ ! -s lost ]] || fail "lost $(cat lost)"
  mv listed recorded
  jq -r .reproducer out | xargs -r grep -L '^define' >lost || true
  [[ ! -s lost ]] || fail "damaged $(cat lost)"
}

candidates() {
  case $1 in
  campaign) echo "$main" ;;
  job) everyone --parent "$main" ;;
  emulator) everyone qemu ;;
  child) everyone | grep -vxFf <(echo "$main" && everyone --parent "$main" && everyone qemu) ;;
  esac
}

start
await grep Planted announced
kinds=(campaign job job child child child emulator emulator)
declare -A killed
for ((done = 0; done < kills;)); do
  sleep "0.$((RANDOM % 9 + 1))"
  kind=${kinds[RANDOM % ${#kinds[@]}]} pick=$RANDOM
  kill -0 "$main" || fail "the campaign ended by itself: $(cat err)"
  mapfile -t victims < <(candidates "$kind")
  if ((${#victims[@]} == 0)) || ! kill -KILL "${victims[pick % ${#victims[@]}]}" 2>/dev/null; then continue; fi
  done=$((done + 1)) killed[$kind]=$((${killed[$kind]:-0} + 1))
  if [[ $kind == campaign ]]; then
    check 137
    start
  fi
done

# Every write goes to a draft that is named after its process, and this device
# is always full.
pkill -STOP --session "$main"
for process in $(everyone); do
  for folder in work/{corpus,runs,intrinsics} work/findings/*; do
    ln -s /dev/full "$folder/.draft-$process" 2>/dev/null || true
  done
done
pkill -CONT --session "$main"
await grep 'No space left' err
check 2
find work -type l -delete

start
kill -TERM "$main"
check 0
for kind in "${!killed[@]}"; do echo "Killed ${killed[$kind]}: $kind"; done
echo "Kept $(wc -l <recorded) findings."
