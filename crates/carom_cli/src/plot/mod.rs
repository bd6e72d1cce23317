//! `carom plot`: a run as one SVG picture.
//!
//! [`record`] runs the scene and keeps what is to be drawn, in 3D whatever the scene's dimensions.
//! [`view`] frames it, [`stage`] draws it, and [`page`] puts the title, axes and key around it.

mod canvas;
mod floor;
mod level;
mod marks;
mod page;
mod record;
mod solid;
mod stage;
mod theme;
mod view;

use carom_scene::Loaded;

use crate::args::PlotArgs;
use crate::failure::Failure;
use crate::file;
use crate::space::Space;
use crate::stepper::Stepper;
use view::View;

pub fn plot<D: Space>(scene: Loaded<D>, args: &PlotArgs) -> Result<(), Failure> {
    let mut run = Stepper::new(scene, &args.play)?;
    let traced = record::choose_traced(&run, &args.trace)?;
    file::check_target(file::PLOT, &args.output)?;
    let outline = crate::outline(run.scene());
    let mut recording = record::record(&mut run, &traced)?;
    if args.contacts {
        recording.marks.note_contacts(&run);
    }
    let angles = (D::DIMENSIONS == 3).then_some([args.yaw, args.pitch]);
    let view = View::framing(&recording, angles);
    recording.scenery.iter_mut().for_each(|solid| solid.fit_to(&view));
    let title = args.play.scene.file_stem().unwrap_or_default();
    let title = title.to_string_lossy().replace('_', " ");
    let picture = page::draw(&recording, &view, &title, &outline);
    run.conclude(file::save(file::PLOT, &args.output, picture.as_bytes()))
}
