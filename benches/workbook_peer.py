"""With a CSV file and a workbook, writes the one as the other. With a workbook alone, only loads its sheet."""

import csv
import sys

import xlsxwriter  # type: ignore[import-not-found, import-untyped, unused-ignore]
from python_calamine import CalamineWorkbook  # type: ignore[import-not-found, import-untyped, unused-ignore]


def write(source: str, target: str) -> None:
    with open(source, newline="") as rows, xlsxwriter.Workbook(target) as workbook:
        sheet = workbook.add_worksheet()
        for place, cells in enumerate(csv.reader(rows)):
            sheet.write_row(place, 0, [int(cell) if cell.isdigit() else cell for cell in cells])


if len(sys.argv) == 3:
    write(sys.argv[1], sys.argv[2])
else:
    print(len(CalamineWorkbook.from_path(sys.argv[1]).get_sheet_by_index(0).to_python()))
