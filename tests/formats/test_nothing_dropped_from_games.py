"""A reader of games uses each part of a file, or names it in a warning, or refuses."""

import json
from dataclasses import replace
from pathlib import Path

import jsonschema
import numpy as np
import pandas as pd
import pytest

import tsurolab as tl

pytestmark = pytest.mark.filterwarnings("error::tsurolab.formats.sources.FileWarning")

START = tl.Tumbleweed(8).start("o2", "i8")
SITE_START = tl.Tumbleweed(6, rules="abstract-play").start("k1", "a1")
FIRST, SECOND = tl.GameRecord(START, ["j2", "n3"]), tl.GameRecord(tl.Tumbleweed(8).start("n2", "i9"), ["j2", "g8"])
LONG_ENDING = Path(__file__).with_name("early_2024_long_ending.json")


def site(moves=(("k1,a1", "pass"), ("k2", "resign")), results=(1, 0), date="2025-01-01", **header):
    players = [{"name": f"Player {seat}", "result": result} for seat, result in enumerate(results, start=1)]
    game = {"name": "Tumbleweed", "variants": ["size-6"]}
    return {"header": {"game": game, "date-start": f"{date}T12:00:00Z", "players": players} | header, "moves": moves}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Bonus: 3\no2 i8 j2", "'Bonus: 3' on line 1"),
        ("# bonus: 3\no2 i8 j2", "bonus: 3' on line 1"),
        ('[Event "A"]\n[Bonus "3"]\no2 i8 j2', "Bonus.* on line 2"),
        ("A title\nWhite gives two stacks\no2 i8 j2", "'White gives two stacks' on line 2"),
        ("Board: 3\nSize 8 game\nStart: 14:00\no2 i8 j2", "'Board: 3' on line 1.*'Start: 14:00' on line 3"),
        ("size: 8 or 10\no2 i8 j2", "'or 10' on line 1"),
        ("size: 10\no2 i8 j2", "size is given as '10', but size=8 was used"),
        ("variants: size-6\nrules: standard\no2 i8 j2", "'variants: size-6'"),
        ("player 5: Eve\no2 i8 j2", "'player5: Eve'"),
        (f"start: {START}\nsuicide: no\nj2", "'suicide: no'"),
        ("ply,move,height\n1,o2,1\n2,i8,1\n3,j2,1", "the column 'height'"),
        ("player,move\nAnn,o2\nBo,i8\nAnn,j2", "the column 'player'"),
        ("move,result\no2,placed\ni8,placed\nj2,seen", "the column 'result'"),
        ("red,white\no2,i8,n3\nj2,", "'n3' in a column with no name"),
        ('move,note\no2,"a corner, or\nn3,k4"\ni8,\nj2,', "the column 'note'"),
        ("game,moves\n1,\n2,o2 i8 j2", "'1,' on line 2"),
        ("ply,move\n1,o2\n2,i8\n3,\n4,j2", "'ply' does not count evenly"),
        ("Red: Ann, White: Bo\no2 i8 j2", "', White: Bo' on line 1"),
        ("White Red\no2 i8\nj2", "'White Red' on line 1"),
        ('["o2", "i8", "", "j2"]', "an empty move"),
        ("o2 i8 j2 (pass)", r"'\(pass\)' on line 1"),
        ("o2 i8 j2 --", "'--' on line 1"),
        ("o2 - i8\n- j2", "line 2: '-' was read as punctuation"),
        ('{"bonus": 3, "moves": ["o2", "i8", "j2"]}', "the member 'bonus'"),
        ('{"result": [1, 0], "moves": ["o2", "i8", "j2"]}', "the member 'result'"),
        ('bonus 3\n["o2", "i8", "j2"]', "bonus 3"),
        (
            json.dumps({"format": "tsurolab-game", "version": 1, "start": str(START), "moves": ["j2"], "winner": 1}),
            "the member 'winner'",
        ),
    ],
)
def test_a_part_that_is_not_used_is_named(content, message, file):
    with pytest.warns(tl.FileWarning, match=message):
        assert tl.read_game(file(content), size=8, cells="rows").states == FIRST.states[:2]


@pytest.mark.parametrize(
    "text",
    [
        "side length 6\nc1 c3 c2 c4",
        "title: the small board\nc1 c3 c2 c4",
        "c1 c3 c2 c4 # the small board",
        "board,moves\n6,c1 c3 c2 c4",
        '{"board": 6, "moves": ["c1", "c3", "c2", "c4"]}',
        '["c1", "c3", "c2", "c4"] // the small board',
    ],
)
def test_an_assumed_size_is_admitted_beside_words_that_may_state_one(text, file):
    with pytest.warns(tl.FileWarning, match="size 8 was assumed"):
        assert tl.read_game(file(text), cells="rows").start.game.size == 8


def test_a_tables_columns_serve_as_headings(file):
    assert tl.read_game(file("game,size,moves\n1,6,c1 c3 c2 c4"), cells="rows").start.game.size == 6
    text = "red,white,size,result,moves\nAnn,Bo,8,0-1,o2 i8 j2 resign\nBo,Cy,6,1-0,c1 c3 c2 timeout"
    assert [(game.start.game.size, game.result) for game in tl.read_games(file(text), cells="rows")] == [
        (8, "Bo (White) wins by resignation"),
        (6, "Bo (Red) wins on time"),
    ]


def test_a_missing_pass_does_not_hand_a_move_to_the_other_colour(file):
    with pytest.raises(tl.IllegalMove, match=r"line 4.*White's turn"):
        tl.read_game(file("red,white\no2,i8\nj2,\nn3,j3"), cells="rows")
    with pytest.warns(tl.FileWarning, match="line 2: the numbers do not keep step"):
        tl.read_game(file("o2 i8\n1. j2\n2. n3 j3"), cells="rows")
    rounds = "round,move\n0,o2\n0,i8\n1,j2\n1,n3\n2,j3\n2,m4\n3,d5"
    assert len(tl.read_game(file(rounds), cells="rows").moves) == 5
    with pytest.warns(tl.FileWarning, match="'round' does not count evenly"):
        tl.read_game(file(rounds.replace("2,m4", "3,m4")), cells="rows")


def test_an_ending_in_json_and_a_draw_in_halves(file):
    assert tl.read_game(file('{"moves": "o2 i8 j2", "ending": "resign"}')).result == "Red wins by resignation"
    assert tl.read_game(file("o2 i8 j2 draw ½-½")).result == "a draw by agreement"


@pytest.mark.parametrize(
    "text",
    [
        "o2 i8 j2 n3\nn2 i9 j2 g8",
        "1. o2 i8 j2 n3\n2. n2 i9 j2 g8",
        "o2 i8\nj2 n3\n\nn2 i9\nj2 g8",
        "1. o2 i8\n2. j2 n3\n1. n2 i9\n2. j2 g8",
        "Game 1\no2 i8\nj2 n3\nGame 2\nn2 i9\nj2 g8",
        '[Event "A"]\n\n1. o2 i8\n2. j2 n3\n\n[Event "B"]\n\n1. n2 i9\n2. j2 g8',
        "game,moves\n1,o2 i8 j2 n3\n2,n2 i9 j2 g8",
        'setup,moves\n"o2,i8",j2 n3\n"n2,i9",j2 g8',
        "game,turn,red,white\nA,1,o2,i8\nB,1,n2,i9\nA,2,j2,n3\nB,2,j2,g8",
        "game,moves\nTumbleweed,o2 i8 j2 n3\nTumbleweed,n2 i9 j2 g8",
        "game_id,red,white\n7,o2,i8\n7,j2,n3\n9,n2,i9\n9,j2,g8",
        "Game 1: o2 i8 j2 n3\nGame 2: n2 i9 j2 g8",
        '{"moves": [["o2", "i8"], ["j2", "n3"]]}\n{"moves": [["n2", "i9"], ["j2", "g8"]]}',
        '["o2 i8 j2 n3", "n2 i9 j2 g8"]',
    ],
)
def test_two_games_stay_two(text, file):
    assert [game.states for game in tl.read_games(file(text), size=8, cells="rows")] == [FIRST.states, SECOND.states]


def test_rows_that_are_legal_only_when_joined_are_still_games(file):
    path = file("game,moves\n1,o2 i8 j2 n3\n2,n2 i9 j4 g8")  # from n2, no line of sight reaches j4
    assert tl.read_game(path, number=1, cells="rows") == FIRST
    with pytest.raises(tl.IllegalMove, match=r"game 2, line 3, move 1 \('j4'\)"):
        tl.read_games(path, cells="rows")


def test_a_book_in_paragraphs(file):
    games = tl.read_games(file("o2 i8 j2 n3\no2 i8 n3\n\nn2 i9 j2 g8"), cells="rows")
    assert games == [FIRST, tl.GameRecord(START, ["n3"]), SECOND]


def test_a_damaged_row_is_no_title(file):
    with pytest.raises(tl.IllegalMove, match="line 2"):
        tl.read_games(file("game,moves\n1,lost\n2,o2 i8 j2"), cells="rows")
    with pytest.raises(tl.BadFile, match="line 2: a quotation mark"):
        tl.read_games(file('move,note\no2,"a corner\ni8,\nj2,'), cells="rows")


def test_lines_that_are_one_game_or_two_get_a_warning(file):
    with pytest.warns(tl.FileWarning, match="line 2: another game may begin here"):
        assert len(tl.read_game(file("o2 i8 j2 n3\nj3 m4 d5 i4"), cells="rows").moves) == 6


def test_each_game_has_its_own_headings_or_those_before_it(file, tmp_path):
    records = [
        tl.GameRecord(tl.Tumbleweed(6, capture_delay=True).start("a1", "k6", "c3"), ["a2"], ending="resign"),
        tl.GameRecord(START, ["j2"], players=["Ann", "Bo"], ending="timeout", winners=[1]),
        tl.read_game(tl.sample_file("tsuro_game.json")),
        tl.read_game(tl.sample_file("seas_game.json")),
        SECOND,
    ]
    assert tl.read_games(file("\n".join(tl.write_game(r, tmp_path / "a.txt").read_text() for r in records))) == records
    for text in ("size: 6\nc1 c3 c2 c4\nc1 c3 c2", "c1 c3 c2 c4\nc1 c3 c2\nsize: 6"):
        assert [game.start.game.size for game in tl.read_games(file(text), cells="rows")] == [6, 6]


def test_a_player_resigns_by_name(file):
    assert tl.read_game(file("White: Bob\no2 i8 j2\nBob resigns")).result == "Red wins by resignation"
    record = tl.read_game(file("Red: Ann Li\no2 i8 j2 - Ann Li resigns"))
    assert (record.moves, record.result) == (("j2",), "White wins by resignation")


def test_highnoons_game_text(file):
    lines = [
        "{size=8; turn=R; R=D4:1; W=K9:1; N=H8:2} D7 K7 D5 K8",
        "{size=6; turn=W; R=A1:3,B1:2; W=; N=} - C1",
        "{size=10; turn=W; R=; W=A1:6; N=}",
    ]
    assert tl.read_games(file("\n".join(lines))) == [
        tl.GameRecord(tl.Tumbleweed(8).start("l4", "g10"), ["i4", "i11", "k4", "h11"]),
        tl.GameRecord(tl.Tumbleweed(6).position({"k1": (0, 3), "k2": (0, 2)}, 1), ["pass", "k3"]),
        tl.GameRecord(tl.Tumbleweed(10).position({"s1": (1, 6)}, 1)),
    ]
    handicap = tl.Tumbleweed(8).position({"l4": (0, 1), "k5": (0, 1), "g10": (1, 1), "h8": (None, 2)})
    assert tl.read_game(file("[D4 E5; K9] D7 K7")) == tl.GameRecord(handicap, ["i4", "i11"])


@pytest.mark.parametrize(
    "text",
    ["D4 K9 D7 - D9", "D4,K9,D7,\u2013,D9", "D4\nK9\nD7\n-\nD9", "red,white\nD4,K9\nD7,-\nD9,", '["D4 K9 D7 - D9"]'],
)
def test_a_dash_is_a_pass(text, file):
    assert tl.read_game(file(text), cells="diagonals").moves == ("i4", "pass", "g3")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{size=8; turn=R; komi=3} D7", "not 'komi=3'"),
        ("{size=8; R=D4:1} D7", "needs its size and its turn"),
        ("{size=8; turn=R; R=D4:7}", "'d4:7' is no stack"),
        ("{size=8; turn=R; R=D4:1; W=D4:1}", "D4 holds two stacks"),
        ("{size=8; turn=R;\nR=D4:1; W=K9:1} D7", "closing brace"),
        ("D4 K9 {size=8; turn=R; R=D4:1; W=K9:1} D7", "must begin its line"),
        ("[D4 H8; K9] D7", "H8 holds two stacks"),
    ],
)
def test_a_faulty_position_is_refused(text, message, file):
    with pytest.raises(tl.BadFile, match=f"line 1: .*{message}"):
        tl.read_game(file(text))


def test_the_contests_dialogue(file):
    record = tl.read_game(file("B2\nI8\nStart\nE5\nI9\nQuit\n"), size=6, cells="diagonals")
    assert record == tl.GameRecord(tl.Tumbleweed(6).start("j2", "d7"), ["g5", "c6"])


@pytest.mark.parametrize(("results", "winner"), [((-1, 0), 1), ((0, -1), 0), ((3, 100), 1), ((-1, -2), 0)])
def test_the_higher_result_wins(results, winner, file):
    assert tl.read_game(file(json.dumps(site(results=results)))).winners == (winner,)


@pytest.mark.parametrize(
    ("document", "message"),
    [
        (site(startingPosition="k3"), "the member 'startingPosition'"),
        (site() | {"komi": 3}, "the member 'komi'"),
        (site(game={"name": "Tumbleweed", "size": 6}), "the member 'size'; size 8 was assumed"),
        (site(game={"name": "Tumbleweed", "variants": ["size-6", "Fog of war"]}), "fog of war"),
        (site(players=[{"name": "Ann", "colour": "white"}, {"name": "Bo"}]), "'colour' of a player"),
        (site(results=("loss", "win")), "'result' of a player"),
        (site(results=(1, 1)), r"results \[1, 1\]"),
        (site([["k1,a1", "pass"], ["draw"]]), r"results \[1, 0\]"),
        (site([["k1,a1", "pass"], [{"move": "k2", "sequence": 2}, "resign"]]), "'sequence' of a move"),
        (site([["k1,a1", "pass"], [None, "k2"], ["resign"]]), "the empty move in round 2"),
    ],
)
def test_a_part_of_the_sites_record_that_is_not_used_is_named(document, message, file):
    with pytest.warns(tl.FileWarning, match=message):
        tl.read_game(file(json.dumps(document)))


def test_a_players_export(file):
    path = file(json.dumps([site(), site([["a1", "resign"]], game={"name": "Hex"}), site(results=(0, 1))]))
    with pytest.warns(tl.FileWarning, match="left out: 1 of 'Hex'"):
        assert [game.winners for game in tl.read_games(path)] == [(0,), (1,)]
    assert tl.read_game(path, number=3).winners == (1,)


def test_records_of_early_2024(file, tmp_path):
    long_ending = tl.read_game(LONG_ENDING, rules="abstract-play")
    assert (len(long_ending.moves), long_ending.result) == (227, "Player 1 (Red) wins")
    with pytest.raises(tl.IllegalMove, match="game is over"):
        tl.read_game(file(LONG_ENDING.read_text().replace("2024-02-20", "2024-03-22")))
    moves = [["k1,a1", "pass"], ["pass", "a2"], ["resign"]]
    first_pass = tl.read_game(file(json.dumps(site(moves, (0, 1), "2024-02-04"))))
    assert first_pass.moves == ("pass", "a2")
    with pytest.raises(tl.IllegalMove, match="may not pass"):
        tl.read_game(file(json.dumps(site(moves, (0, 1), "2024-02-06"))))
    for record in (long_ending, first_pass, tl.GameRecord(first_pass.start, ["pass"])):
        assert tl.parse_state(str(record.final)) == record.final
        for format in ("json", "moves", "abstract-play"):
            assert tl.read_game(tl.write_game(record, tmp_path / "again", format=format)) == record


def test_what_we_write_is_valid_by_the_sites_schema(outside, tmp_path):
    schema = json.loads((outside / "abstract_play_schema.json").read_text())
    validator = jsonschema.Draft7Validator(schema, format_checker=jsonschema.FormatChecker())
    validator.validate(json.loads(tl.sample_file("tumbleweed_abstract_play.json").read_text()))
    early = replace(SITE_START.game, rules="abstract-play-2024-01")
    records = [tl.read_game(LONG_ENDING), tl.GameRecord(SITE_START.game), tl.GameRecord(early.start("k1", "a1"))]
    for ending in (None, "resign", "timeout", "draw", "abandoned"):
        records += [tl.GameRecord(SITE_START, players=names, ending=ending) for names in ((), ("Bot", "Bot"))]
    for record in records:
        path = tl.write_game(record, tmp_path / "a.json", format="abstract-play")
        validator.validate(json.loads(path.read_text()))
        assert tl.read_game(path) == record


@pytest.mark.parametrize("collection", [tuple, np.array, pd.Series, iter])
def test_any_collection_serves_a_record(collection, tmp_path):
    moves, players, winners = ["j2", "n3"], ["Ann", "Bo"], [0]
    record = tl.GameRecord(
        START, collection(moves), players=collection(players), winners=collection(winners), ending="resign"
    )
    assert record == tl.GameRecord(START, moves, players=players, winners=winners, ending="resign")
    assert tl.read_game(tl.write_game(record, tmp_path / "a.json"), number=np.uint8(1), size=np.int8(8)) == record


def test_a_records_other_arguments(tmp_path):
    record = tl.GameRecord(START, title=None, players=[None, "Bo"], details=pd.Series({"seed": np.int16(7)}))
    assert (record.title, record.players) == ("", ("", "Bo"))
    assert tl.read_game(tl.write_game(record, tmp_path / "a.json")).details == {"seed": 7}
    places = tl.Tsuro(open_pool=True).start()
    assert tl.GameRecord(places, np.array([(0, 1, 1), (0, 4, 0)])) == tl.GameRecord(places, [(0, 1, 1), (0, 4, 0)])
    for name, value in [("details", "x"), ("details", 3), ("players", {"Ann", "Bo"}), ("winners", np.array(0))]:
        with pytest.raises(tl.BadValue, match=name):
            tl.GameRecord(START, **{name: value})
    with pytest.raises(tl.BadValue, match="format"):
        tl.write_game(record, tmp_path / "a.json", format=np.array(["json", "moves"]))
