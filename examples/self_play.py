"""Trains a network by self-play, and measures it against the engine's levels.

    python self_play.py --rounds 20

It keeps a checkpoint after each round. Run it again, with more rounds, to go on from there.
"""

import argparse
from pathlib import Path

import numpy as np
import torch
from torch import nn

from othello import Position
from othello.arena import tournament
from othello.batch import Mcts, from_action, to_planes, transform

SIZE, GAMES, SIMULATIONS, PLIES_IN_A_ROUND, WIDTH = 6, 256, 24, 36, 32
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


class Network(nn.Module):
    def __init__(self):
        super().__init__()
        self.layers = nn.Sequential(
            *(nn.Conv2d(2, WIDTH, 3, padding=1), nn.ReLU()),
            *(nn.Conv2d(WIDTH, WIDTH, 3, padding=1), nn.ReLU()),
            *(nn.Flatten(), nn.Linear(WIDTH * SIZE**2, SIZE**2 + 2)),
        )

    def forward(self, planes):
        """A logit for each action, and a value."""
        output = self.layers(torch.as_tensor(planes, device=DEVICE).float())
        return output[:, :-1], output[:, -1].tanh()

    @torch.no_grad()
    def answer(self, planes):
        logits, values = self(planes)
        return logits.softmax(1).cpu().numpy(), values.cpu().numpy()

    def choose(self, position):
        """As a player: its favourite legal move, with no search."""
        priors, _ = self.answer(to_planes([position]))
        return from_action(max(position.legal_actions(), key=priors[0].__getitem__), SIZE)


def self_play(network, search, rng):
    """Planes, with what the search made of each: a policy and a value."""
    examples = []
    for _ in range(PLIES_IN_A_ROUND):
        for _ in range(SIMULATIONS):
            search.update(*network.answer(search.leaves()[0]))
        visits = search.visits
        policies = visits / visits.sum(axis=1, keepdims=True)
        examples.append((search.observations, policies, search.values))
        search.advance((visits * rng.random(visits.shape)).argmax(axis=1))
    return [np.concatenate(part) for part in zip(*examples, strict=True)]


def learn(network, optimiser, examples, rng):
    planes, policies, values = examples
    for chosen in rng.integers(len(planes), size=(100, 256)):
        seen, policy = transform(planes[chosen], policies[chosen], rng.integers(8, size=256))
        policy, value = (
            torch.tensor(one, device=DEVICE).float() for one in (policy, values[chosen])
        )
        logits, guess = network(seen)
        loss = nn.functional.cross_entropy(logits, policy) + nn.functional.mse_loss(guess, value)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()


def trained(checkpoint, rounds):
    torch.manual_seed(1)
    network = Network().to(DEVICE)
    optimiser = torch.optim.Adam(network.parameters(), 2e-3)
    search, rng, done = Mcts([Position(size=SIZE)] * GAMES, seed=1), np.random.default_rng(1), 0
    if checkpoint.exists():  # It is a pickle, so open only your own.
        weights, moments, search, rng, done = torch.load(checkpoint, DEVICE, weights_only=False)
        network.load_state_dict(weights)
        optimiser.load_state_dict(moments)
    for number in range(done + 1, rounds + 1):
        learn(network, optimiser, self_play(network, search, rng), rng)
        draft = checkpoint.with_suffix(".draft")
        torch.save((network.state_dict(), optimiser.state_dict(), search, rng, number), draft)
        draft.replace(checkpoint)
    return network


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=20)
    parser.add_argument("--games", type=int, default=40, help="against each level")
    parser.add_argument("--checkpoint", type=Path, default=Path("checkpoint.pt"))
    arguments = parser.parse_args()
    network = trained(arguments.checkpoint, arguments.rounds)

    # Every pair of games has its own random opening. From one start they would all be alike.
    levels = {f"level {level}": level for level in range(1, 11)}
    options = {"games": arguments.games, "size": SIZE, "seed": 1, "seconds_per_move": None}
    result = tournament({"network": network.choose}, against=levels, processes=False, **options)
    for level in levels:
        print("{}: {:.0%} ({:.0%} to {:.0%})".format(level, *result.score("network", level)))


if __name__ == "__main__":
    main()
