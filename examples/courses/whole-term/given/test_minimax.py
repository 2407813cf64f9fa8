from ai import search


def test_a_leaf_is_its_own_value():
    assert search(7, lambda leaf: leaf) == 7


def test_the_sides_take_turns():
    assert search([[3, 9], [5, 6]], lambda leaf: leaf) == 5
