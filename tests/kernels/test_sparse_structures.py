"""The sparse kernels under Oclgrind, on structures that no generated matrix has at a small size."""

import random

import pytest

from rigging import check_in_oclgrind

WIDE = 300000
ALL = "csr coo ell sell hyb"


def draw_matrices():
    """Each has its rows, its columns, the columns of some rows, and the formats that suit it."""
    draw = random.Random(5)

    def scattered(count, width=WIDE):
        return draw.sample(range(width), count)

    return {
        "corner": (2100, 3, {2099: [2]}, ALL),
        "full-tiles": (9, 2048, {0: range(1024), 2: range(2048), 3: [7], 4: range(1023)},
                       "csr coo"),
        "huge-row": (60, WIDE, {**{row: scattered(row % 4) for row in range(50)},
                                21: scattered(8300)}, "csr coo hyb"),
        "scattered": (40, WIDE, {row: scattered([0, 1, 3, 17, 40, 300][row % 6])
                                 for row in range(40)}, ALL),
        # The offset of row 98 is the least that does not fit 16 bits.
        "offsets": (130, WIDE, {row: [70000 + [0, -32768, 32767][row % 32 % 3] + (row == 98),
                                      WIDE - 1 - row] for row in range(130)}, "sell"),
        "few-long": (9, 3000, {row: scattered(100 + 40 * row, 3000) for row in range(9)}, ALL),
    }


@pytest.mark.large
@pytest.mark.parametrize("profile, precision", [("nvidia", "fp32"), ("gpu", "fp64"),
                                                ("cpu", "fp32")])
def test_no_race_invalid_access_or_wrong_result(box, profile, precision):
    jobs = []
    for name, (height, width, rows, formats) in draw_matrices().items():
        lines = [f"{row + 1} {column + 1} {1 + (row + column) % 7}\n"
                 for row, columns in rows.items() for column in columns]
        box.write(f"{name}.mtx", "%%MatrixMarket matrix coordinate real general\n"
                  f"{height} {width} {len(lines)}\n{''.join(lines)}")
        jobs += [f"sparse.{each} {name}.mtx {precision} {height}" for each in formats.split()]
    jobs.append(f"sparse.coo scattered.mtx {precision} 40 PANEL_KIB 512")
    trials, complaints = check_in_oclgrind(box, profile, jobs)
    assert [trial for trial in trials if trial.status != "ok"] == []
    assert complaints == ""
