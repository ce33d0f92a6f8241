from linreg_xl.calc.extension.formulas import without_blank_tails

FULL_HEIGHT = 1_048_576


def whole_column(*values, height=FULL_HEIGHT):
    return tuple((value,) for value in values) + (("",),) * (height - len(values))


def test_all_whole_columns_end_at_the_last_row_that_any_of_them_uses():
    y, x, option = without_blank_tails(
        (whole_column(1.0, "", 3.0), whole_column(1.0, 2.0, 3.0, "", 0.0), 1.0)
    )
    assert y == whole_column(1.0, "", 3.0, height=5)
    assert x == whole_column(1.0, 2.0, 3.0, "", 0.0, height=5)
    assert option == 1.0


def test_an_ordinary_range_keeps_its_blank_tail():
    ordinary = whole_column(1.0, height=2000)
    assert without_blank_tails((whole_column(1.0), ordinary))[1] == ordinary


def test_sizes_that_differ_do_not_come_to_match():
    with_header = whole_column("y", 1.0, 2.0)
    for other in (whole_column(1.0, 2.0, 3.0, height=3), whole_column(1.0, 2.0, 3.0, height=FULL_HEIGHT - 1)):
        y, x = without_blank_tails((with_header, other))
        assert len(y) != len(x)
        assert len(y) < 10


def test_an_empty_column_stays_a_column():
    (rows,) = without_blank_tails((whole_column(),))
    assert rows == (("",), ("",))
