"""Trains a dog in drove/Herding-v0 with NumPy alone, by the cross-entropy method.

Example: python train_dog.py --curve curve.png
"""

from __future__ import annotations

import argparse
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

import drove.env  # noqa: F401 (it registers the environment)

Array = NDArray[Any]
DOGS, TRIES, ELITE = 64, 4, 10  # in each generation; episodes for each dog; the dogs that breed
FEATURES = 8


def act(weights: Array, observations: Array) -> Array:
    """A linear policy, in axes that turn with the way to the pen. Vectors are complex numbers."""

    def vector(first: int) -> Array:
        return np.asarray(observations[:, first] + 1j * observations[:, first + 1])

    way = np.exp(1j * np.angle(vector(0)))
    drift, straggler, dog = (vector(first) / way for first in (3, 6, 11))
    near = dog / (1 + abs(dog) ** 2)
    aside = 1j * np.sign(dog.imag) / (1 + abs(dog) / 5)
    features = [
        np.ones_like(dog),
        dog / 10,
        1j * dog.imag / 10,
        5 * near,
        aside,
        drift,
        straggler / 10,
        1j * drift.imag,
    ]
    velocity = np.sum(weights * np.stack(features, axis=1), axis=1) * way
    velocity /= np.maximum(abs(velocity), 1)
    return np.stack([velocity.real, velocity.imag], axis=1)


def play(envs: Any, weights: Array | None, seeds: Array) -> tuple[Array, Array]:
    """The return of one episode in each, and whether it was won. No weights act at random."""
    observations, _ = envs.reset(seed=seeds.tolist())
    returns = np.zeros(envs.num_envs)
    playing, won = np.ones(envs.num_envs, bool), np.zeros(envs.num_envs, bool)
    while playing.any():
        actions = envs.action_space.sample() if weights is None else act(weights, observations)
        observations, rewards, terminated, truncated, _ = envs.step(actions)
        returns += playing * rewards
        won |= playing & terminated
        playing &= ~(terminated | truncated)
    return returns, won


def train(envs: Any, generations: int) -> tuple[Array, list[float]]:
    rng = np.random.default_rng(1)
    mean, spread = np.zeros(FEATURES), np.ones(FEATURES)
    curve = []
    for generation in range(generations):
        dogs = rng.normal(mean, spread, (DOGS, FEATURES))
        seeds = np.tile(np.arange(TRIES), DOGS) + TRIES * generation
        scores = play(envs, dogs.repeat(TRIES, axis=0), seeds)[0].reshape(DOGS, TRIES).mean(axis=1)
        best = dogs[np.argsort(scores)[-ELITE:]]
        mean, spread = best.mean(axis=0), best.std(axis=0) + 0.2 / (1 + generation)
        curve.append(float(scores.mean()))
        print(f"generation {generation + 1}: mean return {curve[-1]:.2f}", flush=True)
    return mean, curve


def plot(curve: list[float], chance: float, path: str) -> None:
    from matplotlib.figure import Figure

    figure = Figure((6, 3.2), layout="constrained")
    axes = figure.add_subplot(xlabel="generation", ylabel="mean return")
    axes.plot(range(1, len(curve) + 1), curve, "o-", label="the dogs in training")
    axes.axhline(chance, color="grey", linestyle="--", label="random actions")
    axes.locator_params("x", integer=True)
    axes.legend()
    figure.savefig(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=15)
    parser.add_argument("--curve", help="draw the learning curve to this file, with matplotlib")
    args = parser.parse_args()
    envs = gymnasium.make_vec("drove/Herding-v0", num_envs=DOGS * TRIES)
    envs.action_space.seed(1)
    weights, curve = train(envs, args.generations)
    unseen = 1_000_000 + np.arange(envs.num_envs)
    results = {"random": play(envs, None, unseen), "trained": play(envs, weights, unseen)}
    for name, (returns, won) in results.items():
        print(f"{name}: mean return {returns.mean():.2f}, all penned in {won.sum()} of {len(won)}")
    if args.curve:
        plot(curve, results["random"][0].mean(), args.curve)


if __name__ == "__main__":
    main()
