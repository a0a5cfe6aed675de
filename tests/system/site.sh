#!/usr/bin/env bash
# shellcheck source=tests/e2e/lib.bash
source "${0%/*}/../e2e/lib.bash"

quoted_fault() {
  fault "$1"
  sed -i 's/@trigger\*/@\\"trigger*/' "$LANEFUZZ_LLC"
}
# A night that only replays, with the fault "on" or "off". Its site is the folder $1.
night() {
  quoted_fault "$2"
  expect_status 0 "$root/scripts/nightly.sh" --dir "$3" --out "$1" --batch "$1" --jobs 1 --fail-on never \
    -- --runs 1 --no-seeds
  xmllint --noout "$1/junit.xml"
}
sed 's|@trigger|@"trigger</script><img src=x onerror=top.document.title=1>"|' trigger.ll >hostile.ll
sed 's/add </sub </' hostile.ll >again.ll

fault off
for work in first later compared; do
  expect_status 0 lanefuzz import hostile.ll again.ll --dir $work
done
expect_status 0 lanefuzz triage "$data"/crashes/0[0-5].ll --dir first --batch new
night new on first
expect_in "new/$(planted id first).html" 'onerror='

night before off later
night regressed on later
night stays on later
expect_status 0 lanefuzz link "$(planted id later)" https://example.org/issues/7 --dir later
night filed on later
night fixed off later
night reopened on later
expect_status 0 lanefuzz mute "$(planted id later)" --why 'Not ours' --dir later
night muted on later

# The same bugs as on the first night, and a baseline that has them too.
quoted_fault on
cp "$LANEFUZZ_LLC" old-llc
expect_status 0 lanefuzz run --dir compared --runs 1 --no-seeds --baseline ./old-llc --fail-on never
expect_status 0 lanefuzz report --dir compared --out none

cp "$root/tests/system/site.html" .
chromium --headless --no-sandbox --disable-gpu --allow-file-access-from-files \
  --disable-background-networking --user-data-dir="$scratch/profile" --virtual-time-budget=60000 \
  --dump-dom "file://$scratch/site.html" >dom 2>/dev/null
expect_in dom '<output>passed</output>'
