"""The generated completions, in the shells themselves."""

import shlex
import shutil
import unittest

from harness import PROGRAM, Case

SCRIPTS = PROGRAM.parent / "completions"

EXPECTED = {
    "cudacfg val": "validate",
    "cudacfg grid --per-t": "--per-thread",
    "cudacfg validate -d rtx-pro-6000-m": "rtx-pro-6000-max-q",
    "cudacfg device jetson-th": "jetson-thor",
    "cudacfg map --format sv": "svg",
    "cudacfg expl": "explain",
    "cudacfg explain grid-d": "grid-dimension",
    "cudacfg explain skip": "skipped-launch",
    "cudacfg grid --ignore partial": "partial-warp",
    "cudacfg check kern": "kernel.cu",
    "cudacfg check -p compile_c": "compile_commands.json",
}


class Completions(Case):
    def setUp(self) -> None:
        super().setUp()
        for name in "kernel.cu", "compile_commands.json":
            self.write(name, "")

    def test_bash(self) -> None:
        more = {
            "cudacfg grid -d t4,l40s": "t4,l40s",
            "cudacfg grid --format = js": "json",
            "cudacfg grid --dra": "",
            "cudacfg check --ignore coverage,tail": "coverage,tail-guard",
            "cudacfg check --ignore skip": "",
        }
        for line, expected in {**EXPECTED, **more}.items():
            done = self.shell(
                f"source {SCRIPTS}/cudacfg; COMP_WORDS=({line}); COMP_CWORD={len(line.split()) - 1}\n"
                '_cudacfg; echo "${COMPREPLY[*]}"'
            )
            self.assertEqual(done.stdout, expected + "\n")

    @unittest.skipUnless(shutil.which("fish"), "needs fish")
    def test_fish(self) -> None:
        for line, expected in EXPECTED.items():
            script = f"source {SCRIPTS}/cudacfg.fish; complete -C '{line}'"
            self.assertEqual(
                self.shell(f"fish --no-config -c {shlex.quote(script)}").stdout.split()[0], expected
            )

    @unittest.skipUnless(shutil.which("zsh"), "needs zsh")
    def test_zsh(self) -> None:
        """zsh completes only in its line editor, so this types into one; the command just echoes."""
        script = "zmodload zsh/zpty; zpty editor zsh -f\n"
        script += f"zpty -w editor 'fpath=({SCRIPTS} $fpath); autoload compinit; compinit -uD; cudacfg() {{ echo got/$@[-1]/end }}'\n"
        for line in EXPECTED:
            script += f"zpty -w editor $'{line}\\t'\n"
        script += "zpty -w editor exit; zpty -r editor\n"
        printed = self.shell(
            f"TERM=xterm timeout 60 zsh -f {self.write('type.zsh', script)}"
        ).stdout
        for expected in EXPECTED.values():
            self.assertIn(f"got/{expected}/end", printed)
