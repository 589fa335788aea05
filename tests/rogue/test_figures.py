import itertools

import numpy as np
import pytest

from game.rogue.figure import FoeFigure
from models_procedural.rogue.figures import paths
from models_procedural.rogue.figures.posing import Moment, placings
from models_procedural.rogue.figures.printing import still
from models_procedural.rogue.figures.roster import MAKERS, make_puppet

FOES = [name for name, make in MAKERS.items() if make().parts]


def picture(name, phase=0, **options):
    return np.asarray(still(make_puppet(name, **options), 48, phase), float)


def test_a_path_passes_through_its_points():
    points = paths.curve(paths.symmetric("0,-5 8,0! 0,5"), True).round(6).tolist()
    assert all(point in points for point in ([0, -5], [8, 0], [0, 5], [-8, 0]))


def test_no_two_figures_look_alike():
    pictures = [picture(name) for name in MAKERS]
    assert len(FOES) == 18
    assert min(np.abs(a - b).mean() for a, b in itertools.combinations(pictures, 2)) > 15


@pytest.mark.parametrize("name", ["bone", "zhulong", "taotie"])
def test_each_phase_shows(name):
    pictures = [picture(name, phase) for phase in range(3)]
    assert all(np.abs(a - b).max() > 100 for a, b in itertools.combinations(pictures, 2))


def test_an_elite_has_a_wider_rim():
    assert picture("fox", elite=True)[..., 3].sum() > 1.03 * picture("fox")[..., 3].sum()


@pytest.mark.parametrize("name", FOES)
def test_a_foe_rests_within_its_square_and_has_poses_and_eyelids(name):
    puppet = make_puppet(name)
    outlines = [mark.points for part in puppet.parts for mark in part.marks if not mark.clip]
    assert np.abs(np.vstack(outlines)).max() < 101
    assert any(part.lids for part in puppet.parts)
    assert all(abs(shift) < 1e-9 for _, shift in placings(puppet, Moment()).values())
    for moment in (Moment(0.7), Moment(wind=1), Moment(strike=1), Moment(hurt=1), Moment(defeat=1)):
        assert len(set(placings(puppet, moment).values())) >= 3


def test_a_foe_comes_back_to_rest_after_a_blow_but_not_after_defeat():
    figure = FoeFigure("fox")
    figure.attack()
    figure.hurt()
    figure.clock.advance(0.15)
    assert (figure._moment.strike, figure._moment.hurt > 0) == (1, True)
    figure.die()
    figure.clock.advance(1)
    assert figure._moment == Moment(defeat=1)
