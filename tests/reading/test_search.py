import pytest

from companion.reading.search import Index, matches


@pytest.mark.parametrize(
    ("query", "text", "expected"),
    [
        ("ВЕРЕВ", "Верёвка", True),
        ("dth`drf", "Веревка", True),
        (",byn", "Бинты", True),
        ("ыцщкв", "Short sword", True),
        ("меч двур", "Двуручный меч", True),
        ("", "Лук", True),
        ("меч лук", "Двуручный меч", False),
    ],
)
def test_matching_forgives_case_and_layout(query, text, expected):
    assert matches(query, text) is expected


def test_whole_names_come_first_then_beginnings_then_descriptions():
    things = [
        ("Ножны", "под меч"),
        ("Заметка", ""),
        ("Замечание", ""),
        ("Длинный меч", ""),
        ("Мечта", ""),
        ("Меч", ""),
    ]
    index = Index(things, lambda thing: thing[0], lambda thing: thing[1])
    assert [name for name, _ in index.search("vtx")] == ["Меч", "Мечта", "Длинный меч", "Замечание", "Ножны"]
    assert index.search("", limit=2) == things[:2]
