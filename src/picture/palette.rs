//! The colours of the window and of exported pictures.

use crate::grid::Terrain;
use crate::search::{CellState, Side};
use crate::study::verdict::Tone;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Rgb(pub [u8; 3]);

const fn rgb(hex: u32) -> Rgb {
    Rgb([(hex >> 16) as u8, (hex >> 8) as u8, hex as u8])
}

impl Rgb {
    /// This colour, moved by `share` towards `other`.
    pub fn mix(self, other: Self, share: f32) -> Self {
        let part = (share.clamp(0.0, 1.0) * 256.0) as u16;
        let channel =
            |at: usize| u16::from(self.0[at]) * (256 - part) + u16::from(other.0[at]) * part;
        Self([0, 1, 2].map(|at| (channel(at) >> 8) as u8))
    }

    /// Black or white, whichever reads better on this colour.
    pub fn ink(self) -> Self {
        let [r, g, b] = self.0.map(u32::from);
        if 3 * r + 6 * g + b > 1300 { rgb(0x14_181f) } else { rgb(0xf4_f6f9) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette {
    pub background: Rgb,
    pub text: Rgb,
    /// Between cells.
    pub line: Rgb,
    pub floor: Rgb,
    pub wall: Rgb,
    /// The cheapest terrain and the dearest.
    pub terrain: [Rgb; 2],
    /// For the search from the start, and that from the goal.
    pub open: [Rgb; 2],
    pub closed: [Rgb; 2],
    pub current: Rgb,
    pub path: Rgb,
    pub start: Rgb,
    pub goal: Rgb,
    pub overestimate: Rgb,
    pub corridor: Rgb,
    pub fog: Rgb,
    /// For text that is good, doubtful and bad.
    tones: [Rgb; 3],
}

impl Palette {
    pub const LIGHT: Self = Self {
        background: rgb(0xe9_ecf1),
        text: rgb(0x1d_232c),
        line: rgb(0xd2_d7df),
        floor: rgb(0xfc_fcfd),
        wall: rgb(0x2c_3442),
        terrain: [rgb(0xf1_dfb4), rgb(0x8a_5a24)],
        open: [rgb(0x74_e0ee), rgb(0xf5_a8dc)],
        closed: [rgb(0xbf_c6d1), rgb(0xd9_c3d8)],
        current: rgb(0xff_cf3f),
        path: rgb(0x1b_5fe0),
        start: rgb(0x1f_a84f),
        goal: rgb(0xe0_3131),
        overestimate: rgb(0xff_7a45),
        corridor: rgb(0x8f_dc6a),
        fog: rgb(0x9d_94c4),
        tones: [rgb(0x12_7036), rgb(0x9a_5400), rgb(0xc0_2020)],
    };

    /// Walls stay the darkest thing on the map.
    const DARK: Self = Self {
        background: rgb(0x1d_2129),
        text: rgb(0xe6_e9ee),
        line: rgb(0x34_3b48),
        floor: rgb(0x42_4b5b),
        wall: rgb(0x0a_0c10),
        terrain: [rgb(0x66_5c48), rgb(0xb0_6f22)],
        open: [rgb(0x2f_c4d8), rgb(0xe0_7cc0)],
        closed: [rgb(0x68_7284), rgb(0x80_6584)],
        path: rgb(0x9c_c8ff),
        start: rgb(0x3d_d674),
        goal: rgb(0xff_5c5c),
        corridor: rgb(0x5f_b544),
        fog: rgb(0x29_2140),
        tones: [rgb(0x6b_dd93), rgb(0xff_bd5c), rgb(0xff_8585)],
        ..Self::LIGHT
    };

    /// The safe palette takes its hues from Okabe and Ito's set.
    pub fn new(dark: bool, colour_blind_safe: bool) -> Self {
        let base = if dark { Self::DARK } else { Self::LIGHT };
        if !colour_blind_safe {
            return base;
        }
        let blue = if dark { rgb(0xd5_ecff) } else { rgb(0x00_5a9c) };
        Self {
            open: [rgb(0x56_b4e9), rgb(0xe6_9f00)],
            closed: [base.closed[0], base.closed[0].mix(rgb(0xe6_9f00), 0.3)],
            current: rgb(0xf0_e442),
            path: blue,
            start: rgb(0x00_9e73),
            goal: rgb(0xd5_5e00),
            overestimate: rgb(0xcc_79a7),
            corridor: rgb(0xf0_e442),
            tones: [if dark { rgb(0x7c_c7f2) } else { blue }, base.tones[1], base.tones[2]],
            ..base
        }
    }

    /// The colour of a cell, wherever it is drawn.
    #[inline]
    pub fn cell(&self, terrain: Terrain, state: CellState) -> Rgb {
        let tint = match state {
            CellState::Unseen => None,
            CellState::Open(side) => Some(self.open[usize::from(side == Side::Backward)]),
            CellState::Closed(side) => Some(self.closed[usize::from(side == Side::Backward)]),
        };
        match terrain.0 {
            0 => self.wall,
            1 => tint.unwrap_or(self.floor),
            cost => {
                let ground =
                    self.terrain[0].mix(self.terrain[1], 1.0 - 4.0 / (f32::from(cost) + 2.0));
                tint.map_or(ground, |tint| ground.mix(tint, 0.5))
            }
        }
    }

    /// A cell's colour under an overlay.
    pub fn tinted(cell: Rgb, overlay: Rgb) -> Rgb {
        cell.mix(overlay, 0.6)
    }

    /// The colour of a cell that the character has never seen.
    pub fn in_fog(&self, cell: Rgb, state: CellState) -> Rgb {
        cell.mix(self.fog, if state == CellState::Unseen { 0.55 } else { 0.15 })
    }

    /// The colour of a cell that holds `truth`, which the character does not know yet.
    pub fn not_yet_known(&self, cell: Rgb, truth: Terrain) -> Rgb {
        cell.mix(self.cell(truth, CellState::Unseen), 0.5)
    }

    /// From 0 to 1, on a scale that also rises in lightness.
    pub fn heat(share: f32) -> Rgb {
        const STOPS: [Rgb; 4] = [rgb(0x53_5fb5), rgb(0x2a_a2a8), rgb(0x86_d45e), rgb(0xfd_e94a)];
        let along = share.clamp(0.0, 0.999) * 3.0;
        STOPS[along as usize].mix(STOPS[along as usize + 1], along.fract())
    }

    pub fn tone(&self, tone: Tone) -> Rgb {
        match tone {
            Tone::Good => self.tones[0],
            Tone::Neutral => self.text,
            Tone::Doubtful => self.tones[1],
            Tone::Bad => self.tones[2],
        }
    }
}
