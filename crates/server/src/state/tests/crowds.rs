//! Many players coming and going at once.

use super::*;

/// A watcher, and a crowd whose arrival they have been told of.
fn crowd(size: usize) -> (Rig, Client, Vec<Client>) {
    let mut rig = Rig::with(|it| (it.max_per_address, it.commands_per_second) = (0, 0));
    let watcher = rig.guest();
    let crowd = (0..size).map(|_| rig.guest()).collect();
    rig.wait(3);
    watcher.take();
    (rig, watcher, crowd)
}

fn name_of(rig: &mut Rig, client: &Client) -> Name {
    rig.playing(client).unwrap().name
}

#[test]
fn past_eight_in_a_second_movements_are_gathered_and_cost_no_writes() {
    let (mut rig, watcher, crowd) = crowd(30);
    let (ninth, writes) = (name_of(&mut rig, &crowd[8]), watcher.line.borrow().flushes);
    crowd.iter().for_each(|one| _ = rig.types(one, "north"));
    rig.wait(1);
    let shown = watcher.take();
    assert_eq!(shown.matches(" leaves.\n").count(), 8, "{shown}");
    assert!(shown.ends_with(&format!("{ninth} and 21 others leave.\n")), "{shown}");
    assert!(watcher.line.borrow().flushes - writes <= 9);

    let first = name_of(&mut rig, &crowd[0]);
    crowd.iter().for_each(|one| _ = rig.types(one, "south"));
    rig.wait(1);
    assert_eq!(watcher.take(), format!("{first} and 29 others arrive.\n"));
    crowd[..2].iter().for_each(|one| rig.hang_up(one));
    rig.wait(3);
    assert_eq!(watcher.take(), format!("{first} and 1 other have left the game.\n"));

    let last = name_of(&mut rig, &crowd[29]);
    rig.types(&crowd[29], "north");
    rig.state.flush();
    assert_eq!(watcher.take(), format!("{last} leaves.\n"));
}

#[test]
fn a_classic_player_is_told_of_each() {
    let (mut rig, watcher, crowd) = crowd(30);
    rig.types(&watcher, "/classic");
    crowd.iter().for_each(|one| _ = rig.types(one, "north"));
    assert_eq!(watcher.take().matches(" leaves.\n").count(), 30);
}

#[test]
fn nobody_is_counted_twice_or_heard_before_they_arrive() {
    let (mut rig, watcher, crowd) = crowd(2);
    let [one, other] = [0, 1].map(|position| name_of(&mut rig, &crowd[position]));
    rig.types(&crowd[0], &("north\nsouth\n".repeat(10) + "say hello"));
    let each = format!("{one} leaves.\n{one} arrives.\n").repeat(10);
    assert_eq!(watcher.take(), format!("{each}{one} says \"hello\"\n"));

    for way in ["north", "south", "north"] {
        crowd.iter().for_each(|it| _ = rig.types(it, way));
    }
    rig.wait(1);
    let both = |verb| format!("{one} and 1 other {verb}.\n");
    assert_eq!(watcher.take(), ["leave", "arrive", "leave"].map(both).concat(), "{other}");
}

#[test]
fn speech_waits_only_for_a_line_that_names_its_speaker() {
    let (mut rig, watcher, crowd) = crowd(12);
    let [ninth, tenth] = [8, 9].map(|position| name_of(&mut rig, &crowd[position]));
    crowd.iter().for_each(|one| _ = rig.types(one, "north"));
    rig.wait(3);
    crowd.iter().for_each(|one| _ = rig.types(one, "south"));
    watcher.take();
    rig.types(&crowd[9], "say one");
    rig.types(&crowd[8], "say two");
    rig.wait(1);
    assert_eq!(
        watcher.take(),
        format!("{tenth} says \"one\"\n{ninth} and 3 others arrive.\n{ninth} says \"two\"\n")
    );
}

#[test]
fn those_who_stay_are_told_of_a_crowd_that_hangs_up_and_get_what_it_held() {
    let (mut rig, watcher, crowd) = crowd(20);
    rig.types(&crowd[19], "get all");
    let held = rig.types(&crowd[19], "inventory");
    assert_has(&held, "You have: ");
    for client in &crowd {
        client.line.borrow_mut().inputs.push_back(Input::Closed);
        rig.state.wake(client.id, true);
    }
    rig.settle();
    rig.wait(1);
    assert_has(&watcher.take(), " and 11 others have left the game.");
    rig.types(&watcher, "get all");
    assert_eq!(rig.types(&watcher, "inventory").len(), held.len());
}

#[test]
fn what_was_held_comes_before_the_next_room() {
    let (mut rig, watcher, crowd) = crowd(12);
    crowd.iter().for_each(|one| _ = rig.types(one, "north"));
    let shown = rig.types(&watcher, "north");
    assert!(shown.lines().next().unwrap().ends_with(" and 3 others leave."), "{shown}");
}

#[test]
fn a_player_is_answered_before_a_crowd_that_hung_up_first_has_gone() {
    let (mut rig, watcher, crowd) = crowd(100);
    for client in &crowd {
        client.line.borrow_mut().inputs.push_back(Input::Closed);
        rig.state.wake(client.id, true);
    }
    rig.state.advance_to(rig.state.now());
    watcher.line.borrow_mut().inputs.push_back(Input::Line("north".into()));
    rig.state.wake(watcher.id, false);
    assert_has(&watcher.take(), "Shed.");
    assert!(rig.state.metrics().players > 50);
    rig.settle();
    assert_eq!(rig.state.metrics().players, 1);
}

#[test]
fn news_for_a_great_crowd_goes_out_in_several_batches() {
    let (mut rig, watcher, crowd) = crowd(300);
    let writes = || crowd.iter().map(|it| it.line.borrow().flushes).sum::<usize>();
    let before = writes();
    watcher.line.borrow_mut().inputs.push_back(Input::Line("say hello".into()));
    rig.state.wake(watcher.id, false);
    rig.state.flush();
    assert_eq!(writes() - before, 256);
    rig.settle();
    assert_eq!(writes() - before, 300);
}
