//! Reading and checking lists of shapes.

use copra::prelude::*;
use copra::reflect::Wire;
use copra::standard::shapes::Shape;

const MOST_SHAPES: usize = 200_000;
const MOST_POINTS: usize = 100_000;
/// Filling takes up to the square of the number of corners.
const MOST_CORNERS: usize = 10_000;
const LARGEST: f32 = 1e9;

/// Reads shapes into the memory of those that were dropped. A list with a fault changes nothing.
#[derive(Default)]
pub struct ShapeReader {
    read: Vec<Shape>,
    spare_points: Vec<Vec<Vec2>>,
}

impl ShapeReader {
    pub fn replace(&mut self, shapes: &mut Vec<Shape>, list: Wire<'_>) -> Result {
        self.read_list(list, 0)?;
        std::mem::swap(shapes, &mut self.read);
        self.recycle();
        Ok(())
    }

    pub fn append(&mut self, shapes: &mut Vec<Shape>, list: Wire<'_>) -> Result {
        self.read_list(list, shapes.len())?;
        shapes.append(&mut self.read);
        Ok(())
    }

    fn recycle(&mut self) {
        // Last first, so that the same list read again finds each buffer at the size it needs.
        let lists = self
            .read
            .drain(..)
            .rev()
            .filter_map(|mut shape| points_of(&mut shape).map(std::mem::take));
        self.spare_points.extend(lists);
    }

    fn read_list(&mut self, list: Wire<'_>, held: usize) -> Result {
        self.recycle();
        if held + list.list()?.count() > MOST_SHAPES {
            bail!("a drawing holds at most {MOST_SHAPES} shapes; clear it, or use several nodes");
        }
        for (index, item) in list.list()?.enumerate() {
            let shape = self.read_shape(item).and_then(|shape| check(&shape).map(|()| shape));
            let place = held + index + 1;
            self.read.push(shape.map_err(|error| error.context(format_args!("shape {place}")))?);
        }
        Ok(())
    }

    fn read_shape(&mut self, item: Wire<'_>) -> Result<Shape> {
        let mut shape = match item.variant()? {
            "polygon" => Shape::Polygon(all_but_points(item)?),
            "polyline" => Shape::Polyline(all_but_points(item)?),
            "bezier" => Shape::Bezier(all_but_points(item)?),
            "spline" => Shape::Spline(all_but_points(item)?),
            _ => return item.decode(),
        };
        let given = item.get("points").context("\"points\" is missing")?.list()?;
        if given.clone().count() > MOST_POINTS {
            bail!("it has more than {MOST_POINTS} points; split it up");
        }
        if let Some(points) = points_of(&mut shape) {
            *points = self.spare_points.pop().unwrap_or_default();
            points.clear();
            for point in given {
                points.push(point.decode()?);
            }
        }
        Ok(shape)
    }
}

fn all_but_points<T: Properties>(record: Wire<'_>) -> Result<T> {
    let mut shape = T::default();
    for (key, value) in record.record()?.filter(|(key, _)| *key != "points") {
        shape.set(key, value).map_err(|error| error.context(key))?;
    }
    Ok(shape)
}

fn points_of(shape: &mut Shape) -> Option<&mut Vec<Vec2>> {
    match shape {
        Shape::Polygon(shape) => Some(&mut shape.points),
        Shape::Polyline(shape) => Some(&mut shape.points),
        Shape::Bezier(shape) => Some(&mut shape.points),
        Shape::Spline(shape) => Some(&mut shape.points),
        _ => None,
    }
}

fn check(shape: &Shape) -> Result {
    match shape {
        Shape::Polygon(polygon) if polygon.points.len() > MOST_CORNERS => {
            bail!("a polygon has at most {MOST_CORNERS} corners; split it up")
        }
        Shape::Polygon(polygon) => {
            in_range(&polygon.points, &[("border_width", polygon.border_width)])
        }
        Shape::Dot(dot) => in_range(&[dot.center], &[("radius", dot.radius)]),
        Shape::Segment(line) => in_range(&[line.from, line.to], &[("width", line.width)]),
        Shape::Rectangle(rectangle) => in_range(
            &[rectangle.rect.origin],
            &[
                ("the width", rectangle.rect.size.x),
                ("the height", rectangle.rect.size.y),
                ("corner_radius", rectangle.corner_radius),
                ("border_width", rectangle.border_width),
            ],
        ),
        Shape::Circle(circle) => in_range(
            &[circle.center],
            &[("radius", circle.radius), ("border_width", circle.border_width)],
        ),
        Shape::Arc(arc) if !(arc.start.is_finite() && arc.sweep.is_finite()) => {
            bail!("start and sweep must be finite numbers of degrees")
        }
        Shape::Arc(arc) => in_range(&[arc.center], &[("radius", arc.radius), ("width", arc.width)]),
        Shape::Polyline(line) => in_range(&line.points, &[("width", line.width)]),
        Shape::Bezier(curve) => match curve.points.len() {
            count if count == 3 || (count > 3 && count % 3 == 1) => {
                in_range(&curve.points, &[("width", curve.width)])
            }
            count => bail!("a bezier takes 3 points, or 4, 7, 10 and so on, but has {count}"),
        },
        Shape::Spline(curve) if !(-10.0..=10.0).contains(&curve.tension) => {
            bail!("tension is {}, but must be from -10 to 10", curve.tension)
        }
        Shape::Spline(curve) => in_range(&curve.points, &[("width", curve.width)]),
        _ => bail!("this version of the draw plugin does not know it"),
    }
}

fn in_range(points: &[Vec2], lengths: &[(&str, f32)]) -> Result {
    let within = |point: &Vec2| point.x.abs() <= LARGEST && point.y.abs() <= LARGEST;
    if let Some(point) = points.iter().find(|point| !within(point)) {
        bail!("the point {point} is out of range; coordinates must lie within ±{LARGEST:e}");
    }
    match lengths.iter().find(|(_, length)| !(0.0..=LARGEST).contains(length)) {
        Some((name, length)) => bail!("{name} is {length}, but must be from 0 to {LARGEST:e}"),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn replace(reader: &mut ShapeReader, shapes: &mut Vec<Shape>, new: Vec<Shape>) -> Result {
        reader.replace(shapes, Wire::new(&new.to_buffer()))
    }

    #[test]
    fn redrawing_reuses_the_memory_of_points() {
        let (mut reader, mut shapes) = (ShapeReader::default(), Vec::new());
        let given = vec![Shape::polyline([Vec2::ZERO, Vec2::X]).width(3.0).into()];
        let mut addresses = Vec::new();
        for _ in 0..4 {
            replace(&mut reader, &mut shapes, given.clone()).unwrap();
            addresses.push(points_of(&mut shapes[0]).unwrap().as_ptr());
        }
        assert_eq!(shapes, given);
        assert_eq!(addresses[..2], addresses[2..]);
    }

    #[test]
    fn a_list_with_a_fault_changes_nothing() {
        let dot = |x| Shape::from(Shape::dot([x, 0.0], 1.0));
        let (mut reader, mut shapes) = (ShapeReader::default(), vec![dot(1.0)]);
        let error = replace(&mut reader, &mut shapes, vec![dot(2.0), dot(f32::NAN)]).unwrap_err();
        assert!(error.message().starts_with("shape 2: the point [NaN, 0]"), "{error}");
        assert_eq!(shapes, [dot(1.0)]);
    }
}
