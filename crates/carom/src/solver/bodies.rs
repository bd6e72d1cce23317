//! The solver's bodies: dense rows of `f32`, and how they move between rows and lanes.
#![allow(unsafe_code)]

use crate::base::{Arena, DisjointSlice, NONE, Workers};
use crate::collision::Path;
use crate::dynamics::BodySim;
use crate::math::wide::{LANES, Quad, Wide};
use crate::math::{Array, Dim, Inertia, InverseMass, Real, Space, Spin, Twist, Vector};

/// Stands for everything that does not move.
pub const STATIC_ROW: u32 = 0;
/// Rows in a block of parallel work. Kicking one takes about a nanosecond, loading one twenty.
const KICK_BLOCK: usize = 1024;
const LOAD_BLOCK: usize = 256;
/// Loading asks for the body this far ahead: about as long as memory takes to answer.
const BODIES_AHEAD: usize = 4;

#[inline(always)]
fn is_dynamic(row: u32, dynamic_count: u32) -> bool {
    row.wrapping_sub(1) < dynamic_count
}

const fn twist_quads<D: Space>() -> usize {
    if D::IS_2D { 1 } else { 2 }
}

const fn response_quads<D: Space>() -> usize {
    if D::IS_2D { 1 } else { 3 }
}

/// Float `index` of a row that holds a vector and then some angular quantity.
#[inline(always)]
fn in_row<D: Space, T: Real>(linear: Vector<D, T>, angular: &[T], index: usize, padding: T) -> T {
    if index < D::AXES { linear[index] } else { angular.get(index - D::AXES).copied().unwrap_or(padding) }
}

#[inline(always)]
fn write_row<D: Space>(row: &mut [Quad], linear: Vector<D>, angular: &[f64]) {
    for (index, float) in row.as_flattened_mut().iter_mut().enumerate() {
        *float = in_row(linear, angular, index, 0.0) as f32;
    }
}

#[inline(always)]
fn twist_from<D: Space, T: Real>(float: impl Fn(usize) -> T + Copy) -> Twist<D, T> {
    Twist {
        linear: Vector::build(float),
        angular: Spin::build(
            #[inline(always)]
            |axis| float(D::AXES + axis),
        ),
    }
}

#[inline(always)]
fn read_row<D: Space>(column: &[Quad], row: u32) -> Twist<D> {
    let floats = column[row as usize * twist_quads::<D>()..][..twist_quads::<D>()].as_flattened();
    twist_from(|index| floats[index].into())
}

fn row_mut<D: Space>(column: &mut [Quad], row: u32) -> &mut [Quad] {
    &mut column[row as usize * twist_quads::<D>()..][..twist_quads::<D>()]
}

/// The static row comes first, then dynamic bodies, then kinematic ones.
#[derive(Default)]
pub struct SolverBodies {
    bodies: Vec<u32>,
    dynamic_count: u32,
    /// In 3D, the rows of dynamic bodies that have joints.
    jointed: Vec<u32>,
    pub substeps: usize,
    pub substep: f64,
    velocity: Vec<Quad>,
    /// What half a substep adds to the velocity: the forces, and the constraints' last impulses.
    /// Keeping their sum for each body warm starts every solve without a pass over the constraints.
    kick: Vec<Quad>,
    /// The velocity just after the last kick. What it has gained since is the constraints' doing.
    kicked: Vec<Quad>,
    /// Movement and turn since the step began.
    shift: Vec<Quad>,
    response: Vec<Quad>,
}

impl SolverBodies {
    pub fn len(&self) -> usize {
        self.bodies.len()
    }

    #[inline]
    pub fn is_dynamic(&self, row: u32) -> bool {
        is_dynamic(row, self.dynamic_count)
    }

    pub fn kinematic(&self) -> &[u32] {
        &self.bodies[1 + self.dynamic_count as usize..]
    }

    /// Starts again, with only the static row.
    pub fn open(&mut self, substeps: usize) {
        self.bodies.clear();
        self.bodies.push(NONE);
        self.jointed.clear();
        (self.dynamic_count, self.substeps) = (0, substeps);
    }

    /// Returns its row. All dynamic bodies come before any kinematic one.
    #[inline]
    pub fn add_dynamic(&mut self, body: u32, is_jointed: bool) -> u32 {
        self.bodies.push(body);
        self.dynamic_count += 1;
        self.jointed.extend(is_jointed.then_some(self.dynamic_count));
        self.dynamic_count
    }

    pub fn add_kinematic(&mut self, body: u32) -> u32 {
        self.bodies.push(body);
        self.bodies.len() as u32 - 1
    }

    pub fn load<D: Dim>(&mut self, bodies: &Arena<BodySim<D>>, dt: f64, workers: &mut Workers) {
        self.substep = dt / self.substeps as f64;
        let (count, width, wide) = (self.len(), twist_quads::<D>(), response_quads::<D>());
        for column in [&mut self.velocity, &mut self.kick, &mut self.kicked, &mut self.shift] {
            column.resize(count * width, [0.0; 4]);
        }
        self.shift.fill([0.0; 4]);
        self.response.resize(count * wide, [0.0; 4]);
        let [velocity, kick, response] =
            [&mut self.velocity, &mut self.kick, &mut self.response].map(|column| DisjointSlice::new(column));
        workers.run(count.div_ceil(LOAD_BLOCK), &|block| {
            for row in (block * LOAD_BLOCK).max(1)..count.min((block + 1) * LOAD_BLOCK) {
                if let Some(&later) = self.bodies.get(row + BODIES_AHEAD) {
                    bodies[later].prefetch_dynamics();
                }
                let body = &bodies[self.bodies[row]];
                let (start, half_kick, answer) =
                    (body.path.velocity, body.path.acceleration * (0.5 * self.substep), body.response());
                // SAFETY: each row is in one block.
                unsafe {
                    write_row(velocity.range(row * width, width), start.linear, start.angular.components());
                    write_row(kick.range(row * width, width), half_kick.linear, half_kick.angular.components());
                    write_row(response.range(row * wide, wide), answer.linear, answer.angular.0.as_ref());
                }
            }
        });
    }

    /// Turns about different axes do not simply add. Contacts are content with the sum, but a joint
    /// on a long arm would open. This adds the next two terms of the series.
    pub fn compose_turns<D: Space>(&mut self) {
        for &row in self.jointed.iter().filter(|_| !D::IS_2D) {
            let (spin, mut shift) = (read_row::<D>(&self.velocity, row).angular, read_row::<D>(&self.shift, row));
            let turn = shift.angular.capped(std::f64::consts::PI);
            let swept = turn.cross(spin.as_vector());
            shift.angular += (turn.cross(swept) * (1.0 / 12.0) - swept * 0.5).as_spin() * self.substep;
            write_row(row_mut::<D>(&mut self.shift, row), shift.linear, shift.angular.components());
        }
    }

    /// Starts half a substep, after the drift if `drift`. On the `first` no solve has come before.
    pub fn kick<W: Wide>(&mut self, zero: W, first: bool, drift: bool, workers: &mut Workers) {
        let (count, span) = (self.velocity.len(), self.substep as f32);
        let columns = [&mut self.velocity, &mut self.kick, &mut self.kicked, &mut self.shift]
            .map(|column| DisjointSlice::new(column));
        workers.run(count.div_ceil(KICK_BLOCK), &|block| {
            let start = block * KICK_BLOCK;
            // SAFETY: each quad is in one block.
            let [velocity, kick, kicked, shift] = columns
                .each_ref()
                .map(|column| unsafe { column.range(start, KICK_BLOCK.min(count - start)) }.as_flattened_mut());
            zero.enable(
                #[inline(always)]
                || {
                    if drift {
                        for (shift, velocity) in shift.iter_mut().zip(&*velocity) {
                            *shift += *velocity * span;
                        }
                    }
                    for ((velocity, kick), kicked) in velocity.iter_mut().zip(kick).zip(kicked) {
                        *kick += if first { 0.0 } else { *velocity - *kicked };
                        *velocity += *kick;
                        *kicked = *velocity;
                    }
                },
            );
        });
    }

    /// Bends `path` to end where the row did, unless nothing pushed it. Says whether anything did.
    #[inline]
    pub fn fit<D: Space>(&self, row: u32, path: &mut Path<D>) -> bool {
        let read = |column: &[Quad]| read_row::<D>(column, row);
        let rounded = |twist: Twist<D>| {
            twist_from::<D, f64>(|index| f64::from(in_row(twist.linear, twist.angular.components(), index, 0.0) as f32))
        };
        let (end, free_kick) = (read(&self.velocity), rounded(path.acceleration * (0.5 * self.substep)));
        if (read(&self.kick) - free_kick).is_zero() {
            // A push that was taken back again shows only in the shift.
            let (mut velocity, mut shift) = (rounded(path.velocity), Twist::zero());
            for _ in 0..self.substeps {
                velocity = rounded(velocity + free_kick);
                shift = rounded(shift + rounded(velocity * f64::from(self.substep as f32)));
                velocity = rounded(velocity + free_kick);
            }
            if (end - velocity).is_zero() && (read(&self.shift) - shift).is_zero() {
                return false;
            }
        }
        let rate = 1.0 / (self.substep * self.substeps as f64);
        path.acceleration = (end - path.velocity) * rate;
        path.drift = read(&self.shift) * rate - (path.velocity + end) * 0.5;
        true
    }

    pub fn share(&mut self) -> SharedBodies<'_> {
        SharedBodies {
            velocity: Column { quads: DisjointSlice::new(&mut self.velocity), writable: self.dynamic_count },
            kick: Column { quads: DisjointSlice::new(&mut self.kick), writable: self.dynamic_count },
            shift: Column { quads: DisjointSlice::new(&mut self.shift), writable: 0 },
            response: Column { quads: DisjointSlice::new(&mut self.response), writable: 0 },
        }
    }
}

pub struct SharedBodies<'a> {
    pub velocity: Column<'a>,
    pub kick: Column<'a>,
    pub shift: Column<'a>,
    pub response: Column<'a>,
}

/// One quantity of all rows. Several threads read and write it at once, each in its own rows.
///
/// # Safety
/// For every method: the rows exist, and no other thread uses the dynamic ones meanwhile. Both hold
/// for a batch of the plan made from these rows, while only its colour is being solved.
pub struct Column<'a> {
    quads: DisjointSlice<'a, Quad>,
    /// The number of dynamic rows, if they may be written.
    writable: u32,
}

impl Column<'_> {
    #[inline(always)]
    unsafe fn gather<W: Wide>(&self, zero: W, rows: &[u32; LANES], width: usize, quad: usize) -> [W; 4] {
        if quad >= width {
            return [zero; 4];
        }
        zero.gather(Array::build(
            #[inline(always)]
            // SAFETY: by the caller's promise. Rows that are not dynamic are never written.
            |lane| unsafe { &*self.quads.address(rows[lane] as usize * width + quad) },
        ))
    }

    #[inline(always)]
    pub unsafe fn twists<D: Space, W: Wide>(&self, zero: W, rows: &[[u32; LANES]; 2]) -> [Twist<D, W>; 2] {
        Array::build(
            #[inline(always)]
            |side| {
                let width = twist_quads::<D>();
                // SAFETY: by the caller's promise.
                let quads =
                    unsafe { [self.gather(zero, &rows[side], width, 0), self.gather(zero, &rows[side], width, 1)] };
                twist_from(
                    #[inline(always)]
                    |index| quads[index / 4][index % 4],
                )
            },
        )
    }

    #[inline(always)]
    pub unsafe fn responses<D: Space, W: Wide>(&self, zero: W, rows: &[[u32; LANES]; 2]) -> [InverseMass<D, W>; 2] {
        Array::build(
            #[inline(always)]
            |side| {
                let quads: [[W; 4]; 3] = Array::build(
                    #[inline(always)]
                    // SAFETY: by the caller's promise.
                    |quad| unsafe { self.gather(zero, &rows[side], response_quads::<D>(), quad) },
                );
                let floats = quads.as_flattened();
                InverseMass {
                    linear: Vector::of(quads[0]),
                    angular: Inertia(Array::build(
                        #[inline(always)]
                        |slot| floats[D::AXES + slot],
                    )),
                }
            },
        )
    }

    #[inline(always)]
    pub unsafe fn set_twists<D: Space, W: Wide>(&self, zero: W, rows: &[[u32; LANES]; 2], twists: &[Twist<D, W>; 2]) {
        // SAFETY: by the caller's promise.
        unsafe {
            self.scatter(zero, &rows[0], &twists[0]);
            self.scatter(zero, &rows[1], &twists[1]);
        }
    }

    /// Writes the dynamic rows only.
    #[inline(always)]
    unsafe fn scatter<D: Space, W: Wide>(&self, zero: W, rows: &[u32; LANES], twist: &Twist<D, W>) {
        let width = twist_quads::<D>();
        let float = |index: usize| match index.checked_sub(D::AXES) {
            None => twist.linear[index],
            Some(axis) if axis < Spin::<D>::LEN => twist.angular[axis],
            Some(_) => zero,
        };
        let low = W::scatter([float(0), float(1), float(2), float(3)]);
        let high = if D::IS_2D { low } else { W::scatter([float(4), float(5), zero, zero]) };
        let mut discarded = [[0.0; 4]; 2];
        for lane in 0..LANES {
            let own = self.quads.address(rows[lane] as usize * width);
            if cfg!(test) && is_dynamic(rows[lane], self.writable) {
                self.quads.will_write(rows[lane] as usize * width);
            }
            let target =
                std::hint::select_unpredictable(is_dynamic(rows[lane], self.writable), own, discarded.as_mut_ptr());
            // SAFETY: a dynamic row, ours by the caller's promise, or the local that is as wide.
            unsafe {
                *target = low[lane];
                if !D::IS_2D {
                    *target.add(1) = high[lane];
                }
            }
        }
    }
}
