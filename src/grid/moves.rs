//! The move rules. Nothing else in the crate decides whether a step is legal.

use super::{Cell, Cost};
use crate::named::named_enum;

named_enum! {
    /// Which steps a walker may take.
    ///
    /// ```
    /// use astar_lab::grid::Moves;
    ///
    /// assert_eq!("8-cut".parse(), Ok(Moves::EightCut));
    /// ```
    pub enum Moves {
        /// Up, down, left and right.
        Four = "4",
        /// Diagonals too, when both cells beside the step are free.
        Eight = "8",
        /// Diagonals too, when at least one cell beside the step is free.
        EightCut = "8-cut",
        /// Diagonals always, even between two walls.
        EightSqueeze = "8-squeeze",
    }
}

impl Moves {
    /// Whether a diagonal may pass between two cells, given how many of them are free.
    pub(crate) const fn passes_corner(self, free_sides: u8) -> bool {
        match self {
            Self::Four => false,
            Self::Eight => free_sides == 2,
            Self::EightCut => free_sides >= 1,
            Self::EightSqueeze => true,
        }
    }

    /// Whether the rule allows the step between two neighbouring cells, given which cells are free.
    pub(crate) fn allows_step(self, from: Cell, to: Cell, is_free: impl Fn(Cell) -> bool) -> bool {
        let free = |x, y| u8::from(is_free(Cell::new(x, y)));
        let is_straight = from.x == to.x || from.y == to.y;
        is_free(to) && (is_straight || self.passes_corner(free(to.x, from.y) + free(from.x, to.y)))
    }

    /// For each set of free neighbours, the set of legal steps.
    pub(crate) const fn table(self) -> &'static [u8; 256] {
        match self {
            Self::Four => &const { Self::Four.build_table() },
            Self::Eight => &const { Self::Eight.build_table() },
            Self::EightCut => &const { Self::EightCut.build_table() },
            Self::EightSqueeze => &const { Self::EightSqueeze.build_table() },
        }
    }

    const fn build_table(self) -> [u8; 256] {
        let mut table = [0; 256];
        let mut free = 0;
        while free < 256 {
            let mut legal = free as u8 & 0x0f;
            let mut side = 0;
            while side < 4 {
                let free_sides = (free >> side & 1) + (free >> ((side + 1) % 4) & 1);
                if self.passes_corner(free_sides as u8) {
                    legal |= free as u8 & (0x10 << side);
                }
                side += 1;
            }
            table[free] = legal;
            free += 1;
        }
        table
    }

    /// The directions that the rule ever uses.
    pub(crate) fn directions(self) -> Directions {
        Directions(self.table()[0xff])
    }
}

/// North, east, south and west are 0 to 3; the diagonal clockwise from each is 4 more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Direction(pub u8);

impl Direction {
    pub const NORTH: Self = Self(0);
    pub const EAST: Self = Self(1);
    pub const SOUTH: Self = Self(2);
    pub const WEST: Self = Self(3);
    const DX: [i32; 8] = [0, 1, 0, -1, 1, 1, -1, -1];
    const DY: [i32; 8] = [-1, 0, 1, 0, -1, 1, 1, -1];
    const LENGTH: [Cost; 8] = {
        let straight = Cost::STRAIGHT;
        let diagonal = Cost::DIAGONAL;
        [straight, straight, straight, straight, diagonal, diagonal, diagonal, diagonal]
    };

    /// The direction with the signs of `dx` and `dy`, unless both are zero.
    #[inline]
    pub fn of(dx: i32, dy: i32) -> Option<Self> {
        const AROUND: [u8; 9] = [7, 0, 4, 3, 8, 1, 6, 2, 5];
        Some(Self(AROUND[(dy.signum() * 3 + dx.signum() + 4) as usize])).filter(|way| way.0 < 8)
    }

    #[inline]
    pub const fn delta(self) -> (i32, i32) {
        (Self::DX[self.0 as usize & 7], Self::DY[self.0 as usize & 7])
    }

    #[inline]
    pub const fn from(self, cell: Cell) -> Cell {
        let (dx, dy) = self.delta();
        cell.offset(dx, dy)
    }

    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self.0 >= 4
    }

    #[inline]
    pub const fn length(self) -> Cost {
        Self::LENGTH[self.0 as usize & 7]
    }

    /// Turned clockwise by `quarters` right angles.
    #[inline]
    pub const fn turned(self, quarters: u8) -> Self {
        Self(self.0 & 4 | (self.0 + quarters) & 3)
    }

    /// The diagonal clockwise from a straight direction.
    #[inline]
    pub const fn next_diagonal(self) -> Self {
        Self(self.0 | 4)
    }

    #[inline]
    pub const fn reversed(self) -> Self {
        self.turned(2)
    }

    #[inline]
    pub const fn bit(self) -> u8 {
        1 << self.0
    }
}

/// A set of directions, which iterates the straight ones first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Directions(pub u8);

impl Directions {
    /// Iterates with a copy of `visit` for each direction, so that its offsets are constants
    /// and its branches are predicted apart.
    #[inline(always)]
    pub fn each(self, mut visit: impl FnMut(Direction)) {
        macro_rules! unrolled {
            ($($way:literal)*) => {$(
                if self.has(Direction($way)) {
                    visit(Direction($way));
                }
            )*};
        }
        unrolled!(0 1 2 3 4 5 6 7);
    }

    #[inline]
    pub const fn has(self, direction: Direction) -> bool {
        self.0 & direction.bit() != 0
    }

    /// For the free neighbours of a cell that is entered going `way`: whether a wall ends beside
    /// it. That is just ahead of it if corners may be cut, and just behind it if not.
    #[inline]
    pub fn is_jump_point(self, way: Direction, cuts_corners: bool) -> bool {
        let [right, back, left] = [1, 2, 3].map(|quarters| way.turned(quarters));
        let ends = |open: Direction, wall: Direction| self.has(open) & !self.has(wall);
        if cuts_corners {
            ends(way.next_diagonal(), right) | ends(left.next_diagonal(), left)
        } else {
            ends(right, right.next_diagonal()) | ends(left, back.next_diagonal())
        }
    }
}

#[expect(clippy::copy_iterator, reason = "it is a set first, and one byte large")]
impl Iterator for Directions {
    type Item = Direction;

    #[inline]
    fn next(&mut self) -> Option<Direction> {
        if self.0 == 0 {
            return None;
        }
        let first = self.0.trailing_zeros() as u8;
        self.0 &= self.0 - 1;
        Some(Direction(first))
    }
}
