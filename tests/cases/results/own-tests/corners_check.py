from work import corners


def test_there_are_four():
    assert len(corners()) == 4


def test_a1_is_one():
    assert "a1" in corners()
