"""The tool that proves lessons refuses one that fails."""

import tomllib

import pytest

from patience_tools.lessons import (
    LessonError,
    compile_game,
    compile_lesson,
    source_path,
)


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"steps": [{"wrong": "s-w1"}]}, "wrong moves of step 1 are 's-w1 s-w2 s-w4'"),
        ({"steps": [{}]}, "no wrong move"),
        ({"stock": "9C ?5D ?TH"}, "wins only by luck"),
        ({"stock": "TH ?9C"}, "nowhere"),
        ({"stock": "TH ?TH ?5D"}, "too often"),
        ({"closing": "word " * 13}, "does not fit"),
        ({"title": "A title that is too long"}, "does not fit"),
        ({"why": "Press [A]"}, "cannot show"),
        ({"closing": "Press [C]"}, "cannot show"),
    ],
)
def test_a_faulty_lesson_is_refused(change, complaint):
    source = tomllib.loads(source_path("calculation").read_text(encoding="utf-8"))
    with pytest.raises(LessonError, match=complaint):
        compile_lesson("calculation", source["lesson"][1] | change, 18, 4)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("rows = 4", "rows = ", "line 6"),
        ("rows = 4", "", "rows is missing"),
        ("rows = 4", 'rows = "4"', "rows must be a whole number"),
        ('title = "First steps"', "", "lesson 1, title is missing"),
        ('move = "s-f1"', "move = 1", "lesson 1, steps 1, move must be text"),
    ],
)
def test_a_faulty_file_is_named_with_the_cause(tmp_path, monkeypatch, old, new, cause):
    path = tmp_path / "lessons.toml"
    path.write_text(source_path("calculation").read_text(encoding="utf-8").replace(old, new, 1))
    monkeypatch.setattr("patience_tools.lessons.source_path", lambda game: path)
    with pytest.raises(LessonError, match=f"lessons.toml: .*{cause}"):
        compile_game("calculation")
