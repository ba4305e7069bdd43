//! Loads a world together with those that its rooms chain to.

use std::sync::Arc;

use mudlark_host::Worlds;
use mudlark_muddl::{LoadError, short_name};

use crate::locate::Located;

impl Located {
    /// A chain to a world that is not among the files is left to end the visit, as it did at Essex.
    pub(crate) fn load_linked(&self) -> Result<Worlds, LoadError> {
        let mut worlds = vec![Arc::new(self.load()?)];
        let mut loaded = vec![short_name(worlds[0].name())];
        let available: Vec<_> = self.bundle.worlds().iter().map(|name| short_name(name)).collect();
        let mut next = 0;
        while let Some(world) = worlds.get(next).cloned() {
            for chain in world.rooms().iter().filter_map(|(_, room)| room.chain.as_ref()) {
                if !loaded.contains(&chain.world) && available.contains(&chain.world) {
                    loaded.push(chain.world.clone());
                    worlds.push(Arc::new(self.bundle.load(Some(&chain.world))?));
                }
            }
            next += 1;
        }
        Ok(Worlds::new(worlds.remove(0), worlds))
    }
}
