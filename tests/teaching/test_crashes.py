import pytest

from othello._sandbox.crashes import exception_in

CHAINED = """Traceback (most recent call last):
  File "a.py", line 1, in <module>
KeyError: 1

During handling of the above exception, another exception occurred:

Traceback (most recent call last):
  File "a.py", line 3, in <module>
    json.loads("")
json.decoder.JSONDecodeError: Expecting value
"""


@pytest.mark.parametrize(
    ("errors", "name"),
    [
        (CHAINED, "JSONDecodeError"),
        (CHAINED.replace("json.decoder.JSONDecodeError: Expecting value", "Oops"), "Oops"),
        (
            'Exception in thread "main" java.util.NoSuchElementException\n\tat Main',
            "NoSuchElementException",
        ),
        ("terminate called after throwing an instance of 'std::out_of_range'", "std::out_of_range"),
        ("Error: I give up\n", ""),
    ],
)
def test_the_exception_is_named(errors, name):
    assert exception_in(errors) == name
