"""Self-play on a GPU: `Mcts` with PyTorch, against pgx with mctx. Without a GPU it is skipped.

    pip install --group torch pgx mctx "jax[cuda12]"
    python tests/bench/bench_gpu.py [--on-processor]

Both networks are untrained residual towers in bfloat16. Our time includes the copies to and from
the GPU. `--on-processor` only shows that the benchmark runs, with a tiny network.
"""

import importlib.util
import os
import sys
from itertools import pairwise

from measure import report, seconds
from othello import Position
from othello.batch import Mcts

SIMULATIONS, WARM_PLIES, TIMED_PLIES = 32, 2, 12


def torch_network(blocks, width, device):
    import torch
    from torch import nn

    sizes = [2] + [width] * (2 * blocks + 1)
    convolutions = [nn.Conv2d(ins, outs, 3, padding=1) for ins, outs in pairwise(sizes)]
    layers = nn.ModuleList([*convolutions, nn.Linear(64 * width, 66)])
    first, *tower, head = layers.to(device, torch.bfloat16, memory_format=torch.channels_last)

    @torch.inference_mode()
    def begin(planes):
        """Returns what waits for the answer."""
        x = torch.from_numpy(planes).to(device, non_blocking=True)
        x = first(x.to(torch.bfloat16, memory_format=torch.channels_last)).relu_()
        for one, other in zip(tower[::2], tower[1::2], strict=True):
            x = other(one(x).relu_()).add_(x).relu_()
        output = head(x.permute(0, 2, 3, 1).flatten(1)).float()
        answer = output[:, :65].softmax(1), output[:, 65].tanh()
        answer = [part.to("cpu", non_blocking=True) for part in answer]
        has_arrived = torch.cuda.current_stream().record_event() if device == "cuda" else None

        def wait():
            if has_arrived:
                has_arrived.synchronize()
            return [part.numpy() for part in answer]

        return wait

    return begin


def our_player(games, blocks, width, device, searches):
    """With two `searches`, one's trees work while the GPU has the other's leaves."""
    begin = torch_network(blocks, width, device)
    shares = [Mcts([Position()] * (games // searches), seed=seed) for seed in range(searches)]

    def play_a_ply():
        waiting = [begin(search.leaves()[0]) for search in shares]
        for left in reversed(range(SIMULATIONS)):
            for place, search in enumerate(shares):
                search.update(*waiting[place]())
                if left:
                    waiting[place] = begin(search.leaves()[0])
        for search in shares:
            search.advance(search.visits.argmax(axis=1))

    return play_a_ply


def jax_network(blocks, width):
    import jax
    import jax.numpy as jnp

    sizes = [2] + [width] * (2 * blocks + 1)
    shapes = [(3, 3, ins, outs) for ins, outs in pairwise(sizes)] + [(64 * width, 66)]
    keys = jax.random.split(jax.random.key(1), len(shapes))
    draw = jax.nn.initializers.variance_scaling(1 / 3, "fan_in", "uniform")
    weights = [
        (draw(key, shape, jnp.bfloat16), jnp.zeros(shape[-1], jnp.bfloat16))
        for key, shape in zip(keys, shapes, strict=True)
    ]

    def convolve(x, layer):
        axes = ("NHWC", "HWIO", "NHWC")
        return (
            jax.lax.conv_general_dilated(x, layer[0], (1, 1), "SAME", None, None, axes) + layer[1]
        )

    def apply(weights, planes):
        first, *tower, head = weights
        x = jax.nn.relu(convolve(planes.astype(jnp.bfloat16), first))
        for one, other in zip(tower[::2], tower[1::2], strict=True):
            x = jax.nn.relu(x + convolve(jax.nn.relu(convolve(x, one)), other))
        output = (x.reshape(len(x), -1) @ head[0] + head[1]).astype(jnp.float32)
        return output[:, :65], jnp.tanh(output[:, 65])

    return weights, apply


def peer_player(games, blocks, width):
    import jax
    import jax.numpy as jnp
    import mctx
    import pgx

    environment, (weights, network) = pgx.make("othello"), jax_network(blocks, width)
    step = jax.vmap(environment.step)

    def simulate(weights, _key, action, before):
        state = step(before, action)
        logits, value = network(weights, state.observation)
        output = mctx.RecurrentFnOutput(
            reward=state.rewards[jnp.arange(games), before.current_player],
            discount=jnp.where(state.terminated, 0.0, -1.0),
            prior_logits=jnp.where(state.legal_action_mask, logits, -1e9),
            value=jnp.where(state.terminated, 0.0, value),
        )
        return output, state

    @jax.jit
    def after_a_ply(weights, state):
        logits, value = network(weights, state.observation)
        root = mctx.RootFnOutput(prior_logits=logits, value=value, embedding=state)
        illegal = ~state.legal_action_mask
        found = mctx.muzero_policy(weights, jax.random.key(1), root, simulate, SIMULATIONS, illegal)
        return step(state, found.action)

    state = jax.vmap(environment.init)(jax.random.split(jax.random.key(0), games))

    def play_a_ply():
        nonlocal state
        state = jax.block_until_ready(after_a_ply(weights, state))

    return play_a_ply


def seconds_a_simulation(play_a_ply, games):
    times = [seconds(play_a_ply) for _ in range(WARM_PLIES + TIMED_PLIES)]
    return sum(times[WARM_PLIES:]) / (TIMED_PLIES * SIMULATIONS * games)


def main(is_trial):
    # JAX would otherwise take nearly all the GPU's memory for itself.
    os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"
    if not all(map(importlib.util.find_spec, ["torch", "pgx", "mctx"])):
        return print("skipped: it needs torch, pgx and mctx")
    import jax
    import torch

    if not is_trial and not (torch.cuda.is_available() and jax.default_backend() == "gpu"):
        return print("skipped: PyTorch and JAX must both have a GPU")
    torch.backends.cudnn.benchmark = True
    device, tower, counts = ("cpu", (1, 4), [8]) if is_trial else ("cuda", (6, 128), [1024, 4096])
    for games in counts:
        peer = seconds_a_simulation(peer_player(games, *tower), games)
        for searches in (1, 2):
            ours = seconds_a_simulation(our_player(games, *tower, device, searches), games)
            report(f"a simulation on {device}, {games} games in {searches}", ours, peer, 1.2, "ns")


if __name__ == "__main__":
    main(sys.argv[1:] == ["--on-processor"])
