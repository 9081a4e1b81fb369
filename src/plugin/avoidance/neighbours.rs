//! Finds which bodies are near each other, through a spatial hash.

use bevy::math::{DVec2, IVec2};

#[derive(Default)]
pub(super) struct Neighbours {
    /// For each slot of the hash table, and then for each body: the next body in that slot.
    first_in_slot: Vec<u32>,
    next_in_slot: Vec<u32>,
    /// Each pair once.
    pub pairs: Vec<(u32, u32)>,
}

const NONE: u32 = u32::MAX;
/// In a heap of bodies spawned on one spot, each looks at only so many, or it would take
/// quadratic time.
const MAX_LOOKED_AT: usize = 48;

impl Neighbours {
    /// Lists the pairs of `circles`, each a centre and a radius, whose gap is under `margin`.
    pub fn find(&mut self, circles: &[(DVec2, f64)], margin: f64) {
        let side = 2.0 * circles.iter().map(|&(_, radius)| radius).fold(0.0, f64::max) + margin;
        let square_of = |point: DVec2| (point / side).floor().as_ivec2();
        let slots = (2 * circles.len()).next_power_of_two();
        let slot_of =
            |square: IVec2| square.y.wrapping_mul(92_821).wrapping_add(square.x) as usize % slots;
        self.first_in_slot.clear();
        self.first_in_slot.resize(slots, NONE);
        self.next_in_slot.clear();
        self.pairs.clear();
        for (&(point, radius), index) in circles.iter().zip(0..) {
            let own = square_of(point);
            for square in
                (-1..=1).flat_map(|y| (-1..=1).map(move |x| own.wrapping_add(IVec2::new(x, y))))
            {
                let present = |other: u32| (other != NONE).then_some(other);
                let first = present(self.first_in_slot[slot_of(square)]);
                let in_slot = std::iter::successors(first, |&other| {
                    present(self.next_in_slot[other as usize])
                });
                for other in in_slot.take(MAX_LOOKED_AT) {
                    let (other_point, other_radius) = circles[other as usize];
                    let reach = radius + other_radius + margin;
                    if point.distance_squared(other_point) < reach * reach
                        && square_of(other_point) == square
                    {
                        self.pairs.push((other, index));
                    }
                }
            }
            self.next_in_slot.push(std::mem::replace(&mut self.first_in_slot[slot_of(own)], index));
        }
    }
}
