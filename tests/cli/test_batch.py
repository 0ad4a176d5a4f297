"""batch: tables as people save them."""

import csv
import io
import json
import subprocess

from harness import DATA, PROGRAM, Case, parse_table

TABLE = "grid,block,smem,smem_opt_in\n12,256,0,0\n2000,32x32x2,,\n4,16x16,60000,1\n4,33,60000,0\n"
ANSWERS = [
    ("true", ""),
    ("false", "block-threads"),
    ("true", ""),
    ("false", "shared-memory-opt-in,partial-warp"),
]


class Batch(Case):
    def answers(
        self, table: str | bytes, options: str = "", status: int = 1
    ) -> list[tuple[str, str]]:
        return [
            (row["valid"], row["rules"])
            for row in parse_table(self.out(f"batch {options}", stdin=table, status=status))
        ]

    def test_own_cells_come_first(self) -> None:
        self.assertEqual(
            self.out(
                "batch -d a100 --regs 32 --launch-bounds 0 --smem 0",
                stdin="Block\tnote\n256\ta b\n",
            ),
            "Block\tnote\tvalid\trules\tunchecked\tblocks_per_sm\n256\ta b\ttrue\t\tcoverage,device-memory\t8\n",
        )

    def test_ways_of_saving(self) -> None:
        quoted = "".join(
            ",".join(f'"{cell}"' for cell in line.split(",")) + "\n" for line in TABLE.splitlines()
        )
        forms: list[str | bytes] = [
            TABLE,
            TABLE.replace(",", "\t"),
            TABLE.replace(",", ";"),
            TABLE.replace(",", " , "),
            quoted,
            TABLE.strip(),
            TABLE.replace("\n", "\r\n"),
            TABLE.replace("\n", "\r"),
            TABLE.replace("\n", '\n\n,,,\n# a "note\n'),
            TABLE.replace("\n", ",,\n"),
            "Launches, by grid; 2026\nsep=,\n\n" + TABLE,
            TABLE.upper(),
            TABLE.replace("smem_opt_in", "Smem Opt-In"),
            TABLE.replace(",1\n", ",Yes\n").replace(",0\n", ",FALSE\n"),
            TABLE.replace(",,", ",-,-"),
            TABLE.replace(",,\n", "\n"),
            TABLE.replace("60000", '"60,000"'),
            *(
                TABLE.encode(encoding)
                for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
            ),
        ]
        for form in forms:
            with self.subTest(form):
                self.assertEqual(self.answers(form), ANSWERS)

    def test_options_are_defaults(self) -> None:
        table = 'block,regs,device\n1024,,\n1024,32,\n1024,64,jetson-tx2\n,16,"t4,a100"\n'
        self.assertEqual(
            [valid for valid, _ in self.answers(table, "--regs 128 -b 64 -d h100")],
            ["false", "true", "false", "true"],
        )
        self.assertEqual(
            self.answers("size\n4KiB\nn\n", "--type float -g 1 -b 1024 -D n=1025"),
            [("true", ""), ("false", "coverage")],
        )

    def test_triton(self) -> None:
        table = "num_warps,n_regs,shared\n8,255,0\n16,255,0\n4,32,98304\n4,32,300000\n"
        self.assertEqual(
            self.answers(table, "-d h100"),
            [("true", ""), ("false", "registers"), ("true", ""), ("false", "shared-memory")],
        )
        self.assertEqual(
            self.answers("block,num_warps\n128,4\n128,8\n", status=2), [("true", ""), ("error", "")]
        )

    def test_compiled_files(self) -> None:
        table = f"block,kernel,binary\n256,softmax,\n256,scale,\n64,,{DATA / 'compiled' / 'triton.cubin'}\n"
        self.assertEqual(
            self.answers(table, f"-d h100 --binary {DATA / 'compiled' / 'cuda12.fatbin'}"),
            [("false", "launch-bounds"), ("true", ""), ("false", "required-block")],
        )

    def test_a_bad_row_does_not_stop_the_rest(self) -> None:
        done = self.call(
            "batch",
            status=2,
            stdin='# note\nblock,x\n32,"two\nlines"\nabc\n32,"open\n32,a,b\n3\0,\n2048,"z"\n',
        )
        self.assertEqual(
            [row["valid"] for row in parse_table(done.stdout)],
            ["true", "error", "error", "error", "error", "false"],
        )
        self.assertEqual(
            [row["x"] for row in parse_table(done.stdout)],
            ["two\\nlines", "", '"open', "a,b", "", "z"],
        )
        for message in (
            "line 5: block 'abc'",
            "line 6: a quote is not closed",
            "line 7: it has more cells",
            "line 8: it has a NUL",
        ):
            self.assertIn(message, done.stderr)
        self.assertEqual(done.stderr.count("'x'"), 1)

    def test_tables_that_are_refused(self) -> None:
        self.assertIn("no known column", self.fails("batch", stdin="a,b\n1,2\n"))
        self.assertIn("no block", self.fails("batch", stdin="grid\n1\n"))
        self.assertIn("unknown target", self.fails("batch -d nothing", stdin=TABLE))

    def test_a_line_over_1_mib_ends_the_run(self) -> None:
        longest = "32," + "x" * ((1 << 20) - 3)
        self.assertEqual(self.out("batch", stdin=f"block,x\n{longest}\n64,\n").count("\ttrue\t"), 2)
        done = self.call("batch", stdin=f"block,x\n32,\n{longest}x\n64,\n", status=2)
        self.assertEqual(len(parse_table(done.stdout)), 1)
        self.assertIn("line 3 is longer than 1 MiB", done.stderr)

    def test_csv_has_no_formula(self) -> None:
        cells = ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "\t=1", 'a,"b"', "-5", "-"]
        table = io.StringIO()
        csv.writer(table, quoting=csv.QUOTE_ALL).writerows(
            [["block", "=x"]] + [["32", cell] for cell in cells]
        )
        printed = [
            row[1]
            for row in csv.reader(
                io.StringIO(self.out("batch --format csv", stdin=table.getvalue()))
            )
        ]
        self.assertEqual(printed, ["'=x"] + [f"'{cell}" for cell in cells[:6]] + cells[6:])

    def test_json_is_an_object_for_each_line(self) -> None:
        lines = self.out(
            "batch --json", stdin=b"block,x\n2048,caf\xe9\n?,\n", status=2
        ).splitlines()
        self.assert_holds(
            json.loads(lines[0]),
            {"schema": 1, "valid": False, "line": 2, "cells": {"x": "caf\\xe9"}},
        )
        self.assert_holds(
            json.loads(lines[1]), {"schema": 1, "valid": "error", "blocks_per_sm": None}
        )

    def test_it_works_as_a_coprocess(self) -> None:
        with subprocess.Popen(
            ["timeout", "60", PROGRAM, "batch"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=self.env,
            bufsize=0,
        ) as batch:
            assert batch.stdin and batch.stdout
            for asked, answered in (
                (b"block\n", b"block\tvalid"),
                (b'"32"\r', b"32\ttrue"),
                (b"\n2048\n", b"2048\tfalse"),
            ):
                batch.stdin.write(asked)
                self.assertTrue(batch.stdout.readline().startswith(answered))
