mod game;
mod lane;
mod sheet;

use carom_arcade::games::bowling::Rack;

/// A rack with only these pins, by number.
fn rack_of(numbers: &[usize]) -> Rack {
    let full = Rack::full(&mut fastrand::Rng::with_seed(0));
    Rack(std::array::from_fn(|index| full.0[index].filter(|_| numbers.contains(&(index + 1)))))
}
