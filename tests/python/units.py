"""What the tests of a game's units share."""

import numpy as np

import drove

ROOM = [0, 0, 60, 40]


def sim_on(seed=1, **ground):
    return drove.Simulation(drove.Ground(**({"field": ROOM} | ground)), seed=seed, threads=1)


def lengths(vectors):
    return np.linalg.norm(vectors, axis=-1)


def states(people):
    return [people.state_names[state] for state in people.states]


def deepest_overlap(people):
    at, radii = people.positions, people.radii
    shares = 1 - lengths(at[:, None] - at) / (radii[:, None] + radii)
    return shares[np.triu_indices(len(at), 1)].max()


def grid(columns, rows, corner, spacing):
    return corner + spacing * np.mgrid[:columns, :rows].reshape(2, -1).T


def storeys(root):
    return drove.Scene(root / "tools/scenes/building.yaml").ground


def listed(people):
    return {kind: rows["id"].tolist() for kind, rows in people.events.items() if len(rows)}
