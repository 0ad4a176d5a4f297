"""check's baseline: what it accepts, its file, and fingerprints."""

import json
import os
import shutil
from typing import Any

from harness import DATA, Case

HEADING = "# cudacfg baseline, version 1\n"
KERNEL = "__global__ void k(float *p) {}\n"
BAD = "k<<<1, 2048>>>(p);"
TALL = "k<<<dim3(1, n), 32>>>(p);"


def program(*launches: str) -> str:
    """Each launch has a function of its own, so that none guards another."""
    return KERNEL + "".join(
        f"void f{i}(float *p, int n) {{ {launch} }}\n" for i, launch in enumerate(launches)
    )


class Baseline(Case):
    def save(self, *launches: str) -> str:
        self.write("a.cu", program(*launches))
        self.out("check a.cu --write-baseline saved")
        return (self.folder / "saved").read_text(encoding="utf-8")

    def results(self, options: str, status: int | None = None) -> Any:
        log = self.out(f"check {options} --format sarif", status=status)
        return json.loads(log)["runs"][0]["results"]

    def new(self, *launches: str) -> list[int]:
        """Which of these launches, from 0, the saved baseline does not accept."""
        self.write("a.cu", program(*launches))
        results = self.results("a.cu --baseline saved --strict")
        self.out("check a.cu --baseline saved --strict", status=1 if results else 0)
        return [r["locations"][0]["physicalLocation"]["region"]["startLine"] - 2 for r in results]


class Matching(Baseline):
    def test_every_kind_of_entry(self) -> None:
        shutil.copytree(DATA / "baselines", self.folder, dirs_exist_ok=True)
        self.assertEqual(len(self.results("sample.cu --all", 1)), 7)
        self.assertEqual(self.results("sample.cu --all --strict --baseline version-1", 0), [])

    def test_an_accepted_error_hides_no_new_caller(self) -> None:
        code = """__global__ void k() {}
            static void start(int n) { k<<<1, n>>>(); }
            void fixed() { start(2048); }
            """
        self.write("a.cu", code)
        self.out("check a.cu --write-baseline saved")
        self.out("check a.cu --baseline saved --strict")
        self.write("a.cu", code + "void added(int rows) { start(rows * 8); }")
        self.assertIn("<= ", self.out("check a.cu --baseline saved --strict", status=1))

    def test_moved_lines_and_launches(self) -> None:
        launches = [BAD, TALL, "k<<<dim3(1, 2 * n), 32>>>(p);", "k<<<1, 4096>>>(p);"]
        saved = self.save(*launches)
        moved = ["\n\n  " + launch for launch in reversed(launches)]
        self.assertEqual(self.new(*moved), [])
        self.assertEqual(self.save(*moved), saved)

    def test_thresholds(self) -> None:
        for form, better, saved, worse in [
            ("k<<<dim3(1, n * {}), 32>>>(p);", 2, 4, 8),
            ("k<<<n / {}, 32>>>(p);", 128, 256, 512),
            ("k<<<1, {}>>>(p);", 1056, 2048, 4096),
        ]:
            with self.subTest(form):
                self.save(form.format(saved))
                self.assertEqual(self.new(form.format(better)), [])
                self.assertEqual(self.new(form.format(worse)), [0])

    def test_a_threshold_too_large_to_count(self) -> None:
        launch = "k<<<dim3(1, (a >> 50) * (b >> 50) * (c >> 50) + 1), 32>>>(p);"
        self.write("a.cu", KERNEL + "void f(float *p, long a, long b, long c) {" + launch + "}")
        self.out("check a.cu --write-baseline saved")
        self.assertIn(
            f"breaks at {2**127 - 1}", (self.folder / "saved").read_text(encoding="utf-8")
        )
        self.out("check a.cu --baseline saved --all --strict")

    def test_only_the_surplus_is_new(self) -> None:
        wider, narrower = "k<<<dim3(1, n / 2 + 1), 32>>>(p);", "k<<<dim3(1, n * 2), 32>>>(p);"
        self.save(TALL, TALL)
        self.assertEqual(self.new(TALL), [])
        self.assertEqual(self.new(TALL, TALL, TALL), [2])
        self.assertEqual(self.new(wider, TALL, TALL), [0])
        self.assertEqual(self.new(TALL, narrower, TALL), [1])
        self.assertEqual(self.new(TALL, BAD), [1])

    def test_a_milder_entry_accepts_no_graver_one(self) -> None:
        for launch, grave, mild in (TALL, "condition", "quiet"), (BAD, "error", "warning"):
            self.write("saved", self.save(launch).replace(f"\t{grave}\t", f"\t{mild}\t"))
            self.assertEqual(self.new(launch), [0])

    def test_a_condition_that_became_quiet(self) -> None:
        self.save("k<<<1, 32, n>>>(p);")
        self.write("a.cu", program("k<<<1, 32, n / 32768>>>(p);"))
        self.assertEqual(len(self.results("a.cu --all")), 1)
        self.assertEqual(self.results("a.cu --all --baseline saved"), [])

    def test_another_file_of_the_same_name(self) -> None:
        self.save(BAD)
        (self.folder / "b").mkdir()
        self.write("b/a.cu", program(BAD))
        self.assertEqual(len(self.results(". --baseline saved", 1)), 1)

    def test_spellings_folders_and_a_moved_checkout(self) -> None:
        for folder in "old/src", "old/ci":
            (self.folder / folder).mkdir(parents=True)
        self.write("old/src/a.cu", program(BAD))
        (first,) = self.results("old")
        self.out("check old --write-baseline old/ci/saved")
        self.assertIn("\n../src/a.cu\t", (self.folder / "old/ci/saved").read_text(encoding="utf-8"))
        (self.folder / "old").rename(self.folder / "new")
        (self.folder / "link").symlink_to("new/src")
        self.write("new/src/a.cu", "\n" + program(BAD))
        for path in "new", "./new//ci/../src/a.cu", "link", "link/../src", f"{self.folder}/new":
            self.out(f"check {path} --baseline new/ci/saved")
            (result,) = self.results(path)
            self.assertEqual(result["partialFingerprints"], first["partialFingerprints"])
        done = self.shell("cd new/src && cudacfg check a.cu --baseline ../ci/saved")
        self.assertEqual(done.returncode, 0, done.stdout)

    def test_fingerprints_are_distinct_and_in_the_file(self) -> None:
        saved = self.save(BAD, BAD, TALL, TALL)
        prints = {each["partialFingerprints"]["cudacfg/v1"] for each in self.results("a.cu")}
        self.assertEqual(prints, {line.split("\t")[-1] for line in saved.splitlines()[1:]})
        self.assertEqual(len(prints), 4)


class Writing(Baseline):
    def test_lines(self) -> None:
        lines = self.save(TALL, BAD, "k<<<n / 256, 32>>>(p);").splitlines()
        self.assertEqual(lines[0] + "\n", HEADING)
        self.assertEqual(
            [line.split("\t")[:-1] for line in lines[1:]],
            [
                ["a.cu", "k", "condition", "grid-dimension", "n <= 65535", "breaks at 65536"],
                ["a.cu", "k", "condition", "zero-dimension", "n >= 256", "at least 256"],
                ["a.cu", "k", "error", "block-threads", "-", "off by 1024"],
            ],
        )

    def test_nothing_to_save(self) -> None:
        self.assertEqual(self.save("k<<<1, 32>>>(p);"), HEADING)
        self.assertEqual(self.new(BAD), [0])

    def test_any_file_name(self) -> None:
        names = [" a.cu", "t\tb\n.cu", "c\\x41.cu", "é.cu", "\udcff.cu", "<<<<<<< .cu", "#.cu"]
        for name in names:
            self.write(name, program(BAD))
        self.out("check . --write-baseline saved")
        lines = (self.folder / "saved").read_bytes().split(b"\n")[1:-1]
        self.assertEqual((len(lines), lines), (len(names), sorted(lines)))
        self.out("check . --baseline saved")

    def test_the_old_baseline_is_ignored(self) -> None:
        saved = self.save(BAD)
        for old in "saved", "missing":
            self.out(f"check a.cu --baseline {old} --write-baseline saved --strict")
            self.assertEqual((self.folder / "saved").read_text(encoding="utf-8"), saved)

    def test_mode_and_links(self) -> None:
        (self.folder / "ci").mkdir()
        (self.folder / "saved").symlink_to("ci/real")
        self.assertIn("\n../a.cu\t", self.save(BAD))
        real = self.folder / "ci/real"
        self.assertEqual(real.stat().st_mode, (self.folder / "a.cu").stat().st_mode)
        real.chmod(0o640)
        self.save(TALL)
        self.assertEqual(real.stat().st_mode & 0o777, 0o640)
        self.assertTrue((self.folder / "saved").is_symlink())
        self.out("check a.cu --strict --baseline ci/real")

    def test_failures_leave_the_old_one(self) -> None:
        saved = self.save(BAD)
        self.write("a.cu", program(TALL))
        before = sorted(os.listdir(self.folder))
        done = self.call("check a.cu missing.cu --write-baseline saved", status=2)
        self.assertIn("saved was not written", done.stderr)
        full = self.shell("ulimit -f 0; cudacfg check a.cu --write-baseline saved")
        self.assertEqual(full.returncode, 3)
        self.assertIn("cannot write saved: File too large", full.stdout)
        self.assertIn("No such file", self.fails("check a.cu --write-baseline no/saved", status=3))
        self.assertEqual((self.folder / "saved").read_text(encoding="utf-8"), saved)
        self.assertEqual(sorted(os.listdir(self.folder)), before)

    def test_what_may_be_replaced(self) -> None:
        for old in "", "\n", HEADING + "damaged\n", "<<<<<<< HEAD\r\n" + HEADING:
            self.write("saved", old.encode("utf-16"))
            self.assertTrue(self.save(BAD).startswith(HEADING))
        self.assertIn("a.cu: it is no baseline", self.fails("check a.cu --write-baseline a.cu"))
        self.assertEqual((self.folder / "a.cu").read_text(encoding="utf-8"), program(BAD))
        os.mkfifo(self.folder / "pipe")
        for name in ".", "pipe", "-":
            for option in "--write-baseline", "--baseline":
                self.assertIn("regular file", self.fails(f"check a.cu {option} {name}"))


class Reading(Baseline):
    def test_as_editors_save_it(self) -> None:
        self.write("é.cu", program(BAD, TALL))
        self.out("check é.cu --write-baseline saved")
        text = (self.folder / "saved").read_text(encoding="utf-8")
        for content in [
            text.encode("utf-8-sig"),
            text.replace("\n", "\r\n").encode("utf-16"),
            text.encode("utf-16-be"),
            ("\n" + text.replace("\n", " \t\n\n")).encode(),
            text.rstrip().encode(),
        ]:
            self.write("saved", content)
            self.out("check é.cu --baseline saved --strict")

    def test_damage_is_named_before_any_source_is_read(self) -> None:
        line = self.save(BAD).splitlines()[1]
        for content, message in [
            ("", "it is empty"),
            (line, "line 1: it is no baseline"),
            (HEADING.replace("1", "2"), "line 1: its version is 2"),
            (HEADING + "\r\n<<<<<<< HEAD\n", "line 3: a merge left a conflict"),
            (HEADING + line.replace("\t", " "), "line 2: an entry has 7 fields"),
            (HEADING + line[:-1], "line 2: '[0-9a-f]{15}' is no fingerprint"),
            (HEADING + line.replace("error", "eror"), "line 2: 'eror' is no kind"),
            (HEADING + line.replace("1024", "1k"), "line 2: 'off by 1k' is not"),
            (HEADING + "src\\" + line, "line 2: its path has a"),
            (HEADING + line + "\0", "line 2: it has a NUL byte"),
        ]:
            self.write("saved", content)
            self.assertRegex(
                self.fails("check no.cu --baseline saved"), f"^.*saved: {message}.*\n$"
            )
        self.assertIn("none: No such file", self.fails("check a.cu --baseline none"))

    def test_many_entries(self) -> None:
        line = self.save(BAD).splitlines()[1] + "\n"
        self.write("saved", HEADING + "".join(f"{i % 2 * i or '.'}/{line}" for i in range(100000)))
        self.assertEqual(self.new(*[BAD] * 1000, TALL), [1000])
