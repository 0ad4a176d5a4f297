"""What release a7ca7dd answered, it must go on answering."""

import json
import shlex
from typing import Any

from harness import DATA, Case, parse_table, run

WORDING = {"block_reason", "fix_steps", "sources"}
# The release promised one more block where the step gives several.
CORRECTED = {"next_step": "blocks_per_sm"}
# A later release may find more, and know more products.
GROWING = {"findings", "fits_on"}


class Promise(Case):
    def keeps(self, now: Any, then: Any, key: str = "") -> None:
        if then == "*" or key in WORDING:
            return
        if isinstance(then, dict):
            for name, value in then.items():
                self.assertIn(name, now)
                self.keeps(now[name], "*" if CORRECTED.get(key) == name else value, name)
        elif key == "findings" and isinstance(then, list):
            rules = {finding["rule"] for finding in then}
            self.keeps([finding for finding in now if finding["rule"] in rules], then)
        elif key in GROWING:
            old, new = (each.split(",") if isinstance(each, str) else each for each in (then, now))
            self.assertLessEqual(set(old) - {""}, set(new))
        elif isinstance(then, list):
            self.assertEqual(len(now), len(then), key)
            for item_now, item_then in zip(now, then):
                self.keeps(item_now, item_then)
        else:
            self.assertEqual(now, then, key)

    @staticmethod
    def variables(script: str) -> dict[str, str]:
        pairs = (word.partition("=") for word in shlex.split(script))
        return {name.removeprefix("CUDACFG_").lower(): value for name, _, value in pairs}

    def compare(self, args: str, now: str, then: Any) -> None:
        if "--json" in args:
            texts = now.splitlines() if args.startswith("batch") else [now] * bool(now)
            self.keeps([json.loads(text) for text in texts], then)
        elif "--format sh" in args:
            self.keeps(self.variables(now), self.variables(then))
        elif "--format csv" in args:
            # A column keeps its place too, for cut and awk.
            self.assertTrue(now.startswith(then.partition("\n")[0]), now)
            self.keeps(parse_table(now, ","), parse_table(then, ","))
        else:
            self.assertEqual(now, then)

    def test_recorded_answers(self) -> None:
        lines = (DATA / "release" / "answers.jsonl").read_text().splitlines()
        self.assertGreater(len(lines), 150)
        for recorded in map(json.loads, lines):
            with self.subTest(recorded["args"]):
                words = shlex.split(recorded["args"])
                done = run(words, self.env, recorded["stdin"].encode(), DATA)
                self.assertEqual(done.returncode, recorded["exit"], done.stderr)
                self.compare(recorded["args"], done.stdout, recorded["stdout"])
