"""check on several threads. CI runs this under ThreadSanitizer too."""

import contextlib
import os
import pty
import subprocess
import time

from harness import DATA, PROGRAM
from projects import Project, launch


class Threads(Project):
    def test_the_output_does_not_turn_on_them(self) -> None:
        paths = [DATA / "projects", DATA / "source" / "forms", DATA / "source" / "kernels"]
        for form in "--all --json", "--format sarif", "":
            runs = [self.call(f"check {form} -j {jobs}", *paths, status=1) for jobs in (1, 2, 7)]
            self.assertEqual(len({(each.stdout, each.stderr) for each in runs}), 1)

    def test_faults_come_in_the_order_of_the_files(self) -> None:
        names = [f"{i:02}.cu" for i in range(24)]
        for name in names:
            self.write(name, "#if 1\n")
        lines = self.call("check -j 8", *names, status=2).stderr.splitlines()
        self.assertEqual([line.split(":")[1].strip() for line in lines], names)

    def test_a_pipe_is_read_once(self) -> None:
        self.write("a.cpp", "int threads() { return 2048; }\n")
        code = launch("threads()", before="int threads();")
        self.assertIn("block-threads", self.out("check -j 2 a.cpp -", stdin=code, status=1))

    def test_a_terminal_is_told_the_file(self) -> None:
        """Progress is shown after a second, for which a slow pipe makes it wait."""
        self.write("b.cu", launch())
        os.mkfifo(self.folder / "a.cu")
        ours, theirs = pty.openpty()
        with subprocess.Popen(
            [PROGRAM, "check", "-j1", "a.cu", "b.cu"],
            cwd=self.folder,
            env=self.env,
            stdout=subprocess.DEVNULL,
            stderr=theirs,
        ):
            with open(self.folder / "a.cu", "w", encoding="utf-8") as pipe:
                time.sleep(1.1)
                pipe.write(launch())
        os.close(theirs)
        shown = ""
        with open(ours, "rb", buffering=0) as terminal, contextlib.suppress(OSError):
            while piece := terminal.read(4096):
                shown += piece.decode()
        self.assertRegex(shown, r"(?s)\rchecking: +\d+% a\.cu.*\r\x1b\[K$")
