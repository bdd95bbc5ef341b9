"""What is kept for a loaded value is never another value's."""

from guild.campaign.selectors.sharing import MOST_RESULTS, by_identity


def test_a_result_is_reused_only_for_the_same_object_and_arguments():
    calls = []

    @by_identity
    def total(numbers, extra):
        calls.append(numbers)
        return sum(numbers) + extra

    same = [1, 2]
    assert [total(same, 0), total(same, 0), total(same, 1), len(calls)] == [3, 3, 4, 2]
    calls.clear()
    # Each list is freed once it is evicted, so their ids come round again.
    for n in range(3 * MOST_RESULTS):
        assert total([n], 0) == n
        calls.clear()
