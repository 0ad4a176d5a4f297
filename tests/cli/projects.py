"""Small trees of source files, for the tests of what check reads."""

import json
from pathlib import Path
from typing import Any

from harness import Case, run

KERNEL = "__global__ void k(float *p) {}\n"


def launch(block: str | int = 32, before: str = "") -> str:
    return f"{before}\n{KERNEL}static void f(float *p) {{ k<<<1, {block}>>>(p); }}\n"


class Project(Case):
    def setUp(self) -> None:
        super().setUp()
        self.folder = self.folder.resolve()

    def write(self, name: str, content: str | bytes) -> Path:
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        return super().write(name, content)

    def launches(self, *words: str | Path, within: str = ".") -> Any:
        done = run(["check", "--json", *map(str, words)], self.env, cwd=self.folder / within)
        self.assertIn(done.returncode, (0, 1), done.stderr)
        return json.loads(done.stdout)["launches"]

    def sarif_results(self, *words: str | Path) -> Any:
        return json.loads(self.out("check --format sarif", *words, status=None))["runs"][0][
            "results"
        ]

    def files(self, *words: str | Path, within: str = ".") -> list[str]:
        return sorted(each["file"] for each in self.launches(*words, within=within))

    def threads(self, *words: str | Path, within: str = ".") -> Any:
        """Of the only launch."""
        (only,) = self.launches(*words, within=within)
        return only["block"][0]
