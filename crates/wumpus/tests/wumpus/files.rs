//! Cave files in the forms that people have, and the mistakes that people make in them.

use mudlark_wumpus::{CaveFile, Classic, Shape};
use proptest::prelude::*;

use crate::support::{classic, prism, seeded, stock, table};

/// A classic cave with one line a room, from a pattern in which `N` is the room and `A`, `B` and
/// `C` are its tunnels.
fn written(cave: usize, pattern: &str, first: usize) -> String {
    let line = |(room, to): (usize, Vec<usize>)| {
        let fields = ["N", "A", "B", "C"].into_iter().zip([room, to[0], to[1], to[2]]);
        let fill =
            |line: String, (name, n): (_, usize)| line.replace(name, &(n + first - 1).to_string());
        fields.fold(pattern.to_owned(), fill)
    };
    (1..).zip(table(&classic(cave))).map(line).collect()
}

fn read(text: &str) -> CaveFile {
    CaveFile::read("test", text.as_bytes()).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn refusal(text: &str) -> String {
    CaveFile::read("test", text.as_bytes()).unwrap_err().to_string()
}

fn findings(text: &str) -> Vec<String> {
    let findings = read(text).findings();
    findings.iter().map(|finding| format!("{}: {}", finding.line, finding.message)).collect()
}

#[test]
fn every_form_gives_the_same_cave_counting_from_one_or_zero() {
    let forms = [
        ("", "A B C\n", ""),
        ("\u{feff}", "A\tB\tC\r\n", "\u{1a}"),
        ("", "A,B,C\r", ""),
        ("sep=;\n", "\"A\"; \"B\"; \"C\";\n", ";;;\n"),
        ("", "N A B C\n", ""),
        ("", "N: A B C\n\n", ""),
        ("", "Room N -> A, B, C # why\n", ""),
        ("", "N. A B C // why\n", ""),
        ("", "N) A.0 B.0 C.0\n", ""),
        ("My cave\n\nRoom,Tunnel 1,Tunnel 2,Tunnel 3\n", "N,A,B,C\n", ""),
        ("a,b,c,Room\n", "A,B,C,N\n", ""),
        ("Room 1,Room 2,Room 3\n", "A,B,C\n", ""),
        ("| room | a | b | c |\n|--|--|--|--|\n", "| N | A | B | C |\n", ""),
        ("REM a cave\n20\n", "A B C\n", ""),
        ("10 PRINT 7\n", "1N0 data A,B,C\n", "999 END\n"),
        ("[", "[A, B, C], ", "]"),
        ("id: 7\ncave:\n  adjacency:\n", "    N: [A, B, C]\n", "  rooms: 20\n"),
        ("{\"level\": 1, \"rooms\": [\n", "{\"id\": N, \"edges\": [A, B, C]},\n", "]}"),
    ];
    for (before, pattern, after) in forms {
        for (cave, first) in (0..6).flat_map(|cave| [(cave, 0), (cave, 1)]) {
            let text = format!("{before}{}{after}", written(cave, pattern, first));
            let file = read(&text.replace(",\n]}", "]}"));
            assert_eq!(table(file.cave()), table(&classic(cave)), "{text}");
            assert_eq!((file.counts_from_zero(), file.findings()), (first == 0, vec![]));
        }
    }
}

/// A classic cave in a form like those of `forms.txt`.
fn filled(form: &str, cave: usize, first: usize) -> String {
    let rooms = |pattern: &str| -> String {
        let room = |(room, to): (usize, Vec<usize>)| {
            let fields = ['§', '①', '②', '③'].into_iter().zip([room, to[0], to[1], to[2]]);
            let fill = |it: String, (mark, n)| it.replace(mark, &format!("{}", n + first - 1));
            fields.fold(pattern.to_owned(), fill)
        };
        (1..).zip(table(&classic(cave))).map(room).collect()
    };
    let parts = form.split(['«', '»']).enumerate();
    parts.map(|(at, part)| if at % 2 == 1 { rooms(part) } else { part.to_owned() }).collect()
}

#[test]
fn the_words_of_any_language_are_decoration() {
    for form in include_str!("forms.txt").split("----\n").skip(1) {
        for (cave, first) in [(0, 0), (1, 1), (2, 0), (3, 1), (4, 0), (4, 1), (5, 0), (5, 1)] {
            let text = filled(form, cave, first);
            assert_eq!(table(read(&text).cave()), table(&classic(cave)), "{text}");
        }
    }
}

#[test]
fn a_row_or_column_of_zeros_only_moves_the_index() {
    for form in [
        "[[0,0,0],«[①,②,③],»]",
        "[[],«[①,②,③],»]",
        "{{-1,-1,-1},«{①,②,③},»}",
        "{{0,0,0,0},«{0,①,②,③},»}",
    ] {
        assert_eq!(table(read(&filled(form, 4, 1)).cave()), table(&classic(4)), "{form}");
    }
}

#[test]
fn one_of_several_caves_must_be_chosen_and_has_its_own_settings() {
    for form in [
        "pits = #\n«① ② ③\n»\n",
        "pits: #\nCave #\n«§: ① ② ③\n»",
        "10 PITS=#\n20 DATA «①,②,③,»\n",
        "{\"rooms\": [«[①,②,③],»], \"pits\": #},",
    ] {
        let cave = |it: usize| filled(&form.replace('#', &it.to_string()), it, 1);
        let text: String = (0..6).map(cave).collect();
        assert!(refusal(&text).starts_with("this file holds 6 caves; add `:1` to `:6`"), "{text}");
        let chosen = |it| CaveFile::read_chosen("test", text.as_bytes(), Some(it));
        for cave in 0..6 {
            let file = chosen(cave + 1).unwrap();
            assert_eq!((table(file.cave()), file.stock().pits), (table(&classic(cave)), cave));
        }
        assert!(chosen(0).is_err() && chosen(7).is_err());
    }
}

#[test]
fn settings_are_obeyed_in_any_language() {
    for form in [
        r#"{"name": "Cave #2", "pits": 1, "setup": {"bats": 0}, "rooms": [«[①,②,③],»], "arrows": 2}"#,
        "const NUM_PITS: u8 = 1;\n#define BATS 0\nint arrowCount = 2;\nc = [«[①,②,③],»]",
        "There is 1 pit, with 0 bats and 2 arrows.\n«① ② ③\n»",
        "adjacency:\n«  §: [①, ②, ③]\n»setup:\n  pits: 1\n  bats: 0\n  arrows: 2",
    ] {
        let file = read(&filled(form, 0, 1));
        assert_eq!(
            (table(file.cave()), file.stock()),
            (table(&classic(0)), stock(1, 0, 2)),
            "{form}"
        );
    }
}

#[test]
fn a_setting_in_any_spelling_is_obeyed_or_refused() {
    for case in include_str!("settings.txt").split("\n---- ").skip(1) {
        let (expected, form) = case.split_once('\n').unwrap();
        let said = match CaveFile::read("test", filled(form, 0, 1).as_bytes()) {
            Ok(file) => {
                assert_eq!(table(file.cave()), table(&classic(0)), "{form}");
                format!("{} {} {}", file.stock().pits, file.stock().bats, file.stock().arrows)
            }
            Err(error) => error.to_string(),
        };
        assert_eq!(said, expected, "{form}");
    }
}

#[test]
fn a_setting_for_another_game_is_reported() {
    let form = r#"{"setup": {"pits": 1, "snakes": 2}, "rooms": [«{"edges": [①, ②, ③]},»]}"#;
    let text = filled(form, 0, 0);
    assert_eq!((read(&text).stock(), read(&text).findings()[0].unused), (stock(1, 2, 5), true));
    let message = "1: `snakes` is not a setting; there are name, pits, bats and arrows";
    assert_eq!(findings(&text), [message]);
}

#[test]
fn a_word_and_a_number_that_may_be_a_setting_or_a_title_is_reported() {
    let message = "1: `wumpus` is not a setting; there are name, pits, bats and arrows";
    assert_eq!(findings(&filled("wumpus 3\n«§: ① ② ③\n»", 0, 1)), [message]);
    assert_eq!(findings(&filled("Cave 3\n«§: ① ② ③\n»", 0, 1)), [""; 0]);
}

#[test]
fn notes_around_a_table_are_passed_over() {
    let form = "name: Deep\nabout: |\n  1 of 6\nadjacency:\n«  §: [①, ②, ③]\n»\n\
        mended:\n  room_15:\n    was: [6, 4, 16]\n  why: |\n    It cut off 3 pits: see room 7\n";
    let file = read(&filled(form, 0, 1));
    assert_eq!((file.cave().name(), file.stock()), ("Deep", stock(2, 2, 5)));
    assert_eq!(table(file.cave()), table(&classic(0)));
}

#[test]
fn rooms_of_any_size_may_come_in_any_order() {
    let cave = [vec![2], vec![1, 3, 4, 6], vec![2, 4], vec![2, 3, 5], vec![4], vec![2]];
    for (start, before) in [("N", " "), ("Room N:", " "), ("N.", " "), ("N:", "\n  - ")] {
        let room = |it: usize| {
            let tunnels = cave[it - 1].iter().map(|to| format!("{before}{to}"));
            start.replace('N', &it.to_string()) + &tunnels.collect::<String>() + "\n"
        };
        let text = [5, 2, 6, 1, 4, 3].map(room).concat();
        assert_eq!(table(read(&text).cave()), cave, "{text}");
    }
}

#[test]
fn rows_that_can_be_read_in_two_ways_say_how_to_choose() {
    let shuffled = written(5, "N A B C\n", 1).lines().rev().collect::<Vec<_>>().join("\n");
    assert!(refusal(&shuffled).ends_with("add a line that says `numbered` or `unnumbered`"));
    assert_eq!(table(read(&format!("numbered\n{shuffled}")).cave()), table(&classic(5)));
    assert_eq!(table(read(&format!("unnumbered\n{shuffled}")).cave())[0].len(), 4);
}

#[test]
fn numbers_that_may_not_be_tunnels_are_questioned() {
    for form in ["«§ 3 ① ② ③\n»", "room,a,b,c,x,y\n«§,①,②,③,§,4\n»", "«{§: [①, ②, ③, 2]}\n»"]
    {
        let text = filled(form, 0, 1);
        assert!(refusal(&text).ends_with("add a line that says `one-way`"), "{text}");
        assert!(table(read(&format!("one-way\n{text}")).cave())[0].len() > 3);
    }
}

#[test]
fn a_list_may_go_by_tunnel_and_not_by_room() {
    let text = filled("DATA «①,»\nDATA «②,»\nDATA «③,»", 0, 1);
    assert_eq!(table(read(&text).cave()), table(&classic(0)));
}

#[test]
fn a_name_may_be_quoted_and_escaped() {
    for (given, name) in [(r#""H\u00f6hle \"2\"""#, "Höhle \"2\""), ("null", "test")] {
        let form = format!(r#"{{"name": {given}, "rooms": [«{{"name": "§", "edges": [①]}},»]}}"#);
        assert_eq!(read(&filled(&form.replace('①', "①,②,③"), 0, 1)).cave().name(), name);
    }
}

#[test]
fn basic_data_runs_on_from_line_to_line() {
    let rooms: Vec<_> = written(3, "A,B,C\n", 1).lines().map(String::from).collect();
    let lines =
        rooms.chunks(5).zip(287..).map(|(five, n)| format!("{n}0 DATA {}\n", five.join(",")));
    let text: String = lines.collect();
    assert_eq!(Classic::matching(read(&text).cave()), Some(Classic::HexNetwork));
    let short = text.replace("1,2,15,", "1,2,");
    assert_eq!(refusal(&short), "line 1: the list has 59 numbers, but each room needs three");
}

#[test]
fn a_smell_distance_a_count_and_drawing_positions_are_passed_over() {
    let text =
        format!("1\r\n20\r\n{}{}", written(1, "N A B C\r\n", 1), written(1, "N A0 B0\r\n", 1));
    assert_eq!(Classic::matching(read(&text).cave()), Some(Classic::MobiusStrip));
}

#[test]
fn numbered_lines_may_come_in_any_order() {
    let text = written(0, "N A B C\n", 1).lines().rev().collect::<Vec<_>>().join("\n");
    assert_eq!(Classic::matching(read(&text).cave()), Some(Classic::Dodecahedron));
}

#[test]
fn a_ring_is_not_mistaken_for_numbered_lines() {
    let ring = [[2, 6], [1, 3], [2, 4], [3, 5], [4, 6], [1, 5]];
    assert_eq!(table(read("2 6\n3 1\n4 2\n5 3\n6 4\n1 5").cave()), ring);
    assert_eq!(table(read("1 5\n2 0\n3 1\n4 2\n5 3\n0 4").cave()), ring);
}

#[test]
fn a_file_may_set_its_name_and_stock_and_give_rooms_any_number_of_tunnels() {
    let file = read(
        "name = A\x1b[2J\npits = 0\nBats: 1\narrows,9\n1: 2 3 4 5 6\n2: 1\n3: 1\n4: 1\n5: 1\n6:",
    );
    assert_eq!((file.cave().name(), file.stock()), ("A?[2J", stock(0, 1, 9)));
    assert_eq!(table(file.cave()).iter().map(Vec::len).collect::<Vec<_>>(), [5, 1, 1, 1, 1, 0]);
    let trap = file.findings().into_iter().find(|finding| finding.cut_off).unwrap();
    assert_eq!(trap.message, "room 6 is a trap: room 1 is unreachable from it");
}

#[test]
fn the_template_is_a_sound_cave() {
    let file = read(CaveFile::TEMPLATE);
    assert_eq!((file.cave().size(), file.stock(), file.findings()), (12, stock(1, 1, 5), vec![]));
}

#[test]
fn ten_thousand_rooms_are_read() {
    let line = |row: &Vec<usize>| format!("{} {} {}\n", row[0], row[1], row[2]);
    let text: String = table(&prism(10_000)).iter().map(line).collect();
    assert_eq!((read(&text).cave().size(), findings(&text)), (10_000, vec![]));
    let shape = Shape::estimate(read(&text).cave());
    assert_eq!((shape.diameter, shape.may_be_wider), (Some(2501), true));
    let too_many = text + "1 2 3";
    assert_eq!(refusal(&too_many), "a cave needs 6 to 10,000 rooms, and this one has 10001");
}

#[test]
fn a_refusal_names_the_cause_and_the_line() {
    let (plain, numbered) = (written(0, "A B C\n", 1), written(0, "N A B C\n", 1));
    let fifth = |line| plain.replace("1 4 6", line);
    let cases = [
        (
            String::new(),
            "found no rooms; give each room one row of all its tunnels, as in `1: 2 5 8`",
        ),
        ("2 3 4\n".repeat(5), "a cave needs 6 to 10,000 rooms, and this one has 5"),
        (plain.replace("2 5 8", "2 S 8"), "line 1: `S` is not a room number"),
        (fifth("1 -4 6"), "line 5: `-4` is not a room number"),
        (fifth("1 44 6"), "line 5: a tunnel leads to room 44, but the rooms are 1 to 20"),
        (fifth("1 0 6"), "line 5: a tunnel leads to room 0, but the rooms are 1 to 20"),
        (numbered.replace("5 1 4 6\n", ""), "line 5: this is room 6, but no line describes room 5"),
        (numbered.replace("5 1 4 6", "4 1 4 6"), "line 5: room 4 was already described on line 4"),
        (format!("pits = many\n{plain}"), "line 1: `pits` needs one number"),
        (format!("pitts: 1\n{plain}"), "line 1: `pitts` is not a setting; did you mean `pits`?"),
        (
            format!("gold = 3\n{plain}"),
            "line 1: `gold` is not a setting; there are name, pits, bats and arrows",
        ),
        (format!("pits = 1\npits = 3\n{plain}"), "line 2: this was already set on line 1"),
        (format!("pits: [4, 7]\n{plain}"), "line 1: `pits` needs one number"),
        (
            written(0, "N A\nN B\nN C\n", 1),
            "line 1: these 60 rows name only 20 rooms; give each room one row of all its tunnels, \
            as in `1: 2 5 8`",
        ),
    ];
    for (text, message) in cases {
        assert_eq!(refusal(&text), message);
    }
}

/// Reported in the bsd-games ChangeLog, 2001-08-30.
#[test]
fn the_unreachable_half_of_a_cave_is_named() {
    let expected =
        [5, 6, 7].map(|line| format!("{line}: room {} is unreachable from room 1", line - 1));
    assert_eq!(findings("# halves\n2 3\n1 3\n1 2\n5 6\n4 6\n4 5\n"), expected);
}

/// Reported in cyberspyder.com/Android/wumpus2.html.
#[test]
fn a_misprint_is_shown_by_its_one_way_tunnels_with_the_repair() {
    let expected = [
        "14: room 14 has a one-way tunnel to room 15 (line 15)",
        "15: room 15 has a one-way tunnel to room 4 (line 4); should 4 be 14?",
    ];
    assert_eq!(findings(&written(0, "A B C\n", 1).replace("6 14 16", "6 4 16")), expected);
}

#[test]
fn a_misprint_in_a_one_way_cave_is_shown_by_its_counts() {
    let expected = [
        "3: room 3 has 4 tunnels in, where nearly all have 3",
        "8: room 8 has 2 tunnels in, where nearly all have 3",
    ];
    assert_eq!(findings(&written(5, "A B C\n", 1).replace("4 5 8", "4 5 3")), expected);
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn any_text_is_read_or_refused_in_printable_words(
        text in "((DATA |room|pits=|name:|id:|é|\x1b|99999999999999999999)?([0-7][ ,:.=/'\\[\\]]{0,2}){0,4}\n){0,12}",
    ) {
        let said = match CaveFile::read("test", text.as_bytes()) {
            Ok(file) => file.findings().into_iter().map(|finding| finding.message).collect(),
            Err(error) => error.to_string(),
        };
        prop_assert!(!said.contains(char::is_control));
    }
}
