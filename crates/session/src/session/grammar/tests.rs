use crate::fixtures::{edited_wharf, wharf};
use crate::session::tests::{ADA, Play};
use crate::{Worlds, completions};

impl Play {
    /// All that the game would be given, a line at a time, if nothing changed meanwhile.
    fn meant(&mut self, line: &str) -> String {
        self.session.accept_line(line, &self.game);
        let mut lines = Vec::new();
        while self.session.has_more_to_do() {
            lines.push(
                self.session
                    .next_commands(&self.game, &mut self.screen)
                    .unwrap_or_else(|| self.screen.take().trim().into()),
            );
        }
        lines.join(" / ")
    }

    /// Each line of `table` is what is typed, `=>`, and what it comes to.
    #[track_caller]
    fn check(&mut self, table: &str) {
        let rows = table.trim().lines().map(|row| row.split_once("=>").unwrap());
        let rows = rows.map(|(typed, meant)| (typed.trim(), meant.trim(), self.meant(typed)));
        let wrong = rows.filter(|(_, meant, found)| meant != found);
        let wrong: String =
            wrong.map(|(typed, _, found)| format!("{typed} => {found}\n")).collect();
        assert!(wrong.is_empty(), "{wrong}");
    }

    /// Ada, alone in a room with these things in her hands.
    fn at(worlds: &Worlds, room: &str, held: &[&str]) -> Self {
        let mut play = Self::new(worlds);
        let mut stage = play.game.stage();
        held.iter().for_each(|object| stage.give(ADA, object).unwrap());
        stage.put(ADA, room).unwrap();
        play.relay();
        play
    }
}

/// `path` is from the top of the repository.
fn worlds_at(path: &str) -> Worlds {
    Worlds::new(crate::fixtures::world_at(path, None), Vec::new())
}

fn foreshore() -> Worlds {
    worlds_at("worlds/foreshore.muddl")
}

#[test]
fn lines_are_rewritten_into_what_the_parser_accepts() {
    Play::new(&wharf()).check(
        r#"
        say hello there => "hello there
        SAY "Well, and then?" => "Well, and then?
        “Hello, you” => "Hello, you
        say ‘it’s me’ => "it’s me
        n and say hi. Bye. => n / "hi. Bye.
        tell ann hello, you => tell ann, hello, you
        tell ann, hello => tell ann, hello
        tell her hello => tell her, hello
        tell nobody quit => tell nobody
        inv => inventory
        x coin => look coin
        pick up the coin => get coin
        please pick that coin up and n => get coin. n
        give ann the coin => give coin to ann
        give coin to ann => give coin to ann
        n and then s => n. s
        n, then s... => n. s
        n;s => n. s
        n s up => n. s. up
        north get pick => north. get pick
        3n => n. n. n
        2n1s; 2 up => n. n. s. up. up
        again => n. n. s. up. up
        n. => n
        =>
        look => look around
        l. n => look around. n
        look north => look north
        flee up and look => flee up / look around
        put the coin down => drop coin
        go down the steps and n => down. n
        go back => back
        go n s => n. s
        go upstairs => up
        walk along the road northwards => north
        where am I? What am I carrying? => look around. inventory
        save the game => save
        go get the coin => get coin
        get coin, pick => get coin / get pick
        wait => Time passes, whether or not you type.
        "#,
    );
}

#[test]
fn what_cannot_be_placed_is_held_back_with_the_reason() {
    Play::at(&wharf(), "start", &["coin"]).check(
        r#"
        drop coin in unicorn => "unicorn" means nothing here.
        give coin to nobody => "nobody" means nothing here.
        give coin => "give" it to whom? Type the whole command.
        put coin in => "in" what? Type the whole command.
        drop => "drop" what? Type the whole command.
        drop score => "score" is a verb here, and not a thing.
        quit smoking => "smoking" means nothing here.
        get planks => "planks" is in the description, but is not a word that the game knows.
        get frobby pick => "frobby" means nothing here.
        get leans pick => get pick
        drop frobby coin => "frobby" does not describe the coin.
        drop plugh coin => Those are two things. Put a word between them, as in "plugh with coin".
        drop coin except plugh => "Except" needs "all" before it.
        drop all but coin => That leaves nothing to do it with.
        kill rat with coin and pick => That is too much for one command. Try it in parts.
        51n => A count of moves comes first, as in 3n, and is 1 to 50.
        99999999999999999999999n => A count of moves comes first, as in 3n, and is 1 to 50.
        north 3 => A count of moves comes first, as in 3n, and is 1 to 50.
        go => "go" which way? Type the whole command.
        oops coin => "Oops" and a word corrects a word that was just not known.
        look. drop the cion and n => look around / "cion" means nothing here. Did you mean "coin"?
        oops coin => drop coin. n
        lok at coin => "lok" means nothing here. Did you mean "look"?
        oops look => look coin
        "#,
    );
}

#[test]
fn messages_are_left_alone() {
    let mut play = Play::new(&wharf());
    for line in ["\"Hm... so.", "ann hi. So.", "shout Oi. You.", "write log, x. y.", "make ann, x"]
    {
        assert_eq!(play.meant(line), line);
    }
}

#[test]
fn a_word_that_the_world_defines_keeps_its_meaning() {
    let rules =
        "\tx\ttreasure\tnone\tnull\tnull\t1\t0\n\tsay\ttreasure\tnone\tnull\tnull\t2\t0\n\tearn";
    Play::new(&edited_wharf(&[("\tearn", rules), ("plugh", "then")])).check(
        r#"
        x coin => x coin
        get then => get then
        say coin => say coin
        say a coin => "a coin
        "#,
    );
}

#[test]
fn a_riddle_is_answered_by_saying_its_word_in_its_room() {
    let rules =
        "\t432\tnone\tnone\tifin\tnull\tstart\t1\n\tdig\tnone\tnone\tifin\tnull\tstart\t2\n\tearn";
    let worlds = edited_wharf(&[("\tearn", rules)]);
    Play::new(&worlds).check(
        r#"
        432 => 432
        say 432 => 432
        answer "432". => 432
        45 => "45 / Nothing comes of that answer.
        answer 45 => "45 / Nothing comes of that answer.
        say quit => "quit
        say dig => "dig
        say xyzzy => "xyzzy
        "#,
    );
    assert_eq!(Play::at(&worlds, "shed", &[]).meant("say 432"), "\"432");
}

#[test]
fn lists_and_exceptions_are_done_a_thing_at_a_time() {
    Play::at(&foreshore(), "nets", &["satchel", "trowel", "comb"]).check(
        "
        drop all except satchel => drop comb / drop trowel
        drop everything but the trowel and comb => drop satchel
        drop all apart from treasure => drop trowel / drop satchel
        drop all => drop all
        put comb across the ooze => You find no ooze within reach.
        put all in satchel => put comb with satchel / put trowel with satchel
        put all into the bag except for comb => put trowel into bag
        put comb and trowel in satchel. n => put comb with satchel / put trowel with satchel / n
        get all but twine => get sieve
        get the round sieve, twine and n => get sieve / get twine / n
        drop them => drop sieve / drop twine
        get a hank of tarred twine => get twine
        drop the well-worn trowel => drop trowel
        ",
    );
}

#[test]
fn what_is_in_an_open_bag_is_in_reach() {
    let mut play = Play::at(&foreshore(), "nutmeg", &["satchel", "trowel", "key", "comb"]);
    assert_eq!(play.reply("put all in satchel").matches("in the satchel").count(), 3);
    play.check(
        "
        x trowel => get trowel from satchel / x trowel
        get trowel => get trowel from satchel
        take trowel out of satchel => take trowel with satchel
        get out the trowel => get trowel from satchel
        take all from satchel => take trowel from satchel / take key from satchel / take comb from satchel
        drop treasure => get comb from satchel / drop comb
        unlock the warehouse door with the iron key => get key from satchel / unlock door with key
        put trowel in satchel => The trowel is in the satchel already.
        drop all but trowel => That leaves nothing to do it with.
        ",
    );
    let reply = play.reply("w. w. n. drop treasure. x trowel. i");
    assert!(reply.contains("points") && reply.contains("You have: trowel"), "{reply}");
}

#[test]
fn a_refusal_stops_the_commands_that_were_still_to_be_planned() {
    let mut play = Play::at(&foreshore(), "stairs", &["trowel"]);
    let reply = play.reply("up. drop all but satchel");
    assert!(reply.ends_with("\n(Not done: drop all but satchel)\n*"), "{reply}");
    assert!(play.reply("i").contains("trowel"));
}

#[test]
fn a_thing_leads_the_way_that_the_room_describes() {
    let worlds = foreshore();
    for (room, table) in [
        (
            "yard",
            "enter coracle => Nothing here says that \"coracle\" is a way to go. Try a direction.",
        ),
        ("yard", "enter chandlery => north\n leave => leave\n get in => in"),
        ("slip", "enter coracle => south\n board the boat => south\n get into coracle => south"),
        ("mill", "climb ladder => down\n go down the ladder => down\n leave the mill => out"),
        ("junct", "climb ladder => up\n climb the rungs => up"),
        ("cellar", "enter gap => west\n go through the hole => west\n take the stairs => up"),
        ("ooze", "cross plank => east"),
        ("nutmeg", "go through the door => north"),
        ("stairs", "go to museum => north\n climb bench => climb bench\n north-east => northeast"),
    ] {
        let mut play =
            Play::at(&worlds, room, if room == "slip" { &["coracle"] } else { &["lantern"] });
        play.game.stage().set_prop("lantern", 0).unwrap();
        play.game.stage().set_prop("ooze", 0).unwrap();
        play.check(table);
    }
}

#[test]
fn a_neighbour_is_reached_by_the_title_that_exits_gives_it() {
    let worlds =
        edited_wharf(&[("Shed.", "South shed."), ("Planks run north.", "A quay with fog north.")]);
    Play::new(&worlds).check(
        r#"
        go to the south shed => north
        enter shed => north
        go to south river => Nothing here says that "river" is a way to go. Try a direction.
        cross the quay => Nothing here says that "quay" is a way to go. Try a direction.
        "#,
    );
}

#[test]
fn it_is_not_what_is_already_held_when_taking() {
    let mut play = Play::at(&foreshore(), "foot", &["trowel"]);
    assert!(play.reply("dig. i. take it").contains("You take the sixpence."));
}

#[test]
fn exits_lists_the_ways_into_the_dark_that_the_description_names() {
    let mut play = Play::at(&foreshore(), "whispe", &["lantern"]);
    assert!(!play.reply("exits").contains("north"));
    play.reply("turn on lantern");
    assert_eq!(play.reply("exits"), "The description names these ways: north, south, west.\n*");
}

#[test]
fn the_only_one_here_who_could_answer_is_asked() {
    Play::at(&foreshore(), "stairs", &[]).check("ask about the tide => ask nan about tide");
    Play::at(&foreshore(), "office", &[]).check("ask about the tide => ask tide");
}

#[test]
fn a_verb_of_two_words_is_the_worlds_verb_of_one() {
    Play::at(&foreshore(), "office", &["lantern"]).check(
        r#"
        turn off lantern => douse lantern
        switch the lamp on => light lamp
        put out the lantern => douse lantern
        put lantern out => douse lantern
        turn on wheel => turn wheel
        set dial to 1814 => dial 1814
        turn the dial to 1234 => dial 1234
        set safe to 1814. s => set safe to 1814 / s
        enter 1814 => type 1814
        talk to nan about the weather => Nobody here knows anything about "weather".
        ask nan tide => ask nan about tide
        ask her about the wreck => ask nan about wreck
        dig a big hole with the trowel => dig
        "#,
    );
}

#[test]
fn words_that_the_world_spells_as_one_may_be_typed_as_two() {
    let mut play = Play::new(&edited_wharf(&[("plugh", "ironkey")]));
    play.check("get the iron key => get ironkey");
}

#[test]
fn no_line_panics_or_goes_on_for_ever() {
    let words: Vec<_> = "get put all but it them , . and in of the satchel trowel go 3n 0 - ' é \" say oops give ann x to out"
        .split(' ')
        .collect();
    let mut play = Play::at(&foreshore(), "stairs", &["satchel", "trowel"]);
    for number in 0..3_000_u64 {
        let bits = number.wrapping_mul(0x9e37_79b9_7f4a_7c15).to_be_bytes();
        let line: Vec<_> = bits[..=number as usize % 8]
            .iter()
            .map(|&it| words[usize::from(it) % words.len()])
            .collect();
        let reply = play.reply(&line.join(" "));
        assert!(reply.ends_with(['*', '"']) && !play.session.has_more_to_do(), "{line:?}: {reply}");
    }
}

#[test]
fn nothing_moves_twice_or_by_accident() {
    let mut play = Play::new(&wharf());
    assert_eq!(play.reply("n.").matches("Shed.").count(), 1);
    assert!(play.reply("s").starts_with("Wharf."));
    assert!(play.reply("go north and then get pick and go south").contains("the pick.\nWharf."));
    assert_eq!(play.reply("lok"), "\"lok\" means nothing here. Did you mean \"look\"?\n*");
    assert!(play.reply("n and frobnicate").starts_with("\"frobnicate\" means nothing"));
}

#[test]
fn classic_turns_the_grammar_off() {
    let mut play = Play::new(&wharf());
    assert_eq!(play.reply("say hello there"), "You say \"hello there\"\n*");
    play.reply("/classic");
    assert_eq!(play.reply("\"hello"), "*");
    play.reply("n");
    play.reply("s");
    assert!(play.reply("frobnicate").contains("You sink."));
}

#[test]
fn secret_words_are_never_suggested_or_completed() {
    let mut play = Play::new(&wharf());
    for slip in ["xyzzi", "zortn", "plugg", "pik"] {
        assert!(!play.reply(slip).contains("Did you mean"), "{slip}");
    }
    let offered = |play: &Play, word: &str| completions(&play.game, ADA).contains(&word.into());
    assert!(["north", "look", "coin", "ann", "/map"].iter().all(|word| offered(&play, word)));
    assert!(!["xyzzy", "zorton", "plugh", "pick", "fod"].iter().any(|word| offered(&play, word)));
    play.reply("get plugh");
    assert!(offered(&play, "plugh"));
}

#[test]
fn a_stray_noun_or_mark_does_not_repeat_the_last_walk() {
    let mut play = Play::new(&wharf());
    play.reply("n");
    assert_eq!(play.reply("coin"), "\"coin\" needs a verb before it, as in \"get coin\".\n*");
    for line in ["?", ".", "the", "and then"] {
        assert_eq!(play.reply(line), "For a few words to try, type /help.\n*");
    }
    assert!(play.reply("s").starts_with("Wharf."));
}

#[test]
fn looking_at_a_thing_examines_it_where_that_shows_more() {
    Play::new(&foreshore()).check(
        "
        look at the sign => examine sign
        l sign and n => examine sign. n
        look in satchel => examine satchel
        look under bench => examine bench
        look at painted sign => examine sign
        look at it => examine trowel
        look in => look in
        look down => look down
        look around => look around
        look at the room => look around
        ",
    );
}

#[test]
fn a_bare_look_shows_the_room_and_leaves_it_alone() {
    let mut play = Play::new(&foreshore());
    play.reply("n. get satchel");
    assert!(play.reply("look").starts_with("Museum of Lost Things.\nDrawers"));
    play.reply("x catalogue. get unicorn");
    assert!(play.reply("l").starts_with("Museum of Lost Things.\nDrawers"));
    assert!(play.reply("x satchel. l. drop it").contains("satchel"));
    assert!(!play.reply("i").contains("satchel"));
}

#[test]
fn a_gift_can_go_to_someone_who_is_part_of_the_scenery() {
    let mut play = Play::new(&foreshore());
    play.reply("get trowel. d. dig. get sixpence. u. n");
    assert!(play.reply("give pell the sixpence").contains("You have the knack!"));
}

/// Stands in each room with a light, and checks that whatever is offered there is either offered
/// in an empty room too, or has just been read. Returns all that was offered.
fn offered_anywhere(worlds: &Worlds, light: &str) -> Vec<String> {
    let mut offered = Vec::new();
    for (_, room) in worlds.home.rooms().iter() {
        if room.is_passing() {
            continue;
        }
        let mut play = Play::new(worlds);
        let mut stage = play.game.stage();
        stage.give(ADA, light).unwrap();
        stage.set_prop(light, 0).unwrap();
        stage.put(ADA, &room.name).unwrap();
        play.game.show_room(ADA);
        let read = play.reply("/recall").to_lowercase();
        for word in &completions(&play.game, ADA) {
            let is_usual = super::lexicon::usual_words().any(|usual| usual == word)
                || word.starts_with('/')
                || ["ann", light].contains(&word.as_str());
            assert!(is_usual || read.contains(word), "{word} in {}: {read}", room.name);
        }
        offered.extend(completions(&play.game, ADA));
    }
    offered
}

#[test]
fn no_room_of_foreshore_gives_an_answer_away() {
    let offered = offered_anywhere(&foreshore(), "lantern");
    let is_offered = |word: &str| offered.iter().any(|it| it == word);
    assert!(["trowel", "magnet", "torc"].into_iter().all(is_offered));
    assert!(!["whelk", "1814", "$year", "sixpence", "dial"].into_iter().any(is_offered));

    let mut play = Play::new(&foreshore());
    play.game.stage().put(ADA, "grotto").unwrap();
    for slip in ["whelj", "welk", "1815", "181"] {
        assert!(!play.reply(slip).contains("Did you mean"), "{slip}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn no_room_of_mud1_offers_a_word_that_was_not_on_the_screen() {
    let offered = offered_anywhere(&worlds_at("../shared/worlds/mud1"), "brand");
    assert!(offered.iter().any(|word| word == "axe"));
}

#[test]
#[ignore = "needs ../shared"]
fn mud1_keeps_its_own_uses_of_words() {
    Play::at(&worlds_at("../shared/worlds/mud1"), "mosolm", &["bag", "axe"]).check(
        "
        look at bedclothes => look bedclothes
        look in bag => look bag
        l looking glass => l lookingglass
        drop that axe => drop axe
        give ann the axe => give axe to ann
        put down bag => drop bag
        jump off cliff => jump
        go to the swamp => swamp
        enter => in
        say 432 => 432
        answer Dundee => dundee
        say xyzzy => \"xyzzy
        get on the bed => Nothing here says that \"bed\" is a way to go. Try a direction.
        follow the river west => west
        ",
    );
}
