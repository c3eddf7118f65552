import numpy as np
import pytest

from aurora_tui.recognize.discovery.clusters import cluster
from aurora_tui.recognize.discovery.sheets import SCREENS_A_SHEET, DiscoveryFolder
from tests.recognize.mockups import login, write


def blobs(count, size=12):
    random = np.random.default_rng(count)
    centres = random.normal(size=(count, 1, 48))
    return (centres + random.normal(scale=0.2, size=(count, size, 48))).reshape(-1, 48).astype(np.float32)


@pytest.mark.parametrize("count", [2, 5, 9])
def test_the_elbow_finds_the_true_groups(count):
    groups = sorted(map(sorted, cluster(blobs(count))))
    assert groups == np.arange(count * 12).reshape(count, 12).tolist()


def test_the_most_typical_member_comes_first():
    assert cluster(np.array([[0, 0], [9, 0], [4, 0]], np.float32), k=1) == [[2, 0, 1]]


@pytest.mark.parametrize(
    ("points", "sizes"), [([[1, 1]], [1]), ([[1, 1]] * 4, [4]), ([[0, 0], [5, 5]], [1, 1])]
)
def test_few_or_identical_screens(points, sizes):
    assert list(map(len, cluster(np.array(points, np.float32)))) == sizes


def test_clustering_repeats():
    points = np.random.default_rng(0).normal(size=(60, 8)).astype(np.float32)
    assert cluster(points) == cluster(points)


def test_a_large_cluster_is_shown_whole_over_several_sheets(workspace, tmp_path):
    members = (write(login(), tmp_path / "a.png"),) * (SCREENS_A_SHEET + 1)
    (sheets,) = DiscoveryFolder(workspace).write([members])
    assert [sheet.name for sheet in sheets] == ["cluster-01-1.jpg", "cluster-01-2.jpg"]
