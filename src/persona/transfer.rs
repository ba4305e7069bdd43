//! `persona export` and `import`, which also reach the personas of solo play.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use mudlark_engine::Name;
use mudlark_muddl::{decode, printable};
use mudlark_server::{Operator, OperatorError};
use mudlark_session::{PersonaFile, Storage};
use mudlark_store::Store;
use mudlark_text::printable_path;

use super::{check_name, future_realm, read_password, realm, standing};
use crate::files::read_at_most;
use crate::locate::locate;

#[derive(clap::Args)]
pub(super) struct Export {
    name: Name,

    /// A new file [default: standard output]
    file: Option<PathBuf>,

    /// Take it from solo play, not from a server
    #[arg(long)]
    solo: bool,
}

#[derive(clap::Args)]
pub(super) struct Import {
    file: PathBuf,

    /// Put it in solo play, not on a server
    #[arg(long)]
    solo: bool,

    /// Give it another name
    #[arg(long = "as", value_name = "NAME")]
    name: Option<Name>,

    /// Put it in the place of the persona with its name, whose password and role it takes
    #[arg(long)]
    replace: bool,
}

impl Export {
    pub(super) fn run(self, world: Option<&str>, data: &Path) -> anyhow::Result<()> {
        let Self { name, file, solo } = self;
        let exported = if solo {
            let world = locate(world, data)?.load()?;
            let found = mudlark_store::export_solo(
                &Store::solo(data, world.persona_file())?,
                &world,
                name,
            )?;
            let title = printable(world.name());
            found.with_context(|| {
                format!("{name} has not played {title} solo. For another world, add --world WORLD")
            })?
        } else {
            Operator::open_to_read(data, &realm(world, data)?)?.export(name)?
        };
        let Some(path) = file else {
            return Ok(io::stdout().write_all(exported.write().as_bytes())?);
        };
        let shown = printable_path(&path);
        // A journal has what its player has heard.
        let written = mudlark_store::create_private(&path)
            .and_then(|mut file| file.write_all(exported.write().as_bytes()).and(file.sync_all()));
        written.with_context(|| format!("cannot write {shown}"))?;
        Ok(writeln!(io::stdout(), "{name} is exported to {shown}.")?)
    }
}

impl Import {
    pub(super) fn run(self, world: Option<&str>, data: &Path) -> anyhow::Result<()> {
        let mut file = read(&self.file).with_context(|| printable_path(&self.file))?;
        let name = self.name.unwrap_or(file.persona.name);
        file.persona.name = name;
        let realm = match self.solo {
            true => locate(world, data)?.load()?.persona_file().to_owned(),
            false => future_realm(world, data)?,
        };
        ensure!(
            realm == file.realm,
            "{name} belongs to the world {:?}, and not to {realm:?}. Name theirs with --world WORLD",
            file.realm
        );
        let may_take = |is_taken: bool| {
            ensure!(
                self.replace || !is_taken,
                "there is already a persona called {name}: add --as NAME or --replace"
            );
            Ok(is_taken)
        };
        let persona = if self.solo {
            let store = Store::solo(data, &realm)?;
            let _lock = store.lock_persona(name)?;
            may_take(store.account(name)?.is_some())?;
            check_name(name, &realm, world, data)?;
            store.write(|it| it.replace_persona(file.account(), file.journal().as_deref()))?;
            file.persona
        } else {
            let operator = Operator::open(data, &realm)?;
            let is_taken =
                may_take(!matches!(operator.persona(name), Err(OperatorError::NoSuchPersona(_))))?;
            check_name(name, &realm, world, data)?;
            let password = (!is_taken).then(read_password).transpose()?;
            operator.import(&file, password.as_deref())?;
            operator.persona(name)?
        };
        let (standing, score) = (standing(&persona), persona.score);
        Ok(writeln!(io::stdout(), "{name} is imported: {standing}, with {score} points.")?)
    }
}

fn read(path: &Path) -> anyhow::Result<PersonaFile> {
    let bytes = read_at_most(path, 64, "an exported persona")?;
    Ok(PersonaFile::read(&decode(&bytes))?)
}
