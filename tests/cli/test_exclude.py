"""check --exclude, with answers from git."""

import shutil
import subprocess
import unittest

from projects import Project, launch

FILES = [
    "a.cu",
    "a_test.cu",
    "gen/a.cu",
    "lib.cu/b.cu",
    "src/a.cu",
    "src/b_test.cu",
    "src/gen/a.cu",
    "src/gen/deep/c.cu",
    "src/lib.cu",
    "two words/!x.cu",
]


class Exclude(Project):
    def setUp(self) -> None:
        super().setUp()
        for name in FILES:
            self.write(name, launch())

    def left_out(self, *patterns: str) -> list[str]:
        kept = self.files(".", *(f"--exclude={each}" for each in patterns))
        return sorted(set(FILES) - {name.removeprefix("./") for name in kept})

    @unittest.skipUnless(shutil.which("git"), "needs git")
    def test_agrees_with_git(self) -> None:
        subprocess.run(["git", "init", "-q"], cwd=self.folder, check=True)
        for patterns in [
            *["a.cu", "/a.cu", "gen", "gen/", "/gen", "/gen/", "src/gen", "gen/a.cu", "*_test.cu"],
            *["lib.cu", "lib.cu/", "src/*.cu", "src/*", "*/a.cu", "**/a.cu", "src/**", "**/gen/**"],
            *["src/**/a.cu", "src/**/", "**/**/deep", "src/**.cu", "?.cu", "[!a]*.cu", "**", "**/"],
            *["two words", "\\!x.cu", "A.CU", "*.cu|!a.cu", "!a.cu|*.cu", "src|!src/a.cu"],
            *["src/*|!src/gen", "src/**|!src/gen/a.cu", "/*|!/src", "*|!*/|!c.cu", "gen|!/gen"],
        ]:
            self.write(".gitignore", patterns.replace("|", "\n"))
            git = subprocess.run(
                ["git", "-c", "core.excludesFile=", "check-ignore", *FILES],
                cwd=self.folder,
                capture_output=True,
                text=True,
                check=False,
            )
            with self.subTest(patterns):
                self.assertEqual(self.left_out(*patterns.split("|")), git.stdout.splitlines())

    def test_patterns_as_a_shell_completes_them(self) -> None:
        for pattern in ("./gen", "./gen/", f"{self.folder}/gen", f"../{self.folder.name}/gen"):
            self.assertEqual(self.left_out(pattern), ["gen/a.cu"], pattern)

    def test_any_spelling_of_a_named_file(self) -> None:
        (self.folder / "deep").symlink_to("src/gen/deep")
        for path in ("src/a.cu", "./src//a.cu", "gen/../src/a.cu", "deep/../../a.cu"):
            for spelling in (path, f"{self.folder}/{path}"):
                done = self.call("check a.cu --exclude /src/a.cu", spelling)
                self.assertIn("1 launch:", done.stdout)
                self.assertIn(f"{spelling} is left out by --exclude", done.stderr)

    def test_folders_above_do_not_count(self) -> None:
        self.assertEqual(self.files("c.cu", "--exclude", "gen", within="src/gen/deep"), ["c.cu"])
        for patterns in (["src", "deep"], ["/deep"]):
            words = [f"--exclude={each}" for each in patterns]
            self.assertEqual(self.files("../src/gen", *words, within="gen"), ["../src/gen/a.cu"])

    def test_an_excluded_header_is_read_and_not_judged(self) -> None:
        self.write("vendor/lib/size.h", launch(2048, "#define SIZE 96").replace(" f(", " g("))
        self.write("b.cu", '#include "lib/size.h"\nvoid f() { k<<<1, SIZE>>>(0); }')
        self.assertEqual(self.threads("b.cu", "vendor", "--exclude", "vendor"), 96)

    def test_nothing_left(self) -> None:
        self.assertIn("leaves no file", self.call("check src --exclude *.cu").stderr)
        for pattern in ("", "!", "/"):
            self.assertIn("names no file", self.fails("check . --exclude", pattern))
