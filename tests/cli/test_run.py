"""run, from the recorder to the report, over a pretended CUPTI."""

import json
import os
import signal
import subprocess
import unittest
from typing import Any

from harness import PROGRAM, ROOT, Case

PRETENDED = PROGRAM.parent / "tests" / "pretended-program"
GOOD = "b,100,256,0,0,5"
TALL = "b,65536,256,0,1,2"


class AnyProgram(Case):
    def test_the_program_keeps_what_is_its_own(self) -> None:
        done = self.call("run -- sh -c 'cat; echo \"$0\"; exit 7' --json", status=7, stdin="in\n")
        self.assertEqual(done.stdout, "in\n--json\n")
        self.assertRegex(done.stderr, "no launch was seen|nothing could be watched")
        script = "grep -E '^Sig(Blk|Ign)' /proc/self/status; ls /proc/self/fd"
        self.assertEqual(
            self.shell(f'cudacfg run -o r -- bash -c "{script}" 2>/dev/null').stdout,
            self.shell(script).stdout,
        )

    def test_exit_status(self) -> None:
        self.call("run true")
        self.call("run --strict true", status=1)
        self.call("run -- sh -c 'kill -9 $$'", status=137)
        self.assertIn("absent", self.fails("run ./absent", status=127))
        self.fails("run", self.write("text", ""), status=126)
        self.assertIn("needs a program", self.fails("run"))
        self.assertIn("no/file", self.fails("run -o no/file -- touch made"))
        self.assertFalse((self.folder / "made").exists())

    def test_a_signal_is_passed_on(self) -> None:
        script = "trap 'exit 9' TERM; echo ready; while sleep 0.05; do :; done"
        with subprocess.Popen(
            [PROGRAM, "run", "-o", os.devnull, "sh", "-c", script], stdout=subprocess.PIPE
        ) as run:
            assert run.stdout
            run.stdout.readline()
            run.send_signal(signal.SIGTERM)
            self.assertEqual(run.wait(60), 9)


@unittest.skipUnless(PRETENDED.exists(), "built without CUDA")
class Pretended(Case):
    def setUp(self) -> None:
        super().setUp()
        (self.folder / "libcupti.so.13").symlink_to(PRETENDED.parent / "libcuda.so.1")
        self.env["LD_LIBRARY_PATH"] = str(self.folder)

    def report(self, launches: str, options: str = "", status: int = 1) -> Any:
        return json.loads(
            self.call(f"run --json {options} -- {PRETENDED} {launches}", status=status).stderr
        )

    def test_each_launch_counts_once(self) -> None:
        report = self.report(f"{GOOD} d,7,32,0,0,3", status=0)
        self.assertEqual([each["count"] for each in report["launches"]], [5, 3])
        self.assert_holds(
            report["launches"][0],
            {
                "grid": [1, 100, 1],
                "result": "cudaSuccess",
                "kernel": {"name": "scale<float>", "regs": 128},
            },
        )
        self.assertIs(report["valid"], True)

    def test_refusals_by_each_route(self) -> None:
        for launch, rule, result in [
            (TALL, "grid-dimension", "cudaErrorInvalidValue"),
            ("r,1,2048,0,9,1", "block-threads", "cudaErrorInvalidConfiguration"),
            ("b,1,1024,0,701,1", "registers", "cudaErrorLaunchOutOfResources"),
            ("d,1,32,100001,1,1", "shared-memory-opt-in", "CUDA_ERROR_INVALID_VALUE"),
        ]:
            (refused,) = self.report(launch)["launches"]
            self.assertEqual((refused["findings"][0]["rule"], refused["result"]), (rule, result))
            lines = (ROOT / "tests" / "support" / "pretended_program.c").read_text().splitlines()
            self.assertEqual(refused["origin"]["function"], "main")
            self.assertIn("pretend_launch(", lines[refused["origin"]["line"] - 1])

    def test_text(self) -> None:
        text = self.call(f"run {PRETENDED} {GOOD} {TALL} b,60000,33,0,0,1", status=1).stderr
        self.assertEqual(text.count("cudacfg: refused: scale<float><<<dim3(1, 65536), 256>>>"), 1)
        for part in (
            "error[grid-dimension]",
            "fix:",
            "grid.y 60000 of 65535",
            "8 launches; 2 refused",
        ):
            self.assertIn(part, text)
        self.assertNotIn("partial-warp", text)
        self.assertRegex(self.call(f"run --all {PRETENDED} {GOOD}").stderr, "25% +registers")

    def test_it_is_told_at_once(self) -> None:
        script = f"{PRETENDED} {TALL}; for i in $(seq 600); do grep -q refused r && exit; sleep 0.1; done; exit 9"
        self.call("run -o r -- sh -c", script, status=1)

    def test_a_kill_loses_nothing(self) -> None:
        report = self.report(f"{GOOD} {TALL} kill", status=137)
        self.assertEqual([each["count"] for each in report["launches"]], [5, 2])

    def test_child_processes(self) -> None:
        script = f"for i in 1 2 3 4; do {PRETENDED} {GOOD} {TALL} & done; wait"
        report = json.loads(self.call("run --json -- sh -c", script, status=1).stderr)
        self.assertEqual(sorted(each["count"] for each in report["launches"]), [8, 20])

    def test_disagreements_are_said(self) -> None:
        for launch, calls in ("b,1,32,0,1,1", "valid"), ("b,70000,32,0,0,1", "invalid"):
            text = self.call(f"run {PRETENDED} {launch}", status=1).stderr
            self.assertIn(f"though cudacfg calls the launch {calls}", text)

    def test_other_gpus(self) -> None:
        text = self.call(f"run -d t4,a100 {PRETENDED} b,1,32,90000,0,1", status=1).stderr
        self.assertIn("T4 would refuse", text)
        self.assertNotIn("A100", text.split("error")[0])

    def test_batch_reads_the_table(self) -> None:
        for name in "csv", "tsv":
            self.call(f"run --format {name} -o r {PRETENDED} {GOOD} b,1,1024,0,701,1", status=1)
            rows = self.out("batch r -d h100 --json", status=1).splitlines()
            self.assertEqual([json.loads(row)["valid"] for row in rows], [True, False])

    def test_many_distinct_launches(self) -> None:
        text = self.call(f"run {PRETENDED} b,1,32,0,0,90000,1 {TALL}", status=1).stderr
        self.assertIn("90002 launches; 2 refused", text)
        self.assertIn("counted but not judged", text)

    def test_nothing_watched_is_not_valid(self) -> None:
        for variable in "PRETEND_PROFILER", "CUDA_INJECTION64_PATH":
            done = self.call(f"run --json {PRETENDED} {TALL}", env={variable: "1"})
            self.assertIsNone(json.loads(done.stderr)["valid"])
            done = self.call(f"run {PRETENDED} {TALL}", env={variable: "1"})
            self.assertIn("nothing could be watched", done.stderr)

    def test_the_channel_is_private(self) -> None:
        text = self.out("run -- sh -c 'stat -c \"%a %n\" $CUDACFG_CHANNEL'")
        self.assertEqual(text.split()[0], "700")
        self.assertFalse(os.path.exists(text.split()[1]))
