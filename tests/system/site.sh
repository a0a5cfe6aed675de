#!/usr/bin/env bash
# shellcheck source=tests/e2e/lib.bash
source "${0%/*}/../e2e/lib.bash"

fault on
sed 's|@trigger|@"trigger</script><img src=x onerror=top.document.title=1>"|' trigger.ll >hostile.ll
sed -i 's/@trigger\*/@\\"trigger*/' "$LANEFUZZ_LLC"
lanefuzz triage hostile.ll "$data"/crashes/0[0-5].ll &>/dev/null
expect_status 0 lanefuzz report --out site
xmllint --noout site/junit.xml
expect_in "site/$(planted id lanefuzz-work).html" 'onerror='

cp "$root/tests/system/site.html" .
chromium --headless --no-sandbox --disable-gpu --allow-file-access-from-files \
  --disable-background-networking --user-data-dir="$scratch/profile" --virtual-time-budget=20000 \
  --dump-dom "file://$scratch/site.html" >dom 2>/dev/null
expect_in dom '<output>passed</output>'
