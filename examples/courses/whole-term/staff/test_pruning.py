import unittest

from ai import search


class Pruning(unittest.TestCase):
    def test_a_refuted_move_is_left_early(self):
        seen = []

        def evaluate(leaf):
            seen.append(leaf)
            return leaf

        assert search([[5, 6], [3, 9]], evaluate) == 5
        assert seen == [5, 6, 3]
