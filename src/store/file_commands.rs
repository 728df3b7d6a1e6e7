//! Carrying out the commands that name a file, a fight or an entry of the library.

use std::path::Path;

use super::{Home, Result, Shelved, failure, file, library};
use crate::{
    encounter::{Driver, Encounter},
    engine::{Name, Profile, RuleSet, language::FileCommand},
    import,
    import::Reading,
};

pub fn read_characters(path: &Path) -> Result<Vec<Reading>> {
    let unnamed = path.file_stem().unwrap_or_default().to_string_lossy();
    import::read(&super::read_any(path)?, &unnamed).or_else(|why| failure(path, why))
}

impl Home {
    /// The GM's own characters for a game.
    pub fn own_characters(&self, rules: RuleSet) -> Result<Vec<Profile>> {
        let mut own = self.library()?;
        own.retain(|profile| library::game_of(profile) == rules.game);
        Ok(own)
    }

    /// Gives what the GM should be told.
    pub fn run(&self, command: &FileCommand, encounter: &mut Encounter, driver: Driver) -> Result<Vec<String>> {
        let rules = encounter.view().rule_set();
        match command {
            FileCommand::Tables => self.reload_tables(encounter).map(|()| Vec::new()),
            FileCommand::Import { file, joining } => {
                let readings = read_characters(file.as_ref())?;
                let profiles: Vec<_> = readings.iter().map(|reading| reading.profile.clone()).collect();
                let left_out =
                    encounter.enlist(&profiles, *joining, driver).or_else(|why| failure(file.as_ref(), why))?;
                Ok(readings.iter().flat_map(Reading::warnings).chain(left_out).collect())
            }
            FileCommand::Recruit { name, joining } => {
                let (mut all, mut built_in) = (self.own_characters(rules)?, library::bestiary(rules)?);
                built_in.retain(|foe| !all.iter().any(|own| own.name.is(&foe.name)));
                all.extend(built_in);
                let found = Name::pick(name, "character", all.iter().map(|profile| (&profile.name, profile)));
                let enlisted =
                    found.and_then(|profile| encounter.enlist(std::slice::from_ref(profile), *joining, driver));
                enlisted.or_else(|why| failure("the library".as_ref(), why))
            }
            FileCommand::Shelve { who, file, replace } => {
                let profile = encounter.view().profile(who).or_else(|why| failure("this fight".as_ref(), why))?;
                self.keep(profile, file.as_deref().map(Path::new), *replace).map(|told| vec![told])
            }
            FileCommand::Bring { fight, side } => {
                let path = self.locate(fight.as_ref())?;
                encounter.bring(&file::load(&path)?, *side, driver).or_else(|why| failure(&path, why))?;
                Ok(Vec::new())
            }
        }
    }

    fn keep(&self, profile: Profile, file: Option<&Path>, replace: bool) -> Result<String> {
        let (name, characters) = (profile.name.clone(), [profile]);
        match file {
            Some(path) if path.exists() && !replace => failure(path, "it exists; `replace` writes over it"),
            Some(path) => library::write_characters(path, &characters)
                .map(|()| format!("{name} is written to {}", path.display())),
            None if self.shelve(&characters, replace)? == [Shelved::Clashed] => {
                failure("the library".as_ref(), format!("it has another {name}; `replace` writes over that one"))
            }
            None => Ok(format!("{name} is in the library")),
        }
    }
}
