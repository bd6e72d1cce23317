"""Plays 30 pool shots in Carom and in pooltool 0.6, at the same coefficients, and prints how far they differ.

    python bench/pool/compare.py target/release/carom

It fails unless every direction is within 0.3 degrees, and every resting place within 1% of the ball's path.
"""

import json
import math
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pooltool as pt
from pooltool.physics.resolve.ball_ball.friction import AverageBallBallFriction
from pooltool.physics.resolve.ball_ball.frictional_inelastic import FrictionalInelastic
from pooltool.physics.resolve.ball_cushion.impulse_frictional_inelastic import ImpulseFrictionalInelasticLinear
from pooltool.physics.resolve.resolver import default_resolver

BALL = pt.BallParams.default()
R = BALL.R
# No pockets, and room for a ball to stop before a second cushion.
WIDTH, LENGTH, NOSE = 10.0, 20.0, 0.64 * 2 * R
HZ, SECONDS = 60, 20
# A direction is read this long after the first impact.
SOON = 0.05
MOST_DEGREES, MOST_SHARE = 0.3, 0.01


def shots():
    """Name, speed, heading, forward spin as a share of rolling, and the places of the balls, on pooltool's x and y."""
    for name, spin in (("stun", 0), ("draw", -1), ("follow", 1)):
        for speed in (0.8, 1.3):
            for cut in (0, 15, 30, 50):
                hit = (5 + 2 * R * math.sin(math.radians(cut)), 10.1 + 2 * R * math.cos(math.radians(cut)))
                yield f"{name}, {speed} m/s, cut {cut}°", speed, 0, spin, [(5, 10), hit]
    for name, spin in (("sliding", 0), ("rolling", 1)):
        for heading in (30, 60, 90):
            yield f"{name} bank, {heading}° to the rail", 1.3, heading, spin, [(WIDTH - 0.12, 10)]


def launch(speed, heading, spin):
    velocity = speed * np.array([math.sin(math.radians(heading)), math.cos(math.radians(heading)), 0])
    return velocity, spin * np.cross([0, 0, 1], velocity) / R


def in_pooltool(velocity, spin, places):
    """For each ball, its place at each step."""
    resolver = default_resolver()
    resolver.ball_ball = FrictionalInelastic(friction=AverageBallBallFriction())
    resolver.ball_linear_cushion = ImpulseFrictionalInelasticLinear()
    balls = {str(index): pt.Ball.create(str(index), xy=place) for index, place in enumerate(places)}
    balls["0"].state.rvw[1:] = velocity, spin
    balls["0"].state.s = pt.constants.sliding
    table = pt.Table.from_table_specs(pt.objects.BilliardTableSpecs(l=LENGTH, w=WIDTH, cushion_height=NOSE))
    system = pt.System(table=table, balls=balls, cue=pt.Cue(cue_ball_id="0"))
    pt.simulate(system, engine=pt.physics.PhysicsEngine(resolver=resolver), inplace=True)
    times = np.minimum(np.arange(HZ * SECONDS + 1) / HZ, system.t)
    return [np.array([state.rvw[0, :2] for state in pt.interpolate_ball_states(ball, times)]) for ball in balls.values()]


def in_carom(program, velocity, spin, places):
    """The same, and the time of the first impact. Its y is up, and the table's middle is its origin."""

    def turned(vector):
        return [vector[0], vector[2], -vector[1]]

    surface = {"shape": {"ball": {"radius": R}}, "mass": BALL.m, "material": "ball"}
    cloth = {"rolling_resistance": BALL.u_r, "spin_resistance": BALL.u_sp_proportionality * R}
    edge = [[WIDTH / 2 + depth, NOSE + depth * slope, z] for z in (-LENGTH, LENGTH) for depth, slope in ((0, 0), (0.1, 1), (0.1, -0.3))]
    bodies = [
        {"kind": "static", "colliders": [{"shape": "half_space", "material": "cloth", **cloth}]},
        {"kind": "static", "colliders": [{"shape": {"hull": {"points": edge}}, "material": "cushion"}]},
    ]
    for index, (x, y) in enumerate(places):
        motion = {"velocity": turned(velocity), "angular_velocity": turned(spin)} if index == 0 else {}
        bodies.append({"name": f"ball {index}", "position": turned([x - WIDTH / 2, y - LENGTH / 2, R]), "colliders": [surface], **motion})
    pairs = [("ball", BALL.u_b, BALL.e_b), ("cloth", BALL.u_s, 0), ("cushion", BALL.f_c, BALL.e_c)]
    pairs = [{"a": "ball", "b": other, "friction": friction, "restitution": bounce} for other, friction, bounce in pairs]
    scene = {"version": 1, "dimensions": 3, "hz": HZ, "duration": SECONDS, "bodies": bodies, "material_pairs": pairs}
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder) / "shot.json").write_text(json.dumps(scene))
        trace = subprocess.run([program, "run", file, "--format", "jsonl"], capture_output=True, check=True).stdout
    lines = [json.loads(line) for line in trace.splitlines()]
    first = next(event["time"] for line in lines for event in line["events"] if event["kind"] == "impact")
    paths = [np.array([line["bodies"][f"ball {index}"]["position"] for line in lines]) for index in range(len(places))]
    return [path[:, ::2] * (1, -1) + (WIDTH / 2, LENGTH / 2) for path in paths], first


def main(program):
    print("| Shot | Direction, degrees | Resting place, % of the path |\n| --- | --- | --- |")
    held = 0
    for name, speed, heading, spin, places in shots():
        start = (*launch(speed, heading, spin), places)
        theirs, (ours, first) = in_pooltool(*start), in_carom(program, *start)
        # That of the last ball: the object ball, or the one that banks.
        step = math.ceil((first + SOON) * HZ)
        ways = [complex(*(paths[-1][step + 1] - paths[-1][step])) for paths in (theirs, ours)]
        degrees = abs(np.angle(ways[1] / ways[0], deg=True))
        share = max(np.linalg.norm(a[-1] - b[-1]) / np.linalg.norm(np.diff(a, axis=0), axis=1).sum() for a, b in zip(theirs, ours))
        held += degrees <= MOST_DEGREES and share <= MOST_SHARE
        print(f"| {name} | {degrees:.2f} | {100 * share:.1f} |")
    count = len(list(shots()))
    print(f"\n{held} of {count} shots agree")
    return int(held < count)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.exit(main(sys.argv[1]))
