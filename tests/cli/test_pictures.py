"""--draw and --format svg."""

import re
from xml.etree import ElementTree

from harness import Case

SVG = "{http://www.w3.org/2000/svg}"


class Pictures(Case):
    def cells(self, line: str, columns: int = 80, status: int = 0) -> str:
        text = self.out(f"map {line} --draw", env={"COLUMNS": str(columns)}, status=status)
        self.assertLessEqual(max(map(len, text.splitlines())), columns, text)
        return "".join(re.findall(r"(?m)\|.*\|$", text))

    def counts(self, line: str, columns: int = 80, status: int = 0) -> list[int]:
        cells = self.cells(line, columns, status)
        return [cells.count(mark) for mark in "#+.!"]

    def test_a_small_launch_shows_each_thread(self) -> None:
        self.assertEqual(self.counts("-n 100 -b 32"), [100, 0, 28, 0])
        self.assertEqual(self.counts("-n 20x6 -b 8x4"), [120, 0, 72, 0])
        self.assertEqual(self.counts("-n 5x3x3 -b 4x4x2"), [45, 0, 83, 0])
        self.assertEqual(self.counts("-n 20x6 -b 8x4 -g 2x2", status=1), [96, 0, 32, 24])

    def test_a_large_launch_shows_each_block(self) -> None:
        self.assertEqual(self.counts("-n 3000 -b 256"), [11, 1, 0, 0])
        self.assertEqual(self.counts("-n 1000x500 -b 16x16"), [62 * 31, 62 + 32, 0, 0])

    def test_it_fits_any_width(self) -> None:
        for columns in 20, 33, 80, 200:
            for line in (
                "-g 65536 -b 32",
                "-g 256x256 -b 16x16",
                "-g 1x65535 -b 32",
                "-n 99x99x99 -b 8x8x4",
                "-g 9 -b 7",
            ):
                self.assertIn("#", self.cells(line, columns))
            self.assertIn("!", self.cells("-g 1 -b 32 -n 1e9", columns, status=1))

    def test_svg_areas_are_the_threads(self) -> None:
        figure = ElementTree.fromstring(self.out("map -n 20x6 -b 8x4 --format svg"))
        areas: dict[str, int] = {}
        for box in figure.findall(f"{SVG}g[@transform]/{SVG}rect"):
            areas[box.attrib["fill"]] = areas.get(box.attrib["fill"], 0) + int(
                box.attrib["width"]
            ) * int(box.attrib["height"])
        idle, working = sorted(areas.values())
        self.assertEqual(working * 72, idle * 120)

    def test_occupancy_marks_the_point_on_three_curves(self) -> None:
        figure = ElementTree.fromstring(
            self.out("occupancy -b 256 --regs 64 --smem 8KiB -d a100 --format svg")
        )
        points = [
            (float(point.attrib["cx"]), float(point.attrib["cy"]))
            for point in figure.iter(f"{SVG}circle")
        ]
        # 50% of a panel 250 wide and 170 high, at 256/1024, 64/255 and 8192/166912.
        self.assertEqual(points, [(62.5, 85), (62.7, 85), (12.3, 85)])
