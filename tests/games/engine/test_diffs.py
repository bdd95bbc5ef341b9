from hypothesis import given
from hypothesis import strategies as st

from games.engine.commands import StrictModel
from games.engine.diffs import between, grafted, reverted


class Branch(StrictModel):
    leaves: list[int]
    twigs: dict[int, "Branch | None"]


def branch(twigs):
    leaves, keys = st.lists(st.integers(0, 1), max_size=1), st.integers(0, 2)
    return st.builds(Branch, leaves=leaves, twigs=st.dictionaries(keys, twigs, max_size=2))


branches = branch(st.recursive(st.none(), branch, max_leaves=5))


@given(branches, branches)
def test_reverting_a_change_gives_back_the_document(before, after):
    old, new = before.model_dump(mode="json"), after.model_dump(mode="json")
    assert reverted(new, between(old, new)) == old


@given(branches, branches)
def test_a_grafted_state_is_the_new_state_and_shares_what_did_not_change(before, after):
    new = after.model_dump(mode="json")
    document, given = grafted(before, before.model_dump(mode="json"), new)
    state = Branch.model_validate(given)
    assert (document, state) == (new, after)
    for key, twig in state.twigs.items():
        assert twig != before.twigs.get(key) or twig is before.twigs.get(key)
