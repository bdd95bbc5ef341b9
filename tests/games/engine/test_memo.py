import pytest

from games.engine import memo


@pytest.fixture
def calls():
    token = memo.CACHE.set({})
    yield []
    memo.CACHE.reset(token)


def test_a_result_is_reused_until_its_arguments_change_and_each_seat_has_its_own(calls):
    @memo.memoised
    def total(seat: int | None, tokens: list[int]):
        calls.append(seat)
        return sum(tokens)

    asked = [(1, [1, 2]), (2, [5]), (1, [1, 2]), (2, [5]), (1, [1, 3])]
    assert [total(*arguments) for arguments in asked] == [3, 5, 3, 5, 4]
    assert calls == [1, 2, 1]


def test_a_table_keeps_only_so_many_results(calls, monkeypatch):
    @memo.memoised
    def double(number: int):
        return 2 * number

    monkeypatch.setattr(memo, "MOST_RESULTS", 400)
    assert [double(n) for n in range(1000)] == [*range(0, 2000, 2)]
    assert len(memo.CACHE.get()) == 400


def test_a_sweep_forgets_only_what_has_not_been_used_since_the_last(calls):
    @memo.memoised
    def note(seat: int):
        calls.append(seat)

    for seats in ((1, 2), (2, 3), (1, 2, 3)):
        for seat in seats:
            note(seat)
        memo.sweep(memo.CACHE.get())
    assert calls == [1, 2, 3, 1]
