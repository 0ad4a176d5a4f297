"""Runs the program as a user would, in a folder and an environment of the test's own."""

import csv
import io
import json
import os
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT / "tests" / "data"
PROGRAM = Path(os.environ.get("CUDACFG", ROOT / "build" / "cudacfg")).resolve()

Variables = dict[str, str]


def run(
    words: list[str], env: Variables, stdin: bytes = b"", cwd: Path | None = None
) -> "subprocess.CompletedProcess[str]":
    done = subprocess.run(
        [PROGRAM, *words],
        input=stdin,
        env=env,
        cwd=cwd,
        capture_output=True,
        timeout=300,
        check=False,
    )
    stdout, stderr = (
        stream.decode(errors="surrogateescape") for stream in (done.stdout, done.stderr)
    )
    return subprocess.CompletedProcess(words, done.returncode, stdout, stderr)


def parse_table(text: str, delimiter: str = "\t") -> list[dict[str, str]]:
    quoting = csv.QUOTE_MINIMAL if delimiter == "," else csv.QUOTE_NONE
    return list(csv.DictReader(io.StringIO(text), delimiter=delimiter, quoting=quoting))


def read_table(path: Path) -> list[dict[str, str]]:
    return parse_table(path.read_text(encoding="utf-8"))


class Case(unittest.TestCase):
    """`line` is split as a shell would; `words` follow it as they are."""

    sees_gpu = False
    maxDiff = 4000

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        dropped = {"CUDACFG_DEVICE", "COLUMNS", "NO_COLOR"}
        self.env = {name: value for name, value in os.environ.items() if name not in dropped}
        self.env["XDG_CACHE_HOME"] = folder.name
        self.env["PATH"] = f"{PROGRAM.parent}:{os.environ['PATH']}"
        if not self.sees_gpu:
            self.env["CUDA_VISIBLE_DEVICES"] = ""

    def write(self, name: str, content: str | bytes) -> Path:
        path = self.folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def call(
        self,
        line: str,
        *words: str | Path,
        status: int | None = 0,
        stdin: str | bytes = b"",
        env: Variables | None = None,
    ) -> "subprocess.CompletedProcess[str]":
        done = run(
            shlex.split(line) + [str(word) for word in words],
            {**self.env, **(env or {})},
            stdin.encode() if isinstance(stdin, str) else stdin,
            self.folder,
        )
        self.assertIn(
            done.returncode,
            (0, 1, 2) if status is None else (status,),
            f"{done.args}\n{done.stdout[:2000]}{done.stderr[:2000]}",
        )
        return done

    def out(
        self,
        line: str,
        *words: str | Path,
        status: int | None = 0,
        stdin: str | bytes = b"",
        env: Variables | None = None,
    ) -> str:
        return self.call(line, *words, status=status, stdin=stdin, env=env).stdout

    def json(self, line: str, *words: str | Path, status: int | None = 0) -> Any:
        return json.loads(self.out(line, *words, "--json", status=status))

    def fails(
        self,
        line: str,
        *words: str | Path,
        status: int = 2,
        stdin: str | bytes = b"",
        env: Variables | None = None,
    ) -> str:
        """Checks that there is no answer, and returns the message."""
        done = self.call(line, *words, status=status, stdin=stdin, env=env)
        self.assertEqual(done.stdout, "")
        return done.stderr

    def shell(self, script: str) -> "subprocess.CompletedProcess[str]":
        return subprocess.run(
            ["bash", "-c", script],
            env=self.env,
            cwd=self.folder,
            text=True,
            check=False,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )

    def assert_holds(self, actual: Any, expected: Any) -> None:
        """Like assertEqual, but an object may have more keys."""
        if isinstance(expected, dict) and isinstance(actual, dict):
            for key, value in expected.items():
                self.assertIn(key, actual)
                self.assert_holds(actual[key], value)
        else:
            self.assertEqual(actual, expected)
