"""Runs every command and every lit test on the pages of a site, as shown.

Usage: pages.py SITE BIN [FIXED_BIN ID...]

BIN holds the tested LLVM's programs. For each ID, FIXED_BIN holds an LLVM
without that bug and update_llc_test_checks.py, and the test must pass there.
"""

import html
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

FILE = re.compile(r'<a download="([^"]+)">.*?<pre>(.*?)</pre>', re.S)


def run(script, folder, tools):
    """None if it does not end."""
    try:
        return subprocess.run(
            ["bash", "-eo", "pipefail", "-c", "ulimit -t 5 -d 2000000\n"
             + script], cwd=folder, capture_output=True, timeout=60,
            env=os.environ | {"PATH": f"{tools}:{os.environ['PATH']}"})
    except subprocess.TimeoutExpired:
        return None


def succeeds(script, folder, tools):
    ended = run(script, folder, tools)
    assert not ended or ended.returncode not in (126, 127), ended.stderr
    return bool(ended) and ended.returncode == 0


def lit(test, tools):
    lines = re.findall(r"(?m)^; RUN: (.*)", test.read_text())
    return succeeds("\n".join(lines).replace("%s", test.name), test.parent,
                    tools)


def problems(page, folder, tools, fixed, counts):
    files = {name: html.unescape(text)
             for name, text in FILE.findall(page.read_text())}
    for name, text in files.items():
        (folder / name).write_text(text + "\n")
    is_wrong_code = "<h2>Code</h2>" in page.read_text()
    for name in {"bug.sh", "bug-c.sh"} & {*files}:
        counts[name] += 1
        if succeeds(files[name], folder, tools) != is_wrong_code:
            yield f"{name} does not end as the page says"
    if "demo.sh" in files:
        counts["demo.sh"] += 1
        ended = run(files["demo.sh"], folder, tools)
        right = files["demo.sh"].rsplit("#", 1)[1].strip().replace("?", ".")
        if not (folder / "demo").exists() or (
                ended and ended.returncode == 0
                and re.fullmatch(right, ended.stdout.decode().strip())):
            yield "the demo shows nothing"
    for test in folder.glob("*-*.ll"):
        counts["lit tests"] += 1
        if lit(test, tools):
            yield "the lit test passes"
        if fixed:
            counts["lit tests of fixed bugs"] += 1
            test.write_text(re.sub(r"(?m)^.*WRONG.*\n", "", test.read_text()))
            if not (succeeds(f"update_llc_test_checks.py {test.name}", folder,
                             fixed) and lit(test, fixed)):
                yield "the lit test fails where the bug is fixed"


def main(site, tools, fixed=None, *fixed_ids):
    counts, failed = Counter(), False
    for page in sorted(Path(site).glob("*.html")):
        if "<dd>confirmed</dd>" not in page.read_text():
            continue
        with tempfile.TemporaryDirectory() as folder:
            for problem in problems(page, Path(folder), tools,
                                    page.stem in fixed_ids and fixed, counts):
                print(f"{page}: {problem}", flush=True)
                failed = True
    print(*(f"{name}: {count}" for name, count in sorted(counts.items())),
          sep=", ")
    sys.exit(failed)


if __name__ == "__main__":
    main(*sys.argv[1:])
