from rules import moves


def search(tree, evaluate, is_ours=True):
    """Give the value of a tree of lists. Change this so that it prunes."""
    if not isinstance(tree, list):
        return evaluate(tree)
    values = [search(child, evaluate, not is_ours) for child in tree]
    return max(values) if is_ours else min(values)


def select_move(board, colour):
    return moves(board, colour)[0]
