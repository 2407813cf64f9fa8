"""PUCT as one would write it in Python: the peer of `batch.Mcts`, and the oracle of its tests."""

import math

import numpy as np

from othello.batch import from_action, to_planes


class Node:
    def __init__(self, prior):
        self.prior, self.visits, self.total = prior, 0, 0.0
        self.position, self.children = None, {}


class PlainSearch:
    """`Mcts` without noise or a limit."""

    def __init__(self, positions, exploration=1.5):
        self.starts, self.exploration = positions, exploration
        self.roots = [root_at(position) for position in positions]
        self.actions = positions[0].size ** 2 + 1

    def leaves(self):
        self.paths = [self.path_from(root) for root in self.roots]
        masks = np.zeros((len(self.roots), self.actions), bool)
        for mask, path in zip(masks, self.paths, strict=True):
            mask[path[-1].position.legal_actions() or [-1]] = True
        return np.array([to_planes(path[-1].position) for path in self.paths]), masks

    def path_from(self, node):
        path = [node]
        while node.children:
            reach, best_score = self.exploration * math.sqrt(node.visits), -math.inf
            for action, child in node.children.items():
                mean = child.total / child.visits if child.visits else 0.0
                score = mean + reach * child.prior / (1 + child.visits)
                if score > best_score:
                    best, best_score = action, score
            node = child_of(node, best)
            path.append(node)
        return path

    def update(self, priors, values):
        for path, weights, value in zip(self.paths, priors.tolist(), values.tolist(), strict=True):
            leaf = path[-1]
            if end := leaf.position.outcome:
                value = 0 if end.winner is None else 1 if end.winner == leaf.position.turn else -1
            else:
                legal = leaf.position.legal_actions()
                whole = sum(weights[action] for action in legal)
                for action in legal:
                    share = weights[action] / whole if whole else 1 / len(legal)
                    leaf.children[action] = Node(share)
            for node in reversed(path):
                value = -value
                node.visits += 1
                node.total += value

    @property
    def visits(self):
        visits = np.zeros((len(self.roots), self.actions), int)
        for row, root in zip(visits, self.roots, strict=True):
            row[list(root.children)] = [child.visits for child in root.children.values()]
        return visits

    def advance(self, actions):
        for index, action in enumerate(actions.tolist()):
            root = child_of(self.roots[index], action)
            self.roots[index] = root_at(self.starts[index]) if root.position.is_over else root


def root_at(position):
    root = Node(1.0)
    root.position = position
    return root


def child_of(node, action):
    child = node.children[action]
    if child.position is None:
        child.position = node.position.after(from_action(action, node.position.size))
    return child
