"""Runs one job of a workflow, with folders for GitHub's cache and artifacts.

Usage: actions.py WORKFLOW JOB RUN_ID [matrix.NAME=VALUE | INPUT=VALUE]...

The inputs replace those that the workflow gives our action. The job's files go
to jobs/, and the cache and the artifacts to github/. SIGTERM cancels the job:
the running step is killed, and only those marked always() follow.
"""

import fnmatch
import glob
import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import yaml

ROOT = Path(__file__).resolve().parents[2]
STORE = Path("github").resolve()


class Job:
    def __init__(self, name, run, context):
        self.run, self.context = run, context
        self.workspace = Path("jobs", f"{run}-{name}").resolve()
        self.workspace.mkdir(parents=True)
        self.is_failing, self.process = False, None
        signal.signal(signal.SIGTERM, self.cancel)

    def cancel(self, *_):
        self.is_failing = True
        os.killpg(self.process.pid, signal.SIGKILL)

    def fill(self, text):
        return re.sub(r"\$\{\{ *(\S+) *\}\}",
                      lambda name: self.context[name[1]], str(text))

    def is_due(self, step):
        condition = step.get("if", "True")
        if self.is_failing and "always()" not in condition:
            return False
        condition = re.sub(r"inputs\.[\w-]+",
                           lambda name: repr(self.context[name[0]]), condition)
        return eval(condition.replace("always()", "True")
                    .replace("&&", "and").replace("||", "or"), {})

    def perform(self, steps, inputs):
        for step in filter(self.is_due, steps):
            given = {name.replace("-", "_"): self.fill(value)
                     for name, value in step.get("with", {}).items()}
            used = step.get("uses", "")
            if used.startswith("./"):
                self.use_action(used, step["with"], inputs)
            elif used:
                name = re.fullmatch(r"actions/(.*)@v\d+", used)[1]
                getattr(self, re.sub(r"\W", "_", name))(**given)
            # The machine of the test stands in for the container.
            elif not step["run"].startswith("apt-get"):
                self.shell(step)

    def use_action(self, folder, given, inputs):
        path = self.workspace / folder
        action = yaml.safe_load((path / "action.yml").read_text())
        assert {*given, *inputs} <= {*action["inputs"]}
        for name, about in action["inputs"].items():
            self.context[f"inputs.{name}"] = inputs.get(
                name, self.fill(given.get(name, about["default"])))
        os.environ["GITHUB_ACTION_PATH"] = str(path)
        self.perform(action["runs"]["steps"], {})

    def shell(self, step):
        variables = {name: self.fill(value)
                     for name, value in step.get("env", {}).items()}
        self.process = subprocess.Popen(
            ["bash", "-eo", "pipefail", "-c", step["run"]], cwd=self.workspace,
            start_new_session=True, env=os.environ | variables | {
                "GITHUB_RUN_ID": self.run, "GITHUB_REF_NAME": "main",
                "GITHUB_REPOSITORY": "owner/name",
                "GITHUB_STEP_SUMMARY": str(self.workspace / "summary.md")})
        self.is_failing |= self.process.wait() != 0

    def checkout(self, path=".", fetch_depth=None, repository=None):
        """Only the checkout of LLVM asks for history."""
        target = self.workspace / path
        if fetch_depth:
            subprocess.run(["git", "clone", "--quiet", "--depth", fetch_depth,
                            Path("llvm").resolve().as_uri(), target],
                           check=True)
        else:
            shutil.copytree("scripts", target / "scripts")
            shutil.copy(ROOT / "action.yml", target)

    def cache_restore(self, path, key, restore_keys):
        saved = sorted(STORE.glob(f"cache/{restore_keys}*"),
                       key=lambda each: (each.name == key,
                                         each.stat().st_ctime))
        if saved:
            shutil.copytree(saved[-1], self.workspace / path)

    def cache_save(self, path, key):
        """Fails on a key that is taken."""
        shutil.copytree(self.workspace / path, STORE / "cache" / key)

    def upload_artifact(self, name, path, overwrite, retention_days=None):
        """An artifact keeps no modes."""
        target = STORE / "artifacts" / self.run / name
        for each in map(Path, glob.glob(str(self.workspace / path))):
            if each.is_dir():
                shutil.copytree(each, target, copy_function=shutil.copyfile)
            else:
                target.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(each, target / each.name)

    def download_artifact(self, pattern, path, merge_multiple):
        for each in (STORE / "artifacts" / self.run).iterdir():
            if fnmatch.fnmatch(each.name, pattern):
                shutil.copytree(each, self.workspace / path,
                                dirs_exist_ok=True)


def main(workflow, name, run, *settings):
    values = dict(each.split("=", 1) for each in settings)
    matrix = {key: values.pop(key) for key in [*values] if "matrix." in key}
    job = Job("-".join([name, *matrix.values()]), run, matrix | {
        "github.run_id": run, "github.run_attempt": "1", "github.token": "-"})
    job.perform(yaml.safe_load(Path(workflow).read_text())
                ["jobs"][name]["steps"], values)
    sys.exit(job.is_failing)


if __name__ == "__main__":
    main(*sys.argv[1:])
