"""The tool that proves lessons refuses one that fails."""

import tomllib

import pytest

from patience_tools.lessons import (
    LessonError,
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
