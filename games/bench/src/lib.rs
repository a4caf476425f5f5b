//! The benchmark workloads, as an ordinary game. `scripts/bench` runs and times it.

mod bodies;
mod costs;
mod list;
mod movers;
mod scenery;

use copra::prelude::*;

const SCREEN: Vec2 = vec2(1280.0, 720.0);

#[derive(Clone, Copy, Default, PartialEq, Property)]
enum Workload {
    #[default]
    Sprites,
    Mixed,
    Still,
    Churn,
    Reorder,
    Each,
    Actions,
    Tree,
    Labels,
    Particles,
    Tilemap,
    List,
    Pile,
    Pyramid,
    Memory,
    Scaling,
}

#[derive(Default, Properties)]
struct Settings {
    workload: Workload,
    /// How many things it has.
    n: usize,
}

/// What a workload does in each frame.
trait Work {
    fn update(&mut self, _cx: &Cx) -> Result {
        Ok(())
    }

    /// Figures of its own for the result, as the entries of a JSON object.
    fn figures(&self, _cx: &Cx) -> Result<String> {
        Ok(String::new())
    }
}

/// For a workload that the engine runs by itself.
impl Work for () {}

/// The same random numbers as the other engines' benchmarks use.
struct Dice(u32);

impl Dice {
    fn range(&mut self, low: f32, high: f32) -> f32 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        low + (high - low) * ((self.0 >> 8) as f32 / (1 << 24) as f32)
    }
}

#[derive(Default, Properties)]
struct Bench {
    #[property(skip)]
    work: Option<Box<dyn Work>>,
    #[property(skip)]
    images: Vec<Asset<Image>>,
}

fn image_name(number: usize) -> String {
    format!("square{number}")
}

impl Game for Bench {
    fn register(registry: &mut Registry) {
        registry.config::<Settings>().component::<movers::Bouncer>();
        registry.component::<list::RowFiller>();
    }

    fn start(&mut self, cx: &Cx) -> Result {
        for number in 0..8 {
            let [r, g, b] = [1, 2, 4].map(|bit| if number & bit == 0 { 255 } else { 64 });
            let pixels = [r, g, b, 255].repeat(16);
            let texture = Texture::new(cx, [4, 4].into(), &pixels, Default::default())?;
            self.images.push(cx.insert_asset(image_name(number), Image::new(texture, 1.0))?);
        }
        let (Settings { workload, n }, dice) = (cx.config()?, &mut Dice(1));
        self.work = Some(match workload {
            Workload::Each => Box::new(movers::each(cx, n, dice)?),
            Workload::Actions => Box::new(movers::acting(cx, n, dice)?),
            Workload::Tree => Box::new(scenery::Tree::new(cx, n, dice)?),
            Workload::Labels => Box::new(scenery::Labels::new(cx, n, dice)?),
            Workload::Particles => Box::new(scenery::particles(cx, n)?),
            Workload::Tilemap => Box::new(scenery::Scroller::new(cx)?),
            Workload::List => Box::new(list::LongList::new(cx, n)?),
            Workload::Pile => Box::new(bodies::Bin::with_pile(cx, n, dice)?),
            Workload::Pyramid => Box::new(bodies::Bin::with_pyramid(cx)?),
            Workload::Memory => Box::new(costs::Resident::new(cx, n)?),
            Workload::Scaling => Box::new(costs::Life),
            _ => Box::new(movers::Swarm::new(cx, workload, n)?),
        });
        Ok(())
    }

    fn update(&mut self, cx: &Cx) -> Result {
        self.work.iter_mut().try_for_each(|work| work.update(cx))
    }

    fn stop(&mut self, cx: &Cx) -> Result {
        if let Some(work) = &self.work {
            work.figures(cx)?.lines().for_each(|line| println!("{line}"));
        }
        Ok(())
    }
}

copra::export_game!(Bench);
