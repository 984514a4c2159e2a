import pytest

from tickwire import Engine, Game

GAME = Game(lambda engine: engine.scene, name="scores")


def rows(board):
    return [(entry.rank, entry.name, repr(entry.score)) for entry in board.top()]


def test_a_board_keeps_each_devices_best_and_equal_scores_share_a_rank(play_and_phone):
    ann = play_and_phone(GAME)
    visitors = [ann, ann.stranger(), ann.stranger()]
    for visitor, name, scores in zip(visitors, "ABC", [(7, 3), (2.5,), (1, 7)], strict=True):
        for score in scores:
            visitor.engine.leaderboard("best").submit(visitor.player, score, name=name)
        visitor.step()
    for visitor in visitors:
        visitor.step()
        assert rows(visitor.engine.leaderboard("best")) == [
            (1, "A", "7"),
            (1, "C", "7"),
            (3, "B", "2.5"),
        ]


def test_a_removal_reaches_other_rooms_with_an_event(play):
    ann = play(GAME)
    moderator, heard = ann.stranger(), []
    board = ann.engine.leaderboard("times", lowest_first=True)
    assert board.submit(ann.player, 12.5, name="rude\nword") and not board.submit(ann.player, 13)
    ann.step()
    moderator.step()
    seen = moderator.engine.leaderboard("times", lowest_first=True)
    assert rows(seen) == [(1, "rude word", "12.5")]
    ann.engine.on_leaderboard_changed.add("hear", heard.append)
    seen.remove(seen.top()[0])
    moderator.step()
    ann.step()
    assert (heard, board.top(), board.rank(ann.player)) == ([board], [], None)


@pytest.mark.parametrize("score", [float("nan"), 10**400, "9", True])
def test_a_score_that_is_no_finite_number_is_refused(score):
    engine = Engine()
    with pytest.raises((TypeError, ValueError), match="score"):
        engine.leaderboard("best").submit(engine.current_player, score)
    assert engine.leaderboard("best").top() == []


FAMILY, FLAG, ACCENTED = "👨\u200d👩\u200d👧\u200d👦", "🇮🇸", "e\u0301"


@pytest.mark.parametrize(
    ("name", "kept"),
    [
        ("x" * 65, "x" * 64),
        ("x" * 63 + FAMILY + "y", "x" * 63 + FAMILY),
        ("x" + FLAG * 64, "x" + FLAG * 63),
        (ACCENTED * 65, ACCENTED * 64),
        (FAMILY * 200, FAMILY * 64),
        (" " * 5000 + "Zoë", "Zoë"),
        ("Zoe" + "\u0301" * 5000, "Zo"),
    ],
    ids=["letters", "emoji", "flags", "accents", "only emoji", "spaces", "endless accents"],
)
def test_a_long_name_is_cut_between_whole_characters(name, kept):
    engine = Engine()
    engine.leaderboard("best").submit(engine.current_player, 1, name=name)
    assert engine.leaderboard("best").top()[0].name == kept
