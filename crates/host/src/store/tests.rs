use mudlark_engine::{Persona, Role};
use mudlark_muddl::Sex;
use tempfile::TempDir;

use super::*;
use crate::session::Preferences;

fn ada() -> Account {
    let mut persona = Persona::new("ada".parse().unwrap(), Sex::Female);
    (persona.score, persona.strength, persona.dexterity, persona.stamina) = (1, 2, 3, 4);
    (persona.max_stamina, persona.games, persona.saved_at) = (5, 6, Some(7));
    (persona.role, persona.qualified, persona.invisible) = (Role::ArchWizard, true, true);
    let preferences = Preferences { plain: true, classic: false };
    Account { persona, preferences, password: Some("hash".into()) }
}

fn filled() -> (TempDir, PathBuf) {
    let data = TempDir::new().unwrap();
    let store = Store::solo(data.path(), "quay").unwrap();
    store.write(|records| records.put_account(&ada())).unwrap();
    (data, store.path)
}

#[track_caller]
fn assert_refused_untouched(path: &Path, reason: &str) {
    let before = fs::read(path).unwrap();
    let error = Store::open(path.into(), "quay").err().unwrap().to_string();
    assert!(error.contains(reason) && error.contains("solo.sqlite"), "{error}");
    assert!(fs::read(path).unwrap() == before, "the file was changed");
}

#[test]
fn an_account_comes_back_whole_and_only_in_its_realm() {
    let (data, _) = filled();
    let accounts = |realm| Store::solo(data.path(), realm).unwrap().read(|it| it.accounts());
    assert_eq!(accounts("quay").unwrap(), [ada()]);
    assert_eq!(accounts("other").unwrap(), []);
}

#[test]
fn a_damaged_store_is_refused() {
    let (_data, path) = filled();
    let whole = fs::read(&path).unwrap();
    let mut scribbled = whole.clone();
    scribbled[4096..8192].fill(0x55);
    for damaged in [&b"not a database at all"[..], &whole[..6000], &scribbled] {
        fs::write(&path, damaged).unwrap();
        assert_refused_untouched(&path, "is damaged");
    }
}

#[test]
fn a_newer_or_foreign_store_is_refused() {
    let (_data, path) = filled();
    let run = |sql| Connection::open(&path).unwrap().execute_batch(sql).unwrap();
    run("PRAGMA user_version = 99");
    assert_refused_untouched(&path, "newer mudlark");
    run("PRAGMA user_version = 0; PRAGMA application_id = 0");
    assert_refused_untouched(&path, "other program's");
}

#[test]
fn a_locked_or_read_only_store_is_refused() {
    let (_data, path) = filled();
    let rival = Connection::open(&path).unwrap();
    rival.execute_batch("BEGIN IMMEDIATE").unwrap();
    assert_refused_untouched(&path, "is locked");
    drop(rival);

    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert_refused_untouched(&path, "is read-only");
}

#[test]
fn a_data_folder_that_is_a_file_is_refused() {
    let (_data, file) = filled();
    let error = Store::solo(&file, "quay").err().unwrap().to_string();
    assert!(error.ends_with("there is a file where a folder should be"), "{error}");
}

#[test]
fn a_lease_is_held_until_it_is_dropped() {
    let (data, _) = filled();
    let store = Store::solo(data.path(), "quay").unwrap();
    let lease = store.lease("ada", "Ada is playing").unwrap();
    let refusal = store.lease("ada", "Ada is playing").err().unwrap();
    assert!(refusal.to_string().ends_with("is in use: Ada is playing"));
    drop(lease);
    assert!(store.lease("ada", "").is_ok());
}
