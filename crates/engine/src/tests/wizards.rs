//! Wizards' commands.

use expect_test::expect;

use super::{Transcripts, yard};

#[test]
fn wizard_mode_is_earned_by_leaving_at_the_top_level() {
    yard("").check(&expect![[r#"
        ada> witch mode
            ada: You have not earned wizard mode. Reach the top level, then quit and return.
        /set ada score 102400
        ada> quit
            ada: You stayed 0 seconds, and gained 102400 points.
            (Ada gained 102400 points in one visit)
            (Ada departs: Quit, Write)
        /with ada
        /with bob
        ada> witch mode
            (Ada uses .debug: "mode")
            ada: You take up a wizard's powers.
            bob: Ada the witch takes up a wizard's powers.
        ada> go shed
            bob: Ada the witch fades from sight.
            ada: [SHED dark]
            ada: A shed.
            ada: [jar] A jar stands here.
            ada:   In the jar: nothing.
            ada: [sack] A sack gapes.
            ada:   In the sack: pearl.
            ada: [charm]
            ada: [anvil] An anvil squats here.
        ada> hand, hello
            ada: You call to every hand "hello"
            bob: Ada the witch calls to every hand "hello"
        ada> debug lock
            (Ada uses .debug: "lock")
            ada: The doors are locked to newcomers.
        /join cal male
            (A wizard has locked the doors for now. Please try again later.)
    "#]]);
}

#[test]
fn wizards_inspect_and_alter_objects() {
    yard("").check(&expect![[r#"
        /wizard ada
        /put ada start
        ada> stamina crab
            ada: [crab] in [START]: prop 0, stamina 20, speed -1, count 1.
            ada: Value 40 at prop 0, now worth 40; 8000 grams.
            ada: Holds 0 of 500 grams: nothing.
        ada> set dial, 2
            (Ada uses .set: "dial 2")
        ada> set dial, 3
            (Ada uses .set: "dial 3")
            ada: Its props run from 0 to 2.
        ada> haste crab, 5
            (Ada uses .haste: "crab 5")
            ada: The crab will move slower.
        ada> fod crab
            (Ada uses .fod: "crab")
            ada: You unmake the crab.
        ada> resurrect crab
            (Ada uses .resurrect: "crab")
            ada: How much stamina? A blank line gives 40.
        ada>
            ada: You set the stamina of the crab to 40.
        ada> mobile
            ada: [mule] in [START]: prop 0, stamina 0, speed -1, count 1.
            ada: [crab] in [START]: prop 0, stamina 40, speed 5, count 1.
        ada> sget lamp
            (Ada uses .sget: "lamp")
            ada: You pluck the lamp from [JETTY].
        ada> direct
            ada: [JETTY] gate
            ada: [CABIN] gate
            ada: [YARD] oar
            ada: [START] mule, crab, dial, die and log
            ada: [SHED] jar, sack, charm and anvil
        ada> rooms
            ada: JETTY CHUTE LOFT CABIN FERRY YARD VAULT BANK WEIR START SHED
        ada> freeze
            (Ada uses .freeze: "")
        /wait 9
        ada> unfreeze
            (Ada uses .unfreeze: "")
        /wait 9
            ada: You watch the crab go.
        /show crab
            crab: in yard, prop 0, stamina 40
    "#]]);
}

#[test]
fn a_mobile_can_be_snooped_on() {
    yard("object crab 3 0 0 yard 0 0 0 5").check(&expect![[r#"
        /wizard ada
        ada> snoop crab
            (Ada uses .snoop: "crab")
            ada: You reach for the eyes and ears of the crab.
        /wait 3
        ada> go bank
            ada: You watch the crab go.
            ada: | [BANK sanctuary dmove > VAULT]
            ada: | A bank.
            ada: [BANK sanctuary dmove > VAULT]
            ada: A bank.
            ada: [crab]
        ada> kill crab
            ada: You set upon the crab!
    "#]]);
}

#[test]
fn enchanting_asks_for_each_attribute() {
    yard("").check(&expect![[r#"
        /with bob
        /wizard ada
        ada> enchant bob
            (Ada uses .enchant: "bob")
            ada: New strength? A blank line keeps 60.
        ada> 500
            ada: New stamina? A blank line keeps 60.
        ada> 70
            ada: New dexterity? A blank line keeps 60.
        ada>
            ada: New score? A blank line keeps 0.
        ada> 1000
            (Ada enchants Bob: score 1000, strength 100, dexterity 60, stamina 70)
            ada: Your enchantment settles on Bob the bosun.
        bob> score
            bob: Bob, male bosun: 1000 points, visit 1.
            bob: Stamina 70 of 70, strength 100, dexterity 60.
            bob: Carrying 0 of 8 things, 0 of 100000 grams.
    "#]]);
}

#[test]
fn the_exorcised_leave_unsaved() {
    yard("").check(&expect![[r#"
        /with bob
        /wizard ada
        /give bob lamp
        ada> exorcise bob
            (Ada uses .exorcise: "bob")
            ada: A lamp is burning.
            ada: Bob has been cast out of the game.
        /wait 1
            bob: A wizard has cast you out of the game.
            (Bob departs: Exorcised, Unchanged)
    "#]]);
}

#[test]
fn attaching_leaves_the_old_body_behind() {
    yard("").check(&expect![[r#"
        /with bob
        /wizard ada
        ada> attach bob
            (Ada uses .attach: "bob")
            ada: That persona is being played.
        ada> attach oar
            (Ada uses .attach: "oar")
            ada: A persona's name is up to nine letters, and not one of this world's words.
        ada> attach zed
            (Ada uses .attach: "zed")
            ada: You are now playing as Zed.
            ada: A slipway.
            ada: A mule waits.
            ada: A crab sidles.
        ada> save
            ada: This persona is only borrowed, and has no record.
        ada> detach
            (ada asks: Detach)
        ada> attach ada
            ada: You are now playing as Ada the witch.
            ada: [YARD]
            ada: A boatyard.
            ada: Hulls lie about.
            ada: [oar] An oar lies here.
            ada: Bob is here, empty-handed.
            ada: Zed is now playing as Ada the witch.
        ada> quit
            ada: You stayed 0 seconds, and gained 102400 points.
            (Ada gained 102400 points in one visit)
            (Zed departs: Quit, Unchanged)
            (Ada departs: Quit, Write)
            bob: Ada the witch has left the game.
    "#]]);
}

#[test]
fn mortals_are_refused_every_command_that_needs_rank() {
    let reserved = "attach begone crash ctrap demo detach direct enchant exorcise fod haste humble \
        mobile newhours p proof resurrect rooms set sgo shelve spectacular stamina unshelve";
    let mut scripted = yard("");
    scripted.step("/with bob");
    for verb in reserved.split(' ') {
        let reply = scripted.step(&format!("ada> {verb} bob"));
        assert!(
            reply.starts_with("ada: That takes a") && reply.lines().count() == 1,
            "{verb}: {reply}"
        );
    }
}

#[test]
fn the_audit_has_each_spell_with_its_own_target_and_nothing_that_a_demon_does() {
    let rules = "
        rule hex person none ssendemon null 9 0
        rule $hex .dumb none none null null 0 0
        demon 9 $hex none none -1
        rule winter none none ifwiz null 0 0
        rule flood none none unlesswiz null 0 0
        rule flood none none null null 0 0";
    let mut game = yard(rules);
    for step in ["/with bob", "/arch ada", "/arch bob"] {
        game.step(step);
    }
    let lines = [
        "get oar. freeze. look",
        "hex bob",
        "flood",
        "winter",
        "sleep bob",
        "invis",
        "snoop bob. look",
    ];
    let told: String = lines.iter().map(|line| game.step(&format!("ada> {line}"))).collect();
    let audit: Vec<_> = told.lines().filter(|line| line.starts_with('(')).collect();
    expect![[r#"
        (Ada uses .freeze: "")
        (Ada casts "hex": "bob")
        (Ada casts "flood": "")
        (Ada casts "winter": "")
        (Ada uses .sleep: "bob")
        (Ada uses .invis: "")
        (Ada uses .snoop: "bob")"#]]
    .assert_eq(&audit.join("\n"));
}

#[test]
fn finding_nothing_to_take_does_not_end_a_wizards_line() {
    yard("").check(&expect![[r#"
        /wizard ada
        ada> get vessel, inven
            ada: You find no vessel within reach.
            ada: Your hands are empty.
        /give ada mule
        ada> sget mule, inven
            (Ada uses .sget: "mule")
            ada: You sense nothing of the kind anywhere.
            ada: You have: mule.
    "#]]);
}

#[test]
fn the_exits_of_a_far_room_depend_on_its_own_doors() {
    yard("").check(&expect![[r#"
        /wizard ada
        /prop gate 0
        ada> exits jetty
            ada: west  [YARD] A boatyard.
            ada: in    [CABIN] A cabin.
            ada: east  [FERRY] A ferry.
            ada: down  [WEIR] A weir.
    "#]]);
}

#[test]
fn there_is_at_first_no_room_in_particular() {
    yard("").check(&expect![[r#"
        /wizard ada
        ada> quickwho there
            ada: Ada the witch
        ada> flush
        ada> quickwho there
            ada: "There" stands for nothing yet. Use a name instead.
    "#]]);
}

#[test]
fn what_is_destroyed_in_hand_can_still_be_dropped() {
    yard("").check(&expect![[r#"
        /wizard ada
        /give ada oar
        ada> fod oar
            (Ada uses .fod: "oar")
            ada: You unmake the oar.
        ada> wizard mode
            (Ada uses .debug: "mode")
            ada: You are a mortal again.
        ada> drop oar
            ada: You drop the oar.
    "#]]);
}

#[test]
fn a_wizard_who_leaves_drops_things_in_the_room_last_named() {
    yard("").check(&expect![[r#"
        /with bob
        /wizard ada
        /give ada oar
        ada> inven oar with shed, quit
            ada: You have: oar.
            ada: You stayed 0 seconds, and gained 102400 points.
            (Ada gained 102400 points in one visit)
            (Ada departs: Quit, Write)
            bob: Ada the witch has left the game.
        /show oar
            oar: in shed, prop 0, stamina 0
    "#]]);
}

#[test]
fn what_is_destroyed_in_hand_is_counted_and_then_dropped_with_its_class() {
    yard("").check(&expect![[r#"
        /wizard ada
        /give ada oar
        /give ada lamp
        ada> fod oar, where tool
            (Ada uses .fod: "oar")
            ada: You unmake the oar.
            ada: 2 (1 destroyed) with Ada the witch, at: [YARD] A boatyard.
            ada: 1 at: [START] A slipway.
            ada: 2 at: [SHED] A shed.
        ada> debug mode
            (Ada uses .debug: "mode")
            ada: You are a mortal again.
        ada> drop tool
            ada: You drop the lamp.
            ada: You drop the oar.
    "#]]);
}

#[test]
fn a_summons_has_the_rank_of_its_caster_when_it_arrives() {
    yard("").check(&expect![[r#"
        /with bob
        /wizard ada
        /put bob jetty
        /give bob lamp
        ada> summon bob, debug mode
            (Ada uses .summon: "bob")
            (Ada uses .debug: "mode")
            ada: You are a mortal again.
            bob: Ada the mortal witch summons you, and the ground lurches.
            ada: Bob arrives.
            bob: A boatyard.
            bob: An oar lies here.
            bob: Ada the mortal witch is here, empty-handed.
            bob: Ada the mortal witch lays down a wizard's powers.
        /show lamp
            lamp: in jetty, prop 0, stamina 0
    "#]]);
}

#[test]
fn a_class_word_stands_for_the_name_of_its_first_member() {
    yard("object dial yard 1 2 1\nobject dial yard 0 2 1").check(&expect![[r#"
        /wizard ada
        /place oar shed
        ada> set treasure, 2
            (Ada uses .set: "treasure 2")
        /show dial#2 dial#3
            dial#2: in yard, prop 1, stamina 0
            dial#3: in yard, prop 2, stamina 0
    "#]]);
}
