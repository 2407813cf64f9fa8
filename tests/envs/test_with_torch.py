"""The lines that researchers write first, with the real libraries."""

import re
import subprocess
import sys

import pytest

import othello.envs  # noqa: F401
from support import ROOT

LACKING = "needs PyTorch: pip install --group torch"
torch = pytest.importorskip("torch", reason=LACKING)
sb3_contrib = pytest.importorskip("sb3_contrib", reason=LACKING)
pytestmark = pytest.mark.slow


def test_maskable_ppo_from_the_name_and_from_make_vec_env():
    from stable_baselines3.common.env_util import make_vec_env

    several = make_vec_env("Othello-v0", 2, env_kwargs={"opening_plies": 4, "on_illegal": "raise"})
    for env in ("Othello-v0", several):
        model = sb3_contrib.MaskablePPO("MlpPolicy", env, n_steps=64, seed=1).learn(64)
        assert model.ep_info_buffer
    assert several.render().shape[-1] == 3


def test_the_example_resumes_to_the_same_network_and_measures_it(tmp_path):
    def run(checkpoint, rounds):
        words = ["--checkpoint", checkpoint, "--rounds", str(rounds), "--games", "2"]
        command = [sys.executable, ROOT / "examples/self_play.py", *words]
        return subprocess.check_output(command, cwd=tmp_path, text=True)

    run("resumed.pt", 1)
    printed = run("resumed.pt", 2)
    assert printed == run("whole.pt", 2)
    assert len(re.findall(r"level \d+: \d+% \(\d+% to \d+%\)", printed)) == 10
    resumed, whole = (torch.load(file, weights_only=False)[0] for file in tmp_path.glob("*.pt"))
    assert all(torch.equal(resumed[name], whole[name]) for name in whole)
