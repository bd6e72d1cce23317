//! Islands: the dynamic bodies that contacts and joints link to each other.
//!
//! They are kept from step to step, and found anew only when a link or the set of awake bodies has
//! changed. So they depend on the present state alone, and a snapshot need not hold them.

mod sets;

pub use sets::DisjointSets;

use crate::base::NONE;

/// A contact or a joint, as islands see it.
#[derive(Clone, Copy, PartialEq)]
pub struct Link {
    pub bodies: [u32; 2],
    /// One at least is dynamic.
    pub is_dynamic: [bool; 2],
    /// Its rows in the direct solver.
    pub rows: u8,
}

impl Link {
    /// A dynamic one of its bodies.
    #[inline]
    pub fn body(&self) -> u32 {
        self.bodies[usize::from(self.is_dynamic[1])]
    }
}

/// What an island is made of.
#[derive(Clone, Copy, Default)]
pub struct Island {
    /// The lowest of its bodies.
    pub root: u32,
    pub bodies: u32,
    pub links: u32,
    pub rows: u32,
    /// Those of its joints. The others are its contacts'.
    pub joint_rows: u32,
    /// Something that cannot give way touches or holds it.
    pub is_anchored: bool,
    /// A joint holds it to such a thing, so its joints bear a load that lasts.
    pub is_tethered: bool,
}

impl Island {
    pub fn has_joints(&self) -> bool {
        self.joint_rows > 0
    }
}

/// One body's island, and its own share of the links.
#[derive(Clone, Copy)]
struct Member {
    island: u32,
    rows: u32,
    links: u32,
    is_linked: bool,
    is_anchored: bool,
}

#[derive(Default)]
pub struct Islands {
    all: Vec<Island>,
    /// By body.
    members: Vec<Member>,
    sets: DisjointSets,
}

impl Islands {
    pub fn all(&self) -> &[Island] {
        &self.all
    }

    /// The island of an awake body, unless nothing links it.
    #[inline]
    pub fn of(&self, body: u32) -> Option<usize> {
        let island = self.members[body as usize].island;
        (island != NONE).then_some(island as usize)
    }

    /// Finds the islands among the `awake` bodies, whose indices are below `body_count`.
    pub fn find(
        &mut self,
        body_count: usize,
        awake: &[u32],
        contacts: impl Iterator<Item = Link>,
        joints: impl Iterator<Item = Link> + Clone,
    ) {
        let alone = Member { island: NONE, rows: 0, links: 0, is_linked: false, is_anchored: false };
        self.members.resize(body_count, alone);
        awake.iter().for_each(|&body| self.members[body as usize] = alone);
        self.sets.reset(body_count, awake);
        contacts.chain(joints.clone()).for_each(|link| self.add(link));
        self.all.clear();
        for &body in awake {
            let member = self.members[body as usize];
            if !member.is_linked {
                continue;
            }
            let root = self.sets.root(body);
            if self.members[root].island == NONE {
                self.members[root].island = self.all.len() as u32;
                self.all.push(Island { root: root as u32, ..Island::default() });
            }
            self.members[body as usize].island = self.members[root].island;
            let island = &mut self.all[self.members[root].island as usize];
            island.bodies += 1;
            island.links += member.links;
            island.rows += member.rows;
            island.is_anchored |= member.is_anchored;
        }
        for link in joints {
            let island = &mut self.all[self.members[link.body() as usize].island as usize];
            island.joint_rows += u32::from(link.rows);
            island.is_tethered |= link.is_dynamic != [true; 2];
        }
    }

    #[inline(always)]
    fn add(&mut self, link: Link) {
        let is_anchored = link.is_dynamic != [true; 2];
        if !is_anchored {
            self.sets.join(link.bodies);
            self.members[link.bodies[0] as usize].is_linked = true;
        }
        let member = &mut self.members[link.body() as usize];
        member.is_linked = true;
        member.is_anchored |= is_anchored;
        member.links += 1;
        member.rows += u32::from(link.rows);
    }
}
