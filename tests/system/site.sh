#!/usr/bin/env bash
# shellcheck source=tests/e2e/lib.bash
source "${0%/*}/../e2e/lib.bash"

# Three nights, in which one finding is new, fixed and reopened.
night() {
  fault "$2"
  sed -i 's/@trigger\*/@\\"trigger*/' "$LANEFUZZ_LLC"
  lanefuzz "${@:3}" &>/dev/null
  expect_status 0 lanefuzz report --out "$1"
  xmllint --noout "$1/junit.xml"
}
sed 's|@trigger|@"trigger</script><img src=x onerror=top.document.title=1>"|' trigger.ll >hostile.ll
cp hostile.ll again.ll
night new on triage hostile.ll again.ll "$data"/crashes/0[0-5].ll
night fixed off retest
night reopened on retest
expect_in "new/$(planted id lanefuzz-work).html" 'onerror='

cp "$root/tests/system/site.html" .
chromium --headless --no-sandbox --disable-gpu --allow-file-access-from-files \
  --disable-background-networking --user-data-dir="$scratch/profile" --virtual-time-budget=20000 \
  --dump-dom "file://$scratch/site.html" >dom 2>/dev/null
expect_in dom '<output>passed</output>'
