import pytest

from companion.model.basics.dice import Dice
from companion.model.basics.expression import parse_expression
from companion.model.basics.refusal import Refusal


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        *((f"2{letter}6+3", [3, 4], 10) for letter in "dDkKкКдДвВ"),
        ("d20-d4", [15, 3], 12),
        (" 2 к 6\u00a0− 1 ", [3, 4], 6),
        ("d6–1", [1], 0),
        ("9d8 + 5000", [1] * 9, 5009),
        ("1d20+-5", [12], 7),
        ("-d4", [2], -2),
        ("7", [], 7),
        ("d%", [100], 100),
        *((f"2d6{times}10-1", [3, 4], 69) for times in ("*", "x", " × ", "х")),
        ("1d8+3 slashing", [2], 5),
        ("1к8 + 3 колющего урона", [2], 5),
        ("1000d1000", [1000] * 1000, 1_000_000),
    ],
)
def test_read_whole(text, faces, total):
    expression = parse_expression(text)
    rolled = expression.roll(Dice(faces))
    assert (rolled.total, rolled.faces) == (total, faces)
    assert parse_expression(str(expression)) == expression


@pytest.mark.parametrize(
    ("text", "problem", "place"),
    [
        ("", "term_expected", 1),
        ("2d", "sides_expected", 3),
        ("2d6+", "term_expected", 5),
        ("2d6++1", "term_expected", 5),
        ("2d6 3", "sign_expected", 5),
        ("2d6*", "sign_expected", 4),
        ("2d6*0", "factor", 5),
        ("2d20 advantage", "sign_expected", 6),
        ("d8 fire + d4", "sign_expected", 4),
        ("2d6d6", "sign_expected", 4),
        ("1.5", "sign_expected", 2),
        ("2²", "sign_expected", 2),
        ("d٦", "sides_expected", 2),
        ("d0", "sides", 2),
        ("d1001", "sides", 2),
        ("0d6", "dice", 1),
        ("600d6+401d6", "dice", 7),
        ("9" * 190 + "d6", "dice", 1),
        ("1+" * 100 + "1", "too_long", 201),
    ],
)
def test_refused_with_the_place(text, problem, place):
    with pytest.raises(Refusal) as caught:
        parse_expression(text)
    assert (caught.value.params["problem"], caught.value.params["place"]) == (problem, place)


def test_the_program_rolls_every_face_and_no_other():
    assert set(parse_expression("1000d6").roll(Dice()).faces) == {1, 2, 3, 4, 5, 6}


def test_a_product_shows_its_arithmetic():
    assert parse_expression("2d6*10-d4*2+1").roll(Dice([3, 4, 1])).arithmetic == "(3 + 4) × 10 - 1 × 2 + 1"
